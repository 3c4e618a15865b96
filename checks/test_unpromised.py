"""The guard must leave out what uses `internal`, and nothing else."""

from unpromised import blank_uses_of_internal

PROMISED = """
/// No internal::edges here.
#[test]
fn promised() {
    bolt_bvh::StaticTree::new([]);
}
"""

UNPROMISED = """use bolt_bvh::internal::{Node, build};

fn helper() {
    build();
}

#[test]
fn through_a_helper() {
    helper();
}
"""


def test_a_file_without_internal_is_unchanged() -> None:
    assert blank_uses_of_internal(PROMISED) == (PROMISED, [])


def test_what_leans_on_internal_is_blanked_and_the_rest_keeps_its_lines() -> None:
    source, names = blank_uses_of_internal(UNPROMISED + PROMISED)
    assert names == ["Node", "build", "helper", "through_a_helper"]
    assert source == "\n" * UNPROMISED.count("\n") + PROMISED
