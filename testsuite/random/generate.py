#!/usr/bin/env python3
"""Prints a random marked program. The same seed always gives the same program.

Each of its functions holds one marked nest, and is called a few times with different sizes and
with arrays that lie apart or overlap. It prints a digest of every array and result.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

import known
from counters import draw_head
from known import Point
from results import new_result
from scalars import ALL_TYPES, INT, INTEGERS, LONG, UINT, ULONG
from scope import Function, Result, Scope, attempt
from statements import Lines, braced, draw_loop_body, may_leave
from storage import Array, digest, digest_block, draw_struct, fill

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


def define_function(function: Function, parameters: list[str], nest: Lines) -> Lines:
    name, arrays, results = function.name, function.arrays, function.results
    lines = [f"static {array.declaration()};" for array in arrays if array.is_global]
    lines += [f"static {result.type.name} {result.name};" for result in results if result.is_global]
    members = "".join(f" {array.declaration()};" for array in arrays if array.kind == "member")
    lines += [f"struct {name}_held {{ int n;{members} }};", *function.callees]
    parameters = [*parameters, f"struct {name}_held *held"]
    parameters += [a.declaration() for a in arrays if not a.is_global and a.kind != "member"]
    before = [
        f"{result.type.name} " * (not result.is_global)
        + f"{result.name} = {starting_value(function.random, result)};"
        for result in results
    ]
    after = [f'{digest(result.name, result.type)} show("{result.name}");' for result in results]
    return lines + braced(f"static void {name}({', '.join(parameters)})", before + nest + after)


def draw_blocks(function: Function, call: int) -> list[list[tuple[Array, int]]]:
    """Sorts the arrays into blocks of memory, each with its offset there. Some share a block."""
    random = function.random
    blocks: list[list[tuple[Array, int]]] = []
    for array in function.arrays:
        hosts = [b for b in blocks if b[0][0].element == array.element and not b[0][0].is_global]
        if hosts and not array.is_global and call == 1 and random.random() < 0.4:
            block = random.choice(hosts)
            end = block[0][0].span(call)[1]
            block.append((array, random.choice([0, 0, 1, -1, end - 1, end, end // 2])))
        else:
            blocks.append([(array, 0)])
    return blocks


def call_function(function: Function, sizes: Point) -> Lines:
    call, random = sizes["call"], function.random
    before, after = [], []
    addresses: dict[str, str] = {}
    for block in draw_blocks(function, call):
        leader = block[0][0]
        first = min(array.span(call)[0] + offset for array, offset in block)
        count = max(array.span(call)[1] + offset for array, offset in block) - first
        name, element = f"block_{leader.name}", leader.element
        memory = f"fenced({count} * sizeof *{name}, {random.randrange(2)})"
        memory = f"(void *){leader.name}" if leader.is_global else memory
        before += [f"{element.name} *{name} = {memory};", fill(element, name, count)]
        after.append(f'{digest_block(element, name, count)} show("{leader.name}");')
        addresses |= {array.name: f"(void *)({name} + {offset - first})" for array, offset in block}
    held = [str(sizes["n"])] + [addresses[a.name] for a in function.arrays if a.kind == "member"]
    arguments = [str(size) for name, size in sizes.items() if name != "call"]
    arguments += [str(random.randint(0, 60)), "&held"]
    for array in function.arrays:
        arguments += [str(array.row_length(call))] * (array.kind == "vla")
        arguments += [addresses[array.name]] * (not array.is_global and array.kind != "member")
    before.append(f"struct {function.name}_held held = {{{', '.join(held)}}};")
    before.append(f'begin("{function.name}", {call});')
    return braced("", [*before, f"{function.name}({', '.join(arguments)});", *after, "end();"])


def draw_function(random: Random, name: str) -> Lines:
    """The function `name`, and `try_name`, which calls it."""
    struct, definition = draw_struct(random, f"{name}_item")
    is_terse = random.random() < 0.3
    daring = random.choice([0, 0, 0.2, 0.4] if is_terse else [0] * 8 + [0.03, 0.2])
    function = Function(random, name, struct, daring, is_terse)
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
        *define_function(function, parameters, nest),
        *braced(
            f"static UNOPTIMIZED void try_{name}(void)",
            [f"seed({random.getrandbits(31)});", *calls],
        ),
        "",
    ]


def generate(seeds: Sequence[int], numbers: Sequence[int]) -> str:
    """Each nest is drawn from a seed of its own, so it is the same whichever others are."""
    lines = [Path(__file__).with_name("support.h").read_text()]
    names = [f"loop{seed}_{number}" for seed in seeds for number in numbers]
    for name in names:
        lines += attempt(partial(draw_function, Random(name), name), 100)
    calls = [f'if (is_wanted("{name}", argv)) try_{name}();' for name in names]
    return "\n".join(lines + braced("int main(int argc, char **argv)", calls)) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("nests", nargs="*", type=int, default=range(NESTS), help="default: all")
    options = parser.parse_args()
    print(generate([options.seed], options.nests), end="")
