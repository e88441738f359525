"""Writes a call of a marked function: places its arrays, which support.h fills and prints."""

from dataclasses import dataclass, field

from known import Known, Point
from scope import Function, Lines, braced
from storage import Array

# In this call, arrays may overlap and the pointers to rows may repeat.
OVERLAPPING_CALL = 1
FENCES = ["AFTER_FENCE", "BEFORE_FENCE"]

Block = list[tuple[Array, int]]  # arrays that share memory, each with its offset there


def describe_struct(function: Function) -> Lines:
    """What ELEMENT in support.h defines for a scalar."""
    struct, name = function.struct, function.struct.name.replace(" ", "_")
    settings, digests = (
        [f"{struct.name} *item = element;"],
        [f"const {struct.name} *item = element;"],
    )
    for path, own in struct.members:
        settings.append(f"(*item){path} = draw_{'quarters' if own.is_float else 'integer'}();")
        digests.append(f"digest{'_number' * own.is_float}((*item){path});")
    return [
        *braced(
            f"static UNOPTIMIZED void set_{name}(void *element, formula *none, int e)", settings
        ),
        *braced(f"static UNOPTIMIZED void digest_{name}(const void *element)", digests),
        f"static const struct element of_{name} =",
        f"    {{sizeof({struct.name}), set_{name}, digest_{name}}};",
    ]


def formula_name(function: Function, contents: Known) -> str:
    return f"{function.name}_formula{formulas(function).index(contents.text)}"


def formulas(function: Function) -> list[str]:
    return sorted({array.contents.text for array in function.arrays if array.contents})


def prepare_calls(function: Function) -> Lines:
    """What the calls need at file scope."""
    needs_struct = any(array.element == function.struct for array in function.arrays)
    return describe_struct(function) * needs_struct + [
        f"static UNOPTIMIZED long {function.name}_formula{number}(int e) {{ return {text}; }}"
        for number, text in enumerate(formulas(function))
    ]


def listed(numbers: list[int]) -> str:
    return "{" + ", ".join(map(str, numbers)) + "}"


@dataclass
class Call:
    function: Function
    number: int
    lines: Lines = field(default_factory=list)
    addresses: dict[str, str] = field(default_factory=dict)

    def describe(self, array: Array) -> str:
        """The first arguments of fill, make and make_rows."""
        formula = formula_name(self.function, array.contents) if array.contents else "NULL"
        return f'"{array.name}", &of_{array.element.name.replace(" ", "_")}, {formula}'

    def may_overlap(self, array: Array) -> bool:
        is_free = not (array.is_global or array.is_apart or array.contents)
        return is_free and self.number == OVERLAPPING_CALL

    def draw_blocks(self, arrays: list[Array]) -> list[Block]:
        random = self.function.random
        blocks: list[Block] = []
        for array in arrays:
            hosts = [
                b for b in blocks if b[0][0].element == array.element and self.may_overlap(b[0][0])
            ]
            if hosts and self.may_overlap(array) and random.random() < 0.4:
                block = random.choice(hosts)
                end = block[0][0].span(self.number)[1]
                block.append((array, random.choice([0, 0, 1, -1, end - 1, end, end // 2])))
            else:
                blocks.append([(array, 0)])
        return blocks

    def place_block(self, block: Block) -> None:
        leader = block[0][0]
        first = min(array.span(self.number)[0] + offset for array, offset in block)
        count = max(array.span(self.number)[1] + offset for array, offset in block) - first
        name, arguments = f"block_{leader.name}", f"{self.describe(leader)}, {first}, {count}"
        if leader.is_global:
            self.lines.append(f"fill({arguments}, {leader.name});")
            return
        place = self.function.random.choice(FENCES)
        self.lines.append(f"{leader.element.name} *{name} = make({arguments}, {place});")
        for array, offset in block:
            self.addresses[array.name] = f"(void *)({name} + {offset})"
            if array.has_row_pointers:
                self.make_rows(array, self.draw_row_offsets(array), self.addresses[array.name])

    def draw_row_offsets(self, array: Array) -> list[int]:
        random, order = self.function.random, list(range(array.length(0, self.number)))
        if random.random() < 0.4:
            random.shuffle(order)
        if self.may_overlap(array) and random.random() < 0.4:
            order[random.randrange(len(order))] = random.choice(order)
        return [row * array.row_length(self.number) for row in order]

    def make_rows(self, array: Array, offsets: list[int], block: str) -> None:
        """Each row is just as long as it must be. Those that nothing uses may be null."""
        random, name = self.function.random, array.name
        unused = random.choice([0, 1])
        lengths = [
            0 if row in array.null_rows else array.row_needs.get((self.number, row), unused)
            for row in range(array.length(0, self.number))
        ]
        shape = f"sizeof({array.row_holder}), {len(lengths)}, {random.choice([*FENCES, 'ON_HEAP'])}"
        self.lines += [
            f"static const int {name}_lengths[] = {listed(lengths)};",
            f"static const int {name}_offsets[] = {listed(offsets)};",
            f"static const struct rows {name}_rows = {{{shape}, {name}_lengths, {name}_offsets}};",
            f"void *{name} = make_rows({self.describe(array)}, &{name}_rows, {block});",
        ]
        self.addresses[name] = name

    def place_arrays(self) -> None:
        in_blocks = []
        for array in self.function.arrays:
            if array.has_row_pointers and self.function.random.random() < 0.5:
                self.make_rows(array, [0], "NULL")
            else:
                in_blocks.append(array)
        for block in self.draw_blocks(in_blocks):
            self.place_block(block)


def call_function(function: Function, sizes: Point) -> Lines:
    call = Call(function, sizes["call"])
    call.place_arrays()
    held = [str(sizes["n"])]
    arguments = [str(size) for name, size in sizes.items() if name != "call"]
    arguments += [str(function.random.randint(0, 60)), "&held"]
    for array in function.arrays:
        arguments += [str(array.row_length(call.number))] * (array.kind == "vla")
        if not array.is_global:
            (held if array.kind == "member" else arguments).append(call.addresses[array.name])
    during = [
        f"struct {function.name}_held held = {{{', '.join(held)}}};",
        f'begin("{function.name}", {call.number});',
        f"{function.name}({', '.join(arguments)});",
    ]
    return braced("", [*call.lines, *during, "end();"])
