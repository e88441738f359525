"""Compiles with the plugin, and runs the sample program on PoCL."""

import json
import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from testsuite.compare import CC, TIMEOUT_SECONDS, Failure, accel_flags, execute

HERE = Path(__file__).resolve().parent
# After an error, GCC reports a crash only as confusion.
CRASH = re.compile("internal compiler error|confused by earlier errors|accel has a fault")


def build(source: Path, *options: str | Path, program: Path | None = None) -> Path:
    program = program or source.with_suffix("")
    execute(
        [*CC, *accel_flags("--cflags"), source, *options, "-o", program, *accel_flags("--libs")]
    )
    return program


def compile_only(source: Path) -> str:
    """Returns the diagnostics, which may be errors."""
    command = ["timeout", str(TIMEOUT_SECONDS), *CC, *accel_flags("--cflags"), str(source)]
    result = subprocess.run(
        [*command, "-S", "-o", os.devnull, "-fdiagnostics-plain-output"],
        env=os.environ | {"LC_ALL": "C"},
        capture_output=True,
        errors="replace",
    )
    crashes = [line for line in result.stderr.splitlines() if CRASH.search(line)]
    if crashes or result.returncode not in (0, 1):
        raise Failure(f"compiling {source} ended with status {result.returncode}: {crashes}")
    return result.stderr


@dataclass
class Run:
    messages: list[str]
    places: Counter[str]  # how many loops ran on each device


class Sample:
    """samples/program.c, built in a new folder with these further files and options."""

    def __init__(self, folder: Path, *options: str | Path) -> None:
        folder.mkdir()
        source, routine = HERE / "samples" / "program.c", HERE / "samples" / "routine.c"
        execute([*CC, source, routine, "-o", folder / "plain"])
        self.folder = folder
        self.output = execute([folder / "plain"]).stdout
        includes = ("-D_GNU_SOURCE", f"-I{HERE.parents[1]}")
        self.program = build(source, routine, *includes, *options, program=folder / "program")

    def run(self, settings: dict[str, str], *wrapper: str) -> Run:
        """The answer must be right, and unless the settings allow otherwise come from PoCL."""
        with NamedTemporaryFile(dir=self.folder) as profile:
            usual = {
                "OCL_ICD_VENDORS": "pocl.icd",
                "ACCEL_DEVICE": "opencl",
                "ACCEL_FALLBACK": "off",
                "ACCEL_PROFILE": profile.name,
            }
            result = execute([*wrapper, self.program], usual | settings)
            loops = json.loads(profile.read() or '{"loops": []}')["loops"]
        if result.stdout != self.output:
            raise Failure(f"it printed {result.stdout!r}, but {self.output!r} without the plugin")
        return Run(result.stderr.splitlines(), Counter(loop["device"] for loop in loops))
