"""Line ends, encodings, names and paths, and the locale of the program."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from testsuite.compare import (
    CC,
    Failure,
    Unsupported,
    accel_flags,
    check_ptx,
    check_spirv,
    check_trace,
    execute,
    require,
)
from testsuite.usage.building import (
    DEVICES,
    HERE,
    LOOPS,
    SOURCES,
    build,
    expect,
    quietly,
    run_everywhere,
    run_on,
)

NAMES = {
    "add_up": "συνολο",
    "cells": "größen",
    "fill": "заполнить",
    "first": "première",
    "pair": "paire_é",
    "scaled": "縮尺",
    "values": "valeurs_𝓍",
}
# A file's name as it is, and as a profile gives it.
FILE_NAMES = {
    "quotes and spaces": ('it\'s a "file" \\ %s ??= <&>\t\n.c',) * 2,
    "UTF-8": ("größe 縮尺.c",) * 2,
    "Latin-1": (os.fsdecode(b"gr\xf6\xdfe.c"), "gr??e.c"),
}


def respell(folder: Path, change: Callable[[str], str], encoding: str = "utf-8") -> list[Path]:
    for path in *SOURCES, HERE / "routine.h":
        (folder / path.name).write_bytes(change(path.read_text()).encode(encoding))
    return [folder / source.name for source in SOURCES]


def as_on_windows(text: str) -> str:
    """Breaks each directive between its words, and in the middle of one."""

    def continued(directive: re.Match[str]) -> str:
        return directive[0].replace(" ", " \\\n    ").replace("parallel", "para\\\nllel")

    return re.sub("#pragma accel.*", continued, text).replace("\n", "\r\n")


def renamed(text: str) -> str:
    return re.sub(r"\w+", lambda word: NAMES.get(word[0], word[0]), text)


def check_windows(folder: Path) -> None:
    run_everywhere(build(folder, "-Wall", *respell(folder, as_on_windows, "utf-8-sig")))


def check_names(flags: list[str], folder: Path) -> None:
    program = build(folder, *flags, *respell(folder, renamed))
    trace = folder / "trace.json"
    for device in DEVICES:
        settings = {"ACCEL_DUMP": str(folder / "launched"), "ACCEL_TRACE": str(trace)}
        check_trace(trace, run_on(device, program, settings, frozenset(map(renamed, LOOPS))))
    drawing = (folder / "launched" / renamed("pair.dot")).read_text(encoding="utf-8")
    for text in 'digraph "pair"', '"pair.first" -> "pair.second"', "values":
        expect(f"the presence of {text} in the drawing", renamed(text) in drawing, True)
    rules = {"ACCEL_DEVICE": renamed("pair=host,add_up=host,seq")}
    run_on("host", program, rules, frozenset(map(renamed, LOOPS)))


def check_names_in_code(folder: Path) -> None:
    """The report and the dumps. PTX must be ASCII, even in comments."""
    options = ["-fplugin-arg-accel-report", f"-fplugin-arg-accel-dump={folder}", "-S", "-o-"]
    source = respell(folder, renamed)[0]
    report = execute([*CC, *accel_flags("--cflags"), *options, source], {"LC_ALL": "C.UTF-8"})
    for pattern in "loop .add_up. can run", "note: .*'cells'":
        if not re.search(renamed(pattern), report.stderr):
            raise Failure(f"nothing matches {renamed(pattern)!r}\n{report.stderr}")
    check_spirv(folder / renamed("add_up.spv"))
    expect(
        "whether the PTX is ASCII", (folder / renamed("add_up.ptx")).read_bytes().isascii(), True
    )
    check_ptx(folder / renamed("add_up.ptx"))


def check_file_name(name: str, reported: str, folder: Path) -> None:
    (folder / name).write_bytes(SOURCES[0].read_bytes())
    dumps, trace = folder / f"{name} dumps", folder / f"{name} trace"
    options = [f"-I{HERE}", f"-fplugin-arg-accel-dump={dumps}"]
    program = build(folder, *options, folder / name, SOURCES[1])
    for device in DEVICES:
        profile = run_on(device, program, {"ACCEL_DUMP": str(dumps), "ACCEL_TRACE": str(trace)})
        check_trace(trace, profile)
        expect("the file", {Path(loop["file"]).name for loop in profile["loops"]}, {reported})


def observe(program: Path, settings: dict[str, str]) -> tuple[dict[str, bytes], str]:
    """What a run dumps and says, less its times."""
    dumps, trace = program.with_name(settings["LC_ALL"] + "-dumps"), program.with_name("trace.json")
    settings = settings | {"ACCEL_CACHE_DIR": f"{dumps}-cache", "ACCEL_MEMORY_LIMIT": "1.5M"}
    logs = {"ACCEL_DUMP": str(dumps), "ACCEL_TRACE": str(trace)}
    check_trace(trace, run_on("opencl:0", program, settings | logs))
    said = execute([program], settings | {"ACCEL_DEVICE": "opencl:0", "ACCEL_DEBUG": "1"}).stderr
    files = {path.name: path.read_bytes() for path in dumps.iterdir()}
    return files, re.sub(r"0x\w+|\d+", "N", said)


def check_locale(folder: Path) -> None:
    """Turkish has a decimal comma, and its own idea of the capital of 'i'."""
    require("localedef")
    if not Path("/usr/share/i18n/locales/tr_TR").exists():
        raise Unsupported("the package 'locales' is not installed")
    quietly("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", folder / "comma")
    turkish = {"LOCPATH": str(folder), "LC_ALL": "comma"}
    program = build(folder, *SOURCES)
    expect("whether the program prints a comma", "," in quietly(program, settings=turkish), True)
    usual_files, usual_messages = observe(program, {"LC_ALL": "C"})
    files, messages = observe(program, turkish)
    expect("the kernels and drawings", files, usual_files)
    expect("the messages", messages, usual_messages)


def list_checks() -> dict[str, Callable[[Path], None]]:
    return {
        "CRLF, a byte-order mark and continued directives": check_windows,
        "names beyond ASCII": partial(check_names, ["-O2", "-g", "-flto"]),
        "names beyond ASCII with -save-temps": partial(check_names, ["-save-temps"]),
        "names beyond ASCII in reports and code": check_names_in_code,
        "a decimal comma": check_locale,
        **{
            f"file names with {kind}": partial(check_file_name, *names)
            for kind, names in FILE_NAMES.items()
        },
    }
