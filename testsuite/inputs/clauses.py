"""Feeds the plugin random directives.

Usage: python3 -m testsuite.inputs.clauses FOLDER FIRST-SEED LAST-SEED

Damaged directives must compile or get an ordinary error. Sound expressions must have in a clause
the value and the size that they have in C.
"""

import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from testsuite.compare import Check, Failure, execute, verdict
from testsuite.inputs.programs import build, compile_only

DECLARATIONS = """
enum color { RED, GREEN = -3 };
typedef short row[4];
struct node { struct node *next; int v[4]; unsigned bits : 3; long wide : 40; union { int u; }; };
int n = 7, a[8] = {3, 1, 4, 1, 5, 9, 2, 6}, *p = a, m[4][8], **rows, out[8];
unsigned u = 4000000000u;
signed char c = -5;
_Bool yes = 1;
double x = 2.5;
const char *text = "host";
struct node s = {&s, {1, 2, 3, 4}, 5, -9, {6}}, *sp = &s;
int twice(int k) { return 2 * k; }
"""
ODD_DECLARATIONS = """
extern struct unknown hidden, *opaque;
extern int open_ended[];
struct empty {} nothing, nothings[4];
struct tail { int count, items[]; } *tail;
void *any, act(void), (*hook)(void);
_Complex double z;
_Atomic int shared;
volatile int port;
__int128 huge;
int __attribute__((vector_size(16))) lanes;
_Thread_local int own[4];
"""
LOCALS = "int vla[n], table[n][n], (*view)[n] = table; register int fast = 1, regs[2];"
LOOP = "for (int i = 0; i < 8; i++) out[i] = a[i];"


def words_of(text: str) -> list[str]:
    return text.split()


OPERANDS = words_of(r"""
    n u c yes x RED GREEN 0 1 3u 010 0x7fffffff 5000000000 2.5f 'a' '\377' L'x' u'x' *p p[2] 2[a]
    (+s.bits) (s.bits-6) (s.wide<<3) s.u sp->next->v[1] (*sp).v[3] *text "abc"[1] twice(n) (&a[5]-p)
    sizeof(row) sizeof(int*[3]) sizeof(int(*)[3]) sizeof(char[2][n]) sizeof"abc" sizeof("ab""c")
    _Alignof(long) __alignof__(row)
""")
PREFIXES = (
    "-",
    "+",
    "!",
    "sizeof",
    "(char)",
    "(unsigned char)",
    "(_Bool)",
    "(enum color)",
    "(const float)",
)
OPERATORS = words_of("+ - * < > <= >= == != && ||")
INTEGER_OPERATORS = words_of("& | ^ << >> / %")

DIRECTIVES = (
    "parallel name ( scale ) collapse ( 1 ) if ( n > 3 ? x : ! p ) threads ( n , 2 * 4 )",
    "parallel groups independent device ( text ) private ( vla , fast , a [ 0 : n ] )",
    "parallel reduction ( + : x , m [ 0 : 2 ] [ : ] ) reduction ( max : n )",
    "parallel in ( a [ 1 : ] , sp -> v [ : 2 ] ) inout ( ( ( char * ) any ) [ 0 : sizeof x ] )",
    "parallel if ( sizeof ( struct node * [ 2 ] ) + ( long ) twice ( * p ) , & s . u )",
    "parallel if ( ( n , _Alignof ( row ) ) && ( unsigned int ( * ) [ n ] ) p )",
    "data in ( rows [ 0 : n ] [ 0 : 2 ] , s ) out ( table [ 1 ] [ : ] ) scratch ( vla )",
    "enter in ( tail -> items [ 0 : tail -> count ] , view [ 0 : 1 ] )",
    "exit out ( m , ( * sp ) . next -> v )",
    "update host ( x , p [ 2 ] ) device ( s . v [ 1 : 2 ] , ( s ) )",
    'graph name ( g ) device ( "host" ) once ( own [ : ] )',
    "seq",
    "routine",
)
VALUES = words_of("""
    n a p m rows x s sp text twice RED hidden opaque open_ended nothing nothings tail any act hook
    z shared port huge lanes own vla table view fast regs undeclared i s.bits act() *any *opaque
    (void)0 (n) (&s) (n+1) ("ab") (twice) (*sp) (lanes) (z) &fast __func__ __builtin_abs
    __builtin_alloca(4) 0 -1 1/0 1e999 1i 0x8000000000000000 99999999999999999999 08 '' ""
    L"w"[0] u8"w" caf\u00e9
""")
OTHER_WORDS = "void enum union const typeof _Complex __int128 { } ; = ++ ... :: # @ \\ % << ~"
WORDS = sorted({word for text in (*DIRECTIVES, OTHER_WORDS) for word in text.split()})
DIRECTIVES_IN_FILE, EXPRESSIONS_IN_FILE = 150, 200


