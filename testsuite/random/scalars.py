"""C's arithmetic types on a 64-bit machine, and its rules for mixing them."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Type:
    """For a floating type, `bits` is the precision. For a bit-field, it is the width."""

    name: str
    bits: int
    is_signed: bool = True
    is_float: bool = False

    @cached_property
    def least(self) -> int:
        return -(1 << self.bits - 1) if self.is_signed else 0

    @cached_property
    def most(self) -> int:
        return (1 << self.bits - self.is_signed) - 1

    def holds(self, *numbers: int) -> bool:
        return self.least <= min(numbers) and max(numbers) <= self.most

    def wrap(self, number: int) -> int:
        return (number - self.least) % (1 << self.bits) + self.least


BOOL = Type("_Bool", 1, False)
CHAR, UCHAR = Type("signed char", 8), Type("unsigned char", 8, False)
SHORT, USHORT = Type("short", 16), Type("unsigned short", 16, False)
INT, UINT = Type("int", 32), Type("unsigned", 32, False)
LONG, ULONG = Type("long", 64), Type("unsigned long", 64, False)
FLOAT, DOUBLE = Type("float", 24, is_float=True), Type("double", 53, is_float=True)

INTEGERS = [CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG]
FLOATS = [FLOAT, DOUBLE]
ALL_TYPES = [BOOL, *INTEGERS, INT, *FLOATS]


def common_type(one: Type, other: Type = INT) -> Type:
    """The usual arithmetic conversions; with one type, its promotion."""
    return max(INT, one, other, key=lambda own: (own.is_float, own.bits, not own.is_signed))


def unsigned_type(own: Type) -> Type:
    return ULONG if own.bits > 32 else UINT


def literal(number: int) -> tuple[str, Type]:
    own = next(own for own in (INT, UINT, LONG, ULONG) if own.holds(number, abs(number)))
    text = f"{number}" + {INT: "", UINT: "u", LONG: "L", ULONG: "UL"}[own]
    return (f"({text})" if number < 0 else text), own
