"""Draws the head of a loop: a counter of any type, direction, step and comparison."""

from dataclasses import dataclass, replace

import known
from known import Known, Point, Unfit, cast, combine, number
from scalars import INT, INTEGERS, LONG, UINT, ULONG, Type
from scope import Scope
from storage import Array
from subscripts import affine, clamped, invariant
from tables import row_bounds

MOST_POINTS = 500


@dataclass
class Head:
    type_name: str
    name: str
    first: str
    test: str
    step: str
    body: Scope
    integer: Type | None = None  # the counter's type, unless it is a pointer


@dataclass
class Course:
    counter: Known
    first: Known
    relation: str
    bound: Known
    direction: str
    stride: Known

    @property
    def is_loaded(self) -> bool:
        return self.first.is_loaded or self.bound.is_loaded

    def run(self, starts: list[Point]) -> tuple[list[Point], list[Point]]:
        """The points at which the body is entered, and those at which the test is made."""
        name, own = self.counter.text, self.counter.type
        test = combine(self.counter, self.relation, self.bound)
        advance = combine(self.counter, self.direction, self.stride)
        entered, tested = [], []
        for outer in starts:
            tested.append(outer | {name: own.wrap(self.first.at(outer))})
            while test.at(tested[-1]):
                entered.append(tested[-1])
                if len(entered) > MOST_POINTS:
                    raise Unfit
                tested.append(outer | {name: own.wrap(advance.at(tested[-1]))})
        return entered, tested


def draw_ends(scope: Scope) -> tuple[Known, Known]:
    low = scope.pick([number(0)] * 4 + [number(1), number(-3), invariant(scope)])
    high = scope.pick([*scope.sizes[:2], invariant(scope)]) if scope.indexes else scope.sizes[0]
    high = affine(scope, high) if scope.chance(0.2) else high
    if scope.indexes and scope.chance(0.15):
        return row_bounds(scope, scope.pick(scope.indexes))
    if scope.indexes and scope.chance(0.35):
        outer = scope.pick(scope.indexes)
        outer = scope.pick([outer, affine(scope, outer), clamped(scope, outer)])
        window = (outer, combine(outer, "+", number(3)))
        return scope.pick([(low, outer), (outer, high), window])
    return low, high


def draw_course(scope: Scope, counter: Known, origin: Known | None) -> Course:
    low, high = draw_ends(scope)
    if origin:
        low, high = combine(origin, "+", low), combine(origin, "+", high)
    stride = scope.pick([number(1)] * 14 + [*map(number, (2, 2, 3, 7)), scope.sizes[2]])
    if scope.chance(0.7):
        return Course(counter, low, scope.pick(["<", "<", "<=", "!="]), high, "+", stride)
    return Course(counter, high, scope.pick([">", ">=", "!="]), low, "-", stride)


def draw_origin(scope: Scope, own: Type) -> Known:
    """A place for a counter to start where a signed or an unsigned type runs out."""
    start = scope.pick([own.most - 60, own.most // 2 - 9, own.least + 5, own.most - 9])
    return cast(own, number(start))


def spell_step(scope: Scope, name: str, course: Course) -> str:
    sign, stride = course.direction, course.stride.text
    if stride == "1":
        return scope.pick([f"{name}{sign * 2}", f"{sign * 2}{name}"])
    return scope.pick([f"{name} {sign}= {stride}", f"{name} = {name} {sign} {stride}"])


def spell_test(scope: Scope, name: str, relation: str, bound: str) -> str:
    mirrored = relation.translate(str.maketrans("<>", "><"))
    return f"{name} {relation} {bound}" if scope.chance(0.8) else f"{bound} {mirrored} {name}"


def enter(scope: Scope, course: Course) -> Scope:
    points, _ = course.run(scope.points)
    if len(points) < len(scope.points) and scope.chance(0.9):
        raise Unfit
    return scope.inner(points)


def draw_integer_head(scope: Scope) -> Head:
    name, own = scope.fresh("i"), scope.pick([INT] * 6 + [LONG, UINT, ULONG, *INTEGERS])
    counter = known.variable(name, own)
    origin = draw_origin(scope, own) if scope.chance(0.05) else None
    course = draw_course(scope, counter, origin)
    body = enter(scope, course)
    index = combine(counter, "-", origin) if origin else counter
    if any(abs(index.at(point)) > 1000 for point in body.points):
        raise Unfit
    body.indexes.append(replace(index, is_loaded=course.is_loaded))
    body.readable.append((name, own))
    test = spell_test(scope, name, course.relation, course.bound.text)
    step = spell_step(scope, name, course)
    return Head(own.name, name, course.first.text, test, step, body, own)


def draw_pointer_head(scope: Scope) -> Head:
    name, array = scope.fresh("p"), Array(scope.fresh("a"), scope.draw_element(), "pointer")
    course = draw_course(scope, known.variable(name, LONG), None)
    # An unsigned offset does not make the comparison of two pointers wrap around.
    course.bound = replace(course.bound, type=LONG)
    body = enter(scope, course)
    _, tested = course.run(scope.points)
    for end in (course.first, course.bound):
        array.access([end], scope.points)
    array.access([course.counter], tested)
    scope.function.arrays.append(array)
    body.indexes.append(
        Known(f"({name} - {array.name})", LONG, course.counter.at, course.is_loaded)
    )
    members = [(f"(*{name}){path}", own) for path, own in array.element.members]
    body.readable += members * 2
    body.writable += members * 2 * (not scope.indexes or (scope.dares() and not course.is_loaded))
    first, bound = (f"{array.name} + {end.text}" for end in (course.first, course.bound))
    test = spell_test(scope, name, course.relation, bound)
    return Head(f"{array.element.name} *", name, first, test, spell_step(scope, name, course), body)


def draw_pair_head(scope: Scope) -> Head:
    """Two counters that are both in the test: they meet, or each has a bound of its own."""
    rising, falling = (known.variable(scope.fresh(stem), INT) for stem in "ij")
    low, high = (cast(INT, end) for end in draw_ends(scope))
    fallen = combine(high, "-", combine(rising, "-", low))
    relation, bound = scope.pick(["<", "<="]), fallen
    test = spell_test(scope, rising.text, relation, falling.text)
    if scope.chance(0.3):
        limit = cast(INT, scope.pick(scope.sizes))
        relation, bound = "<", replace(high, at=lambda point: min(high.at(point), limit.at(point)))
        test = f"{rising.text} < {limit.text} && {falling.text} > {low.text}"
    course = Course(rising, low, relation, bound, "+", number(1))
    body = enter(scope, course)
    body.indexes.append(replace(rising, is_loaded=course.is_loaded))
    body.derived.append(replace(fallen, text=falling.text))
    body.readable += [(rising.text, INT), (falling.text, INT)]
    first, step = f"{low.text}, {falling.text} = {high.text}", f"{rising.text}++, {falling.text}--"
    return Head("int", rising.text, first, test, step, body)


def draw_head(scope: Scope) -> Head:
    return scope.pick([draw_integer_head] * 25 + [draw_pointer_head] * 2 + [draw_pair_head])(scope)
