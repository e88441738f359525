#!/usr/bin/env python3
"""Prints a random program of dense nests, large enough to be blocked or given to teams.

Each nest is called with two sets of sizes, and then once more with an output that is also an input
where that is defined. Elements start below 8, so that floating-point sums are exact in any order.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from generate import assemble, print_program
from scope import Lines, braced

T = TypeVar("T")
TOTALS = ["unsigned", "unsigned long", "float", "double"]
NARROW = ["unsigned char", "short"]
PARALLEL = "#pragma accel parallel"
SMALL = "static long small(int e) { return draw() % 8; }"


@dataclass
class Nest:
    """Its sizes are n, m and k, each drawn from a range."""

    random: Random
    type: str
    ranges: list[tuple[int, int]] = field(default_factory=list)
    arrays: list[tuple[str, str, str]] = field(default_factory=list)  # name, type and length

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def array(self, length: str, own: str = "") -> str:
        self.arrays.append((f"a{len(self.arrays)}", own or self.type, length))
        return self.arrays[-1][0]

    def input(self, length: str) -> str:
        return self.array(length, self.pick([self.type] * 4 + NARROW))

    def matrix(self, row: str, rows: str, column: str, columns: str, own: str = "") -> str:
        """An element of a new array, which lies by rows or by columns."""
        name = self.array(f"{rows} * {columns}", own)
        by_rows, by_columns = f"{row} * {columns} + {column}", f"{column} * {rows} + {row}"
        return f"{name}[{by_rows if self.chance(0.65) else by_columns}]"

    def fold(self, total: str, term: str) -> str:
        forms = [f"{total} += {term};"] * 5 + [
            f"{total} = {total} - ({term});",
            f"if ({term} > 9) {total} += 2;",
            f"{{ {self.type} x = {term}; if (x > {total}) {total} = x; }}",
            f"{{ {self.type} x = {term}; {total} = {total} < x ? {total} : x; }}",
        ]
        return self.pick(forms + [f"{total} ^= {term};"] * ("unsigned" in self.type))

    def finish(self, target: str, value: str) -> Lines:
        """Stores a result, and now and then reduces it too."""
        forms = [f"{target} = {value};"] * 3 + [f"{target} += {value};"]
        forms.append(f"if ({value} > 20) {target} = {value};")
        reductions = [
            f"total += (unsigned long)(long)({value});",
            f"if ({value} > most) most = {value};",
        ]
        return [self.pick(forms)] + [self.pick(reductions)] * self.chance(0.25)


def loop(index: str, count: str, body: Lines, first: str = "0") -> Lines:
    return braced(f"for (int {index} = {first}; {index} < {count}; {index}++)", body)


def loops(heads: Sequence[tuple[str, str]], body: Lines) -> Lines:
    for index, count in reversed(heads):
        body = loop(index, count, body)
    return body


def draw_product(nest: Nest) -> Lines:
    nest.ranges = [(32, 75), (32, 75), (16, 40)]
    left = nest.matrix("i", "n", "l", "k", nest.pick([nest.type] * 4 + NARROW))
    right, out = nest.matrix("l", "k", "j", "m"), nest.matrix("i", "n", "j", "m")
    term = nest.pick([f"{left} * {right}"] * 3 + [f"{left} + {right}", f"{left} * {right} + l"])
    rows, columns = nest.random.sample([("i", "n"), ("j", "m")], 2)
    depth = ("l", "k")
    if nest.chance(0.45):
        body = [f"{nest.type} sum = {nest.pick(['0', '9', out])};"]
        return loops(
            [rows, columns],
            body + loops([depth], [nest.fold("sum", term)]) + nest.finish(out, "sum"),
        )
    update = [f"{out} += {term};"]
    if nest.chance(0.4):
        return loops(nest.random.sample([rows, columns, depth], 3), update)
    before = loops([columns], [nest.pick([f"{out} = 0;", f"{out} *= 3;"])])
    after = loops([columns], [f"{out} += i;"]) * nest.chance(0.3)
    return loops([rows], before + loops([depth, columns], update) + after)


def draw_triangle(nest: Nest) -> Lines:
    """A product in which the columns depend on the row. Some rows may be empty."""
    nest.ranges = [(40, 75), (0, 8), (16, 40)]
    left, right = nest.matrix("i", "n", "l", "k"), nest.matrix("l", "k", "j", "(n + 8)")
    out, shift = nest.matrix("i", "n", "j", "(n + 8)"), nest.pick(["", " - 1", " + m", " - m"])
    limits = [
        f"j = 0; j <= i{shift}; j++",
        f"j = 0; j < n - i{shift}; j++",
        f"j = i{shift}; j >= 0; j--",
        f"j = i + m; j < n{shift}; j++",
        f"j = n - i; j < n{shift}; j++",
        "j = n - 1; j >= i + m; j--",
        "j = i; j < i + m + 32 && j < n; j++",
        f"j = 0; j <= i / 2{shift}; j++",
    ]
    columns = f"for ({nest.pick(['int', 'int', 'long'])} {nest.pick(limits)})"
    term = nest.pick([f"{left} * {right}", f"{left} * {right} + (i > j)"])
    if nest.chance(0.6):
        body = [f"{nest.type} sum = {nest.pick(['0', out])};"]
        body += loop("l", "k", [nest.fold("sum", term)]) + nest.finish(out, "sum")
        return loop("i", "n", braced(columns, body))
    before = braced(columns, [f"{out} *= 3;"]) * nest.chance(0.5)
    return loop("i", "n", before + loop("l", "k", braced(columns, [f"{out} += {term};"])))


def draw_window(nest: Nest) -> Lines:
    nest.ranges = [(20, 50), (64, 140), (2, 5)]
    width = nest.pick(["k", "3", "5"])
    image, weights = nest.input("(n + 5) * (m + 5)"), nest.input("25")
    row = nest.pick(["i + y"] * 3 + ["(i + y < n ? i + y : n - 1)"])
    term = f"{image}[({row}) * (m + 5) + j + x] * {weights}[y * {width} + x]"
    if nest.chance(0.35):
        shifts = [(nest.pick(range(3)), nest.pick(range(3))) for _ in range(4)]
        terms = [f"{image}[(i + {y}) * (m + 5) + j + {x}]" for y, x in shifts]
        body = [f"{nest.type} sum = {' + '.join(terms)};"]
    else:
        heads = nest.random.sample([("y", width), ("z", width)], 2)
        body = [
            f"{nest.type} sum = 0;",
            *loops(heads, [nest.fold("sum", term.replace("x]", "z]"))]),
        ]
    return loops(
        [("i", "n"), ("j", "m")], body + nest.finish(f"{nest.array('n * m')}[i * m + j]", "sum")
    )


def draw_elementwise(nest: Nest) -> Lines:
    """Transposes, or with one loop streams."""
    if nest.chance(0.5):
        nest.ranges = [(32, 100), (32, 100), (1, 1)]
        terms = [nest.matrix("i", "n", "j", "m") for _ in range(nest.pick([1, 2, 3]))]
        store = nest.finish(nest.matrix("i", "n", "j", "m"), f"({' + '.join(terms)})")
        return loops([("i", "n"), ("j", "m")], store)
    nest.ranges = [(140, 150), (1000, 1000), (0, 3)]
    count, shift = nest.pick(["n * m", "n * m - k"]), nest.pick(["", "", " + k", " + 4"])
    value = f"({nest.input('n * m + 4')}[i{shift}] * 3)"
    out = nest.array("n * m", nest.pick([nest.type, nest.type, *NARROW]))
    return loop("i", count, nest.finish(f"{out}[i]", value))


def draw_pass(nest: Nest, cell: str, out: str, marks: str) -> Lines:
    """One thing that an iteration does with its row, `s` and `place`."""
    value = nest.pick([cell, cell, out])
    searches = [
        f"if ({value} {test} best) {{ best = {value}; place = j; }}" for test in (">", ">=")
    ]
    forms = [
        [f"{nest.type} t = 0;", *loop("j", "m", [nest.fold("t", value)]), "s += (long)t & 7;"],
        [f"{nest.type} best = 1;", *loop("j", "m", [nest.pick(searches)])],
        loop("j", "m", [f"{out} = {cell} + s;"]),
        loop("j", "m", [f"{out} += s;", f"place += {out} > 7;"]),
        loop("j", "m", [f"{out} = {out.replace('j', '(j - 1)')} > 3;"], "1"),
        loop("j", "m", [f"if ({value} == s) place = j;"]),
        [f"{marks}[i] += s;", f"s = (long){marks}[i] & 7;"],
        [f"s = (long){out.replace('j', '3')} & 7;"],
    ]
    lines = nest.pick(forms[:3] * 2 + forms)
    return braced(nest.pick([""] * 5 + ["if (s & 1)", "for (int r = 0; r < k; r++)"]), lines)


def draw_rows(nest: Nest) -> Lines:
    nest.ranges = [*nest.pick([[(9, 40), (40, 400)]] * 2 + [[(1, 2), (17000, 19000)]]), (0, 2)]
    cell, out = nest.matrix("i", "n", "j", "m"), f"{nest.array('n * m')}[i * m + j]"
    marks, body = nest.array("n"), ["int s = i & 3, place = 0;"]
    for _ in range(nest.pick([1, 1, 2, 3, 4])):
        body += draw_pass(nest, cell, out, marks)
    return loop("i", "n", body + nest.finish(f"{nest.array('n')}[i]", "(s + place)"))


def draw_group_step(nest: Nest, cell: str) -> Lines:
    one, other = nest.random.sample(["p", "q"], 2)
    shared = [
        loop("j", "m", [f"{one}[j] = {other}[m - 1 - j] + {cell};"]),
        loop("j", "m / 2", [f"{one}[j] += {one}[j + m / 2];"]),
        loop("j", "m", [f"if ({one}[j] > 3) s += j & 1;"]),
        loops([("y", "8"), ("z", "5")], [f"{one}[y * 5 + z] = {other}[z * 8 + y] + (s & 7);"]),
    ]
    if nest.chance(0.25):
        return [nest.pick([f"{one}[k] = {other}[5];", f"s += (int){one}[7] & 3;"])]
    step = nest.pick(shared)
    lines = [PARALLEL + " collapse(2)" * (step is shared[-1]), *step]
    return braced(nest.pick([""] * 4 + ["if (s & 1)", "for (int r = 0; r < k; r++)"]), lines)


def draw_groups(nest: Nest) -> Lines:
    nest.ranges = [(1, 9), (40, 100), (0, 2)]
    cell = nest.matrix("i", "n", "j", "m")
    body = [f"{nest.type} p[100], q[100];", "int s = i;", PARALLEL]
    body += loop("j", "m", [f"p[j] = {cell};", "q[j] = j & 7;"])
    for _ in range(nest.pick([1, 2, 3, 4])):
        body += draw_group_step(nest, cell)
    body += [PARALLEL, *loop("j", "m", [f"{nest.array('n * m')}[i * m + j] = p[j] + q[j];"])]
    return loop("i", "n", body + nest.finish(f"{nest.array('n')}[i]", "s"))


FAMILIES: list[Callable[[Nest], Lines]] = [
    *(draw_product, draw_product, draw_triangle, draw_window, draw_elementwise),
    *(draw_rows, draw_rows, draw_groups),
]


def draw_call(nest: Nest, name: str, call: int) -> Lines:
    sizes = ", ".join(
        f"{size} = {nest.random.randint(*ends)}"
        for size, ends in zip("nmk", nest.ranges, strict=True)
    )
    lines, arguments = [f"int {sizes};", f'begin("{name}", {call});'], []
    for array, own, length in nest.arrays:
        place = nest.pick(["AFTER_FENCE", "BEFORE_FENCE", "ON_HEAP"])
        element = own.replace(" ", "_")
        lines.append(
            f'void *{array} = make("{array}", &of_{element}, small, 0, {length}, {place});'
        )
        twins = [other for other, *form in nest.arrays if form == [own, length]]
        arguments.append(twins[0] if call == 2 else array)
    return braced("", [*lines, f"{name}(n, m, k, {', '.join(arguments)});", "end();"])


def draw_function(random: Random, name: str) -> Lines:
    nest, family = Nest(random, random.choice(TOTALS)), random.choice(FAMILIES)
    clauses = " groups" + nest.pick(["", " threads(32)", " threads(5, 6)"])
    lines = [PARALLEL + clauses * (family is draw_groups), *family(nest)]
    parameters = ", ".join(f"{own} *{array}" for array, own, _ in nest.arrays)
    results = ['show_integer("total", total);', 'show_integer("most", (long)most);']
    may_wrap = "unsigned" in nest.type and nest.chance(0.5)
    calls = [line for call in range(2 + may_wrap) for line in draw_call(nest, name, call)]
    return [
        *braced(
            f"static void {name}(int n, int m, int k, {parameters})",
            ["unsigned long total = 0;", f"{nest.type} most = 0;", *lines, *results],
        ),
        *braced(
            f"static UNOPTIMIZED void try_{name}(void)",
            [f"seed({random.getrandbits(31)});", *calls],
        ),
        "",
    ]


def generate(seeds: Sequence[int], numbers: Sequence[int]) -> str:
    names = [f"dense{seed}_{number}" for seed in seeds for number in numbers]
    return assemble(
        names, [SMALL, *(line for name in names for line in draw_function(Random(name), name))]
    )


if __name__ == "__main__":
    print_program(generate, __doc__)
