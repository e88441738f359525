"""Correct uses of data directives and graphs, which change nothing that a program prints."""

from dataclasses import dataclass, replace

from known import Unfit

from sequences.context import Array, Context
from sequences.holes import draw_holes
from sequences.host import draw_host_statement
from sequences.source import Statement, statement


@dataclass(frozen=True)
class Range:
    """The cells from a new pointer, which swaps leave alone."""

    pointer: str
    array: Array
    start: str
    count: int
    clause: str

    @property
    def text(self) -> str:
        return f"{self.pointer}[0:{self.count}]"

    def fill_if(self, *clauses: str) -> str:
        return f"fill({self.pointer}, {self.count}, seen);" * (self.clause in clauses)

    def rescue(self) -> str:
        """What loops write in a range that is only copied in would otherwise be lost."""
        return f"#pragma accel update host({self.text})" * (self.clause in ("in", "once"))


def draw_range(context: Context, clauses: list[str]) -> Range:
    holes = draw_holes(context)
    array, start = holes.view("a")[0], holes.fill("$a")
    return Range(context.new_name("kept"), array, start, holes.count, context.pick(clauses))


def keeping(context: Context, kept: Range, may_leave: bool) -> Context:
    """Where callers keep ranges too, not all are in scope."""
    knows_all = context.kept or not context.rules.is_kept
    return replace(
        context.with_arrays(kept.array, kept.array).pinned(),
        rules=replace(context.rules, is_kept=True, escapes=()),
        exits=context.exits if may_leave else (),
        kept=(*context.kept, (kept.pointer, kept.count)) if knows_all else (),
    )


def around(kept: Range, *parts: str | list[Statement]) -> Statement:
    opening = f"{{ cell *{kept.pointer} = {kept.start};"
    return statement(opening, *parts, kept.fill_if("scratch") + "}")


def draw_data(context: Context) -> Statement:
    kept = draw_range(context, ["inout", "inout", "in", "out", "scratch"])
    body = keeping(context, kept, may_leave=kept.clause == "inout").body(6)
    inside = kept.fill_if("out", "scratch"), body, kept.rescue()
    if kept.clause == "inout" or context.chance(0.5):
        return around(kept, f"#pragma accel data {kept.clause}({kept.text})", "{", *inside, "}")
    entry = "in" if kept.clause == "in" else "scratch"
    leaving = context.pick(["out", "scratch"]) if kept.clause == "in" else kept.clause
    return around(
        kept,
        f"#pragma accel enter {entry}({kept.text})",
        *inside[: 2 if leaving == "out" else 3],
        f"#pragma accel exit {leaving}({kept.text})",
    )


def draw_updated_statement(context: Context) -> Statement:
    """Host code where ranges are kept, with the updates that it needs."""
    if not context.kept:
        raise Unfit
    if context.chance(0.5):
        ranges = ", ".join(f"{pointer}[0:{count}]" for pointer, count in context.kept)
        access = draw_host_statement(context).text()
        before, after = f"host({ranges})", f"device({ranges})"
    else:
        pointer, count = context.pick(context.kept)
        first = context.between(0, count - 1)
        length = context.pick([1, context.between(1, count - first)])
        cells, part = f"{pointer} + {first}, {length}", f"({pointer}[{first}:{length}])"
        before, access, after = context.pick(
            [
                (f"host{part}", f"seen += digest({cells});", ""),
                (f"host{part}", f"seen += halve({cells});", f"device{part}"),
                ("", f"sow({cells}, seen);", f"device{part}"),
            ]
        )
    updates = [clause and f"#pragma accel update {clause}" for clause in (before, after)]
    return statement(updates[0], access, updates[1])


def draw_task(context: Context) -> Statement:
    name = context.pick(["", f" name({context.new_name('task')})"])
    return statement(f"#pragma accel task{name}", "{", context.body(2), "}")


def draw_graph(context: Context) -> Statement:
    """In a loop, since a graph that runs again may be replayed."""
    if context.rules.is_in_graph:
        raise Unfit
    kept = draw_range(context, ["", "", "inout", "once"])
    outside = keeping(context, kept, may_leave=False) if kept.clause == "once" else context
    inside = keeping(context, kept, may_leave=False) if kept.clause else context
    rules = replace(inside.rules, is_in_graph=True, escapes=())
    inside = replace(inside, rules=rules, exits=(), depth=context.depth + 1)
    counter, clause = context.new_name("t"), f" {kept.clause}({kept.text})" * bool(kept.clause)
    return around(
        kept,
        f"for (int {counter} = 0; {counter} < {context.between(1, 4)}; {counter}++) {{",
        f"#pragma accel graph name({context.new_name('graph')}){clause}",
        "{",
        [draw_task(inside) for _ in range(context.between(2, 4))],
        "}",
        outside.body(1) if context.chance(0.5) else "",
        "}",
        kept.rescue(),
        f"#pragma accel exit scratch({kept.text})" * (kept.clause == "once"),
    )
