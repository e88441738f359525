"""Checks what accel makes of bad input, of objects from later releases, and of a troubled cache.

Usage: python3 -m testsuite.inputs.check FOLDER

It runs from the top of a build tree. The verdicts are printed in DejaGnu's form.
"""

import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from testsuite.compare import Check, Failure, execute, verdict
from testsuite.inputs import bodies, cache, clauses, limits
from testsuite.inputs.programs import HERE, Sample, build

UPDATE = "install the release of accel that compiled it"
# With each, whether it must get a message. The others change nothing but the speed.
NEWER_DESCRIPTORS = (("LOOP", True), ("DATA", True), ("GRAPH", False), ("HOST_LOOP", False))
NEWER_AIR = (("second", True), ("triple", True), ("host", False))
# With each, how many messages it may get. A dump fails once for each loop and graph.
OUTPUTS = (("ACCEL_PROFILE", 1), ("ACCEL_TRACE", 1), ("ACCEL_DUMP", 4))
FUZZED_PROGRAMS = (
    "atomics/compaction.c",
    "groups/tiled-transpose.c",
    "memory/indirect.c",
    "memory/rows.c",
    "reductions/arrays.c",
    "reductions/positions.c",
)


def check_messages(messages: list[str], pattern: str, least: int, most: int = 1) -> None:
    if not least <= len(messages) <= most or not all(re.search(pattern, m) for m in messages):
        raise Failure(f"{messages} are not {least} to {most} messages with {pattern!r}")


def check_newer_descriptor(folder: Path, kind: str, has_message: bool) -> None:
    sample = Sample(folder / f"newer-{kind}", HERE / "newer.c", f"-DNEWER_{kind}")
    run = sample.run({"ACCEL_FALLBACK": "on"})
    check_messages(run.messages, f"from a newer compiler.*{UPDATE}", has_message)
    if run.places != {"opencl:0": 2 if kind == "LOOP" else 3}:
        raise Failure(f"the loops ran on {run.places}")


def check_newer_air(folder: Path, function: str, is_launched: bool) -> None:
    sample = Sample(folder / f"newer-air-{function}")
    heading = f'\nfunction "{function}"'.encode()
    older = sample.program.read_bytes()
    if b"air 1" + heading not in older:
        raise Failure(f"the program has no AIR called {function}")
    sample.program.write_bytes(older.replace(b"air 1" + heading, b"air 9" + heading))
    run = sample.run({"ACCEL_FALLBACK": "on"})
    check_messages(run.messages, f"AIR version 9 is newer.*{UPDATE}", is_launched)
    if run.places != ({"opencl:0": 2, "seq": 1} if is_launched else {"opencl:0": 3}):
        raise Failure(f"the loops ran on {run.places}")


def check_unwritable(sample: Sample, variable: str, path: str, most: int) -> None:
    messages = sample.run({variable: path}).messages
    check_messages(messages, f"^accel: cannot write .*'{path}.*': (No space|Not a dir)", 1, most)


def check_fuzzed_air(folder: Path) -> None:
    """The samples are what the plugin makes of some tests, and the kernels of that."""
    folder.mkdir()
    for name in FUZZED_PROGRAMS:
        source = HERE.parent / "accel.dg" / name
        build(source, "-S", f"-fplugin-arg-accel-dump={folder}", program=folder / "program.s")
    sample = Sample(folder / "sample", f"-fplugin-arg-accel-dump={folder}")
    sample.run({"ACCEL_DUMP": str(folder)})
    replay(folder, "fuzz-air", 100, [*sorted(folder.glob("*.air")), *HERE.glob("samples/*.air")])


def replay(folder: Path, target: str, rounds: int, samples: list[Path]) -> None:
    """After a failure, FOLDER/input holds the cause."""
    execute(["env", "-C", folder, Path(target).resolve(), str(rounds), *samples])


def checks(folder: Path) -> Iterator[Check]:
    sample = Sample(folder / "sample", HERE / "disk.c", HERE / "mishaps.c", "-rdynamic")
    yield from cache.checks(sample)
    for variable, most in OUTPUTS:
        for path in "/dev/full", "/dev/null/file":
            yield f"{variable}={path}", partial(check_unwritable, sample, variable, path, most)
    for kind, has_message in NEWER_DESCRIPTORS:
        yield f"a newer {kind}", partial(check_newer_descriptor, folder, kind, has_message)
    for function, is_launched in NEWER_AIR:
        yield f"newer AIR in {function}", partial(check_newer_air, folder, function, is_launched)
    yield from limits.checks(folder)
    yield from bodies.checks(folder)
    yield from clauses.checks(folder, range(1, 4))
    yield "damaged AIR", partial(check_fuzzed_air, folder / "air")
    environment = [HERE / "samples" / "environment"]
    yield "damaged settings", partial(replay, folder, "fuzz-settings", 20000, environment)


if __name__ == "__main__":
    results = Path(sys.argv[1]).resolve()
    results.mkdir()
    for name, check in checks(results):
        print(verdict(f"inputs {name}", check), flush=True)
