"""Element types and arrays: how they are declared, and how much of each is reached."""

from dataclasses import dataclass, field, replace
from random import Random

from known import Known, Point, Unfit
from scalars import ALL_TYPES, INT, LONG, SHORT, UCHAR, UINT, ULONG, Type

LONGEST_AXIS = 6000
LONGEST_ROW = 64
FLAT_KINDS = ["pointer"] * 6 + ["member", "member", "global"]
ROW_POINTER_KINDS = ["jagged", "jagged", "records"]
KINDS = [*FLAT_KINDS, *FLAT_KINDS, *ROW_POINTER_KINDS, *["rows", "vla", "vla", "global rows"] * 2]


@dataclass(frozen=True)
class Element:
    """A scalar or a struct, with the path to each scalar in it. A complex number has none."""

    name: str
    members: tuple[tuple[str, Type], ...]


def scalar_element(own: Type) -> Element:
    return Element(own.name, (("", own),))


def draw_member(random: Random, name: str) -> tuple[str, list[tuple[str, Type]]]:
    own, shape = random.choice(ALL_TYPES), random.randrange(8)
    if shape < 2:
        own = random.choice([INT, UINT, UINT, LONG, ULONG])
        bits = random.randint(1, 31) + own.bits - 32
        return f"{own.name} {name} : {bits};", [(name, replace(own, bits=bits))]
    if shape == 2:
        views = [(f"{name}.word", UINT), (f"{name}.halves[1]", SHORT), (f"{name}.bytes[2]", UCHAR)]
        return f"union {{ unsigned word; short halves[2]; unsigned char bytes[4]; }} {name};", views
    if shape == 3:
        return f"{own.name} {name}[2];", [(f"{name}[0]", own), (f"{name}[1]", own)]
    return f"{own.name} {name};", [(name, own)]


def draw_struct(random: Random, name: str) -> tuple[Element, str]:
    """A struct and its definition."""
    drawn = [draw_member(random, f"m{i}") for i in range(random.randint(1, 5))]
    members = tuple((f".{path}", own) for _, paths in drawn for path, own in paths)
    packing = " __attribute__((packed))" if random.random() < 0.1 else ""
    body = " ".join(declaration for declaration, _ in drawn)
    return Element(f"struct {name}", members), f"struct {name} {{ {body} }}{packing};"


@dataclass(eq=False)
class Array:
    """An array of one of these kinds:

    pointer, member         a[i], held->a[i]
    rows, vla               a[i][j], with rows of a constant or a variable length
    global, global rows     a[i], a[i][j]
    jagged, records         a[i][j], a[i].data[j], with a pointer for each row
    """

    name: str
    element: Element
    kind: str
    # What element `e` starts as, if not a random value. Only statements made for it may use it.
    contents: Known | None = None
    is_apart: bool = False  # whether it must share no memory, even between its own rows
    null_rows: range = range(0)
    # For each call and axis, the least and the greatest subscript.
    reach: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    # For each call and row that a pointer leads to, the length that it needs.
    row_needs: dict[tuple[int, int], int] = field(default_factory=dict)

    @property
    def has_row_pointers(self) -> bool:
        return self.kind in ("jagged", "records")

    @property
    def axes(self) -> int:
        return 1 if self.kind in FLAT_KINDS else 2

    @property
    def is_global(self) -> bool:
        return self.kind.startswith("global")

    @property
    def is_ordinary(self) -> bool:
        """Whether any expression may read it."""
        return bool(self.element.members) and not self.contents

    @property
    def text(self) -> str:
        return f"held->{self.name}" if self.kind == "member" else self.name

    @property
    def row_holder(self) -> str:
        """The type of what holds a row's pointer."""
        return f"struct {self.name}_row" if self.kind == "records" else f"{self.element.name} *"

    def row(self, subscript: str) -> str:
        return f"{self.text}[{subscript}]" + ".data" * (self.kind == "records")

    def access(self, subscripts: list[Known], points: list[Point], slack: int = 0) -> str:
        """Makes room for these subscripts, and for `slack` elements more along the last axis."""
        lowest = -LONGEST_AXIS if self.kind in ("pointer", "member") else 0
        highest = LONGEST_ROW if self.axes == 2 else LONGEST_AXIS
        calls = [point["call"] for point in points]
        columns = [[subscript.at(point) for point in points] for subscript in subscripts]
        if points and not all(lowest <= min(at) and max(at) < highest for at in columns):
            raise Unfit
        if self.has_row_pointers:
            self.extend_rows(set(zip(calls, *columns, strict=True)), slack)
        for axis, column in enumerate(columns):
            extra = slack * (axis + 1 == self.axes)
            for call, at in set(zip(calls, column, strict=True)):
                least, most = self.reach.get((call, axis), (0, 0))
                self.reach[call, axis] = min(least, at), max(most, at + extra)
        start = self.row(subscripts[0].text) if self.axes == 2 else self.text
        return f"{start}[{subscripts[-1].text}]"

    def extend_rows(self, places: set[tuple[int, ...]], slack: int) -> None:
        if any(row in self.null_rows for _, row, _ in places):
            raise Unfit
        for call, row, at in places:
            self.row_needs[call, row] = max(self.row_needs.get((call, row), 0), at + slack + 1)

    def hold_rows(self, row: Known, points: list[Point]) -> None:
        """Makes room for the pointers to these rows, but not for their elements."""
        for point in points:
            if not 0 <= row.at(point) < LONGEST_ROW:
                raise Unfit
            _, most = self.reach.get((point["call"], 0), (0, 0))
            self.reach[point["call"], 0] = 0, max(most, row.at(point))

    def cover(self, count: Known, points: list[Point]) -> None:
        """Makes room for the first `count` elements."""
        self.access([replace(count, at=lambda point: max(count.at(point) - 1, 0))], points)

    def length(self, axis: int, call: int | None = None) -> int:
        """From subscript 0, in one call or in any."""
        ends = [
            most
            for key, (_, most) in self.reach.items()
            if key[1] == axis and call in (None, key[0])
        ]
        return max(ends, default=0) + 1

    def row_length(self, call: int) -> int:
        return 1 if self.axes == 1 else self.length(1, call if self.kind == "vla" else None)

    def span(self, call: int) -> tuple[int, int]:
        """The first element that a call needs, and the one after its last."""
        first = self.reach.get((call, 0), (0, 0))[0]
        return first, self.length(0, None if self.is_global else call) * self.row_length(call)

    def declaration(self) -> str:
        start = f"{self.element.name} {self.name}"
        if self.is_global:
            return start + "".join(f"[{self.length(axis)}]" for axis in range(self.axes))
        if self.has_row_pointers:
            return f"{self.row_holder} *{self.name}"
        if self.kind == "vla":
            return f"int {self.name}_width, {start}[][{self.name}_width]"
        if self.kind == "rows":
            return f"{start}[][{self.length(1)}]"
        return f"{self.element.name} *{self.name}"
