"""Builds and runs program.c, or a respelling of it, and compares it with the plain build."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from testsuite.compare import CC, Failure, accel_flags, execute

HERE = Path(__file__).resolve().parent
SOURCES = (HERE / "program.c", HERE / "routine.c")
LOOPS = frozenset(("pair.first.fill", "pair.second.smooth", "add_up"))
DEVICES = ("host", "opencl:0")

Word = str | Path


def expect(what: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise Failure(f"{what} is {actual!r}, not {expected!r}")


def quietly(*command: Word, settings: dict[str, str] | None = None) -> str:
    """Runs a command that must have nothing to complain of, and returns its output."""
    result = execute([*command], settings)
    if result.stderr:
        raise Failure(result.stderr)
    return result.stdout


def compile_with_plugin(*arguments: Word) -> None:
    quietly(*CC, *accel_flags("--cflags"), *arguments)


def build(folder: Path, *arguments: Word) -> Path:
    compile_with_plugin(*arguments, *accel_flags("--libs"), "-o", folder / "program")
    return folder / "program"


@cache
def plain_program(results: Path) -> Path:
    quietly(*CC, *SOURCES, "-o", results / "plain")
    return results / "plain"


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def run_on(
    device: str,
    program: Path,
    settings: dict[str, str] | None = None,
    loops: frozenset[str] = LOOPS,
) -> Any:
    """Checks the output, and that the loops ran on the device. Returns the profile."""
    profile_path = program.with_name("profile.json")
    settings = {
        "ACCEL_DEVICE": device,
        "ACCEL_FALLBACK": "off",
        "ACCEL_PROFILE": str(profile_path),
        "OMP_NUM_THREADS": "4",
    } | (settings or {})
    expected = quietly(plain_program(program.parents[1]), settings=settings)
    expect(f"the output on {device}", quietly(program, settings=settings), expected)
    profile = read_json(profile_path)
    places = {(loop["name"], loop["device"]) for loop in profile["loops"]}
    expect("the profile", places, {(name, device) for name in loops})
    return profile


def run_everywhere(program: Path) -> None:
    for device in DEVICES:
        run_on(device, program)