def damaged_directive(random: Random) -> str:
    words = random.choice(DIRECTIVES).split()
    for _ in range(random.choice((1, 1, 1, 2, 4))):
        values = [at for at, word in enumerate(words) if word in VALUES]
        at = random.randrange(len(words) + 1)
        if values and random.random() < 0.6:
            words[random.choice(values)] = random.choice(VALUES)
        else:
            words[at : at + random.randrange(3)] = random.sample(WORDS, random.randrange(2))
    return " ".join(words)


def function_with(key: int, directive: str) -> str:
    """Its errors name the file `key`."""
    statement = f"{{ {LOOP} }}" if directive.startswith("graph") else LOOP
    body = f"{LOCALS}\n#pragma accel {directive} //\n{statement}"
    return f'#line 1 "{key}"\nvoid f{key}(void) {{ {body} }}\n'


def check_damaged(folder: Path, seed: int) -> None:
    """Errors stop GCC early, so the directives that had none are compiled again by themselves."""
    random = Random(seed)
    directives = dict(enumerate(damaged_directive(random) for _ in range(DIRECTIVES_IN_FILE)))
    source = folder / f"damaged-{seed}.c"
    while True:
        functions = (function_with(key, text) for key, text in directives.items())
        source.write_text(DECLARATIONS + ODD_DECLARATIONS + "".join(functions), encoding="utf-8")
        errors = compile_only(source)
        refused = {int(key) for key in re.findall(r"^(\d+):[\d:]+ error", errors, re.MULTILINE)}
        if not refused:
            break
        directives = {key: text for key, text in directives.items() if key not in refused}
    if "error" in errors or not 0 < len(directives) < DIRECTIVES_IN_FILE:
        raise Failure(f"{len(directives)} directives of {source} were accepted\n{errors}")


def expression(random: Random, depth: int) -> str:
    """It is defined under -fwrapv, but for floats that do not fit an integer."""
    if depth == 0:
        return random.choice(OPERANDS)
    left, right, third = (expression(random, random.randrange(depth)) for _ in range(3))
    prefix = random.choice(PREFIXES)
    return random.choice(
        (
            f"{left} {random.choice(OPERATORS)} {right} {random.choice(OPERATORS)} {third}",
            f"{prefix} {random.choice(OPERANDS)} {random.choice(OPERATORS)} {left}",
            f"{prefix} ({left})",
            f"{left} ? {right} : {third}",
            f"({left}, {right})",
            f"(~c {random.choice(INTEGER_OPERATORS)} 3 {random.choice(INTEGER_OPERATORS)} 2 * yes)",
        )
    )


def check_values(folder: Path, seed: int) -> None:
    random = Random(seed)
    program = DECLARATIONS + (
        "#include <stdio.h>\n"
        "long double seen; unsigned long seen_size;\n"
        "int note(long double v, unsigned long size) { seen = v, seen_size = size; return 0; }\n"
        "int main(void) {\n"
    )
    for _ in range(EXPRESSIONS_IN_FILE):
        text = expression(random, 3)
        program += (
            f"#pragma accel update host(out[0:note({text}, sizeof({text}))])\n"
            f'if (seen != ({text}) || seen_size != sizeof({text})) printf("%d\\n", __LINE__);\n'
            "seen_size = 0;\n"
        )
    source = folder / f"values-{seed}.c"
    source.write_text(program + "}\n")
    if lines := execute([build(source, "-w", "-fwrapv", "-O0")]).stdout.split():
        raise Failure(f"a clause has another value than lines {', '.join(lines)} of {source}")


def checks(folder: Path, seeds: range) -> Iterator[Check]:
    for seed in seeds:
        yield f"damaged directives {seed}", partial(check_damaged, folder, seed)
        yield f"values of clauses {seed}", partial(check_values, folder, seed)


if __name__ == "__main__":
    for check in checks(Path(sys.argv[1]).resolve(), range(int(sys.argv[2]), int(sys.argv[3]) + 1)):
        print(verdict(*check), flush=True)
