"""Runs the Python of the README and the manual. The blocks of a page are one program."""

import doctest
import re
from pathlib import Path

import pytest

import bolt3d

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", ROOT / "python/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text())],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fixtures").symlink_to(ROOT / "fixtures")
    text, names = page.read_text(), {}
    for block in BLOCK.finditer(text):
        # So that a traceback has the page's own line numbers.
        padding = "\n" * text.count("\n", 0, block.start(1))
        exec(compile(padding + block[1], page, "exec"), names)


def test_everything_has_a_docstring_and_the_example_is_right():
    assert [name for name in bolt3d.__all__ if not getattr(bolt3d, name).__doc__] == []
    assert doctest.testmod(bolt3d) == (0, 3)
