"""Idioms that call on the C library, and those that only host threads can run."""

import values
from expressions import draw_value
from known import Unfit
from scalars import BOOL, DOUBLE, UINT
from scope import Lines, Scope, attempt, braced
from statements import draw_store, store_value
from storage import KINDS, Element
from subscripts import any_subscript, counter_test, own_slice

LONGEST = 4


def draw_size(scope: Scope, element: Element) -> str:
    count = scope.pick([str(LONGEST), scope.sizes[2].text, f"({scope.indexes[-1].text} & 3)"])
    return f"{count} * sizeof({element.name})"


def draw_destination(scope: Scope, element: Element) -> str:
    """In the near miss, it overlaps the next iteration's for some sizes."""
    return own_slice(scope, element, LONGEST, LONGEST - scope.slips())


def draw_memcpy(scope: Scope) -> Lines:
    """Straight across, or by way of a local array, which lets the two sides overlap."""
    element, is_direct = scope.draw_element(), scope.chance(0.6)
    array, size = scope.new_array(element, KINDS), draw_size(scope, element)
    subscripts = [any_subscript(scope) for _ in range(array.axes)]
    source = "&" + array.access(subscripts, scope.points, LONGEST - 1)
    array.is_apart = is_direct
    scope.function.arrays.append(array)
    destination = draw_destination(scope, element)
    if is_direct:
        return [f"memcpy({destination}, {source}, {size});"]
    return [
        f"{element.name} between[{LONGEST}];",
        f"memcpy(between, {source}, {size});",
        f"memcpy({destination}, between, {size});",
    ]


def draw_memset(scope: Scope) -> Lines:
    element = scope.draw_element()
    is_zero = any(own.is_float or own == BOOL for _, own in element.members) or scope.chance(0.3)
    byte = "0" if is_zero else values.within(draw_value(scope, 0), 300).text
    return [f"memset({draw_destination(scope, element)}, {byte}, {draw_size(scope, element)});"]


def draw_assertion(scope: Scope) -> Lines:
    """It holds by the range of a value, or just for the sizes that the function is given."""
    value, test = draw_value(scope, 1), counter_test(scope)
    claim = f"{value.text} <= {values.constant(value.most).text}"
    if scope.chance(0.5):
        if scope.where(test, True) and scope.where(test, False):
            raise Unfit
        claim = "!" * bool(scope.where(test, False)) + test.text
    return [f"assert({claim});", *attempt(lambda: draw_store(scope))]


def draw_host_only(scope: Scope) -> Lines:
    """Recursion, or a sum that is exact only as a long double."""
    value = values.within(draw_value(scope, 1), 200)
    if scope.chance(0.5):
        text = f"(double)((long double){value.text} + 0x1p60L - 0x1p60L)"
        return [store_value(scope, values.Value(text, DOUBLE, -200, 200))]
    name = scope.fresh(f"{scope.function.name}_callee")
    body = [f"return x < 2 ? x : {name}(x / 2) * 3 + {name}(x / 5);"]
    scope.function.callees += braced(f"static unsigned {name}(unsigned x)", body)
    return [store_value(scope, values.stored(f"{name}({value.text} & 255)", UINT))]


IDIOMS = [draw_memcpy, draw_memcpy, draw_memset, draw_assertion, draw_host_only]
