"""Loop bodies that are very long or very deep, which must not exhaust a stack."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from testsuite.compare import CC, Check, Failure, check_output, execute
from testsuite.inputs.programs import build, compile_only

DEEPEST_NEST = 100
PROGRAM = """#include <pthread.h>
#include <stdio.h>
static unsigned table[64], out[64];
static void *run(void *unused) {{
#pragma accel parallel
    for (int i = 0; i < 64; i++) {{
        unsigned x = i;
        {body}
        out[i] = table[x % 64];
    }}
    return unused;
}}
int main(void) {{
    pthread_t thread;
    pthread_attr_t small;
    for (int i = 0; i < 64; i++) table[i] = i * i;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 256 << 10);
    pthread_create(&thread, &small, run, NULL);
    pthread_join(thread, NULL);
    for (int i = 0; i < 64; i++) printf("%u\\n", out[i]);
}}
"""
BODIES = {
    "a chain of divisions": "x = x / 3 + i;\n" * 5000,
    "a chain of loads": "x = table[(x + i) % 64];\n" * 2000,
    "one value in many branches": "".join(f"if (i == {k}) x += i * i;\n" for k in range(3000)),
}


def check_body(source: Path, body: str) -> None:
    source.write_text(PROGRAM.format(body=body))
    plain = source.with_suffix(".plain")
    execute([*CC, source, "-o", plain])
    result = execute([build(source)], {"ACCEL_DEVICE": "host"})
    check_output(execute([plain]).stdout, result.stdout)


def check_depth(source: Path) -> None:
    for depth in DEEPEST_NEST, DEEPEST_NEST + 1:
        inner = "".join(f"for (int j{k} = 0; j{k} < 1; j{k}++)\n" for k in range(depth - 1))
        source.write_text(PROGRAM.format(body=inner + "x++;"))
        diagnostics = compile_only(source)
        if ("nest too deeply" in diagnostics) != (depth > DEEPEST_NEST):
            raise Failure(f"a depth of {depth} gets {diagnostics!r}")


def checks(folder: Path) -> Iterator[Check]:
    for name, body in BODIES.items():
        yield name, partial(check_body, folder / "body.c", body)
    yield "the limit on nested loops", partial(check_depth, folder / "body.c")
