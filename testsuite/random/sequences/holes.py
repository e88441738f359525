"""Fills the holes of a statement's template, so that its accesses are within bounds.

| Hole     | Becomes                                                                    |
| $a $b    | Pointers to at least $n and 64 cells, which may overlap                    |
| $d       | The same, in another object than $a                                        |
| $n       | A count of at least 16                                                     |
| $l       | A count of at most $n, which may be 0 or depend on `seen`                  |
| $i $j    | Indexes below $n                                                           |
| $w $h $p | The width, height and pitch of a box within $n cells                       |
| $k       | Any value                                                                  |
| $m $x $s | A count of 1 to 64, an index below 16, and a step of 1 to 4                |
| $u $v    | Two pointers that may be swapped                                           |
| $o $z    | A pointer that may be freed, and the number of cells that it must lead to  |
"""

import re
from dataclasses import dataclass, field

from known import Unfit

from sequences.context import Array, Context

INDEXED = 64
HOLE = re.compile(r"\$(\w)(\[?)")
SHARED = re.compile(
    r"\b(size|weights|work|bias|mesh|records|permutation|row_starts|grid|text|show|printf)\b"
)


@dataclass
class Holes:
    """A hole is the same wherever it stands in the templates that one of these fills."""

    context: Context
    count: int
    texts: dict[str, str] = field(default_factory=dict)
    views: dict[str, tuple[Array, int]] = field(default_factory=dict)

    def pick(self, arrays: list[Array]) -> Array:
        if not arrays:
            raise Unfit
        return self.context.pick(arrays)

    def draw_array(self, hole: str) -> Array:
        arrays = list(self.context.arrays)
        if hole == "a":
            return self.pick(arrays)
        first = self.view("a")[0]
        others = [array for array in arrays if array.text != first.text]
        if hole == "d":
            return self.pick([one for one in others if not one.is_alias and not first.is_alias])
        return self.pick(others if self.context.chance(0.9) else arrays)

    def view(self, hole: str) -> tuple[Array, int]:
        """An array and an offset."""
        if hole not in self.views:
            context, array = self.context, self.draw_array(hole)
            room = context.scenario.size * (1 if array.is_alias else 2) - max(self.count, INDEXED)
            offsets = [0] * 5 + [min(1, room), room, context.between(0, room)]
            self.views[hole] = array, context.pick(offsets)
        return self.views[hole]

    def draw_box(self) -> dict[str, str]:
        pitch = self.context.pick([p for p in (4, 5, 8, 13, 32, 50) if p * 3 <= self.count])
        width = self.context.pick([pitch, pitch - 1, self.context.between(2, pitch)])
        return {"w": str(width), "h": str(self.count // pitch), "p": str(pitch)}

    def draw_peers(self) -> dict[str, str]:
        arrays = self.context.arrays
        one = self.pick([array for array in arrays if array.peers])
        other = self.pick([a for a in arrays if a.peers == one.peers and a.text != one.text])
        return {"u": one.text, "v": other.text}

    def draw_value(self) -> str:
        context = self.context
        if not context.rules.is_kept and context.chance(0.08):
            return self.fill("$b[$j]")
        return context.pick([str(context.between(1, 99)), "seen", *context.counters])

    def draw_number(self, hole: str) -> str:
        context, count = self.context, self.count
        if hole in "ij":
            index = context.between(0, count - 1)
            return str(context.pick([0, count - 1, index, index, f"seen % {count}"]))
        if hole == "l":
            return str(context.pick([count] * 20 + [0, 1, f"seen % {count}"]))
        if hole == "n":
            is_size = count == context.scenario.size and not context.rules.is_concurrent
            return "size" if is_size and context.chance(0.5) else str(count)
        if hole == "z":
            return str(2 * context.scenario.size)
        return str(context.between(*{"m": (1, INDEXED), "x": (0, 15), "s": (1, 4)}[hole]))

    def draw(self, hole: str) -> dict[str, str]:
        if hole in "whp":
            return self.draw_box()
        if hole in "uv":
            return self.draw_peers()
        if hole == "o":
            return {hole: self.pick([a for a in self.context.arrays if a.may_be_freed]).text}
        return {hole: self.draw_value() if hole == "k" else self.draw_number(hole)}

    def fill_one(self, match: re.Match[str]) -> str:
        hole, bracket = match.groups()
        if hole in "abd":
            array, offset = self.view(hole)
            if not offset:
                return array.text + bracket
            return f"{array.text}[{offset} + " if bracket else f"({array.text} + {offset})"
        if hole not in self.texts:
            self.texts.update(self.draw(hole))
        return self.texts[hole] + bracket

    def fill(self, template: str) -> str:
        if self.context.rules.is_concurrent and SHARED.search(template):
            raise Unfit
        return HOLE.sub(self.fill_one, template)


def draw_holes(context: Context) -> Holes:
    size = context.scenario.size
    return Holes(context, context.pick([size] * 4 + [size // 2, context.between(16, size)]))


def fill(context: Context, template: str) -> str:
    return draw_holes(context).fill(template)


def fill_whole(context: Context, template: str) -> str:
    """With `size` cells behind each pointer."""
    return Holes(context, context.scenario.size).fill(template)
