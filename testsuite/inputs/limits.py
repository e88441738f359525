"""Directives at each limit of doc/limits.md, and far beyond it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from testsuite.compare import Check, Failure
from testsuite.inputs.programs import compile_only

FAR_BEYOND = 100000
TOO_DEEP, TOO_LONG = "nested more than 256 deep", "at most 4096 tokens"
# A name, the directive of a size, the largest size that compiles, and the error for the next.
LIMITS: tuple[tuple[str, Callable[[int], str], int, str], ...] = (
    ("parentheses", lambda n: f"parallel if({'(' * n}n{')' * n})", 255, TOO_DEEP),
    ("prefixes", lambda n: f"parallel if({'!' * n}n)", 255, TOO_DEEP),
    ("conditionals", lambda n: f"parallel if({'n ? n : ' * n}n)", 255, TOO_DEEP),
    ("pointers", lambda n: f"parallel if((char {'*' * n})a)", 254, TOO_DEEP),
    ("array types", lambda n: f"parallel if(sizeof(char{'[1]' * n}))", 1362, TOO_LONG),
    ("operators", lambda n: f"parallel if(n{' && n' * n})", 2045, TOO_LONG),
    ("members", lambda n: f"parallel if(list{'->next' * n})", 2045, TOO_LONG),
    ("clauses", lambda n: f"parallel{' in(a[0:n])' * n}", 455, TOO_LONG),
    ("threads", lambda n: f"parallel threads(1{', 1' * (n - 1)})", 3, "at most three sizes"),
    ("dimensions", lambda n: f"data in(deep{'[:1]' * n})", 32, "too many dimensions"),
)


def errors_of(source: Path, directive: str) -> list[str]:
    source.write_text(
        f"struct node {{ struct node *next; }} *list; char {'*' * 40}deep;\n"
        f"void f(int n, int *a) {{\n#pragma accel {directive}\n"
        "for (int i = 0; i < n; i++) a[i] = i; }\n"
    )
    return [line for line in compile_only(source).splitlines() if ": error: " in line]


def check_limit(source: Path, directive: Callable[[int], str], most: int, error: str) -> None:
    for size, expected in {most: "", most + 1: error, FAR_BEYOND: TOO_LONG}.items():
        errors = errors_of(source, directive(size))
        if len(errors) != bool(expected) or expected not in "".join(errors):
            raise Failure(f"a size of {size} gets {errors}, and not {expected!r}")


def checks(folder: Path) -> Iterator[Check]:
    for name, directive, most, error in LIMITS:
        yield (
            f"the limit on {name}",
            partial(check_limit, folder / "limit.c", directive, most, error),
        )
