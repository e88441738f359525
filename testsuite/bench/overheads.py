"""Runs figures/main.c, which measures the runtime itself, and tabulates what it prints."""

import json
from typing import Any

from catalog import FIGURES
from report import table
from running import Column
from whole import run_once

Figure = dict[str, Any]


def measure_figures(column: Column, scale: str) -> list[Figure]:
    lines = run_once(column, FIGURES, scale).output.splitlines()
    return [{"device": column.device} | json.loads(line) for line in lines]


def growth(early: int, late: int) -> str:
    return f"{early / 2**20:.1f} to {late / 2**20:.1f}" if late else ""


def copy_cells(figure: Figure) -> list[tuple[str, str]]:
    return [
        ("Copy", figure["name"]),
        ("Device", figure["device"]),
        ("GB/s", f"{figure['gb_per_s']:.1f}"),
        ("H100 target", str(figure["target"] or "")),
    ]


def launch_cells(figure: Figure) -> list[tuple[str, str]]:
    return [
        ("Launch", figure["name"]),
        ("Device", figure["device"]),
        ("Launches", f"{figure['launches']:,}"),
        ("µs each", f"{figure['us']:.2f}"),
        ("H100 target", str(figure["target"] or "")),
        ("Host MiB", growth(*figure["host_bytes"])),
        ("GPU MiB", growth(*figure["device_bytes"])),
    ]


def figures_as_markdown(figures: list[Figure], scale: str) -> str:
    copies = [copy_cells(each) for each in figures if each["kind"] == "copy"]
    launches = [launch_cells(each) for each in figures if each["kind"] == "launch"]
    caption = (
        f"At {scale} size. A copy is timed as a whole launch that only reads, or only writes, an "
        "array from `malloc`. A launch's cost is the wall time of a series of tiny kernels over "
        "their number. Memory is the peak in a short series, and then in the long one."
    )
    return "\n".join([*table(copies), "", *table(launches), "", caption])
