"""Runs relatives/main.c, and tabulates what it prints."""

import json
from typing import Any

from catalog import RELATIVES
from report import milliseconds, table
from running import Column
from whole import run_once

Relative = dict[str, Any]


def measure_relatives(column: Column, scale: str) -> list[Relative]:
    """The program chooses the device itself, since it checks with `seq`."""
    settings = {"ACCEL_DEVICE": "", "ACCEL_FALLBACK": "off", "BENCH_DEVICE": column.device}
    lines = run_once(
        Column(column.implementation), RELATIVES, scale, **settings
    ).output.splitlines()
    return [{"device": column.device} | json.loads(line) for line in lines]


def cells(runs: list[Relative]) -> list[tuple[str, str]]:
    line = [("Relative", runs[0]["name"]), ("Size", f"{runs[0]['rows']}×{runs[0]['n']}")]
    return line + [
        (run["device"], f"{milliseconds(run['ms'])} ({run['rate']:#.3g} {run['unit']})")
        for run in runs
    ]


def relatives_as_markdown(relatives: list[Relative]) -> str:
    names = dict.fromkeys(each["name"] for each in relatives)
    lines = [cells([each for each in relatives if each["name"] == name]) for name in names]
    caption = "Milliseconds by the host's clock, with the wait: the fastest of 5 calls."
    return "\n".join([*table(lines), "", caption])
