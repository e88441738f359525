"""Expressions over data, each with bounds that keep it free of overflow and of rounding."""

from dataclasses import dataclass, replace
from itertools import product

from known import OPERATORS
from scalars import BOOL, FLOAT, INT, LONG, Type, common_type, literal, unsigned_type

# Every floating-point variable and element holds a multiple of 1/4, no larger than this.
STORED_LIMIT = 64
STORED_FRACTION_BITS = 2


@dataclass(frozen=True)
class Value:
    text: str
    type: Type
    least: int
    most: int
    fraction_bits: int = 0

    @property
    def magnitude(self) -> int:
        return max(-self.least, self.most)

    @property
    def is_exact(self) -> bool:
        return self.magnitude.bit_length() + self.fraction_bits <= FLOAT.bits


def constant(number: int) -> Value:
    return Value(*literal(number), number, number)


def truth(text: str) -> Value:
    return Value(text, INT, 0, 1)


def stored(text: str, own: Type) -> Value:
    """Whatever a variable of this type may hold."""
    if own.is_float:
        return Value(text, own, -STORED_LIMIT, STORED_LIMIT, STORED_FRACTION_BITS)
    # GCC computes with a wide bit-field in the field's own width.
    if 32 < own.bits < 64:
        return Value(f"(long){text}", LONG, own.least, own.most)
    return Value(text, own, own.least, own.most)


def as_integer(value: Value) -> Value:
    if not value.type.is_float:
        return value
    return Value(f"(int){value.text}", INT, value.least, value.most)


def within(value: Value, limit: int) -> Value:
    """An integer of a magnitude below `limit`."""
    value = as_integer(value)
    if value.magnitude < limit:
        return value
    least = 0 if value.least >= 0 else 1 - limit
    return Value(f"({value.text} % {limit})", common_type(value.type), least, limit - 1)


def convert(own: Type, value: Value) -> Value:
    if own.is_float:
        value = value if value.type.is_float else within(value, 1000)
        return replace(value, text=f"({own.name}){value.text}", type=own)
    if own == BOOL:
        return truth(f"(_Bool){value.text}")
    if own.holds(value.least, value.most):
        return Value(f"({own.name}){value.text}", own, value.least, value.most)
    return stored(f"({own.name}){as_integer(value).text}", own)


def storable(own: Type, value: Value) -> str:
    """The right side of an assignment to a variable of this type."""
    if not own.is_float:
        return (value if own.holds(value.least, value.most) else as_integer(value)).text
    if value.magnitude <= STORED_LIMIT and value.fraction_bits <= STORED_FRACTION_BITS:
        return value.text
    return f"({within(value, 4 * STORED_LIMIT).text} * 0.25f)"


def balanced(left: Value, right: Value) -> tuple[Value, Value]:
    """Both in their common type. Where C's own conversion is exact, it is left unspoken."""
    own = common_type(left.type, right.type)

    def adapt(value: Value) -> Value:
        if own.is_float and not value.type.is_float:
            value = within(value, 1000)
        if own.is_float or own.holds(value.least, value.most):
            return replace(value, type=own)
        return stored(value.text, own)

    return adapt(left), adapt(right)


def arithmetic(left: Value, symbol: str, right: Value) -> Value:
    """+, - or *. A floating-point result is exact even as a float."""
    left, right = balanced(left, right)
    text, own = f"({left.text} {symbol} {right.text})", left.type
    pairs = product((left.least, left.most), (right.least, right.most))
    ends = [OPERATORS[symbol](*pair) for pair in pairs]
    bits = (left.fraction_bits, right.fraction_bits)
    result = Value(text, own, min(ends), max(ends), sum(bits) if symbol == "*" else max(bits))
    if own.is_float:
        return result if result.is_exact else left
    if own.holds(*ends):
        return result
    if own.is_signed:
        own = unsigned_type(own)
        text = f"(({own.name}){left.text} {symbol} {right.text})"
    return stored(text, own)


def bitwise(left: Value, symbol: str, right: Value) -> Value:
    left, right = balanced(as_integer(left), as_integer(right))
    result = stored(f"({left.text} {symbol} {right.text})", left.type)
    if min(left.least, right.least) < 0:
        return result
    return replace(result, least=0, most=(1 << max(left.most, right.most).bit_length()) - 1)


def divide(left: Value, symbol: str, right: Value) -> Value:
    """The test of the divisor also shows whether a division is moved ahead of its guard."""
    left, right = as_integer(left), as_integer(right)
    text = f"({left.text} {symbol} {right.text})"
    if right.least <= 0:
        text = f"({right.text} > 0 ? {text} : 1)"
    return stored(text, common_type(left.type, right.type))


def shift(left: Value, symbol: str, right: Value) -> Value:
    left, right = as_integer(left), as_integer(right)
    own = common_type(left.type)
    if symbol == "<<":
        own = unsigned_type(own)
        left = convert(own, left)
    fits = right.least >= 0 and right.most < own.bits
    amount = right.text if fits else f"({right.text} & {own.bits - 1})"
    return stored(f"({left.text} {symbol} {amount})", own)


def select(test: str, if_true: Value, if_false: Value) -> Value:
    one, other = balanced(if_true, if_false)
    return either(f"({test} ? {one.text} : {other.text})", one, other)


def either(text: str, one: Value, other: Value) -> Value:
    """An expression that gives one of two balanced values."""
    bits = max(one.fraction_bits, other.fraction_bits)
    result = Value(text, one.type, min(one.least, other.least), max(one.most, other.most), bits)
    return result if not one.type.is_float or result.is_exact else one


def absolute(value: Value) -> Value:
    own = common_type(value.type)
    if not own.is_float and not (own.is_signed and own.holds(value.magnitude)):
        return value
    name = {"float": "fabsf", "double": "fabs", "int": "abs", "long": "labs"}[own.name]
    return Value(f"{name}({value.text})", own, 0, value.magnitude, value.fraction_bits)
