"""Runs each case of loops.c on devices, which takes 10 GiB there and as much on the host.

Usage: python3 -m testsuite.huge.check FOLDER [DEVICE...]

FOLDER takes the program and its expected output. If it has those already they are not made again,
so it can be carried to a machine with a GPU. The verdicts are printed in DejaGnu's form.
"""

import json
import sys
from functools import partial
from pathlib import Path

from testsuite.compare import CC, Failure, accel_flags, check_output, execute, verdict

SOURCE = Path(__file__).with_name("loops.c")
IN_BATCHES = ("stream", "bins", "stencil")


def build(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    compiler: list[str | Path] = [*CC, "-O3", "-fopenmp", SOURCE]
    accel = accel_flags("--cflags", "--libs")
    execute([*compiler, *accel, "-fplugin-arg-accel-strict", "-o", folder / "program"])
    execute([*compiler, "-o", folder / "plain"])
    names = execute([folder / "plain"]).stdout.split()
    outputs = {name: execute([folder / "plain", name]).stdout for name in names}
    (folder / "expected.json").write_text(json.dumps(outputs))


def check_case(command: list[str | Path], expected: str, settings: dict[str, str]) -> None:
    result = execute(command, {"ACCEL_FALLBACK": "off"} | settings)
    check_output(expected, result.stdout)
    if result.stderr:
        raise Failure(result.stderr)


def main(folder: Path, devices: list[str]) -> None:
    if not (folder / "expected.json").exists():
        build(folder)
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        check = partial(check_case, [folder / "program", name], expected)
        for device in devices:
            settings = {"ACCEL_DEVICE": device}
            print(verdict(f"huge {name} on {device}", partial(check, settings)), flush=True)
            if name in IN_BATCHES and device != "host":
                limited = partial(check, settings | {"ACCEL_MEMORY_LIMIT": "3G"})
                print(verdict(f"huge {name} on {device} in batches", limited), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or ["host"])
