#!/usr/bin/env python3
"""Measures what the plugin adds to compiling with -O2, and prints a Markdown table."""

import os
import resource
import shlex
import statistics
from pathlib import Path

from tools import execute

ROOT = Path(__file__).resolve().parents[2]
REPEATS = 15


def milliseconds(source: Path, flags: list[str]) -> float:
    compiler = shlex.split(os.environ.get("CC", "gcc"))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    execute(*compiler, *flags, "-O2", "-D_GNU_SOURCE", "-I", ROOT, "-c", source, "-o", os.devnull)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def compare(source: Path, plugin: list[str]) -> list[tuple[float, float]]:
    """Times without the plugin and with it, in pairs, since a machine's speed drifts."""
    return [(milliseconds(source, []), milliseconds(source, plugin)) for _ in range(REPEATS)]


def share_added(source: Path, plugin: list[str]) -> float:
    pairs = compare(source, plugin)
    return statistics.median(100 * (marked / plain - 1) for plain, marked in pairs)


def added_per_nest(source: Path, plugin: list[str]) -> float:
    """A directive that is directly inside another belongs to the same nest."""
    lines = source.read_text().splitlines()
    marks = [number for number, line in enumerate(lines) if "accel parallel" in line]
    added = statistics.median(marked - plain for plain, marked in compare(source, plugin))
    return added / sum(number - 2 not in marks for number in marks)


def row(title: str, figures: list[float], unit: str) -> str:
    median, most = statistics.median(figures), max(figures)
    return f"| {title} | {len(figures)} | {median:.1f}{unit} | {most:.1f}{unit} |"


def main() -> None:
    plugin = shlex.split(execute("pkg-config", "--cflags", "accel").stdout)
    unmarked = sorted(ROOT.glob("codegen/passes/*.c"))
    cases = ROOT.glob("testsuite/accel.dg/basic/*.c")
    marked = sorted(ROOT.glob("testsuite/bench/workloads/*/loop.c"))
    marked += sorted(case for case in cases if "dg-do run" in case.read_text())
    print("| Added by the plugin | Files | Median | Most |\n| --- | --- | --- | --- |")
    print(row("To a file with no directive", [share_added(file, plugin) for file in unmarked], "%"))
    print(row("For each marked nest", [added_per_nest(file, plugin) for file in marked], " ms"))


if __name__ == "__main__":
    main()
