"""Matches the manual's tables of messages with the texts in the source, both ways."""

import re
from collections.abc import Iterator
from functools import cache

from testsuite.compare import Failure
from testsuite.manual.pages import PAGES, ROOT, SOURCES, prose, read

TABLE = re.compile(r"^\| It says \|.*\n((?:\|.*\n)+)", re.MULTILINE)
# What the manual shows in place of a part that varies: a name in quotes, or dots.
VARYING = re.compile(r"(?<!\w)'[^']*'(?!\w)|\.\.\.")
TOKEN = re.compile(r"""/\*.*?\*/|'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*"|\w+\(|refusal =|;""", re.DOTALL)
# A statement with one of these tells the user something. Errors in a directive's syntax do not
# count, since each says what was expected.
TELLING = {
    *("refuse(", "refuse_at(", "keep_on_host(", "require(", "forbid(", "refusal ="),
    *("ignore(", "report_ignored(", "warning_at(", "demand_to_release("),
    *("say(", "setback_note(", "setback_note_fault("),
}
# These stand around a cause that is listed by itself, or end the profile.
SURROUNDINGS = {
    *("and is ignored", "add the 'independent' clause", "with ACCEL_DEVICE"),
    "bytes to devices",
}
# Fewer letters than this could match any message.
TELLING_LENGTH = 10


@cache
def quotations() -> list[str]:
    rows = (
        row for page in PAGES for table in TABLE.findall(prose(page)) for row in table.split("\n")
    )
    return [text for row in rows for text in re.findall("`(.*?)`", row.partition(" | ")[0])]


def fixed_parts(quotation: str) -> list[str]:
    return [part.strip(" ,:;") for part in re.split(f"{VARYING.pattern}|: ", quotation)]


def statements(source: str) -> Iterator[tuple[bool, str]]:
    """For each statement, whether it tells the user something, and its strings joined."""
    is_telling, text = False, ""
    for token in TOKEN.findall(source):
        is_telling |= token in TELLING
        if token[0] == '"':
            text += token[1:-1]
        elif token == ";":
            yield is_telling, text
            is_telling, text = False, ""


def check_quotations_exist() -> None:
    texts = "\n".join(text for path in SOURCES for _, text in statements(read(path)))
    names = "\n".join(map(read, SOURCES))
    stale = [
        quotation
        for quotation in quotations()
        if not all(part in (texts if " " in part else names) for part in fixed_parts(quotation))
    ]
    if stale or not quotations():
        raise Failure("the source has no such message:\n" + "\n".join(stale))


def check_messages_are_listed() -> None:
    parts = {part for quotation in quotations() for part in fixed_parts(quotation)}
    known = [part for part in parts | SURROUNDINGS if len(part) >= TELLING_LENGTH and " " in part]
    unlisted = [
        f"{path.relative_to(ROOT)}: {text}"
        for path in SOURCES
        for is_telling, text in statements(read(path))
        if is_telling and re.search(r"( [a-z]+){3}", text)
        if not any(part in text for part in known)
    ]
    if unlisted:
        raise Failure('no table headed "It says" has:\n' + "\n".join(unlisted))
