"""Idioms in which iterations update the same place: array reductions, positions and atomics."""

from dataclasses import replace

import values
from expressions import draw_leaf, draw_test, draw_value
from known import combine, number
from results import draw_kind, may_hold_anything, new_result, spell, update
from scalars import ALL_TYPES, FLOATS, INT, LONG, SHORT, UCHAR, UINT, ULONG, Type
from scope import Lines, Scope, attempt, braced
from statements import store_value
from storage import KINDS, Array
from subscripts import any_subscript, invariant
from tables import gather, new_filled_array, scrambled

WORDS = [INT, UINT, LONG, ULONG]
ATOMIC_NAMES = {"+": "add", "-": "sub", "&": "and", "|": "or", "^": "xor"}


def new_bins(scope: Scope, own: Type) -> Array:
    """They start small, so that no sum overflows or is rounded."""
    return new_filled_array(scope, own, combine(scrambled(scope, 7), "-", number(2)), KINDS)


def draw_bin(scope: Scope, bins: Array) -> str:
    def draw() -> str:
        subscripts = [
            scope.pick([any_subscript] * 3 + [invariant])(scope) for _ in range(bins.axes)
        ]
        if scope.chance(0.4):
            subscripts[-1] = gather(scope, subscripts[-1])
        elif scope.chance(0.5):
            key = values.as_integer(draw_leaf(scope)).text
            return f"{bins.access(subscripts, scope.points, 3)[:-1]} + (int)({key} & 3)]"
        return bins.access(subscripts, scope.points)

    return attempt(draw)


def draw_other_use(scope: Scope, bins: Array, own: Type) -> str:
    """What makes updates no reduction: a look at a bin, or another operator."""
    one, other = draw_bin(scope, bins), draw_bin(scope, bins)
    uses = [f"if ({one} < 3) {other} = {other} + 1;"]
    if may_hold_anything(own):
        uses.append(update(scope, one, own, scope.pick("+^|<")))
    return (
        scope.pick(uses) if scope.chance(0.6) else store_value(scope, values.truth(f"({one} > 1)"))
    )


def draw_array_reduction(scope: Scope) -> Lines:
    own = scope.pick([*ALL_TYPES, *FLOATS])
    bins, kind = new_bins(scope, own), draw_kind(scope, own).replace("last", "flag")
    count = 1 if own.is_float and kind in "<>" else scope.pick([1, 1, 2])
    lines = [update(scope, draw_bin(scope, bins), own, kind) for _ in range(count)]
    if scope.slips():
        lines.insert(scope.pick(range(2)), draw_other_use(scope, bins, own))
    return lines


def draw_position(scope: Scope) -> Lines:
    """An extreme and where it was. The values are few, so that ties are common."""
    own, relation = scope.pick([*ALL_TYPES[1:], *FLOATS]), scope.pick("<>")
    best = new_result(scope, "extreme", own).name
    new = values.convert(own, values.within(draw_value(scope, 1), scope.pick([2, 4, 30])))
    test = f"new {relation}{scope.pick(['', '', '='])} {best}"
    places = [new_result(scope, "position", scope.pick(WORDS)).name for _ in scope.indexes]
    notes = [f"{place} = {index.text};" for place, index in zip(places, scope.indexes, strict=True)]
    if scope.chance(0.3):
        payload = new_result(scope, "position", scope.pick(ALL_TYPES))
        notes.append(update(scope, payload.name, payload.type, "last"))
    notes.insert(scope.pick([0, len(notes)]), f"{best} = new;")
    lines = [f"{own.name} new = {new.text};"]
    if not scope.slips():
        return lines + braced(f"if ({test})", notes)
    near_misses = [
        braced(f"if ({test})", [*notes, f"{new_result(scope, 'count', INT).name}++;"]),
        braced(f"if ({test})", [*notes, store_value(scope, values.constant(1))]),
        braced(f"if ({test} || {draw_test(scope)})", notes),
        braced(f"if ({test})", [*notes, f"{best} = new / 2;"]),
        braced(f"if ({test})", [*notes, f"{places[0]} ^= {places[-1]} >> 1, {best} = new;"]),
        [*braced(f"if ({test})", notes), f"else {places[0]} = 1;"],
        [f"if (new == {best}) {places[0]} = 7;", *braced(f"if ({test})", notes)],
        [
            f"if ({test}) {places[0]} = {scope.indexes[0].text};",
            f"if ({test} && new) {best} = new;",
        ],
    ]
    return lines + scope.pick(near_misses)


def draw_shared(scope: Scope, own: Type) -> str:
    if scope.chance(0.6):
        return draw_bin(scope, new_bins(scope, own))
    return new_result(scope, "atomic", own).name


def draw_atomic(scope: Scope) -> Lines:
    own, symbol = scope.pick([*WORDS, *WORDS, *FLOATS, UCHAR, SHORT]), scope.pick("++-&|^")
    if own.is_float:
        term = values.storable(own, draw_value(scope, 1))
        return ["#pragma accel atomic", spell(scope, draw_shared(scope, own), "+", term)]
    operand, name = values.within(draw_value(scope, 1), 1000).text, ATOMIC_NAMES[symbol]
    if scope.chance(0.25):
        target = new_result(scope, "atomic", replace(own, name=f"_Atomic {own.name}")).name
        return [
            scope.pick(
                [f"atomic_fetch_{name}(&{target}, {operand});", f"{target} {symbol}= {operand};"]
            )
        ]
    target = draw_shared(scope, own)
    if scope.chance(0.5):
        return ["#pragma accel atomic", spell(scope, target, symbol, operand)]
    function, order = (
        scope.pick([f"fetch_{name}", f"{name}_fetch"]),
        scope.pick(["RELAXED", "SEQ_CST"]),
    )
    return [f"__atomic_{function}(&{target}, {operand}, __ATOMIC_{order});"]


def draw_ticket(scope: Scope) -> Lines:
    """The tickets come in any order, but their sum is the same."""
    own = scope.pick(WORDS)
    counter, total = draw_shared(scope, own), new_result(scope, "tickets", ULONG).name
    forms = [
        ["#pragma accel atomic", f"ticket = {scope.pick([f'{counter}++', f'--{counter}'])};"],
        [f"ticket = __atomic_fetch_add(&{counter}, 2, __ATOMIC_RELAXED);"],
    ]
    return [
        f"{own.name} ticket;",
        *scope.pick(forms),
        f"{total} += (unsigned long)ticket * ticket;",
    ]


def draw_exchange_loop(scope: Scope) -> Lines:
    """A maximum by compare and exchange."""
    own = scope.pick(WORDS)
    new, target = values.convert(own, draw_value(scope, 1)).text, draw_shared(scope, own)
    swap = "__atomic_compare_exchange_n(shared, &old, new, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED)"
    return [
        f"{own.name} new = {new}, *shared = &{target};",
        f"{own.name} old = __atomic_load_n(shared, __ATOMIC_RELAXED);",
        f"while (old < new && !{swap}) {{}}",
    ]


IDIOMS = [draw_array_reduction] * 6 + [draw_position] * 3 + [draw_atomic] * 2
IDIOMS += [draw_ticket, draw_exchange_loop]
