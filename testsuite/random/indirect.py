"""Idioms whose subscripts come from memory: gathers, scatters, sentinels and searches."""

from dataclasses import replace

import values
from expressions import draw_value
from known import Known, cast, choose, combine, number
from scalars import ALL_TYPES, INT, LONG, UINT
from scope import Lines, Scope, attempt, braced
from statements import draw_block, draw_store, store_value
from storage import FLAT_KINDS, scalar_element
from subscripts import own_subscripts
from tables import POSITION, PRIMES, new_filled_array, new_table, permute, scrambled

SEARCHES = [
    [
        "int at = 0, high = {count};",
        "while (at < high) {{",
        "    int middle = at + (high - at) / 2;",
        "    if ({table}[middle] < key) at = middle + 1; else high = middle;",
        "}}",
    ],
    [
        "int at = 0, high = {count};",
        "while (high - at > 1) {{",
        "    int middle = (at + high) >> 1;",
        "    if ({table}[middle] > key) high = middle; else at = middle;",
        "}}",
    ],
    [
        "int at = 0, high = {count} - 1;",
        "while (at <= high) {{",
        "    int middle = (at + high) / 2;",
        "    if ({table}[middle] == key) {{ at = middle; break; }}",
        "    if ({table}[middle] < key) at = middle + 1; else high = middle - 1;",
        "}}",
    ],
    ["int at = 0;", "while (at < {count} && {table}[at] < key) at++;"],
    ["int at;", "for (at = {count}; at > 0; at--) if ({table}[at - 1] <= key) break;"],
    ["int at = 0;", "for (int t = 0; t < {count}; t++) if ({table}[t] <= key) at = t;"],
]


def name_subscript(scope: Scope, subscript: Known) -> tuple[str, Known]:
    """The declaration of a variable that holds it, and that variable."""
    name = scope.fresh("x")
    return f"{subscript.type.name} {name} = {subscript.text};", replace(subscript, text=name)


def use_subscript(scope: Scope, subscript: Known) -> Lines:
    scope.derived.append(subscript)
    return draw_block(scope) + attempt(lambda: draw_store(scope))


def draw_permutation(scope: Scope) -> Lines:
    declaration, subscript = name_subscript(scope, permute(scope, own_subscripts(scope, 1)[0]))
    return [declaration, *use_subscript(scope, subscript)]


def draw_sentinel(scope: Scope) -> Lines:
    """Some entries of an index array lead far outside, and a guard keeps them from being used."""
    sentinel, own = scope.pick([(-1, INT), (-1, LONG), (-99999, INT), (INT.most, INT), (-1, UINT)])
    is_gap = combine(scrambled(scope, scope.pick([3, 4])), "==", number(0))
    contents = choose(is_gap, number(sentinel), scrambled(scope, scope.pick(PRIMES)))
    declaration, entry = name_subscript(scope, new_table(scope, own, contents)(scope.indexes[-1]))
    guards = [("!=", number(own.wrap(sentinel)))]
    guards += [(">=", number(0))] if own.wrap(sentinel) < 0 else [("<", number(max(PRIMES)))]
    guard = combine(entry, *scope.pick(guards))
    body = use_subscript(scope.inner(scope.where(guard, True)), entry)
    if "continue;" in scope.exits and scope.chance(0.4):
        return [declaration, f"if (!{guard.text}) continue;", *body]
    return [declaration, *braced(f"if ({guard.text})", body)]


def draw_search(scope: Scope) -> Lines:
    """Searches a sorted table, and uses the position, from 0 to its length, as a subscript."""
    count = cast(INT, scope.pick([*scope.sizes[:3], number(scope.pick([1, 7, 16]))]))
    rising = combine(combine(POSITION, "*", number(scope.pick([1, 3]))), "-", number(4))
    own = scope.pick(ALL_TYPES)
    table = new_filled_array(scope, scope.pick([own, INT]), rising, FLAT_KINDS)
    table.cover(count, scope.points)
    key = values.within(draw_value(scope, 1), 20)
    lines = [line.format(table=table.text, count=count.text) for line in scope.pick(SEARCHES)]
    if scope.chance(0.3):
        target = new_filled_array(scope, scope.pick([INT, LONG, UINT]), number(0), FLAT_KINDS)
        use = f"{target.text}[at]++;"
    else:
        target = scope.new_array(scalar_element(own), FLAT_KINDS)
        scope.function.arrays.append(target)
        use = store_value(scope, values.stored(f"{target.text}[at]", own))
    target.access([count], scope.points)
    return [f"int key = {key.text};", *lines, use]


IDIOMS = [draw_permutation, draw_sentinel, draw_sentinel, draw_search, draw_search]
