"""The compiler's options, and the ways in which build systems call it."""

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from testsuite.compare import CC, accel_flags, execute, require
from testsuite.usage.building import (
    HERE,
    SOURCES,
    build,
    compile_with_plugin,
    expect,
    quietly,
    run_everywhere,
    run_on,
)

WARNINGS = """-Wall -Wextra -Werror -pedantic -Wcast-align=strict -Wcast-qual -Wconversion
    -Wdouble-promotion -Wduplicated-branches -Wmissing-prototypes -Wnested-externs
    -Wnull-dereference -Wredundant-decls -Wshadow -Wstrict-aliasing=1 -Wundef -Wunused-macros"""
FLAG_SETS = (
    "-std=c89 -O0 -g",
    "-std=c99 -Og -g3 -fcompare-debug",
    "-std=c11 -O1 -fopenmp -fvisibility=hidden",
    "-std=c17 -Os -ffunction-sections -fdata-sections -Wl,--gc-sections",
    "-std=c2x -O3 -march=native -ffp-contract=on",
    "-O2 -g -flto -fPIC",
    "-O2 -save-temps -fexceptions -fno-pie -no-pie",
    "-O2 -D_FORTIFY_SOURCE=2 -fstack-protector-all -ftrivial-auto-var-init=zero",
    "-O0 --coverage",
    "-O2 -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all",
)


def check_flags(flags: str, folder: Path) -> None:
    run_everywhere(build(folder, *WARNINGS.split(), "-fchecking", *flags.split(), *SOURCES))


def check_address_sanitizer(folder: Path) -> None:
    program = build(folder, "-O1", "-g", "-fsanitize=address,undefined", *SOURCES)
    run_on("host", program)
    run_on("opencl:0", program, {"ASAN_OPTIONS": "detect_leaks=0"})  # PoCL leaks


def check_thread_sanitizer(folder: Path) -> None:
    program = build(folder, "-O1", "-g", "-fsanitize=thread", *SOURCES)
    run_on("host", program, {"OMP_NUM_THREADS": "1"})
    run_on("opencl:0", program)


def check_findings(folder: Path) -> None:
    program = build(folder, "-O1", "-fsanitize=address,undefined", HERE / "faulty.c")
    settings = {"ACCEL_DEVICE": "host", "ACCEL_FALLBACK": "off", "ASAN_OPTIONS": "exitcode=0"}
    findings = execute([program], settings).stderr
    for pattern in "shift exponent 32", r"heap-buffer-overflow .* in main\.accel":
        expect(f"the presence of {pattern!r}", bool(re.search(pattern, findings)), True)


def check_feedback(folder: Path) -> None:
    """GCC rejects counts that threads have raced for."""
    run_on("host", build(folder, "-O2", "-fprofile-generate", *SOURCES))
    run_everywhere(build(folder, "-O2", "-fprofile-use", *SOURCES))


def check_shared_library(folder: Path) -> None:
    library = folder / "libprogram.so"
    compile_with_plugin("-O2", "-fPIC", "-shared", *SOURCES, *accel_flags("--libs"), "-o", library)
    quietly(*CC, library, "-o", folder / "program")
    run_everywhere(folder / "program")


def check_preprocessed(first_flags: list[str], folder: Path) -> None:
    texts = [folder / source.with_suffix(".i").name for source in SOURCES]
    for source, text in zip(SOURCES, texts, strict=True):
        quietly(*CC, *first_flags, "-E", source, "-o", text)
    run_everywhere(build(folder, *texts))


def check_ccache(folder: Path) -> None:
    """What was cached without the plugin must not be taken for what is compiled with it."""
    require("ccache")
    settings = {"CCACHE_DIR": str(folder / "cache")}
    target = folder / "program.o"
    for has_plugin in False, True, True:
        flags = accel_flags("--cflags") if has_plugin else []
        target.unlink(missing_ok=True)
        quietly("ccache", *CC, *flags, "-c", SOURCES[0], "-o", target, settings=settings)
    counts = quietly("ccache", "--print-stats", settings=settings)
    expect("the number of hits", sum(map(int, re.findall(r"_cache_hit\t(\d+)", counts))), 1)
    run_everywhere(build(folder, target, SOURCES[1]))


def check_precompiled_header(folder: Path) -> None:
    """The copies of the sources have no other header beside them."""
    compile_with_plugin(HERE / "routine.h", "-o", folder / "routine.h.gch")
    run_everywhere(build(folder, *[shutil.copy(source, folder) for source in SOURCES]))


def list_checks() -> dict[str, Callable[[Path], None]]:
    return {flags: partial(check_flags, flags) for flags in FLAG_SETS} | {
        "ASan and UBSan find nothing": check_address_sanitizer,
        "TSan finds nothing": check_thread_sanitizer,
        "ASan and UBSan find faults on host threads": check_findings,
        "-fprofile-use": check_feedback,
        "a shared library": check_shared_library,
        "-E with the plugin": partial(check_preprocessed, accel_flags("--cflags")),
        "-E without the plugin": partial(check_preprocessed, []),
        "ccache": check_ccache,
        "a precompiled header": check_precompiled_header,
    }
