#!/usr/bin/env python3
"""Prints the constants and polynomials of the math library, for one type. Needs mpmath.

derive.py float >library/coefficients-float.h
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import mpmath as mp

Number = Any
Curve = Callable[[Number], Number]
NODES = 96
mp.mp.prec = 500


@dataclass
class Format:
    """A floating-point type, and the choices that depend on it."""

    digits: int
    greatest_exponent: int
    suffix: str
    erfc_centre: int
    erfc_limit: float

    def rounded(self, number: Number) -> Number:
        with mp.workprec(self.digits):
            return +number

    def spelled(self, number: Number) -> str:
        mantissa, exponent = float(self.rounded(number)).hex().split("p")
        return f"{mantissa.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"


FORMATS = {"float": Format(24, 127, "F", 2, 10.25), "double": Format(53, 1023, "", 4, 27.5)}
STIRLING_START = 8


@dataclass
class Fit:
    """A polynomial to find. Its error times `weight` is a relative error in the final result."""

    name: str
    meaning: str
    low: Number
    high: Number
    curve: Curve
    weight: Curve | None = None  # by default, that of the polynomial itself
    extra_digits: int = 2


def solve(form: Format, samples: list[tuple[Number, Number, Number]], count: int) -> list[Number]:
    """Weighted least squares. Each coefficient makes up for the rounding of those before it."""
    moments = [mp.fsum(w * w * x**k for x, _, w in samples) for k in range(2 * count)]
    targets = [mp.fsum(w * w * y * x**k for x, y, w in samples) for k in range(count)]
    found: list[Number] = []
    for done in range(count):
        free = range(done, count)
        matrix = [[moments[row + column] for column in free] for row in free]
        rest = [targets[row] - mp.fdot(found, moments[row : row + done]) for row in free]
        found.append(form.rounded(mp.lu_solve(matrix, rest)[0]))
    return found


def approximate(form: Format, fit: Fit) -> list[Number]:
    """The shortest polynomial that is close enough. Chebyshev nodes make it nearly minimax."""
    middle, radius = (mp.mpf(fit.high) + fit.low) / 2, (mp.mpf(fit.high) - fit.low) / 2
    nodes = [middle + radius * mp.cospi(mp.mpf(2 * i + 1) / (2 * NODES)) for i in range(NODES)]
    values = [fit.curve(x) for x in nodes]
    weights = [fit.weight(x) for x in nodes] if fit.weight else [1 / y for y in values]
    samples = list(zip(nodes, values, weights, strict=True))
    for count in range(2, 32):
        found = solve(form, samples, count)
        error = max(abs(w * (mp.polyval(found[::-1], x) - y)) for x, y, w in samples)
        if error < mp.ldexp(1, -form.digits - fit.extra_digits):
            return found
    sys.exit(f"no polynomial is close enough for {fit.name}")


def odd_tail(name: str, function: Curve, high: Number) -> Fit:
    def curve(z: Number) -> Number:
        return (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z

    meaning = f"{name}(x) = x + x^3 p(x^2)"
    return Fit(f"{name}_tail", meaning, 0, mp.mpf(high) ** 2, curve, lambda z: z)


def elementary_fits() -> Iterator[Fit]:
    reach, octant = 0.35, 0.79
    yield Fit("exp_tail", "exp(x) = 1 + x + x^2 p(x)", -reach, reach,
              lambda x: (mp.expm1(x) - x) / x**2, lambda x: x * x / mp.exp(x))  # fmt: skip
    yield Fit("precise_exp_tail", "exp(x) = 1 + x + x^2 / 2 + x^3 p(x)", -reach, reach,
              lambda x: (mp.expm1(x) - x - x * x / 2) / x**3, lambda x: x * x, 4)  # fmt: skip
    yield Fit("log_tail", "log(1 + x) = x + x^2 p(x)", -0.293, 0.415,
              lambda x: (mp.log1p(x) - x) / x**2, lambda x: x, 1)  # fmt: skip
    yield Fit("precise_log_tail", "2 atanh(x) = 2 x + 2 x^3 / 3 + x^5 p(x^2)", 0, 0.0295,
              lambda z: 2 * (mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 1 - z / 3) / z**2,
              lambda z: z * z / 2, 12)  # fmt: skip
    yield Fit("cos_tail", "cos(x) = 1 - x^2 / 2 + x^4 p(x^2)", 0, octant**2,
              lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2, lambda z: z * z)  # fmt: skip
    yield odd_tail("sin", mp.sin, octant)
    yield odd_tail("tan", mp.tan, octant)
    yield odd_tail("asin", mp.asin, 0.5)
    yield odd_tail("atan", mp.atan, 1)


def special_fits(form: Format) -> Iterator[Fit]:
    centre, limit = form.erfc_centre, form.erfc_limit

    def erfc_factor(q: Number) -> Number:
        x = centre * (1 + q) / (1 - q)
        return mp.erfc(x) * mp.exp(x * x) * (x + centre)

    def stirling(z: Number) -> Number:
        x = 1 / mp.sqrt(z)
        return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)

    yield Fit("erf_tail", "erf(x) = x + x p(x^2)", 0, 1,
              lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1, lambda _: 1)  # fmt: skip
    yield Fit("erfc_factor", "erfc(x) = exp(-x^2) p((x - c) / (x + c)) / (x + c)", -1,
              (limit - centre) / (limit + centre), erfc_factor, extra_digits=0)  # fmt: skip
    yield Fit("stirling_tail", "lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + p(1 / x^2) / x",
              0, STIRLING_START**-2, stirling, mp.sqrt, 6)  # fmt: skip
    yield Fit("lgamma_near_1", "lgamma(1 + x) = x p(x)", -0.25, 0.25,
              lambda x: mp.loggamma(1 + x) / x, extra_digits=0)  # fmt: skip
    yield Fit("lgamma_near_2", "lgamma(2 + x) = x p(x)", -0.25, 0.25,
              lambda x: mp.loggamma(2 + x) / x, extra_digits=0)  # fmt: skip


def print_constants(form: Format) -> None:
    constants = {
        "LN_2": (mp.log(2), 2),
        "LN_10": (mp.log(10), 2),
        "LOG2_E": (1 / mp.log(2), 2),
        "LOG10_E": (1 / mp.log(10), 2),
        "HALF_PI": (mp.pi / 2, 3),
        "HALF_LN_2_PI": (mp.log(2 * mp.pi) / 2, 2),
        "TWO_THIRDS": (mp.mpf(2) / 3, 2),
        "TWO_OVER_PI": (2 / mp.pi, 1),
        "ROOT_HALF": (mp.sqrt(0.5), 1),
        "ERFC_CENTRE": (mp.mpf(form.erfc_centre), 1),
        "ERFC_LIMIT": (mp.mpf(form.erfc_limit), 1),
        "STIRLING_START": (mp.mpf(STIRLING_START), 1),
    }
    print("\n/* Each _LOW and _LOWEST is what the parts before it leave out. */")
    for name, (rest, parts) in constants.items():
        for part in ("", "_LOW", "_LOWEST")[:parts]:
            spelling = form.spelled(rest)
            print(f"#define {name}{part} " + (f"({spelling})" if rest < 0 else spelling))
            rest -= form.rounded(rest)


def print_turn_words(form: Format) -> None:
    count = (form.greatest_exponent - form.digits + 1) // 64 + 5
    with mp.workprec(64 * (count + 1)):
        bits = int(mp.ldexp(1 / (2 * mp.pi), 64 * (count - 1)))
    print("\n/* 1 / (2 pi) in words of 64 bits, of which word 0 lies before the point. */")
    print("static inline uint64_t turns_per_radian(int index)\n{\n    uint64_t word = 0;")
    for index in range(1, count):
        word = (bits >> 64 * (count - 1 - index)) % 2**64
        print(f"    word = index == {index} ? 0x{word:016x} : word;")
    print("    return word;\n}")


def print_polynomial(form: Format, fit: Fit) -> None:
    *middle, last = [form.spelled(number) for number in reversed(approximate(form, fit))]
    print(f"\n/* {fit.meaning} */\nstatic inline real {fit.name}(real x)\n{{")
    print(f"    real sum = {middle[0]};")
    for coefficient in middle[1:]:
        print(f"    sum = fma(sum, x, {coefficient});")
    print(f"    return fma(sum, x, {last});\n}}")


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1] not in FORMATS:
        sys.exit("usage: derive.py float|double")
    form = FORMATS[sys.argv[1]]
    print(f"/* Written by `derive.py {sys.argv[1]}`, for real.h to include. */")
    print_constants(form)
    print_turn_words(form)
    for fit in (*elementary_fits(), *special_fits(form)):
        print_polynomial(form, fit)


if __name__ == "__main__":
    main()
