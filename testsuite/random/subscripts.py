"""Draws subscripts, tests on counters, and the array elements that a loop reads and writes."""

from known import COMPARISONS, Known, Unfit, cast, choose, combine, number
from scalars import INTEGERS
from scope import Scope, attempt
from storage import KINDS, Array, Element
from tables import gather, permute


def invariant(scope: Scope) -> Known:
    size, small = scope.pick(scope.sizes), number(scope.random.randint(1, 5))
    return scope.pick([size, size, small, small, combine(size, scope.pick("+-"), small)])


def clamped(scope: Scope, value: Known) -> Known:
    limit, zero = invariant(scope), number(0)
    upper = choose(combine(value, scope.pick(["<", "<="]), limit), value, limit)
    lower = choose(combine(value, "<", zero), zero, value)
    return scope.pick([upper, lower, choose(combine(value, "<", zero), zero, upper)])


def affine(scope: Scope, value: Known) -> Known:
    other = invariant(scope)
    shapes = [(value, "+", other), (value, "-", other), (other, "-", value), (value, "*", other)]
    return combine(*scope.pick(shapes))


def bent(scope: Scope, value: Known) -> Known:
    match scope.random.randrange(7):
        case 0 | 1:
            return clamped(scope, value)
        case 2 | 3:
            return combine(value, scope.pick("%%/"), invariant(scope))
        case 4:
            return combine(value, scope.pick(["&", ">>"]), number(scope.pick([1, 2, 3, 7])))
        case 5:
            return cast(scope.pick(INTEGERS), value)
    if scope.dares():
        return combine(value, scope.pick("*^|"), scope.pick(scope.indexes))
    return choose(counter_test(scope), value, affine(scope, value))


def any_subscript(scope: Scope) -> Known:
    value = scope.pick(scope.indexes) if scope.chance(0.93) else invariant(scope)
    if scope.derived and scope.chance(0.6):
        value = scope.pick(scope.derived)
    if scope.chance(0.05):
        value = gather(scope, value)
    for _ in range(scope.pick([0, 0, 1, 1, 1, 2, 2, 3])):
        if scope.chance(0.25):
            value = combine(value, scope.pick("++-"), scope.pick(scope.indexes))
        else:
            value = scope.pick([affine, affine, bent])(scope, value)
    return value


def counter_test(scope: Scope) -> Known:
    left = scope.pick(scope.indexes) if scope.chance(0.85) else scope.pick(scope.sizes)
    left = scope.pick([left, left, affine(scope, left), combine(left, "%", number(3))])
    left = cast(scope.pick(INTEGERS), left) if scope.chance(0.1) else left
    right = scope.pick([invariant(scope), invariant(scope), number(0), scope.pick(scope.indexes)])
    test = combine(left, scope.pick(list(COMPARISONS)), right)
    if scope.chance(0.25):
        return combine(test, scope.pick(["&&", "||", "&"]), counter_test(scope))
    return test


def own_subscripts(scope: Scope, axes: int) -> list[Known]:
    """Subscripts that are meant to differ in every iteration."""
    parts = [*scope.indexes]
    if parts[-1].is_loaded and scope.chance(0.6):
        del parts[:-1]
    if scope.derived and scope.chance(0.5):
        parts[-1] = scope.pick(scope.derived)
    parts = [permute(scope, part) if scope.chance(0.04) else part for part in parts]
    parts = [affine(scope, part) if scope.chance(0.3) else part for part in parts]
    parts = [bent(scope, part) if scope.dares() else part for part in parts]
    if scope.chance(0.25):
        scope.random.shuffle(parts)
    while len(parts) < axes:
        parts.insert(scope.random.randrange(2), invariant(scope))
    while len(parts) > axes:
        pitch = scope.pick([*scope.sizes, scope.sizes[-1], number(scope.pick([4, 16, 50]))])
        parts[:2] = [combine(combine(parts[0], "*", pitch), "+", parts[1])]
    return parts


def are_distinct(scope: Scope, subscripts: list[Known]) -> bool:
    places = {(point["call"], *(own.at(point) for own in subscripts)) for point in scope.points}
    return len(places) == len(scope.points)


def claim(scope: Scope, array: Array, subscripts: list[Known], slack: int = 0) -> str:
    """Adds an array that is written at these subscripts.

    Stores through loaded subscripts are trusted not to collide, so they never do.
    """
    array.is_apart |= any(subscript.is_loaded for subscript in subscripts)
    if not are_distinct(scope, subscripts) and (array.is_apart or not scope.dares()):
        raise Unfit
    text = array.access(subscripts, scope.points, slack)
    scope.function.arrays.append(array)
    return text


def new_output(scope: Scope, element: Element | None) -> tuple[Array, list[Known]]:
    array = scope.new_array(element or scope.draw_element(), KINDS)
    subscripts = own_subscripts(scope, array.axes)
    claim(scope, array, subscripts)
    scope.outputs.append((array, subscripts))
    return array, subscripts


def own_slice(scope: Scope, element: Element, length: int, stride: int) -> str:
    """The address of this iteration's elements in a new array. Short strides make overlaps."""

    def draw() -> str:
        array = scope.new_array(element, KINDS)
        subscripts = own_subscripts(scope, array.axes)
        if stride < length and any(subscript.is_loaded for subscript in subscripts):
            raise Unfit
        subscripts[-1] = combine(subscripts[-1], "*", number(stride))
        return "&" + claim(scope, array, subscripts, length - 1)

    return attempt(draw)


def output_element(scope: Scope, element: Element | None = None) -> tuple[str, Element]:
    """An element that belongs to this iteration, unless the function is daring."""
    outputs = [output for output in scope.outputs if element in (None, output[0].element)]
    if outputs and scope.chance(0.55):
        array, subscripts = scope.pick(outputs)
    else:
        array, subscripts = attempt(lambda: new_output(scope, element))
    if scope.dares() and not array.is_apart:
        subscripts = [affine(scope, own) if scope.chance(0.7) else own for own in subscripts]
    return array.access(subscripts, scope.points), array.element


def input_element(
    scope: Scope, element: Element | None = None, data: str | None = None
) -> tuple[str, Element]:
    """An element to read. The low bits of `data`, if given, are added to its last subscript."""
    function = scope.function
    arrays = function.arrays if scope.dares() else function.inputs
    arrays = [array for array in arrays if array.is_ordinary and element in (None, array.element)]
    if arrays and scope.chance(0.6):
        array = scope.pick(arrays)
    else:
        array = scope.new_array(element or scope.draw_element(), KINDS)
    subscripts = [any_subscript(scope) for _ in range(array.axes)]
    mask = scope.pick([3, 7]) if data else 0
    text = array.access(subscripts, scope.points, mask)
    if array not in function.arrays:
        function.arrays.append(array)
        function.inputs.append(array)
    return (f"{text[:-1]} + (int)({data} & {mask})]" if data else text), array.element
