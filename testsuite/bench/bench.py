#!/usr/bin/env python3
"""Builds, times and checks the benchmark under accel and its peers, and prints tables.

Its parts are single kernels, their relatives, whole programs, figures for the runtime itself, and
a sweep over sizes for `auto`.

The status is 1 if a build fails, a result is wrong, a loop runs elsewhere than asked, or
nothing could be checked. A peer that is not installed is left out.
"""

import argparse
import json
import sys
from collections.abc import Callable, Collection
from dataclasses import asdict
from pathlib import Path

from building import build, is_built, read_note
from catalog import (
    FIGURES,
    PARTS,
    PROGRAMS,
    RELATIVES,
    SWEEP,
    WORKLOADS,
    Outcome,
    Status,
    Unavailable,
    Workload,
)
from implementations import IMPLEMENTATIONS, Accel, Implementation, OpenMp, PlainCuda
from overheads import Figure, figures_as_markdown, measure_figures
from relatives import Relative, measure_relatives, relatives_as_markdown
from report import Results, Row, as_data, as_markdown, milliseconds, remarks
from running import Column, Method, accel_columns, accel_info, measure
from sweep import Point, measure_sweep, sweep_as_markdown
from tools import ToolFailure, log, nvidia_gpu
from whole import Measurement, measure_program, programs_as_markdown

Plan = dict[Implementation, list[Workload]]


def list_of(valid: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = text.split(",")
        for name in names:
            if name not in valid:
                raise argparse.ArgumentTypeError(f"'{name}' is not one of {', '.join(valid)}")
        return names

    return parse


def parse_options() -> argparse.Namespace:
    workloads = [workload.name for workload in WORKLOADS]
    choices = list(
        dict.fromkeys([*PARTS, *(each.name for part in PARTS.values() for each in part)])
    )
    implementations = [kind.name for kind in IMPLEMENTATIONS]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "step",
        nargs="?",
        choices=("build", "run"),
        help="`run` builds only what is missing; with no step, all is built afresh and run",
    )
    add(
        "--folder",
        type=Path,
        default=Path("build/bench"),
        help="where the programs go; it may be moved to another machine (default: %(default)s)",
    )
    add(
        "--workloads",
        type=list_of(choices),
        default=list(PARTS),
        metavar="LIST",
        help=f"some of {', '.join(choices)}",
    )
    add(
        "--implementations",
        type=list_of(implementations),
        default=implementations,
        metavar="LIST",
        help=f"some of {', '.join(implementations)}",
    )
    add(
        "--devices",
        type=lambda text: text.split(","),
        metavar="LIST",
        help="accel's devices or back ends (default: host and each GPU; when small, every device)",
    )
    add("--scale", choices=("full", "small"), default="full", help="small is for testing")
    add("--calls", type=int, default=5, help="calls at most (default: %(default)s)")
    add("--rounds", type=int, default=3, help="runs of a whole program (default: %(default)s)")
    add(
        "--budget",
        type=float,
        default=1.5,
        metavar="SECONDS",
        help="start no call this long after the first has ended (default: %(default)s)",
    )
    add(
        "--host-limit",
        type=int,
        default=4,
        metavar="SECONDS",
        help="give up on a call on the host after this long; 0 for never (default: %(default)s)",
    )
    add(
        "--must-offload",
        type=list_of(workloads),
        default=[],
        metavar="LIST",
        help="fail unless accel runs these workloads",
    )
    add("--cuda-arch", metavar="sm_NN", help="build the CUDA peers even where there is no GPU")
    add("--json", type=Path, metavar="FILE", help="write the results here too")
    options = parser.parse_args()
    if options.calls < 2 or options.rounds < 1 or options.host_limit < 0:
        parser.error("--calls must be at least 2, --rounds 1, and --host-limit 0")
    options.workloads = [
        each
        for part, members in PARTS.items()
        for each in members
        if part in options.workloads or each.name in options.workloads
    ]
    return options


def log_outcome(workload: Workload, title: str, outcome: Outcome) -> None:
    detail = outcome.detail.strip() or f"{milliseconds(outcome.kernel_ms)} ms"
    log(f"{workload.name}, {title}: {outcome.status.value}: {detail}")


def make_plan(options: argparse.Namespace) -> Plan:
    """The whole programs' reference is built even if its implementation is not asked for."""
    plan: Plan = {}
    for kind in IMPLEMENTATIONS:
        implementation = kind(options.folder.resolve(), options.cuda_arch)
        workloads = list(filter(implementation.covers, options.workloads))
        if kind.name not in options.implementations:
            workloads = [each for each in workloads if kind is OpenMp and each in PROGRAMS]
        if workloads:
            plan[implementation] = workloads
    return plan


def missing_from(plan: Plan) -> Plan:
    missing = {each: [one for one in plan[each] if not is_built(each, one)] for each in plan}
    return {each: workloads for each, workloads in missing.items() if workloads}


def build_step(plan: Plan) -> bool:
    left_out = build(plan)
    succeeded = len(left_out) < len(plan)
    for implementation, workloads in plan.items():
        if implementation in left_out:
            log(f"{implementation.title} is left out: {left_out[implementation]}")
            continue
        for workload in workloads:
            if note := read_note(implementation, workload):
                log_outcome(workload, implementation.title, note)
                succeeded &= note.status is not Status.FAILED
    return succeeded


