"""Statements that run a marked loop of shapes.h, through a call or in place."""

import re
from dataclasses import dataclass

from sequences.context import Context
from sequences.holes import SHARED, draw_holes
from sequences.source import Statement, read_definitions, statement

ARGUMENTS = {
    "to": "$a",
    "from": "$b",
    "one": "&$a[$i]",
    "n": "$l",
    "k": "$k",
    "count": "$m",
    "step": "$s",
    "width": "$w",
    "height": "$h",
    "pitch": "$p",
    "order": "permutation",
    "starts": "row_starts",
    "rows": "grid",
    "state": "&mesh",
    "items": "records",
    "letters": "text",
}
# Arguments that would make the loop sequential, if they were drawn as usual.
EXCEPTIONS = {("scale", "one"): "&$b[$i]"}
FUNCTION = re.compile(r"static \w+ (\w+)\((.*?)\)\n\{\n(.*)\n\}", re.DOTALL)
COMMONEST = ["map", "map", "bump", "bump", "smooth", "relax", "mark", "fill", "total"]
# Nothing else takes the address of `own`.
ON_OWN_ARRAY = """{
    cell *to = $a;
#pragma accel parallel name(on_own)
    for (int i = 0; i < FEW; i++)
        to[i] += own[i]++;
}"""

# Variables, members and temporaries on a device. Directives never keep these.
ON_SMALL_OBJECTS = [
    ON_OWN_ARRAY,
    "{ cell sum = $k; add_up(&sum, $a, $l); seen += sum; }",
    "{ cell sum = 0; add_up(&sum, $a, $l); sum /= 3; scale($b, $a, &sum, $l); }",
    "{ cell one; fill(&one, 1, $k); bump(&one, 1, 2); seen += one; }",
    "add_up(&mesh.factor, $a, $l);",
    "add_up(&bias, $a, $l);",
    "add_up(&records[$x].key, $a, $l);",
    "map(weights, $a, FEW, $k);",
    "map($a, work, 4, $k);",
    "{ cell *few = (cell[FEW]){$k}; bump(few, FEW, 1); map($a, few, FEW, 2); seen += few[$x]; }",
    "{ struct block block = block_from($a); map($b, block.values, FEW, 1); }",
    "{ struct block block = {{$k}}; bump(block.values, FEW, 1); seen += use_block(block, $a); }",
    "{ struct block block = block_from($a); block = bumped(block); seen += block.values[$x]; }",
]

WITH_HOST_ACCESSES = [
    "through_scratch($a, $b, $n);",
    "*(struct block *)$a = block_from($b);",
    "*(struct block *)$a = bumped(*(struct block *)$b);",
    "$a[$i] = total($b, $l);",
    "for (int y = 0; y < 3; y++) { bump($a + y * 16, 16, y); $a[y * 16 + 16] += $a[y * 16]; }",
    "for (int t = 0; t < 3; t++) { smooth($d, $a, $n); memcpy($a, $d, $n * sizeof(cell)); }",
    "for (int t = 0; t < 3; t++) { memset($a, 0, FEW * sizeof(cell)); histogram($a, $b, $l); }",
    "for (int t = 0; t < 3; t++) { relax($a, $b, $w, $h, $p); wrap_edges($a, $w, $h, $p); }",
]


def declare(parameter: str, argument: str) -> str:
    """A constant would become part of the kernel."""
    return f"{parameter} = {argument if '*' in parameter else f'as_variable({argument})'};"


@dataclass(frozen=True)
class Shape:
    name: str
    parameters: list[str]
    body: str

    def arguments(self) -> list[str]:
        names = [re.split(r"\W", parameter)[-1] for parameter in self.parameters]
        return [EXCEPTIONS.get((self.name, name), ARGUMENTS[name]) for name in names]

    def call(self) -> str:
        call = f"{self.name}({', '.join(self.arguments())})"
        return f"seen = mix(seen, {call});" if "return" in self.body else f"{call};"

    def in_place(self) -> str:
        pairs = zip(self.parameters, self.arguments(), strict=True)
        declarations = " ".join(declare(*pair) for pair in pairs)
        body = re.sub("return (.*);", r"seen = mix(seen, \1);", self.body)
        return f"{{\n    {declarations}\n{body}\n}}"


def parse_shape(definition: str) -> Shape:
    match = FUNCTION.search(definition)
    assert match, definition
    return Shape(match[1], re.split(r",\s+", match[2]), match[3])


SHAPES = {shape.name: shape for shape in map(parse_shape, read_definitions("shapes.h"))}


def draw_launch(context: Context) -> Statement:
    holes = draw_holes(context)
    if not context.rules.is_kept and context.chance(0.05):
        return statement(holes.fill(context.pick(WITH_HOST_ACCESSES)))
    if context.chance(0.12):
        return statement(holes.fill(context.pick(ON_SMALL_OBJECTS)))
    shapes = [SHAPES[name] for name in [*SHAPES, *COMMONEST]]
    if context.rules.is_concurrent:
        shapes = [shape for shape in shapes if not SHARED.search(shape.in_place())]
    shape = context.pick(shapes)
    return statement(holes.fill(shape.in_place() if context.chance(0.15) else shape.call()))
