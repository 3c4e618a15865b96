//! Far coordinates, and scales.

use bolt_import::{Axis, ImportOptions, import_bytes};

use crate::samples::*;

#[test]
fn a_far_model_is_noted_unless_it_is_centered_before_it_is_rounded() {
    let far = CORNERS.map(|[x, y, z]| format!("{} {y} {z}", 5e6 + f64::from(x) / 100.0));
    let near = ["0 0 0", "1.5 0 0", "0 2 0", "0 0 3"];
    let moved = |text: &str, before: &str| {
        let line = |at: &str| format!("{before}{at}\n");
        near.iter()
            .zip(&far)
            .fold(text.to_owned(), |text, (from, to)| text.replace(&line(from), &line(to)))
    };
    let collada = collada().replace(&near.join(" "), &far.join(" "));
    // A vertex that no face uses counts for nothing.
    let obj = moved(OBJ, "v ") + "v 0 0 0\n";
    for text in [obj, moved(&stl(), "vertex "), moved(&ply(), "\n"), collada] {
        let rounded = import_bytes(text.as_bytes(), &ImportOptions::default()).unwrap();
        assert!(rounded.notes()[0].contains("`f32` has lost its shape"), "{text}");
        let centered =
            import_bytes(text.as_bytes(), &ImportOptions::default().with_centering(true)).unwrap();
        assert_spans(centered.model().unwrap(), [-0.0075, -1.0, -1.5], [0.0075, 1.0, 1.5]);
        assert!(
            (centered.offset()[0] - 5_000_000.007_5).abs() < 1e-6 && centered.notes().is_empty()
        );
    }
}

#[test]
fn rounding_that_any_model_has_is_not_noted() {
    let text = OBJ.replace("v 0 0 0", "v 0.1 0.1 0.1") + "v 0.1 0.1 0.10000001\nf 1 2 5\n";
    assert!(import_bytes(text.as_bytes(), &ImportOptions::default()).unwrap().notes().is_empty());
}

#[test]
fn each_axis_takes_its_own_factor_before_the_turn() {
    let options =
        ImportOptions::default().with_axis_scales([2.0, -1.0, 3.0]).with_up(Axis::Y, Axis::Z);
    let model = read_with(OBJ, &options).unwrap();
    assert_spans(&model, [0.0, -9.0, -2.0], [3.0, 0.0, 0.0]);
    assert_eq!(signed_volume(&model), 9.0);
    assert_fails(read_with(OBJ, &options.with_axis_scales([1.0, 0.0, 1.0])), "[1.0, 0.0, 1.0]");
}
