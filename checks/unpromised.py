"""Takes out of a Rust file what uses a hidden `internal` module, which no release promises."""

import re


def items(source: str) -> list[str]:
    """As rustfmt lays it out, an item ends with an unindented line that ends in `}` or `;`."""
    found = [""]
    for line in source.splitlines(keepends=True):
        found[-1] += line
        if not line.startswith((" ", "//")) and line.rstrip().endswith(("}", ";")):
            found.append("")
    return found


def blank_uses_of_internal(source: str) -> tuple[str, list[str]]:
    """Blanks each item that names `internal` or a blanked item, and says what those defined.

    The lines keep their numbers, so that rustc's messages fit the released file.
    """
    kept = items(source)
    gone: list[str] = []
    while True:
        unpromised = re.compile("|".join([r"\binternal::", *(rf"\b{name}\b" for name in gone)]))
        codes = [re.sub(r"//.*", "", item) for item in kept]
        index = next((at for at, code in enumerate(codes) if unpromised.search(code)), None)
        if index is None:
            return "".join(kept), gone
        kept[index] = "\n" * kept[index].count("\n")
        if re.search(r"^(pub\S* )?use ", codes[index], re.MULTILINE):
            gone += re.findall(r"(\w+)\s*[,;}]", codes[index])
        else:
            gone += re.findall(r"\b(?:fn|struct|enum|const|static|type) (\w+)", codes[index])[:1]
