"""Host loops and branches around launches, the ways out of them, and arrays with a scope."""

from dataclasses import replace

from known import Unfit

from sequences.context import Array, Context
from sequences.holes import fill, fill_whole
from sequences.source import Statement, statement

# Each runs its body at most 4 times, with `@` as the counter.
TIME_LOOPS = [
    ("for (int @ = 0; @ < $s; @++) {", "}"),
    ("for (int @ = 0; @ < 3; @++) {", "}"),
    ("for (int @ = 0; @ < 4 && TEST; @++) {", "}"),
    ("{ int @ = $s; while (@-- > 0) {", "} }"),
    ("{ int @ = 0; do {", "} while (++@ < 4 && TEST); }"),
]
TESTS = ["seen % 4", "seen % 3", "total($a, $n) % 4"]
READING_TESTS = ["$a[$i] % 4", "$a[$i] > $b[$j] / 2"]
# Declarations of `@` with $z cells, and what must follow its last use.
STORAGE = [
    ("cell @[$z];", ""),
    ("cell @[$z + seen % 2];", ""),
    ("cell *@ = alloca($z * sizeof(cell));", ""),
    ("cell *@ = malloc($z * sizeof(cell));", "free(@);"),
    ("cell *@ = aligned_alloc(16, $z * 2 * sizeof(cell));", "free(@);"),
    ("struct { char tag; cell cells[$z]; } of_@; cell *const @ = of_@.cells;", ""),
    ("static cell @[$z];", ""),
]
FIRST_WRITES = ["sow(@, $z, seen);", "fill(@, $z, seen);", "memset(@, 1, $z * sizeof(cell));"]


def draw_test(context: Context) -> str:
    return fill(context, context.pick(TESTS + READING_TESTS * (not context.rules.is_kept)))


def draw_time_loop(context: Context) -> Statement:
    counter, test = context.new_name("t"), draw_test(context)
    head, tail = (
        fill(context, part).replace("@", counter).replace("TEST", test)
        for part in context.pick(TIME_LOOPS)
    )
    exits = (*context.exits, "break;", "continue;")
    inner = replace(context, counters=(*context.counters, counter), exits=exits)
    return statement(head, inner.body(6), tail)


def draw_branch(context: Context) -> Statement:
    return statement(
        f"if ({draw_test(context)}) {{", context.body(3), "} else {", context.body(2), "}"
    )


def draw_labelled(context: Context) -> Statement:
    """A block that `goto` leaves, or repeats."""
    label = context.new_name("label")
    if context.chance(0.7):
        inner = replace(context, exits=(*context.exits, *[f"goto {label};"] * 3))
        return statement("{", inner.body(), f"}} {label}:;")
    head = f"{{ int {label}_count = 0; {label}:;"
    return statement(head, context.body(), f"if (++{label}_count < 2) goto {label}; }}")


def draw_exit(context: Context) -> Statement:
    ways = context.exits + context.rules.escapes * 2
    if not ways or not context.depth:
        raise Unfit
    return statement(f"if (!({draw_test(context)})) {context.pick(ways)}")


def declare_array(context: Context, name: str, peers: str) -> tuple[Array, str, str]:
    """Returns it with its initialised declaration, and what must follow its last use."""
    declaration, ending = context.pick(STORAGE)
    if "static" in declaration and (context.rules.is_concurrent or context.rules.is_kept):
        raise Unfit
    beginning = fill(context, f"{declaration} {context.pick(FIRST_WRITES)}")
    array = Array(name, peers=peers if ending else None, may_be_freed=bool(ending))
    return array, beginning.replace("@", name), ending.replace("@", name)


def draw_local_array(context: Context) -> Statement:
    name = context.new_name("local")
    array, beginning, ending = declare_array(context, name, name)
    last_read = f"seen += total({name}, {context.scenario.size}); " * context.chance(0.4)
    return statement(f"{{ {beginning}", context.with_arrays(array).body(), f"{last_read}{ending}}}")


def draw_aliases(context: Context) -> Statement:
    one, other = context.new_name("alias"), context.new_name("alias")
    cleanup = "__attribute__((cleanup(count_out))) " * (
        not context.rules.is_kept and context.chance(0.2)
    )
    head = fill_whole(context, f"{{ {cleanup}cell *{one} = $a; cell *{other} = $b;")
    aliases = [Array(name, is_alias=True, peers=one) for name in (one, other)]
    return statement(head, context.pinned().with_arrays(*aliases).body(), "}")
