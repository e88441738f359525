"""Idioms with pointers that the loop loads, chooses or swaps."""

import values
from expressions import draw_test, draw_value
from known import number
from scalars import ALL_TYPES, INT
from scope import Lines, Scope, braced
from statements import assign, store_value
from storage import FLAT_KINDS, LONGEST_ROW, ROW_POINTER_KINDS, Array, scalar_element
from subscripts import any_subscript, claim, counter_test, own_slice, own_subscripts


def use_element(scope: Scope, text: str, array: Array, writes: bool) -> Lines:
    path, own = scope.pick(array.element.members)
    if writes:
        return assign(scope, text + path, own)
    return [store_value(scope, values.stored(text + path, own))]


def draw_row_walk(scope: Scope) -> Lines:
    """Goes along a row whose pointer is in a variable, and may be null."""
    array = scope.new_array(scope.draw_element(), ROW_POINTER_KINDS)
    writes, count = scope.chance(0.5), scope.pick([1, 3, 5])
    row = own_subscripts(scope, 1)[0] if writes else any_subscript(scope)
    if scope.chance(0.4):
        array.null_rows = range(scope.pick(range(3)), LONGEST_ROW, 3)
    inner = scope.inner([point for point in scope.points if row.at(point) not in array.null_rows])
    # Even the pointer to a null row must be there to be loaded.
    array.hold_rows(row, scope.points)
    if writes:
        claim(inner, array, [row, number(0)], count - 1)
    else:
        array.access([row, number(0)], inner.points, count - 1)
        scope.function.arrays.append(array)
    inner.readable.append(("along", INT))
    body = use_element(inner, "row[along]", array, writes)
    guard = scope.pick(["if (row) ", "if (row != NULL) "]) if array.null_rows else ""
    return [
        f"{array.element.name} *row = {array.row(row.text)};",
        *braced(f"{guard}for (int along = 0; along < {count}; along++)", body),
    ]


def draw_choice(scope: Scope) -> Lines:
    """One of two arrays. If the test is known, each is only as long as its own uses need."""
    element, writes = scope.draw_element(), scope.chance(0.5)
    subscript = own_subscripts(scope, 1)[0] if writes else any_subscript(scope)
    known = counter_test(scope) if scope.chance(0.5) else None
    arrays = [scope.new_array(element, FLAT_KINDS) for _ in range(2)]
    for array, holds in zip(arrays, (True, False), strict=True):
        arm = scope.inner(scope.where(known, holds) if known else None)
        if writes:
            claim(arm, array, [subscript])
        else:
            array.access([subscript], arm.points)
            scope.function.arrays.append(array)
    test, one, other = known.text if known else draw_test(scope), arrays[0].text, arrays[1].text
    if scope.slips() and not subscript.is_loaded:
        arrays[0].access([subscript], scope.points, 1)
        other = f"{one} + 1"
    forms = [
        f"{element.name} *chosen = {test} ? {one} : {other};",
        f"{element.name} *chosen = {other}; if ({test}) chosen = {one};",
        f"{element.name} *both[2] = {{{other}, {one}}}, *chosen = both[{test} != 0];",
    ]
    return [scope.pick(forms), *use_element(scope, f"chosen[{subscript.text}]", arrays[0], writes)]


def draw_swap(scope: Scope) -> Lines:
    """Steps back and forth between two slices. In the near miss, neighbours' slices overlap."""
    own, length = scope.pick(ALL_TYPES), scope.pick([2, 3, 4])
    strides = [length, length - scope.slips()]
    one, other = (own_slice(scope, scalar_element(own), length, stride) for stride in strides)
    turned = values.stored(f"from[(along + 1) % {length}]", own)
    mixed = values.storable(own, values.arithmetic(turned, "+", draw_value(scope, 0)))
    step = [
        f"for (int along = 0; along < {length}; along++) to[along] = {mixed};",
        f"{own.name} *spare = from; from = to; to = spare;",
    ]
    steps = scope.pick(["3", f"(int){scope.sizes[2].text}"])
    return [
        f"{own.name} *from = {one}, *to = {other};",
        *braced(f"for (int step = 0; step < {steps}; step++)", step),
        store_value(scope, values.stored("from[0]", own)),
    ]


IDIOMS = [draw_row_walk, draw_row_walk, draw_choice, draw_choice, draw_swap]
