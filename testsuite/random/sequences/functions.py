"""Functions with random bodies, and the ways to call them: seen, unseen, guarded and in threads."""

from dataclasses import replace

from known import Unfit

from sequences.context import Array, Context, Helper, Rules
from sequences.holes import fill_whole
from sequences.source import Statement, statement

PARAMETERS = "cell *first, cell *second, cell seen, int depth"
POINTERS = tuple(Array(name, is_alias=True, peers="parameters") for name in ("first", "second"))
OWN_ARRAY = "    cell own[FEW] = {1, 2, 3};"
PREFIXES = ["static"] * 4 + [
    "extern",
    "static __attribute__((noinline))",
    "__attribute__((weak))",
]
CALLS = ["seen = @($a, $b, seen, 1);"] * 6 + [
    "@($a, $b, seen, 0);",
    "{ helper *volatile call = @; seen = call($a, $b, seen, 1); }",
    "{ helper *call = @; seen = call($a, $b, seen, 1); }",
]
READING_CALL = "seen = unseen_caller(@, $a, $b, seen);"


def enter_function(context: Context, rules: Rules) -> Context:
    shared = () if rules.is_concurrent else tuple(context.scenario.globals)
    arrays = shared + POINTERS * 2
    return Context(context.scenario, arrays, rules, context.depth, exits=("return seen;",))


def new_function_name(context: Context) -> str:
    return context.new_name(f"{context.scenario.name}_helper")


def define(context: Context, head: str, *parts: str | list[Statement]) -> None:
    definition = statement(f"{head}({PARAMETERS})", "{", OWN_ARRAY, *parts, "    return seen;", "}")
    context.scenario.definitions.append(definition)


def draw_helper(context: Context, rules: Rules) -> str:
    """Returns the name of a function that keeps the rules: a new one, or one that has callers."""
    helpers = context.scenario.helpers
    fitting = [one for one in helpers if one.rules == rules and one.depth >= context.depth]
    if fitting and context.chance(0.5):
        return context.pick(fitting).name
    name, inner = new_function_name(context), enter_function(context, rules)
    recursion = f"    if (depth > 0) seen = {name}(second, first, seen, depth - 1);"
    parts = inner.body(3), recursion * context.chance(0.2), inner.body(2)
    define(context, f"{context.pick(PREFIXES)} cell {name}", *parts)
    helpers.append(Helper(name, rules, context.depth))
    return name


def call(context: Context, template: str, name: str) -> Statement:
    return statement(fill_whole(context, template).replace("@", name))


def draw_call(context: Context) -> Statement:
    template = context.pick(CALLS + [READING_CALL] * (not context.rules.is_kept))
    return call(context, template, draw_helper(context, context.rules))


def draw_guarded_call(context: Context) -> Statement:
    """The function with `setjmp` changes none of its own variables before the `longjmp`."""
    if context.rules != Rules(escapes=context.rules.escapes):
        raise Unfit
    name = new_function_name(context)
    context.scenario.definitions.append(statement(f"static jmp_buf {name}_landing;"))
    callee = draw_helper(context, Rules(escapes=(f"longjmp({name}_landing, 1);",) * 2))
    guarded = f"    if (!setjmp({name}_landing)) {callee}(first, second, seen, 1);"
    define(context, f"static cell {name}", guarded, enter_function(context, context.rules).body(2))
    return call(context, CALLS[0], name)


def draw_threads(context: Context) -> Statement:
    rules = replace(context.rules, escapes=())
    whole = [array.text for array in context.arrays if not array.is_alias]
    if rules.is_in_graph:
        raise Unfit
    if not whole or context.chance(0.5):
        return call(context, "seen = in_thread(@, $a, $b, seen);", draw_helper(context, rules))
    array, name = context.pick(whole), draw_helper(context, replace(rules, is_concurrent=True))
    return statement(
        f"seen = side_by_side({name}, {array}, {array} + {context.scenario.size}, seen);"
    )
