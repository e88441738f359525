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
    if context.chance(0.02):
        return statement(holes.fill(ON_OWN_ARRAY))
    shapes = [SHAPES[name] for name in [*SHAPES, *COMMONEST]]
    if context.rules.is_concurrent:
        shapes = [shape for shape in shapes if not SHARED.search(shape.in_place())]
    shape = context.pick(shapes)
    return statement(holes.fill(shape.in_place() if context.chance(0.15) else shape.call()))
