"""Times the whole programs, and checks them against their builds without the plugin."""

import hashlib
import json
import math
import re
import statistics
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from building import read_note
from catalog import PROGRAM_TARGET, Program
from implementations import Implementation, PlainCuda
from report import table
from running import HUNG_S, Column, Method
from tools import ToolFailure, execute, log

# Sums may be reordered. Integers must match exactly.
TOLERANCE = 1e-9


@dataclass
class Measurement:
    """One program under one implementation and device."""

    program: str
    title: str
    first_s: float = 0  # the whole process, with no kernel in accel's cache
    process_s: list[float] = field(default_factory=list)
    work_s: list[float] = field(default_factory=list)
    bytes_to_device: int = 0
    bytes_to_host: int = 0


@dataclass(frozen=True)
class Run:
    output: str
    process_s: float
    notes: dict[str, float]  # from the lines "NAME NUMBER" on standard error


def check_built(column: Column, program: Program) -> None:
    if note := read_note(column.implementation, program):
        raise ToolFailure(f"{program.name}, {column.title}: {note.status.value}: {note.detail}")


def run_once(column: Column, program: Program, *arguments: str, **settings: str) -> Run:
    check_built(column, program)
    settings |= column.implementation.environment()
    if column.device:
        settings |= {"ACCEL_DEVICE": column.device, "ACCEL_FALLBACK": "off"}
    executable = column.implementation.program(program)
    began = time.perf_counter()
    finished = execute("timeout", str(HUNG_S), executable, *arguments, **settings)
    elapsed = time.perf_counter() - began
    notes = re.findall(r"^(\w+) ([\d.]+)$", finished.stderr, re.MULTILINE)
    return Run(finished.stdout, elapsed, {name: float(number) for name, number in notes})


def expected_output(reference: Implementation, program: Program, scale: str) -> str:
    """The reference is slow, so its output is kept while it builds to the same bytes."""
    check_built(Column(reference), program)
    executable = reference.program(program)
    digest = hashlib.sha256(executable.read_bytes()).hexdigest()[:16]
    file = executable.with_suffix(f".{scale}.{digest}.txt")
    if not file.exists():
        run = run_once(Column(reference), program, scale)
        log(f"{program.name}, {reference.title}: {run.process_s:.2f} s, for the reference")
        file.write_text(run.output)
    return file.read_text()


def is_same_word(word: str, expected: str) -> bool:
    if "." in word and "." in expected:
        return math.isclose(float(word), float(expected), rel_tol=TOLERANCE)
    return word == expected


def check_output(measurement: Measurement, output: str, expected: str) -> None:
    words, wanted = output.split(), expected.split()
    if len(words) != len(wanted) or not all(map(is_same_word, words, wanted)):
        what = f"{measurement.program}, {measurement.title}"
        raise ToolFailure(f"{what}: wrong result\n{output}and not\n{expected}")


def start_measuring(
    column: Column, program: Program, scale: str, expected: str, scratch: Path
) -> Measurement:
    """Makes the first run, which fills accel's cache and is the only one with a profile."""
    profile_file = scratch / f"{column.title}.json"
    settings = {"ACCEL_PROFILE": str(profile_file), "ACCEL_CACHE_DIR": str(scratch / column.title)}
    run = run_once(column, program, scale, **settings)
    profile = json.loads(profile_file.read_text()) if column.device else run.notes
    moved = (int(profile["bytes_to_device"]), int(profile["bytes_to_host"]))
    measurement = Measurement(program.name, column.title, run.process_s, [], [], *moved)
    check_output(measurement, run.output, expected)
    if column.device not in ("", "auto"):
        if (devices := {loop["device"] for loop in profile["loops"]}) != {column.device}:
            raise ToolFailure(f"{program.name}, {column.title}: the loops ran on {devices}")
        if scale == "small" and sum(moved) > program.small_budget_bytes:
            budget = f"{sum(moved)} bytes moved, not at most {program.small_budget_bytes}"
            raise ToolFailure(f"{program.name}, {column.title}: {budget}")
    return measurement


def measure_program(
    program: Program, columns: list[Column], reference: Implementation, method: Method
) -> list[Measurement]:
    """The columns take turns, so that a drift in the machine's speed touches them all alike."""
    expected = expected_output(reference, program, method.scale)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        row = [start_measuring(each, program, method.scale, expected, scratch) for each in columns]
        for column, measurement in list(zip(columns, row, strict=True)) * method.rounds:
            cache = str(scratch / column.title)
            run = run_once(column, program, method.scale, ACCEL_CACHE_DIR=cache)
            check_output(measurement, run.output, expected)
            measurement.process_s.append(run.process_s)
            measurement.work_s.append(run.notes["work_s"])
            log(f"{program.name}, {column.title}: {run.process_s:.3f} s")
    return row


def time_cell(times: list[float], baseline: list[float] | None) -> str:
    median = statistics.median(times)
    ratio = f" ({median / statistics.median(baseline):.2f}x)" if baseline else ""
    return f"{median:.3f}{ratio}"


def cells(measurement: Measurement, measurements: list[Measurement]) -> list[tuple[str, str]]:
    others = (each for each in measurements if each is not measurement)
    key = (measurement.program, PlainCuda.title)
    peer = next((each for each in others if (each.program, each.title) == key), None)
    return [
        ("Program", measurement.program),
        ("Version", measurement.title),
        ("Process", time_cell(measurement.process_s, peer.process_s if peer else None)),
        ("Work", time_cell(measurement.work_s, peer.work_s if peer else None)),
        ("First run", f"{measurement.first_s:.3f}"),
        ("MB in", f"{measurement.bytes_to_device / 1e6:.2f}"),
        ("MB out", f"{measurement.bytes_to_host / 1e6:.2f}"),
    ]


def programs_as_markdown(measurements: list[Measurement], method: Method) -> str:
    caption = (
        f"Seconds at {method.scale} size: the median of {method.rounds} checked runs, in turn. "
        '"Process" is from start to exit. "Work" is from the first use of the device until the '
        "results are on the host; it leaves out the driver's start, except under `auto`. In "
        f"brackets is the time over plain CUDA's, for which the H100 target is {PROGRAM_TARGET}x. "
        '"First run" is one more process, which compiles the kernels and counts the bytes moved.'
    )
    return "\n".join([*table([cells(each, measurements) for each in measurements]), "", caption])
