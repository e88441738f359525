"""Element types and arrays: how they are declared, placed, filled and printed."""

from dataclasses import dataclass, field, replace
from random import Random

from known import Known, Point, Unfit
from scalars import ALL_TYPES, INT, LONG, SHORT, UCHAR, UINT, ULONG, Type

LONGEST_AXIS = 6000
LONGEST_ROW = 64


@dataclass(frozen=True)
class Element:
    """A scalar or a struct, with the path to each scalar in it."""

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


@dataclass
class Array:
    """The kind is pointer, member (a pointer in a struct), rows, vla, global or global rows."""

    name: str
    element: Element
    kind: str
    # For each call and axis, the least and the greatest subscript.
    reach: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)

    @property
    def axes(self) -> int:
        return 2 if self.kind in ("rows", "vla", "global rows") else 1

    @property
    def is_global(self) -> bool:
        return self.kind.startswith("global")

    @property
    def text(self) -> str:
        return f"held->{self.name}" if self.kind == "member" else self.name

    def access(self, subscripts: list[Known], points: list[Point], slack: int = 0) -> str:
        """Makes room for these subscripts, and for `slack` elements more along the last axis."""
        reach = dict(self.reach)
        for axis, subscript in enumerate(subscripts):
            lowest = -LONGEST_AXIS if self.kind in ("pointer", "member") else 0
            highest = LONGEST_ROW if self.axes == 2 else LONGEST_AXIS
            for point in points:
                at = subscript.at(point)
                if not lowest <= at < highest:
                    raise Unfit
                least, most = reach.get((point["call"], axis), (0, 0))
                end = at + slack * (axis + 1 == self.axes)
                reach[point["call"], axis] = min(least, at), max(most, end)
        self.reach = reach
        return self.text + "".join(f"[{subscript.text}]" for subscript in subscripts)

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
        if self.kind == "vla":
            return f"int {self.name}_width, {start}[][{self.name}_width]"
        if self.kind == "rows":
            return f"{start}[][{self.length(1)}]"
        return f"{self.element.name} *{self.name}"


def fill(element: Element, block: str, count: int) -> str:
    settings = "".join(
        f" {block}[e]{path} = {'draw_quarters' if own.is_float else 'draw_integer'}();"
        for path, own in element.members
    )
    return f"for (int e = 0; e < {count}; e++) {{{settings} }}"


def digest(text: str, own: Type) -> str:
    return f"{'digest_quarters' if own.is_float else 'digest'}({text});"


def digest_block(element: Element, block: str, count: int) -> str:
    digests = " ".join(digest(f"{block}[e]{path}", own) for path, own in element.members)
    return f"for (int e = 0; e < {count}; e++) {{ {digests} }}"
