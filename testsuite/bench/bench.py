#!/usr/bin/env python3
"""Builds, times and checks the workloads under accel and its peers, and prints a table.

The status is 1 if a build fails, a result is wrong, a loop runs elsewhere than asked, or
nothing could be checked. A peer that is not installed is left out.
"""

import argparse
import sys
from collections.abc import Callable, Collection
from pathlib import Path

from building import build, is_built, read_note
from catalog import WORKLOADS, Outcome, Status, Unavailable, Workload
from implementations import IMPLEMENTATIONS, Accel, Implementation
from report import Results, Row, as_json, as_markdown, milliseconds
from running import Column, Method, accel_columns, accel_info, measure
from tools import ToolFailure, nvidia_gpu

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
        type=list_of(workloads),
        default=workloads,
        metavar="LIST",
        help=f"some of {', '.join(workloads)}",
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
    if options.calls < 2 or options.host_limit < 0:
        parser.error("--calls must be at least 2, and --host-limit at least 0")
    return options


def log(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def log_outcome(workload: Workload, title: str, outcome: Outcome) -> None:
    detail = outcome.detail.strip() or f"{milliseconds(outcome.kernel_ms)} ms"
    log(f"{workload.name}, {title}: {outcome.status.value}: {detail}")


def make_plan(options: argparse.Namespace) -> Plan:
    kinds = (kind for kind in IMPLEMENTATIONS if kind.name in options.implementations)
    chosen = [workload for workload in WORKLOADS if workload.name in options.workloads]
    implementations = (kind(options.folder.resolve(), options.cuda_arch) for kind in kinds)
    plan = {each: list(filter(each.covers, chosen)) for each in implementations}
    return {each: workloads for each, workloads in plan.items() if workloads}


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
            if implementation not in left_out:
                columns += columns_for(implementation, options)
        except Unavailable as reason:
            left_out[implementation] = str(reason)
    method = Method(options.scale, options.calls, options.budget, options.host_limit)
    chosen = (workload for workload in WORKLOADS if workload.name in options.workloads)
    rows = {each: row for each in chosen if (row := measure_row(each, columns, method))}
    reasons = {each.title: why for each, why in left_out.items()}
    for accel in {column.implementation for column in columns if column.device}:
        reasons |= {f"accel {each['name']}": each["cause"] for each in accel_info(accel)["absent"]}
    return Results(method, columns, rows, reasons)


def passed(results: Results, must_offload: list[str]) -> bool:
    statuses = {outcome.status for row in results.rows.values() for outcome in row.values()}
    offloaded = {
        workload.name
        for workload, row in results.rows.items()
        if any(column.device and row[column].status is Status.CHECKED for column in row)
    }
    if lacking := [name for name in must_offload if name not in offloaded]:
        log(f"accel did not run {', '.join(lacking)}")
    return Status.CHECKED in statuses and Status.FAILED not in statuses and not lacking


def main() -> bool:
    options = parse_options()
    plan = make_plan(options)
    if options.step == "build":
        return build_step(plan)
    results = run_step(plan, options)
    if not results.rows:
        reasons = (f"{title}: {reason}" for title, reason in results.left_out.items())
        log("\n  ".join(["there is nothing to run", *reasons]))
        return False
    print(as_markdown(results))
    if options.json:
        options.json.write_text(as_json(results))
    return passed(results, options.must_offload)


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (ToolFailure, OSError) as failure:
        sys.exit(f"bench: {failure}")
