"""A program as a tree from which statements can be dropped, and the C that it takes along."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

DEFINED_NAME = re.compile(r"^(?:struct (\w+) \{|\w.*?(\w+)(?:\((?!\(|weak)|;))", re.MULTILINE)


@dataclass(eq=False)
class Statement:
    """Text, and bodies within it. The program is still valid without any statement of a body."""

    parts: list["str | list[Statement]"]
    is_dropped: bool = False

    def children(self) -> Iterator["Statement"]:
        for part in self.parts:
            if not isinstance(part, str):
                yield from (child for child in part if not child.is_dropped)

    def lines(self) -> Iterator[str]:
        for part in self.parts:
            if isinstance(part, str):
                yield part
            else:
                kept = (child for child in part if not child.is_dropped)
                yield from (indent(child.text(), "    ") for child in kept)

    def text(self) -> str:
        return "\n".join(filter(None, self.lines()))


def statement(*parts: str | list[Statement]) -> Statement:
    return Statement(list(parts))


def read(name: str) -> str:
    return Path(__file__).with_name(name).read_text()


def read_definitions(name: str) -> list[str]:
    """Blank lines separate them, and the first paragraph is the file's comment."""
    return read(name).strip().split("\n\n")[1:]


def name_of(definition: str) -> str:
    match = DEFINED_NAME.search(definition)
    assert match, definition
    return match[1] or match[2]


def needed(definitions: list[str], user: str) -> list[str]:
    """Those that `user` leads to. Each may use only the ones before it."""
    words, found = set(re.findall(r"\w+", user)), []
    for definition in reversed(definitions):
        if name_of(definition) in words:
            found.append(definition)
            words.update(re.findall(r"\w+", re.sub(r"#pragma.*", "", definition)))
    return found[::-1]
