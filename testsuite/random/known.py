"""Integers that the generator can work out itself, from counters, sizes and index arrays.

A point gives each counter and size a value. Knowing every point at which a statement may run, the
generator can reject what would overflow, and make each array exactly as long as it must be.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from scalars import INT, Type, common_type, literal

Point = dict[str, int]


class Unfit(Exception):
    """What was drawn is undefined at some point, or too large. Draw again."""


@dataclass(frozen=True)
class Known:
    text: str
    type: Type
    at: Callable[[Point], int]
    is_loaded: bool = False  # whether the program reads any part of it from an array


def quotient(dividend: int, divisor: int) -> int:
    if divisor <= 0:
        raise Unfit
    return abs(dividend) // divisor * (-1 if dividend < 0 else 1)


COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
OPERATORS: dict[str, Callable[[int, int], int]] = COMPARISONS | {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    ">>": operator.rshift,
    "/": quotient,
    "%": lambda dividend, divisor: dividend - divisor * quotient(dividend, divisor),
    "&&": lambda one, other: bool(one and other),
    "||": lambda one, other: bool(one or other),
}


def number(value: int) -> Known:
    return Known(*literal(value), lambda _: value)


def variable(name: str, own: Type) -> Known:
    return Known(name, own, operator.itemgetter(name))


def cast(own: Type, value: Known) -> Known:
    text = f"({own.name}){value.text}"
    return Known(text, own, lambda point: own.wrap(value.at(point)), value.is_loaded)


def combine(left: Known, symbol: str, right: Known) -> Known:
    own, apply = common_type(left.type, right.type), OPERATORS[symbol]
    left_at, right_at, least, most = left.at, right.at, own.least, own.most

    def signed_at(point: Point) -> int:
        result = apply(left_at(point), right_at(point))
        if not least <= result <= most:
            raise Unfit
        return result

    def unsigned_at(point: Point) -> int:
        return apply(left_at(point) & most, right_at(point) & most) & most

    return Known(
        f"({left.text} {symbol} {right.text})",
        INT if symbol in COMPARISONS or symbol in ("&&", "||") else own,
        signed_at if own.is_signed else unsigned_at,
        left.is_loaded or right.is_loaded,
    )


def choose(test: Known, if_true: Known, if_false: Known) -> Known:
    own = common_type(if_true.type, if_false.type)
    return Known(
        f"({test.text} ? {if_true.text} : {if_false.text})",
        own,
        lambda point: own.wrap((if_true if test.at(point) else if_false).at(point)),
        test.is_loaded or if_true.is_loaded or if_false.is_loaded,
    )
