"""Index arrays. Each is filled by a formula, so what a loop loads from it is a known integer."""

from collections.abc import Callable

from known import Known, combine, number, variable
from scalars import INT, LONG, SHORT, UCHAR, UINT, ULONG, USHORT, Type
from scope import Scope
from storage import FLAT_KINDS, Array, scalar_element

POSITION = variable("e", INT)
INDEX_TYPES = [INT] * 7 + [LONG, UINT, ULONG, SHORT, USHORT, UCHAR]
PRIMES = [13, 41, 61, 73, 409]

Loader = Callable[[Known], Known]


def new_filled_array(scope: Scope, own: Type, contents: Known, kinds: list[str]) -> Array:
    array = scope.new_array(scalar_element(own), kinds)
    array.contents = contents
    scope.function.arrays.append(array)
    return array


def new_table(scope: Scope, own: Type, contents: Known) -> Loader:
    """Returns what loads from the table at a subscript."""
    table = new_filled_array(scope, own, contents, FLAT_KINDS)

    def load(subscript: Known) -> Known:
        text = table.access([subscript], scope.points)
        return Known(text, own, lambda at: own.wrap(contents.at({"e": subscript.at(at)})), True)

    return load


def scrambled(scope: Scope, modulus: int) -> Known:
    """With a prime modulus, a permutation of the numbers below it."""
    stretched = combine(POSITION, "*", number(scope.pick([1, 3, 5, 11])))
    return combine(combine(stretched, "+", number(scope.pick(range(9)))), "%", number(modulus))


def gather(scope: Scope, subscript: Known) -> Known:
    contents = scrambled(scope, scope.pick([2, 6, 10, *PRIMES]))
    return new_table(scope, scope.pick(INDEX_TYPES), contents)(subscript)


def permute(scope: Scope, subscript: Known) -> Known:
    return new_table(scope, scope.pick(INDEX_TYPES), scrambled(scope, scope.pick(PRIMES)))(
        subscript
    )


def row_bounds(scope: Scope, row: Known) -> tuple[Known, Known]:
    """The ends of a row of a sparse matrix. Some rows are empty, and a few run backward."""
    ripple = combine(combine(POSITION, "*", POSITION), "%", number(scope.pick([3, 4, 5])))
    starts = combine(combine(POSITION, "*", number(scope.pick([1, 2, 3, 3]))), "+", ripple)
    load = new_table(scope, scope.pick(INDEX_TYPES), starts)
    if scope.chance(0.25):
        count = new_table(scope, INT, scrambled(scope, 4))(row)
        return scope.pick([(number(0), count), (load(row), combine(load(row), "+", count))])
    return load(row), load(combine(row, "+", number(1)))
