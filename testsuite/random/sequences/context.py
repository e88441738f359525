"""What a statement of a scenario may use and do at the place where it stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

from sequences.source import Statement

T = TypeVar("T")
DEEPEST = 4


@dataclass(frozen=True)
class Array:
    """An expression that leads to initialised cells."""

    text: str
    is_alias: bool = False  # then it has `size` cells; any other has twice that, all its own
    peers: str | None = None  # pointers with the same peers may be swapped
    may_be_freed: bool = False


GLOBALS = (
    Array("global"),
    Array("hidden"),
    Array("mesh.edge"),
    Array("mesh.now", peers="heap"),
    Array("mesh.next", peers="heap"),
)


@dataclass(frozen=True)
class Rules:
    """What holds in called functions too."""

    is_concurrent: bool = False  # another thread runs, so globals and output are out of bounds
    is_kept: bool = False  # directives keep some cells, which host code must leave alone
    is_in_graph: bool = False
    escapes: tuple[str, ...] = ()  # statements that leave through callers


@dataclass(frozen=True)
class Helper:
    name: str
    rules: Rules
    depth: int


@dataclass
class Scenario:
    random: Random
    name: str
    size: int
    globals: list[Array]
    draw_body: Callable[["Context", int], list[Statement]]
    definitions: list[Statement] = field(default_factory=list)
    helpers: list[Helper] = field(default_factory=list)
    name_count: int = 0


@dataclass(frozen=True)
class Context:
    """Every function also has `seen`, a digest of what it has read, and an array `own`."""

    scenario: Scenario
    arrays: tuple[Array, ...]
    rules: Rules
    depth: int = 0
    counters: tuple[str, ...] = ()
    exits: tuple[str, ...] = ()  # statements that jump within the function, or return
    kept: tuple[tuple[str, int], ...] = ()  # all kept pointers and lengths, if they are in scope

    def pick(self, choices: Sequence[T]) -> T:
        return self.scenario.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.scenario.random.random() < probability

    def between(self, least: int, most: int) -> int:
        return self.scenario.random.randint(least, most)

    def new_name(self, stem: str) -> str:
        self.scenario.name_count += 1
        return f"{stem}{self.scenario.name_count}"

    def body(self, most: int = 5) -> list[Statement]:
        inner = replace(self, depth=self.depth + 1)
        return self.scenario.draw_body(inner, self.between((most + 1) // 2, most))

    def with_arrays(self, *arrays: Array) -> "Context":
        """The new ones are used most."""
        return replace(self, arrays=self.arrays[-4:] + arrays * 2)

    def pinned(self) -> "Context":
        """For where something else points into the arrays."""
        arrays = tuple(replace(array, may_be_freed=False) for array in self.arrays)
        return replace(self, arrays=arrays)
