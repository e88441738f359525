"""Idioms with room to work in: arrays and structs from outside the loop, and arrays in its body."""

import values
from expressions import draw_test, draw_value
from known import Known, cast, combine, number
from results import draw_kind, new_aggregate, update
from scalars import ALL_TYPES, INT, UINT, Type
from scope import Lines, Scope, attempt, braced
from statements import draw_block, initializer, store_value
from storage import FLAT_KINDS, Element, scalar_element
from subscripts import counter_test, input_element, output_element

LONGEST = 5


def draw_count(scope: Scope) -> Known:
    """From 1 to LONGEST: a constant, a size, or different in each iteration."""
    varying = combine(combine(scope.pick(scope.indexes), "&", number(3)), "+", number(1))
    return cast(
        INT, scope.pick([number(LONGEST), number(2), scope.sizes[2], scope.sizes[2], varying])
    )


def fill_work(scope: Scope, name: str, own: Type, span: tuple[str, str], guard: str = "") -> str:
    value = values.arithmetic(draw_value(scope, 1), "+", values.Value("slot", INT, 0, LONGEST))
    heads = [
        f"for (int slot = {span[0]}; slot < {span[1]}; slot++)",
        f"for (int slot = {span[1]} - 1; slot >= {span[0]}; slot--)",
    ]
    return f"{scope.pick(heads)} {guard}{name}[slot] = {values.storable(own, value)};"


def use_work(scope: Scope, name: str, own: Type, count: Known) -> Lines:
    """Reads all of the first `count` elements, or one that the data chooses."""
    scope.declare(f"{name}[0]", scalar_element(own))
    between = draw_block(scope, 1) if scope.chance(0.3) else []
    if scope.chance(0.3):
        chosen = f"(unsigned){values.as_integer(draw_value(scope, 0)).text} % {count.text}"
        return [*between, store_value(scope, values.stored(f"{name}[{chosen}]", own))]
    term = values.as_integer(values.stored(f"{name}[{count.text} - 1 - slot]", own))
    return [
        *between,
        "unsigned mixed = 0;",
        f"for (int slot = 0; slot < {count.text}; slot++)",
        f"    mixed = mixed * 3 + (unsigned){term.text};",
        store_value(scope, values.stored("mixed", UINT)),
    ]


def new_work_array(scope: Scope, own: Type, count: Known) -> str:
    if scope.chance(0.6):
        parts = tuple((f"[{slot}]", own) for slot in range(LONGEST))
        return new_aggregate(scope, Element(own.name, parts), f"[{LONGEST}]")
    array = scope.new_array(scalar_element(own), FLAT_KINDS)
    array.cover(count, scope.points)
    scope.function.arrays.append(array)
    return array.text


def fill_partly(scope: Scope, name: str, own: Type, count: str) -> str:
    """Leaves elements as an earlier iteration set them, at least for some data or sizes."""
    spans = [("1", count), ("0", f"{count} - 1"), ("0", f"({count} < 3 ? {count} : 3)")]
    if scope.chance(0.5):
        return fill_work(scope, name, own, scope.pick(spans))
    test = scope.pick(
        [draw_test(scope), counter_test(scope).text, f"slot != {scope.sizes[2].text}"]
    )
    return fill_work(scope, name, own, ("0", count), f"if ({test}) ")


def draw_work_array(scope: Scope) -> Lines:
    own, count = scope.pick(ALL_TYPES), draw_count(scope)
    name, whole = new_work_array(scope, own, count), ("0", count.text)
    if not scope.slips():
        # Under a guard, the values that remain are not those of the last iteration.
        guard = f"if ({draw_test(scope)})" if scope.chance(0.3) else ""
        fill = fill_work(scope, name, own, whole)
        return braced(guard, [fill, *use_work(scope, name, own, count)])
    if scope.chance(0.25):
        return [*use_work(scope, name, own, count), fill_work(scope, name, own, whole)]
    return [fill_partly(scope, name, own, count.text), *use_work(scope, name, own, count)]


def draw_body_array(scope: Scope) -> Lines:
    """Of variable length, or now and then from malloc."""
    own, count, name = scope.pick(ALL_TYPES), draw_count(scope), scope.fresh("t")
    scope.exits = []
    lines = [fill_work(scope, name, own, ("0", count.text)), *use_work(scope, name, own, count)]
    if scope.chance(0.2):
        return [
            f"{own.name} *{name} = malloc({count.text} * sizeof *{name});",
            *lines,
            f"free({name});",
        ]
    return [f"{own.name} {name}[{count.text}];", *lines]


def draw_temporary_struct(scope: Scope) -> Lines:
    struct = scope.function.struct
    name = new_aggregate(scope, struct)
    lines = [f"{name}{path} = {initializer(scope, own)};" for path, own in struct.members]
    if scope.chance(0.4):
        lines = [f"{name} = {attempt(lambda: input_element(scope, struct))[0]};"]
    if scope.slips():
        lines[0] = scope.pick([f"if ({draw_test(scope)}) {lines[0]}", ";"])
    scope.declare(name, struct)
    lines += draw_block(scope, 1) if scope.chance(0.5) else []
    if scope.chance(0.5):
        return [*lines, f"{output_element(scope, struct)[0]} = {name};"]
    path, own = scope.pick(struct.members)
    return [*lines, store_value(scope, values.stored(name + path, own))]


def draw_accumulating_struct(scope: Scope) -> Lines:
    """Each member is a reduction of its own. In the near miss, one looks at another."""
    parts = tuple((f".s{i}", scope.pick(ALL_TYPES)) for i in range(scope.pick([1, 2, 3])))
    definition = "struct {" + "".join(f" {own.name} {path[1:]};" for path, own in parts) + " }"
    name = new_aggregate(scope, Element(definition, parts))
    lines = [update(scope, name + path, own, draw_kind(scope, own)) for path, own in parts]
    if scope.slips():
        lines[0] = f"if ({name}{scope.pick(parts)[0]} < 5) {{ {lines[0]} }}"
    return lines


IDIOMS = [draw_work_array] * 5 + [draw_body_array] * 2
IDIOMS += [draw_temporary_struct, draw_temporary_struct, draw_accumulating_struct]
