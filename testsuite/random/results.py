"""Draws updates of variables from outside the loop: reductions, flags and last values."""

import values
from expressions import draw_test, draw_value
from scalars import ALL_TYPES, BOOL, Type, common_type, unsigned_type
from scope import Result, Scope
from storage import Element

KINDS = ["+", "+", "+", "*", "&", "|", "^", "<", ">", "&&", "||", "flag", "last", "last"]


def new_result(scope: Scope, kind: str, own: Type) -> Result:
    is_global = scope.chance(0.15)
    name = f"{scope.function.name}_" * is_global + scope.fresh("r")
    scope.function.results.append(Result(name, own, kind, is_global))
    return scope.function.results[-1]


def new_aggregate(scope: Scope, element: Element, dimensions: str = "") -> str:
    """An array or a struct from outside the loop, with each of its parts as a result."""
    is_global = scope.chance(0.25)
    name = f"{scope.function.name}_" * is_global + scope.fresh("g")
    storage = "static " * (is_global or scope.chance(0.15))
    scope.function.aggregates.append(
        (f"{storage}{element.name} {name}{dimensions} = {{0}};", is_global)
    )
    for path, own in element.members:
        scope.function.results.append(Result(name + path, own, "part", is_global, is_part=True))
    return name


def draw_kind(scope: Scope, own: Type) -> str:
    return scope.pick([kind for kind in KINDS if suits(kind, own)])


def may_hold_anything(own: Type) -> bool:
    """Whether any operator is safe on any value of this type."""
    return not own.is_float and (own.bits < 32 or not own.is_signed)


def suits(kind: str, own: Type) -> bool:
    if own.is_float:
        return kind in ("+", "*", "<", ">", "flag", "last")
    return own != BOOL or kind not in "+*&|^<>"


def spell(scope: Scope, name: str, symbol: str, operand: str) -> str:
    forms = [f"{name} {symbol}= {operand};", f"{name} = {name} {symbol} {operand};"]
    return scope.pick(forms + [f"{name} = {operand} {symbol} {name};"] * (symbol != "-"))


def add_to(scope: Scope, name: str, own: Type) -> str:
    """Terms are small enough that no sum of them overflows or is rounded."""
    if scope.chance(0.15):
        return f"{name}{scope.pick(['++', '--'])};"
    term = draw_value(scope)
    if own.is_float:
        return spell(scope, name, scope.pick("++-"), values.storable(own, term))
    wraps = not common_type(own).is_signed
    term = values.as_integer(term) if wraps else values.within(term, 1000)
    return spell(scope, name, scope.pick("++-"), term.text)


def multiply(scope: Scope, name: str, own: Type) -> str:
    if own.is_float:
        return spell(scope, name, "*", f"({draw_test(scope)} ? -1 : 1)")
    factor = values.convert(unsigned_type(own), draw_value(scope))
    return spell(scope, name, "*", f"({factor.text} | 1)")


def keep_extreme(scope: Scope, name: str, own: Type, relation: str) -> str:
    value = draw_value(scope, 1)
    new = values.storable(own, value)
    new = new if scope.dares() else f"({own.name}){new}"
    beats = relation + scope.pick(["", "="])
    forms = [
        f"if (new {beats} {name}) {name} = new;",
        f"{name} = new {beats} {name} ? new : {name};",
        f"{name} = {name} {beats} new ? {name} : new;",
    ]
    if own.is_float:
        forms.append(f"{name} = {'fmin' if relation == '<' else 'fmax'}({name}, new);")
    return f"{{ __auto_type new = {new}; {scope.pick(forms)} }}"


def update(scope: Scope, name: str, own: Type, kind: str) -> str:
    match kind:
        case "+":
            return add_to(scope, name, own)
        case "*":
            return multiply(scope, name, own)
        case "&" | "|" | "^":
            return spell(scope, name, kind, values.as_integer(draw_value(scope)).text)
        case "<" | ">":
            return keep_extreme(scope, name, own, kind)
        case "&&" | "||":
            operands = [name, draw_test(scope)][:: -1 if scope.chance(0.2) else 1]
            return f"{name} = {operands[0]} {kind} {operands[1]};"
        case "flag":
            return f"if ({draw_test(scope)}) {name} = 1;"
    return f"{name} = {values.storable(own, draw_value(scope))};"


def draw_update(scope: Scope) -> list[str]:
    results = [result for result in scope.function.results if result.kind in KINDS]
    # With NaNs, two spellings of a floating-point extreme are not one reduction.
    results = [result for result in results if not (result.type.is_float and result.kind in "<>")]
    if not results or scope.chance(0.55):
        own = scope.pick(ALL_TYPES)
        results = [new_result(scope, draw_kind(scope, own), own)]
    result = scope.pick(results)
    kind, own = result.kind, result.type
    if may_hold_anything(own) and scope.dares():
        kind = draw_kind(scope, own)
    statement = update(scope, result.name, own, kind)
    if kind == result.kind == "last" or (may_hold_anything(own) and scope.dares()):
        scope.readable.append((result.name, own))
    return [statement]
