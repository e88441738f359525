"""Draws statements, each as a list of lines. Every cycle among them has a bound."""

from collections.abc import Callable

import values
from counters import Head, draw_head
from expressions import draw_test, draw_value
from known import Unfit, number
from results import draw_update
from scalars import ALL_TYPES, INT, Type, common_type
from scope import Lines, Scope, attempt, braced
from storage import scalar_element
from subscripts import counter_test, input_element, output_element

DEEPEST = 4
MOST_COUNTERS = 3


def may_leave(body: Lines) -> bool:
    return any("break;" in line or "goto " in line for line in body)


def initializer(scope: Scope, own: Type) -> str:
    return values.storable(own, draw_value(scope))


def assign(scope: Scope, target: str, own: Type) -> Lines:
    if own.is_float or 32 < own.bits < 64 or scope.chance(0.65):
        return [f"{target} = {initializer(scope, own)};"]
    wraps = own.bits < 30 or not common_type(own).is_signed
    operand = values.within(draw_value(scope), 1000)
    return [f"{target} {scope.pick('^|&' + '++-' * wraps)}= {operand.text};"]


def store_value(scope: Scope, value: values.Value) -> str:
    """Puts a value where it will be printed."""
    own = common_type(value.type)
    return f"{output_element(scope, scalar_element(own))[0]} = {values.storable(own, value)};"


def draw_idiom(scope: Scope) -> Lines:
    return braced("", scope.pick(scope.function.idioms)(scope.inner()))


def draw_store(scope: Scope) -> Lines:
    text, element = output_element(scope)
    path, own = scope.pick(element.members)
    if path and scope.chance(0.3):
        return [f"{text} = {input_element(scope, element)[0]};"]
    if not path and scope.chance(0.15):
        pointer = scope.fresh("q")
        return [f"{own.name} *{pointer} = &{text};", *assign(scope, f"*{pointer}", own)]
    return assign(scope, text + path, own)


def draw_copy(scope: Scope) -> Lines:
    """One element from another, perhaps under a guard."""
    guard = counter_test(scope) if scope.chance(0.4) else number(1)
    inner = scope.inner(scope.where(guard, True))
    target, element = output_element(inner)
    is_input = inner.pick([True, False])
    source, _ = input_element(inner, element) if is_input else output_element(inner, element)
    path, own = inner.pick(element.members)
    mixed = values.arithmetic(values.stored(source + path, own), "+", draw_value(inner, 0))
    return [f"if ({guard.text}) {target}{path} = {values.storable(own, mixed)};"]


def draw_assignment(scope: Scope) -> Lines:
    return assign(scope, *scope.pick(scope.writable))


def draw_local(scope: Scope) -> Lines:
    name, element = scope.fresh("v"), scope.draw_element()
    if element == scope.function.struct:
        value = "{0}" if scope.in_callee or scope.chance(0.3) else input_element(scope, element)[0]
    else:
        value = initializer(scope, element.members[0][1])
    scope.declare(name, element)
    return [f"{element.name} {name} = {value};"]


def draw_local_array(scope: Scope) -> Lines:
    name, own = scope.fresh("t"), scope.pick(ALL_TYPES)
    items = ", ".join(initializer(scope, own) for _ in range(scope.random.randint(1, 3)))
    chosen = values.as_integer(values.stored(*scope.pick(scope.readable))).text
    for subscript in ("0", f"{chosen} & 3"):
        scope.declare(f"{name}[{subscript}]", scalar_element(own))
    return [f"{own.name} {name}[4] = {{{items}}};"]


def draw_if(scope: Scope) -> Lines:
    if scope.in_callee or scope.chance(0.5):
        test, arms = draw_test(scope), [scope.inner(), scope.inner()]
    else:
        known = counter_test(scope)
        test, arms = known.text, [scope.inner(scope.where(known, holds)) for holds in (True, False)]
    lines = braced(f"if ({test})", draw_block(arms[0]))
    return lines + braced("else", draw_block(arms[1])) if scope.chance(0.4) else lines


def draw_exit(scope: Scope) -> Lines:
    jump = scope.pick(scope.exits)
    if scope.in_callee or scope.chance(0.5):
        return [f"if ({draw_test(scope)}) {jump}"]
    test = counter_test(scope)
    remaining = scope.where(test, False)
    if 3 * len(remaining) < len(scope.points):
        raise Unfit
    scope.points = remaining
    return [f"if ({test.text}) {jump}"]


def draw_switch(scope: Scope) -> Lines:
    labels = ["case -1:", "case 0:", "case 1: case 4:", "case 2 ... 3:", "default:"]
    lines = []
    for label in scope.random.sample(labels, scope.random.randint(1, 4)):
        lines += braced(label, draw_block(scope.inner(), 1), " break;" * scope.chance(0.7))
    return braced(f"switch ({values.within(draw_value(scope, 1), 6).text})", lines)


def draw_skip(scope: Scope) -> Lines:
    label, inner = scope.fresh("past"), scope.inner()
    inner.exits += [f"goto {label};"] * 2
    return [*braced("", draw_exit(inner) + draw_block(inner, 3)), f"{label}:;"]


