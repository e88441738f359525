"""Reads the manual's pages, and the sources that they describe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "doc" / "examples"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("doc/*.md"))]
MAN_PAGES = sorted(ROOT.glob("doc/man/*.[1-8]"))
SOURCES = [
    path
    for folder in ("codegen", "drivers", "libgomp-offload", "plugin")
    for path in sorted((ROOT / folder).rglob("*"))
    if path.suffix in (".c", ".cc", ".h")
]

FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
MAN_EXAMPLE = re.compile(r"^\.EX\n(.*?)^\.EE$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    page: Path
    line: int
    language: str
    text: str

    def __str__(self) -> str:
        return f"{self.page.name}:{self.line}"


def read(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    return text.replace("\\-", "-") if path in MAN_PAGES else text


def prose(page: Path) -> str:
    return FENCED.sub("", read(page))


def blocks(page: Path) -> Iterator[Block]:
    text = read(page)
    for match in FENCED.finditer(text):
        yield Block(page, text.count("\n", 0, match.start()) + 1, match[1], match[2])
    for match in MAN_EXAMPLE.finditer(text):
        if "{" in match[1]:  # The others are commands.
            yield Block(page, text.count("\n", 0, match.start()) + 1, "c", match[1])
