#!/usr/bin/env python3
"""Prints a random marked program. The same seed always gives the same program.

Each of its functions holds one marked nest, and is called a few times with different sizes and
with arrays that lie apart or overlap. It prints a digest of every array and result.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import accumulators
import complexes
import indirect
import known
import library
import pointers
import work
from calls import call_function, prepare_calls
from counters import draw_head
from known import Point
from results import new_result
from scalars import ALL_TYPES, INT, INTEGERS, LONG, UINT, ULONG
from scope import Function, Lines, Result, Scope, attempt, braced
from statements import draw_loop_body, may_leave
from storage import draw_struct

IDIOMS: list[Callable[[Scope], Lines]] = [
    *accumulators.IDIOMS,
    *complexes.IDIOMS,
    *indirect.IDIOMS,
    *library.IDIOMS,
    *pointers.IDIOMS,
    *work.IDIOMS,
]
CALLS = 3
NESTS = 12


def draw_sizes(random: Random, call: int) -> Point:
    """Two lengths, a step and a pitch. The last call has lengths at which loops run out."""
    longest = 2 if call == CALLS - 1 else random.choice([6, 6, 12, 12, 12, 40, 70, 400])
    n, m = (random.randint(top // 3, top) for top in (longest, min(longest, 12)))
    pitch = max(n, m) + random.choice([0, 1, 5])
    return {"call": call, "n": n, "m": m, "k": random.randint(1, 4), "pitch": pitch}


def draw_clauses(scope: Scope, body: Lines) -> str:
    is_nest = body[0].startswith("for (") and not may_leave(body)
    clauses = [""] * 8 + [" threads(32)", " threads(3, 5)", " if(n > 1)"]
    return scope.pick(clauses + [" collapse(2)"] * 3 * is_nest)


def draw_nest(scope: Scope) -> Lines:
    head = attempt(lambda: draw_head(scope), 50)
    start, step = f"{head.type_name} {head.name} = {head.first}", head.step
    if head.integer and scope.chance(0.25):
        scope.function.results.append(Result(head.name, head.integer, "counter", False))
        start = f"{head.name} = {head.first}"
    if scope.chance(0.15):
        second = new_result(scope, "counter", scope.pick(INTEGERS))
        head.body.readable += [(second.name, second.type)] * 2
        step += f", {second.name} {scope.pick('+-')}= {scope.pick(['1', '100', 'k'])}"
    head.body.exits.append("continue;")
    body = draw_loop_body(head)
    directive = "#pragma accel parallel" + draw_clauses(scope, body)
    return [directive, *braced(f"for ({start}; {head.test}; {step})", body)]


def starting_value(random: Random, result: Result) -> int:
    if result.kind in ("&&", "||") and random.random() < 0.9:
        return int(result.kind == "&&")
    return -1 if result.kind == "&" else random.randint(-9, 9)


def declare_outside(function: Function) -> Lines:
    """All that the function needs before it."""
    arrays, results = function.arrays, function.results
    lines = [f"static {array.declaration()};" for array in arrays if array.is_global]
    lines += [f"static {r.type.name} {r.name};" for r in results if r.is_global and not r.is_part]
    lines += [declaration for declaration, is_global in function.aggregates if is_global]
    for array in arrays:
        if array.kind == "records":
            lines.append(f"{array.row_holder} {{ int length; {array.element.name} *data; }};")
    members = "".join(f" {array.declaration()};" for array in arrays if array.kind == "member")
    return [*lines, f"struct {function.name}_held {{ int n;{members} }};", *function.callees]


def define_function(function: Function, parameters: list[str], nest: Lines) -> Lines:
    name, arrays, results = function.name, function.arrays, function.results
    parameters = [*parameters, f"struct {name}_held *held"]
    parameters += [a.declaration() for a in arrays if not a.is_global and a.kind != "member"]
    before = [declaration for declaration, is_global in function.aggregates if not is_global]
    before += [
        f"{result.type.name} " * (not result.is_global and not result.is_part)
        + f"{result.name} = {starting_value(function.random, result)};"
        for result in results
    ]
    after = [
        f'show_{"number" if result.type.is_float else "integer"}("{result.name}", {result.name});'
        for result in results
    ]
    return braced(f"static void {name}({', '.join(parameters)})", before + nest + after)


def draw_function(random: Random, name: str) -> Lines:
    """The function `name`, and `try_name`, which calls it."""
    struct, definition = draw_struct(random, f"{name}_item")
    is_terse = random.random() < 0.2
    daring = random.choice([0, 0, 0.2, 0.4] if is_terse else [0] * 8 + [0.03, 0.2])
    idioms = [] if is_terse else random.sample(IDIOMS, random.choice([0, 1, 1, 1, 2]))
    function = Function(random, name, struct, daring, is_terse, idioms)
    points = [draw_sizes(random, call) for call in range(CALLS)]
    types = [INT] * 9 + [LONG, LONG, UINT, ULONG]
    sizes = [known.variable(size, random.choice(types)) for size in ("n", "m", "k", "pitch")]
    scale = random.choice(ALL_TYPES)
    parameters = [f"{size.type.name} {size.text}" for size in sizes] + [f"{scale.name} scale"]
    if random.random() < 0.15:
        sizes[0] = known.Known("held->n", INT, sizes[0].at)
    nest = draw_nest(Scope(function, points, sizes, readable=[("scale", scale)]))
    calls = [line for point in points for line in call_function(function, point)]
    return [
        definition,
        *declare_outside(function),
        *define_function(function, parameters, nest),
        *prepare_calls(function),
        *braced(
            f"static UNOPTIMIZED void try_{name}(void)",
            [f"seed({random.getrandbits(31)});", *calls],
        ),
        "",
    ]


def assemble(names: Sequence[str], functions: Lines) -> str:
    calls = [f'if (is_wanted("{name}", argv)) try_{name}();' for name in names]
    main = braced("int main(int argc, char **argv)", calls)
    return "\n".join([Path(__file__).with_name("support.h").read_text(), *functions, *main, ""])


def generate(seeds: Sequence[int], numbers: Sequence[int]) -> str:
    """Each nest is drawn from a seed of its own, so it is the same whichever others are."""
    lines, names = [], [f"loop{seed}_{number}" for seed in seeds for number in numbers]
    for name in names:
        lines += attempt(partial(draw_function, Random(name), name), 100)
    return assemble(names, lines)


def print_program(write: Callable[[Sequence[int], Sequence[int]], str], about: str) -> None:
    """Prints the program of the seed and the nests that the command line names."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("seed", type=int)
    parser.add_argument("nests", nargs="*", type=int, default=range(NESTS), help="default: all")
    options = parser.parse_args()
    print(write([options.seed], options.nests), end="")


if __name__ == "__main__":
    print_program(generate, __doc__)
