"""Puts statements together into scenarios, and scenarios into a program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from scope import attempt

from sequences import control, directives, functions
from sequences.context import DEEPEST, GLOBALS, Array, Context, Rules, Scenario
from sequences.host import draw_host_statement
from sequences.launches import draw_launch
from sequences.source import Statement, needed, read, read_definitions, statement

SCENARIOS = 8
LIBRARIES = ["helpers.h", "shapes.h", "wrappers.h"]
SIZES = [64, 80, 100, 256, 1000, 3000]
Kind = Callable[[Context], Statement]
COMPOUNDS: list[Kind] = [
    *[control.draw_time_loop] * 7,
    *[control.draw_local_array] * 3,
    *[functions.draw_call] * 6,
    *[control.draw_aliases, control.draw_branch] * 2,
    control.draw_labelled,
    functions.draw_guarded_call,
    functions.draw_threads,
]
DIRECTIVES: list[Kind] = [*[directives.draw_data] * 6, *[directives.draw_graph] * 3]


def draw_statement(context: Context, compounds: list[Kind]) -> Statement:
    if context.chance(0.45 * (1 - context.depth / DEEPEST) ** 1.5):
        return context.pick(compounds)(context)
    if context.chance(0.55):
        return draw_launch(context)
    if context.chance(0.15):
        return control.draw_exit(context)
    if context.rules.is_kept:
        return directives.draw_updated_statement(context)
    return draw_host_statement(context)


def draw_body(compounds: list[Kind], context: Context, count: int) -> list[Statement]:
    context = replace(context, depth=min(context.depth, DEEPEST))
    return [attempt(partial(draw_statement, context, compounds), 100) for _ in range(count)]


def draw_scenario(name: str, may_exit: bool) -> list[Statement]:
    """Its definitions, of which the last is the function `name`. Few arrays meet more often."""
    random = Random(name)
    shared = [random.choice(GLOBALS[:3]), *GLOBALS[3:] * (random.random() < 0.4)]
    compounds = COMPOUNDS + DIRECTIVES * (random.random() < 0.35)
    scenario = Scenario(random, name, random.choice(SIZES), shared, partial(draw_body, compounds))
    context = Context(scenario, (), Rules(escapes=("exit(0);",) * may_exit))
    own = [control.declare_array(context, array, "heap") for array in ("red", "green")]
    arrays = [Array(one.text, False, one.peers, bool(one.peers)) for one in shared]
    context = replace(context, arrays=(*arrays, *(array for array, _, _ in own)))
    function = statement(
        f"static void {name}(void)\n{{\n    cell seen = 1;\n{functions.OWN_ARRAY}",
        f'    begin("{name}", {scenario.size});',
        *(f"    {beginning}" for _, beginning, _ in own),
        scenario.draw_body(context, random.randint(6, 12)),
        '    show("seen", seen + own[0] + own[FEW - 1]);',
        *(f'    show("{a.text}", digest({a.text}, 2 * size)); {ending}' for a, _, ending in own),
        "    end();\n}",
    )
    return [*scenario.definitions, function]


@dataclass
class Program:
    definitions: list[Statement]
    main: Statement

    def used_definitions(self) -> list[Statement]:
        used = needed([one.text() for one in self.definitions], self.main.text())
        return [definition for definition in self.definitions if definition.text() in used]

    def text(self) -> str:
        library = [definition for name in LIBRARIES for definition in read_definitions(name)]
        own, main = [definition.text() for definition in self.definitions], self.main.text()
        return "\n\n".join([read("support.h").strip(), *needed(library + own, main), main]) + "\n"


def draw_program(seed: int, numbers: Sequence[int] = range(SCENARIOS)) -> Program:
    """A scenario is the same whichever others are drawn. Only the last may call `exit`."""
    names = {f"scenario{seed}_{number}": number == SCENARIOS - 1 for number in sorted(numbers)}
    main = statement(
        "int main(void)\n{\n    setlinebuf(stdout);\n    atexit(end);",
        [statement(f"{name}();") for name in names],
        "}",
    )
    return Program([one for item in names.items() for one in draw_scenario(*item)], main)
