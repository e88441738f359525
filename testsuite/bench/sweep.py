"""Runs sweep/main.c over many sizes, to set `auto` beside each place that it can choose."""

from dataclasses import dataclass, field
from math import inf

from catalog import SWEEP
from report import table
from running import Column, Method
from tools import ToolFailure, log
from whole import is_same_word, run_once

# "Many" calls go over about so many elements in all.
TOTALS = {"light": 3 * 10**9, "heavy": 6 * 10**8}
MOST_CALLS = 10**5
LEAST_JUDGED_S = 0.05
LEAST_HOST_S_PER_ROUND = 0.3
HOST_PLACES = ("host", "OpenMP", "seq")
TINY = (256, 4 * 10**5)
# A busy neighbour doubles its time, so it takes many short runs to find a quiet one.
TINY_RUNS_PER_ROUND = 15


@dataclass
class Point:
    loop: str
    elements: int
    calls: int
    seconds: dict[str, float] = field(default_factory=dict)  # by place
    checksum: str = ""


def list_points(scale: str) -> list[Point]:
    if scale == "small":
        return [Point(loop, 1001, 3) for loop in TOTALS]
    return [
        Point(loop, 10**power, calls)
        for loop, total in TOTALS.items()
        for power in range(2, 9)
        for calls in (1, min(total // 10**power, MOST_CALLS))
        if calls > 1 or power >= 6
    ]


def time_once(point: Point, column: Column, place: str, loop: str, limit_s: float = 0) -> None:
    """Keeps the fastest run. One that is stopped at its limit does not count."""
    run = run_once(column, SWEEP, loop, str(point.elements), str(point.calls), f"{limit_s:f}")
    if not run.output:
        return
    point.checksum = point.checksum or run.output.strip()
    if not is_same_word(run.output.strip(), point.checksum):
        raise ToolFailure(f"sweep, {column.title}: {run.output.strip()}, and not {point.checksum}")
    point.seconds[place] = min(point.seconds.get(place, inf), run.notes["work_s"])


def take_turns(point: Point, columns: dict[str, Column], places: list[str], method: Method) -> None:
    for place in places:
        is_limited = place == "seq" and method.scale == "full"
        limit_s = min(point.seconds.values()) if is_limited else 0
        time_once(point, columns[place], place, point.loop, limit_s)


def count_extra_turns(point: Point) -> int:
    """A short run may fall wholly within one of the host's slow spells."""
    seconds = point.seconds.get("host", 0)
    return int(LEAST_HOST_S_PER_ROUND / seconds) if seconds >= LEAST_JUDGED_S else 0


def measure_point(point: Point, columns: dict[str, Column], method: Method) -> None:
    """The host's speed varies, so the places take turns. A GPU starts more slowly after a second's
    rest, so each round begins with a run that only wakes it."""
    devices = [place for place in columns if place not in ("auto", *HOST_PLACES)]
    on_host = [place for place in HOST_PLACES if place in columns]
    for _ in range(method.rounds):
        for place in devices:
            run_once(columns[place], SWEEP, point.loop, "1", "1", "0")
        take_turns(point, columns, [*devices, "auto", *on_host], method)
        for _ in range(count_extra_turns(point)):
            take_turns(point, columns, ["auto", *on_host], method)


def measure_sweep(columns: dict[str, Column], method: Method) -> list[Point]:
    """`columns` has "auto" and "seq", by their places. The last point is for the tiny loop."""
    points = list_points(method.scale)
    for point in points:
        measure_point(point, columns, method)
        log(f"sweep, {point.loop}, {point.elements} by {point.calls}: {point.seconds}")
    tiny = Point("light", TINY[0], TINY[1] if method.scale == "full" else 3)
    tiny_runs = method.rounds * (TINY_RUNS_PER_ROUND if method.scale == "full" else 1)
    for place, loop in [("auto", "light"), ("plain C", "unmarked")] * tiny_runs:
        time_once(tiny, columns["auto"], place, loop)
    return [*points, tiny]


def ratio(seconds: float | None, others: list[float]) -> str:
    if seconds is None or not others or seconds < LEAST_JUDGED_S:
        return ""
    return f"{seconds / min(others):.2f}"


def cells(point: Point, places: list[str]) -> list[tuple[str, str]]:
    seconds = point.seconds
    rivals = [time for place, time in seconds.items() if place not in ("auto", "OpenMP")]
    openmp = [seconds["OpenMP"]] if "OpenMP" in seconds else []
    return [
        ("Loop", point.loop),
        ("Elements", f"{point.elements:,}"),
        ("Calls", f"{point.calls:,}"),
        *((place, f"{seconds[place]:.3f}" if place in seconds else "") for place in places),
        ("auto over the best", ratio(seconds["auto"], rivals)),
        ("host over OpenMP", ratio(seconds.get("host"), openmp)),
    ]


def sweep_as_markdown(points: list[Point], places: list[str], method: Method) -> str:
    *swept, tiny = points
    each = {place: f"{1e9 * time / tiny.calls:.0f} ns" for place, time in tiny.seconds.items()}
    caption = (
        f"Seconds, the fastest of {method.rounds} or more checked runs, with any start of a "
        "device. `seq` is stopped once another has been faster, and runs under 50 ms have no "
        f"ratio. A call on {tiny.elements} elements takes {each['auto']}, and {each['plain C']} "
        "in plain C."
    )
    return "\n".join([*table([cells(point, places) for point in swept]), "", caption])
