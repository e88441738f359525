"""Follows the tutorial as a reader would: makes each change, and runs each command."""

import re
import shlex
import shutil
from pathlib import Path

from testsuite.compare import Failure, execute, require
from testsuite.manual.pages import EXAMPLES, ROOT, Block

PAGE = ROOT / "doc" / "tutorial.md"
# The device whose output the page shows.
DEVICE = {
    "OCL_ICD_VENDORS": "pocl.icd",
    "POCL_DEVICES": "pthread",
    "POCL_MAX_PTHREAD_COUNT": "2",
    "ACCEL_SCHEDULE": "device",
}
# As installed, with the compiler under test. The loader's path stands in for its cache.
PREAMBLE = """
gcc() { command ${CC:-gcc} "$@"; }
export LC_ALL=C LIBRARY_PATH=$(pkg-config --variable=libdir accel)${LIBRARY_PATH:+:$LIBRARY_PATH}
export LD_LIBRARY_PATH=$LIBRARY_PATH${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
exec 2>&1
"""


def begin(folder: Path) -> None:
    folder.mkdir()
    for source in (EXAMPLES / "heat").iterdir():
        shutil.copyfile(source, folder / source.name)


def run(folder: Path, command: str) -> str:
    script = f"{PREAMBLE}cd {shlex.quote(str(folder))} && {command}"
    return execute(["bash", "-c", f"{script} || echo status $?"], DEVICE).stdout


def apply(folder: Path, changes: Path) -> None:
    require("patch")
    said = execute(["patch", "--fuzz=0", "--directory", folder, "--input", changes]).stdout
    if "offset" in said:
        raise Failure(f"the line numbers are wrong\n{said}")


def words(text: str) -> list[str]:
    """A program's own output and its standard error may come in either order."""
    lines = sorted(text.splitlines(), key=lambda line: line.startswith("accel:"))
    return " ".join(lines).split()


def matches(shown: str, printed: str) -> bool:
    pattern = " ".join(r"\d+" if word == "..." else re.escape(word) for word in words(shown))
    return bool(re.fullmatch(pattern, " ".join(words(printed))))


def follow(folder: Path, block: Block) -> None:
    if block.language == "diff":
        (folder / "step.diff").write_text(block.text)
        apply(folder, folder / "step.diff")
        return
    for exchange in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]:
        command, _, shown = exchange.partition("\n")
        if not matches(shown, printed := run(folder, command)):
            raise Failure(f"{command} printed\n{printed}")


def check_whole_patch(folder: Path, followed: Path) -> None:
    begin(folder)
    apply(folder, PAGE)
    execute(["cmp", folder / "heat.c", followed / "heat.c"])
