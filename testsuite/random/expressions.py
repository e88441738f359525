"""Draws expressions. None has a side effect, so the order of evaluation cannot show."""

from dataclasses import replace

import values
from known import COMPARISONS, Unfit
from scalars import ALL_TYPES, DOUBLE, FLOATS, INTEGERS, common_type
from scope import Scope, attempt
from subscripts import any_subscript, counter_test, input_element, output_element
from values import Value, as_integer


def draw_constant(scope: Scope) -> Value:
    if scope.chance(0.15):
        quarters, own = scope.random.randint(-40, 40), scope.pick(FLOATS)
        return Value(f"({quarters / 4}{'f' * (own != DOUBLE)})", own, -10, 10, 2)
    if scope.chance(0.25):
        own = scope.pick(INTEGERS)
        anywhere = scope.random.randint(own.least + 1, own.most)
        return values.constant(scope.pick([own.least + 1, own.most, anywhere]))
    return values.constant(scope.random.randint(-3, 12))


def draw_known(scope: Scope) -> Value:
    known = any_subscript(scope)
    numbers = [known.at(point) for point in scope.points] or [0]
    return Value(known.text, known.type, min(numbers), max(numbers))


def draw_load(scope: Scope) -> Value:
    if scope.outputs and scope.chance(0.2):
        text, element = output_element(scope)
    else:
        data = as_integer(draw_leaf(scope)).text if scope.chance(0.08) else None
        text, element = input_element(scope, data=data)
    path, own = scope.pick(element.members)
    return values.stored(text + path, own)


def draw_variable(scope: Scope) -> Value:
    return values.stored(*scope.pick(scope.readable))


def draw_leaf(scope: Scope) -> Value:
    draws = [draw_constant, draw_variable, draw_variable]
    if not scope.in_callee:
        draws += [draw_known, draw_load, draw_load, draw_load]
    return attempt(lambda: scope.pick(draws)(scope))


def draw_test(scope: Scope, depth: int = 1) -> str:
    if depth > 0 and scope.chance(0.25):
        one, other = draw_test(scope, depth - 1), draw_test(scope, depth - 1)
        return f"{scope.pick(['', '', '!'])}({one} {scope.pick(['&&', '||'])} {other})"
    if scope.chance(0.2):
        return f"({as_integer(draw_value(scope, depth)).text} & {scope.pick([1, 2, 5])})"
    left, right = draw_value(scope, depth), draw_value(scope, 0)
    return f"({left.text} {scope.pick(list(COMPARISONS))} {right.text})"


def draw_guarded(scope: Scope, depth: int) -> Value:
    """What each arm reads need exist only where that arm is taken."""
    if scope.in_callee:
        raise Unfit
    test = counter_test(scope)
    arms = [draw_value(scope.inner(scope.where(test, holds)), depth) for holds in (True, False)]
    return values.select(test.text, *arms)


def draw_library_call(scope: Scope, value: Value) -> Value:
    own = common_type(value.type)
    if not own.is_float or scope.chance(0.3):
        return values.absolute(value)
    suffix = "f" * (own != DOUBLE)
    if scope.chance(0.5):
        name = scope.pick(["floor", "ceil", "trunc", "rint"])
        return replace(value, text=f"{name}{suffix}({value.text})", fraction_bits=0)
    other = values.convert(own, draw_leaf(scope))
    text = f"{scope.pick(['fmin', 'fmax'])}{suffix}({value.text}, {other.text})"
    return values.either(text, value, other)


def draw_unary(scope: Scope, value: Value) -> Value:
    match scope.random.randrange(6):
        case 0:
            return values.stored(
                f"(~{as_integer(value).text})", common_type(as_integer(value).type)
            )
        case 1:
            return values.truth(f"(!{value.text})")
        case 2:
            return draw_library_call(scope, value)
    return values.convert(scope.pick(ALL_TYPES), value)


def draw_binary(scope: Scope, left: Value, right: Value) -> Value:
    match scope.random.randrange(10):
        case 0 | 1:
            return values.bitwise(left, scope.pick("&|^"), right)
        case 2:
            return values.divide(left, scope.pick("/%"), right)
        case 3:
            return values.shift(left, scope.pick(["<<", ">>"]), right)
        case 4:
            return values.select(draw_test(scope, 0), left, right)
        case 5:
            test = f"{left.text} {scope.pick(list(COMPARISONS))} {right.text}"
            return scope.pick([values.truth(f"({test})"), values.select(test, left, right)])
    return values.arithmetic(left, scope.pick("+-*"), right)


def draw_value(scope: Scope, depth: int = 2) -> Value:
    def draw() -> Value:
        if depth == 0 or scope.chance(0.2):
            return draw_leaf(scope)
        if scope.chance(0.1):
            return draw_guarded(scope, depth - 1)
        if scope.chance(0.3):
            return draw_unary(scope, draw_value(scope, depth - 1))
        return draw_binary(scope, draw_value(scope, depth - 1), draw_value(scope, depth - 1))

    return attempt(draw)