def draw_tangle(scope: Scope) -> Lines:
    """A cycle with two ways in."""
    fuel, first, second = (scope.fresh(stem) for stem in ("fuel", "first", "second"))
    return [
        f"int {fuel} = {values.within(draw_value(scope, 0), 3).text};",
        f"if ({draw_test(scope)}) goto {second};",
        *braced(f"{first}:", draw_block(scope.inner(), 1)),
        *braced(f"{second}:", draw_block(scope.inner(), 1)),
        f"if ({fuel}-- > 0) goto {scope.pick([first, first, second])};",
    ]


def draw_data_loop(scope: Scope) -> Lines:
    name, body = scope.fresh("w"), scope.inner()
    body.exits += ["break;", "continue;"]
    body.readable.append((name, INT))
    start = f"int {name} = {values.within(draw_value(scope, 1), 4).text};"
    test = scope.pick([f"{name}-- > 0", f"--{name} >= 0", f"({name} /= 2) != 0"])
    if scope.chance(0.3):
        head = f"for (; {name} != {scope.pick(['2', '-1'])}; {name} += {scope.pick('12')})"
        return [start, *braced(head, [f"if ({name} > 3) break;", *draw_block(body)])]
    if scope.chance(0.5):
        return [start, *braced(f"while ({test})", draw_block(body))]
    return [start, *braced("do", draw_block(body), f" while ({test});")]


def draw_loop_body(head: Head) -> Lines:
    """Favours perfect nests, which are the ones that become a grid."""
    body = head.body
    if len(body.indexes) < MOST_COUNTERS and body.chance(0.4 / len(body.indexes)):
        return attempt(lambda: draw_loop(body))
    if body.function.is_terse:
        return attempt(lambda: draw_copy(body))
    if body.function.idioms:
        before = draw_block(body) if body.chance(0.4) else []
        return before + attempt(lambda: draw_idiom(body))
    return draw_block(body, 4) + attempt(lambda: body.pick([draw_store, draw_update])(body))


def draw_loop(scope: Scope) -> Lines:
    if len(scope.indexes) == MOST_COUNTERS:
        raise Unfit
    head = attempt(lambda: draw_head(scope))
    start = f"{head.type_name} {head.name} = {head.first};"
    head.body.exits = [jump for jump in scope.exits if jump != "continue;"] + ["break;"]
    if scope.chance(0.15):
        body = [*draw_loop_body(head), f"{head.step};"]
        if scope.chance(0.5):
            return [start, *braced(f"while ({head.test})", body)]
        return [start, *braced(f"if ({head.test}) do", body, f" while ({head.test});")]
    head.body.exits.append("continue;")
    body = draw_loop_body(head)
    kind = scope.pick(["seq"] if may_leave(body) else ["seq", "parallel"])
    directive = [f"#pragma accel {kind}"] * scope.chance(0.2)
    if scope.chance(0.15) and head.integer:
        scope.readable.append((head.name, head.integer))
        return [start, *directive, *braced(f"for (; {head.test}; {head.step})", body)]
    return [*directive, *braced(f"for ({start} {head.test}; {head.step})", body)]


def define_callee(scope: Scope, result: Type, pointee: Type, given: Type) -> str:
    function, name = scope.function, scope.fresh(f"{scope.function.name}_callee")
    body = Scope(function, [], [], depth=max(scope.depth, 2), in_callee=True)
    body.declare("(*pointer)", scalar_element(pointee))
    body.declare("given", scalar_element(given))
    body.declare("whole", function.struct)
    body.exits.append(f"return {initializer(body, result)};")
    lines = [*draw_block(body, 3), f"return {initializer(body, result)};"]
    parameters = f"{pointee.name} *pointer, {given.name} given, {function.struct.name} whole"
    function.callees += braced(f"static {result.name} {name}({parameters})", lines)
    return name


def draw_call(scope: Scope) -> Lines:
    result, pointee, given = (scope.pick(ALL_TYPES) for _ in range(3))
    name, target, element = scope.fresh("v"), scope.fresh("v"), scalar_element(pointee)
    whole = input_element(scope, scope.function.struct)[0]
    address = output_element(scope, element)[0] if scope.chance(0.5) else target
    arguments = f"&{address}, {initializer(scope, given)}, {whole}"
    lines = [
        f"{pointee.name} {target} = {initializer(scope, pointee)};",
        f"{result.name} {name} = {define_callee(scope, result, pointee, given)}({arguments});",
    ]
    scope.declare(target, element)
    scope.declare(name, scalar_element(result))
    return lines


def draw_statement(scope: Scope) -> Lines:
    draws: list[Callable[[Scope], Lines]] = [draw_local, draw_assignment] * 3
    draws += [draw_local_array, draw_exit, draw_exit]
    if not scope.in_callee:
        draws += [draw_store] * 6 + [draw_update] * 4 + [draw_call]
        draws += [draw_idiom] * 3 * (scope.depth < DEEPEST)
    if scope.chance(1 - scope.depth / DEEPEST):
        draws += [draw_if] * 5 + [draw_switch, draw_skip, draw_tangle, draw_data_loop]
        draws += [draw_loop] * 4 * (not scope.in_callee)
    return scope.pick(draws)(scope)


def draw_block(scope: Scope, most: int = 2) -> Lines:
    count = scope.random.randint(1, most)
    return [line for _ in range(count) for line in attempt(lambda: draw_statement(scope), 30)]
