"""Idioms with complex numbers. Both parts of a stored one are as small as a stored real number."""

import values
from expressions import draw_test, draw_value
from results import new_aggregate, spell
from scalars import DOUBLE, FLOATS, INT, Type
from scope import Lines, Result, Scope, attempt
from statements import store_value
from storage import KINDS, Element
from subscripts import any_subscript, claim, own_subscripts

# Each is exact even in floats, with parts that are multiples of 1/16 and at most LARGEST_PART.
COMBINATIONS = [
    "{} + {}",
    "{} - {}",
    "{} * {}",
    "{} * conj({})",
    "{} * 2 - {} / 4",
    "{} * creal({})",
]
COMBINATIONS += ["{} / (1 + I) + {}", "1.5f - {} * I + {}"]
LARGEST_PART = 3 * values.STORED_LIMIT**2


def complex_element(own: Type) -> Element:
    return Element(f"{own.name} complex", ())


def load_complex(scope: Scope, own: Type) -> str:
    array = scope.new_array(complex_element(own), KINDS)
    text = array.access([any_subscript(scope) for _ in range(array.axes)], scope.points)
    scope.function.arrays.append(array)
    return text


def draw_complex(scope: Scope, own: Type) -> str:
    """A value that may be stored."""
    if scope.chance(0.7):
        text = attempt(lambda: load_complex(scope, own))
    else:
        parts = [f"({own.name}){values.storable(own, draw_value(scope, 1))}" for _ in range(2)]
        text = scope.pick(["CMPLX({}, {})", "({} + {} * I)"]).format(*parts)
    return scope.pick(["{}", "{}", "{}", "conj({})", "(-{})", "({} * I)", "(~{})"]).format(text)


def draw_complex_store(scope: Scope) -> Lines:
    own = scope.pick(FLOATS)
    value, array = draw_complex(scope, own), scope.new_array(complex_element(own), KINDS)
    target = claim(scope, array, own_subscripts(scope, array.axes))
    forms = [
        f"{target} = {value};",
        f"{target} = {draw_test(scope)} ? {value} : conj({target});",
        f"{target} *= {value} == 0 ? 1 : I;",
        f"__imag__ {target} = creal({value});",
    ]
    return [scope.pick(forms)]


def draw_complex_arithmetic(scope: Scope) -> Lines:
    own, name = scope.pick(FLOATS), scope.fresh("z")
    value = scope.pick(COMBINATIONS).format(
        *(draw_complex(scope, scope.pick(FLOATS)) for _ in "ab")
    )
    lines = [f"{own.name} complex {name} = {value};"]
    for part in (scope.pick(["creal", "__real__"]), scope.pick(["cimag", "__imag__"])):
        whole = values.Value(
            f"(int)({part}({name}) * 16)", INT, -16 * LARGEST_PART, 16 * LARGEST_PART
        )
        lines.append(store_value(scope, whole))
    return lines


def draw_complex_sum(scope: Scope) -> Lines:
    """The near miss turns the sum between its terms."""
    own = scope.pick(FLOATS)
    name, term = new_aggregate(scope, complex_element(own)), draw_complex(scope, own)
    for part in ("__real__", "__imag__"):
        scope.function.results.append(Result(f"{part}({name})", own, "part", False, is_part=True))
    if scope.slips():
        return [f"{name} = {scope.pick([f'conj({name})', f'{name} * I', f'-{name}'])} + {term};"]
    if scope.chance(0.2):
        return [spell(scope, name, "*", f"({draw_test(scope)} ? I : -1)")]
    if own == DOUBLE and scope.chance(0.5):
        term = f"({term} * {draw_complex(scope, own)})"
    return [spell(scope, name, scope.pick("++-"), term)]


IDIOMS = [draw_complex_store, draw_complex_arithmetic, draw_complex_sum]
