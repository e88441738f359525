"""A project in C, C++ and Fortran, whose compilers all get the same flags."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from testsuite.compare import CC, Failure, Unsupported, accel_flags, execute
from testsuite.usage.building import (
    SOURCES,
    build,
    compile_with_plugin,
    expect,
    run_everywhere,
)

# Each ends the program before main unless its own loop gives the right sum.
CXX = """#include <cstdlib>
#pragma accel routine
double scaled(int value);
#pragma unknown elsewhere
__attribute__((constructor)) static void add_up()
{
    int sum = 0;
#pragma omp parallel for reduction(+: sum)
#pragma accel parallel
    for (int i = 0; i < 10; i++)
        sum += i;
    if (sum > 0)
        _Pragma("accel parallel") for (int i = 0; i < 10; i++)
            sum += i;
    if (sum != 90)
        std::abort();
}
"""
FORTRAN = """integer(4) function triangle(n) bind(c)
    integer(4), value :: n
    integer :: i
    triangle = sum([(i, i = 1, n)])
end function
"""
FORTRAN_CALLER = """int triangle(int n);
__attribute__((constructor)) static void add_up(void)
{
    if (triangle(9) != 45)
        __builtin_abort();
}
"""


def write_source(path: Path, text: str) -> Path:
    """The driver of CC chooses a compiler by the suffix, and may have none for it."""
    path.write_text(text)
    try:
        execute([*CC, "-fsyntax-only", path])
    except Failure as failure:
        if re.search("cannot execute|not installed", str(failure)):
            raise Unsupported(f"{CC[0]} cannot compile {path.suffix} files") from None
    return path


def check_cxx(flags: list[str], folder: Path) -> None:
    source, target = write_source(folder / "other.cc", CXX), folder / "other.o"
    command = [*CC, *accel_flags("--cflags"), *flags, "-fno-exceptions", "-Wunknown-pragmas"]
    text = execute([*command, "-c", source, "-o", target], {"LC_ALL": "C"}).stderr
    ignored = "'#pragma accel' is ignored in C++; move this code to a C file"
    unknown = "ignoring '#pragma unknown elsewhere' [-Wunknown-pragmas]"
    warnings = re.findall(r"other\.cc:(\d+):.* warning: (.*)", text)
    expect("the warnings", warnings, [("4", unknown), ("9", ignored), ("13", ignored)])
    run_everywhere(build(folder, *flags, *SOURCES, target))


def check_fortran(folder: Path) -> None:
    source, target = write_source(folder / "other.f90", FORTRAN), folder / "other.o"
    compile_with_plugin("-O2", "-flto", "-c", source, "-o", target)
    caller = write_source(folder / "caller.c", FORTRAN_CALLER)
    run_everywhere(build(folder, "-O2", "-flto", *SOURCES, caller, target, "-lgfortran"))


def list_checks() -> dict[str, Callable[[Path], None]]:
    return {
        "C++": partial(check_cxx, ["-fopenmp"]),
        "C++ with -save-temps and -flto": partial(check_cxx, ["-fopenmp", "-save-temps", "-flto"]),
        "Fortran": check_fortran,
    }
