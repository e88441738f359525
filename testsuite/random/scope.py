"""What is in view at one place of a marked function, and what the whole function has gathered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from known import Known, Point, Unfit
from scalars import ALL_TYPES, Type
from storage import Array, Element, scalar_element

T = TypeVar("T")
Lines = list[str]
NEAR_MISSES = 0.25


@dataclass
class Result:
    """A variable from outside the loop, which is printed after it."""

    name: str
    type: Type
    kind: str
    is_global: bool
    is_part: bool = False  # of an array or a struct in Function.aggregates


@dataclass
class Function:
    random: Random
    name: str
    struct: Element
    # The chance of each choice that is likely to keep the loop sequential.
    daring: float
    # A terse nest has one statement and one element type, so that one dependence decides its fate.
    is_terse: bool
    # What may draw a whole idiom, such as a histogram or a search, in this nest.
    idioms: list[Callable[["Scope"], Lines]]
    arrays: list[Array] = field(default_factory=list)
    inputs: list[Array] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    aggregates: list[tuple[str, bool]] = field(default_factory=list)  # declaration, is_global
    callees: list[str] = field(default_factory=list)
    name_count: int = 0


@dataclass
class Scope:
    function: Function
    points: list[Point]
    sizes: list[Known]
    indexes: list[Known] = field(default_factory=list)  # small numbers that follow the counters
    derived: list[Known] = field(default_factory=list)  # other variables fit for subscripts
    readable: list[tuple[str, Type]] = field(default_factory=list)
    writable: list[tuple[str, Type]] = field(default_factory=list)
    outputs: list[tuple[Array, list[Known]]] = field(default_factory=list)
    exits: list[str] = field(default_factory=list)  # statements that jump out of here
    depth: int = 0
    in_callee: bool = False

    @property
    def random(self) -> Random:
        return self.function.random

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def dares(self) -> bool:
        return self.chance(self.function.daring)

    def slips(self) -> bool:
        """Whether an idiom is to be a near miss, which looks parallel but need not be."""
        return self.chance(NEAR_MISSES)

    def pick(self, choices: Sequence[T]) -> T:
        if not choices:
            raise Unfit
        return self.random.choice(choices)

    def fresh(self, stem: str) -> str:
        self.function.name_count += 1
        return f"{stem}{self.function.name_count}"

    def new_array(self, element: Element, kinds: Sequence[str]) -> Array:
        """It becomes part of the program when it is put in Function.arrays."""
        kind = self.pick(kinds)
        has_file_scope = kind.startswith("global") or kind == "records"
        return Array(f"{self.function.name}_" * has_file_scope + self.fresh("a"), element, kind)

    def draw_element(self) -> Element:
        arrays = [array for array in self.function.arrays if array.is_ordinary]
        if arrays and (self.function.is_terse or self.chance(0.3)):
            return self.pick(arrays).element
        return self.function.struct if self.chance(0.2) else scalar_element(self.pick(ALL_TYPES))

    def inner(self, points: list[Point] | None = None) -> "Scope":
        return replace(
            self,
            points=self.points if points is None else points,
            indexes=[*self.indexes],
            derived=[*self.derived],
            readable=[*self.readable],
            writable=[*self.writable],
            outputs=[*self.outputs],
            exits=[*self.exits],
            depth=self.depth + 1,
        )

    def where(self, test: Known, holds: bool) -> list[Point]:
        return [point for point in self.points if bool(test.at(point)) == holds]

    def declare(self, name: str, element: Element) -> None:
        members = [(name + path, own) for path, own in element.members]
        self.readable += members
        self.writable += members


def braced(opening: str, lines: Lines, closing: str = "") -> Lines:
    return [f"{opening} {{".lstrip(), *(f"    {line}" for line in lines), "}" + closing]


def attempt(draw: Callable[[], T], tries: int = 12) -> T:
    """Draws until something fits."""
    for _ in range(tries - 1):
        try:
            return draw()
        except Unfit:
            continue
    return draw()
