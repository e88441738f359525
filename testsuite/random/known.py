"""Integers that depend only on counters and sizes, which the generator can work out itself.

A point gives each such variable a value. Knowing every point at which a statement may run, the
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
    return Known(f"({own.name}){value.text}", own, lambda point: own.wrap(value.at(point)))


def combine(left: Known, symbol: str, right: Known) -> Known:
    own, apply = common_type(left.type, right.type), OPERATORS[symbol]

    def at(point: Point) -> int:
        if not own.is_signed:
            return own.wrap(apply(own.wrap(left.at(point)), own.wrap(right.at(point))))
        result = apply(left.at(point), right.at(point))
        if not own.least <= result <= own.most:
            raise Unfit
        return result

    is_test = symbol in COMPARISONS or symbol in ("&&", "||")
    return Known(f"({left.text} {symbol} {right.text})", INT if is_test else own, at)


def choose(test: Known, if_true: Known, if_false: Known) -> Known:
    own = common_type(if_true.type, if_false.type)
    return Known(
        f"({test.text} ? {if_true.text} : {if_false.text})",
        own,
        lambda point: own.wrap((if_true if test.at(point) else if_false).at(point)),
    )