def columns_for(implementation: Implementation, options: argparse.Namespace) -> list[Column]:
    if isinstance(implementation, Accel):
        return accel_columns(implementation, options.devices, options.scale)
    if implementation.needs_nvidia_gpu:
        nvidia_gpu()
    return [Column(implementation)]


def measure_row(workload: Workload, columns: list[Column], method: Method) -> Row:
    row = {}
    for column in columns:
        if column.implementation.covers(workload):
            row[column] = measure(column, workload, method)
            log_outcome(workload, column.title, row[column])
    return row


def run_step(plan: Plan, options: argparse.Namespace) -> Results:
    left_out = build(missing_from(plan) if options.step == "run" else plan)
    columns = []
    for implementation in plan:
        try:
            if implementation not in left_out and implementation.name in options.implementations:
                columns += columns_for(implementation, options)
        except Unavailable as reason:
            left_out[implementation] = str(reason)
    method = Method(
        options.scale, options.calls, options.budget, options.host_limit, options.rounds
    )
    chosen = (workload for workload in options.workloads if workload in WORKLOADS)
    rows = {each: row for each in chosen if (row := measure_row(each, columns, method))}
    reasons = {each.title: why for each, why in left_out.items()}
    for accel in {column.implementation for column in columns if column.device}:
        reasons |= {f"accel {each['name']}": each["cause"] for each in accel_info(accel)["absent"]}
    return Results(method, columns, rows, reasons)


def accel_devices(results: Results, options: argparse.Namespace) -> list[Column]:
    """For the parts that are about devices: those asked for, or else the first that there is."""
    columns = [column for column in results.columns if column.makes_copies]
    return columns if options.devices else columns[:1]


def run_programs(plan: Plan, results: Results, options: argparse.Namespace) -> list[Measurement]:
    devices = accel_devices(results, options)
    columns = [each for each in results.columns if type(each.implementation) is PlainCuda]
    columns += devices + [Column(each.implementation, "auto") for each in devices[:1]]
    return [
        measurement
        for reference, workloads in plan.items()
        if isinstance(reference, OpenMp) and columns
        for program in PROGRAMS
        if program in workloads
        for measurement in measure_program(program, columns, reference, results.method)
    ]


def run_figures(results: Results, options: argparse.Namespace) -> list[Figure]:
    columns = accel_devices(results, options) if FIGURES in options.workloads else []
    return [figure for column in columns for figure in measure_figures(column, options.scale)]


def run_relatives(results: Results, options: argparse.Namespace) -> list[Relative]:
    columns = accel_devices(results, options) if RELATIVES in options.workloads else []
    return [each for column in columns for each in measure_relatives(column, options.scale)]


def run_sweep(results: Results, options: argparse.Namespace) -> list[Point]:
    """Prints its table too."""
    accel = next((each.implementation for each in results.columns if each.device), None)
    if not accel or SWEEP not in options.workloads:
        return []
    places = ["auto", *(each.device for each in accel_devices(results, options)[:1]), "host"]
    columns = {place: Column(accel, place) for place in places}
    for column in results.columns:
        if type(column.implementation) is OpenMp:
            columns["OpenMP"] = column
    columns["seq"] = Column(accel, "seq")
    points = measure_sweep(columns, results.method)
    print(sweep_as_markdown(points, list(columns), results.method), end="\n\n", flush=True)
    return points


def passed(results: Results, must_offload: list[str]) -> bool:
    statuses = {outcome.status for row in results.rows.values() for outcome in row.values()}
    offloaded = {
        workload.name
        for workload, row in results.rows.items()
        if any(column.device and row[column].status is Status.CHECKED for column in row)
    }
    if lacking := [name for name in must_offload if name not in offloaded]:
        log(f"accel did not run {', '.join(lacking)}")
    has_checked = Status.CHECKED in statuses or not statuses
    return has_checked and Status.FAILED not in statuses and not lacking


def main() -> bool:
    options = parse_options()
    plan = make_plan(options)
    if options.step == "build":
        return build_step(plan)
    results = run_step(plan, options)
    if results.rows:
        print(as_markdown(results), end="\n\n", flush=True)
    if relatives := run_relatives(results, options):
        print(relatives_as_markdown(relatives), end="\n\n", flush=True)
    if programs := run_programs(plan, results, options):
        print(programs_as_markdown(programs, results.method), end="\n\n", flush=True)
    if figures := run_figures(results, options):
        print(figures_as_markdown(figures, options.scale), end="\n\n")
    sweep = run_sweep(results, options)
    if not (results.rows or relatives or programs or figures or sweep):
        reasons = (f"{title}: {reason}" for title, reason in results.left_out.items())
        log("\n  ".join(["there is nothing to run", *reasons]))
        return False
    print(remarks(results))
    if options.json:
        data = as_data(results) | {"programs": list(map(asdict, programs)), "figures": figures}
        data |= {"relatives": relatives, "sweep": list(map(asdict, sweep))}
        options.json.write_text(json.dumps(data, indent=1) + "\n")
    return passed(results, options.must_offload)


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (ToolFailure, OSError) as failure:
        sys.exit(f"bench: {failure}")
