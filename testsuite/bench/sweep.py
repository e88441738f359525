"""Runs sweep/main.c over many sizes, to set `auto` beside each place that it can choose.

A host's speed drifts, so one lucky run may beat all others by a fifth. The places therefore take
turns, and a ratio is the median of those within each turn.
"""

from dataclasses import dataclass, field
from math import ceil
from statistics import median
from time import monotonic

from catalog import SWEEP
from report import table
from running import Column, Method
from tools import ToolFailure, log
from whole import is_same_word, run_once

# "Many" calls go over about so many elements in all.
TOTALS = {"light": 3 * 10**9, "heavy": 6 * 10**8}
MOST_CALLS = 10**5
LEAST_JUDGED_S = 0.05
LEAST_HOST_S_PER_ROUND = 0.5
HOST_PLACES = ("host", "OpenMP", "seq")
DUEL_S = 0.06
LEAST_DUELS_PER_ROUND = 5
DUELLING_S_PER_ROUND = 2.5
TINY = (256, 4 * 10**5)
# A busy neighbour doubles its time, so it takes many short runs to find a quiet one.
TINY_RUNS_PER_ROUND = 15

Turn = dict[str, float]  # seconds by place


@dataclass
class Point:
    loop: str
    elements: int
    calls: int
    turns: list[Turn] = field(default_factory=list)
    checksum: str = ""
    duel: "Point | None" = None  # host against OpenMP, on fewer calls

    def times(self, place: str) -> list[float]:
        return [turn[place] for turn in self.turns if place in turn]

    def ratio(self, place: str, rival: str) -> float:
        return median(turn[place] / turn[rival] for turn in self.turns if rival in turn)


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
    """Adds to the latest turn. A run that is stopped at its limit does not count."""
    run = run_once(column, SWEEP, loop, str(point.elements), str(point.calls), f"{limit_s:f}")
    if not run.output:
        return
    point.checksum = point.checksum or run.output.strip()
    if not is_same_word(run.output.strip(), point.checksum):
        raise ToolFailure(f"sweep, {column.title}: {run.output.strip()}, and not {point.checksum}")
    point.turns[-1][place] = run.notes["work_s"]


def take_turn(point: Point, columns: dict[str, Column], places: list[str], method: Method) -> None:
    point.turns.append({})
    for place in places:
        is_limited = place == "seq" and method.scale == "full"
        limit_s = min(point.turns[-1].values()) if is_limited else 0
        time_once(point, columns[place], place, point.loop, limit_s)


def count_extra_turns(point: Point) -> int:
    """A short run may fall wholly within one of the host's slow spells."""
    seconds = median(point.times("host"))
    return int(LEAST_HOST_S_PER_ROUND / seconds) if seconds >= LEAST_JUDGED_S else 0


def measure_point(point: Point, columns: dict[str, Column], method: Method) -> None:
    """A GPU starts more slowly after a second's rest, so each round begins with a run that only
    wakes it."""
    devices = [place for place in columns if place not in ("auto", *HOST_PLACES)]
    for _ in range(method.rounds):
        for place in devices:
            run_once(columns[place], SWEEP, point.loop, "1", "1", "0")
        take_turn(point, columns, [*devices, "auto", "host", "seq"], method)
        for _ in range(count_extra_turns(point)):
            take_turn(point, columns, ["auto", "host"], method)


def measure_duel(point: Point, columns: dict[str, Column], method: Method) -> Point:
    """To tell a few percent apart takes many turns, so they are short. Each side opens half."""
    calls = min(ceil(point.calls * DUEL_S / median(point.times("host"))), point.calls)
    duel = Point(point.loop, point.elements, calls)
    places = ["host", "OpenMP"]
    full_rounds = method.rounds if method.scale == "full" else 0
    least_turns = max(full_rounds * LEAST_DUELS_PER_ROUND, method.rounds)
    deadline = monotonic() + full_rounds * DUELLING_S_PER_ROUND
    while len(duel.turns) < least_turns or monotonic() < deadline:
        take_turn(duel, columns, places, method)
        places.reverse()
    return duel


def measure_tiny(column: Column, method: Method) -> Point:
    tiny = Point("light", TINY[0], TINY[1] if method.scale == "full" else 3)
    for _ in range(method.rounds * (TINY_RUNS_PER_ROUND if method.scale == "full" else 1)):
        tiny.turns.append({})
        time_once(tiny, column, "auto", "light")
        time_once(tiny, column, "plain C", "unmarked")
    return tiny


def measure_sweep(columns: dict[str, Column], method: Method) -> list[Point]:
    """`columns` has "auto", "host" and "seq", by their places. The last point is the tiny one."""
    points = list_points(method.scale)
    for point in points:
        measure_point(point, columns, method)
        if "OpenMP" in columns and point.calls > 1:
            point.duel = measure_duel(point, columns, method)
        log(f"sweep: {', '.join(f'{title} {cell}' for title, cell in cells(point, list(columns)))}")
    return [*points, measure_tiny(columns["auto"], method)]


def judge_auto(point: Point) -> str:
    """Against the place that it does worst beside."""
    if median(point.times("auto")) < LEAST_JUDGED_S:
        return ""
    rivals = {place for turn in point.turns for place in turn} - {"auto"}
    return f"{max(point.ratio('auto', rival) for rival in rivals):.2f}"


def cells(point: Point, places: list[str]) -> list[tuple[str, str]]:
    times = {place: point.times(place) for place in places if place != "OpenMP"}
    return [
        ("Loop", point.loop),
        ("Elements", f"{point.elements:,}"),
        ("Calls", f"{point.calls:,}"),
        *((place, f"{median(each):.3f}" if each else "") for place, each in times.items()),
        ("auto over the best", judge_auto(point)),
        ("host over OpenMP", f"{point.duel.ratio('host', 'OpenMP'):.2f}" if point.duel else ""),
    ]


def sweep_as_markdown(points: list[Point], places: list[str], method: Method) -> str:
    *swept, tiny = points
    each = {place: f"{1e9 * min(tiny.times(place)) / tiny.calls:.0f} ns" for place in tiny.turns[0]}
    caption = (
        f"Seconds, the median of {method.rounds} or more checked runs, with any start of a "
        "device. A ratio is the median over runs made back to back, and those against OpenMP are "
        f"cut to about {1000 * DUEL_S:.0f} ms. `seq` is stopped once another has been faster, and "
        f"`auto` has no ratio under 50 ms. A call on {tiny.elements} elements takes "
        f"{each['auto']} at best, and {each['plain C']} in plain C."
    )
    return "\n".join([*table([cells(point, places) for point in swept]), "", caption])
