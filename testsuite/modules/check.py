"""Loads and unloads libraries that hold marked loops, in a program that knows nothing of accel.

Usage: python3 -m testsuite.modules.check FOLDER

FOLDER takes the programs and what they write. The verdicts are printed in DejaGnu's form.
"""

import json
import sys
from functools import partial
from pathlib import Path

from testsuite.compare import (
    CC,
    Failure,
    accel_flags,
    check_output,
    execute,
    find_devices,
    reaching,
    verdict,
)

SOURCES = Path(__file__).parent
FACTORS = (3, 5, 3, 3, 5)
# Libraries are often made of objects that were compiled for a program.
CODE_MODELS = {3: "-fPIC", 5: "-fPIE"}
IN_LOADER = "'in_loader' runs on host threads: a driver could hang"
# Each of these remembers something of a module, until the program ends.
RECORDERS = {"ACCEL_TRACE": "trace.json", "ACCEL_DUMP": "dumps", "ACCEL_PROFILE": "profile.json"}


def build_modules(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    compiler = [*CC, "-O2"]
    accel = accel_flags("--cflags", "--libs")
    execute([*compiler, SOURCES / "loader.c", "-o", folder / "loader"])
    for factor, model in CODE_MODELS.items():
        module: list[str | Path] = [
            *compiler,
            "-shared",
            model,
            f"-DFACTOR={factor}",
            SOURCES / "module.c",
        ]
        execute([*module, "-o", folder / f"plain-{factor}.so"])
        execute([*module, *accel, "-o", folder / f"accel-{factor}.so"])


def check_modules(folder: Path, device: str, wrapper: list[str | Path]) -> None:
    def list_command(kind: str) -> list[str | Path]:
        return [folder / "loader", *(folder / f"{kind}-{factor}.so" for factor in FACTORS)]

    expected = execute(list_command("plain")).stdout
    recording = {name: str(folder / file) for name, file in RECORDERS.items()}
    for extra in {"ACCEL_VERIFY": "0"}, {"ACCEL_VERIFY": "1"}, recording:
        result = execute([*wrapper, *list_command("accel")], {"ACCEL_DEVICE": device} | extra)
        check_output(expected, result.stdout)
        if not all(IN_LOADER in line for line in result.stderr.splitlines()):
            raise Failure(result.stderr)
    json.loads((folder / "trace.json").read_text())
    loops = json.loads((folder / "profile.json").read_text())["loops"]
    in_loader = "seq" if device == "seq" else "host"
    launches = sum(
        loop["launches"]
        for loop in loops
        if device == "auto"
        or loop["device"] == (in_loader if loop["name"] == "in_loader" else device)
    )
    if launches != 4 * len(FACTORS):
        raise Failure(f"only {launches} launches ran where they should\n{loops}")


def main(folder: Path) -> None:
    build_modules(folder)
    for device in find_devices():
        check = partial(check_modules, folder, device, reaching(device))
        print(verdict(f"modules on {device}", check))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
