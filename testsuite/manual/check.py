"""Checks that the manual is true: its code compiles, its tutorial works, and it misses no name.

Usage: python3 -m testsuite.manual.check FOLDER

FOLDER takes the programs. The verdicts are printed in DejaGnu's form.
"""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from testsuite.compare import (
    CC,
    Check,
    Failure,
    Unsupported,
    check_output,
    execute,
    require,
    verdict,
)
from testsuite.manual import messages, tutorial
from testsuite.manual.pages import (
    EXAMPLES,
    MAN_PAGES,
    PAGES,
    ROOT,
    SOURCES,
    Block,
    blocks,
    prose,
    read,
)

# What the examples include beyond the C library, and the package that pkg-config knows it by.
PACKAGES = {"mpi.h": "mpi", "png.h": "libpng", "cublas_v2.h": ""}


@cache
def compiler(*packages: str) -> list[str | Path]:
    flags = execute(["pkg-config", "--cflags", "accel", *packages]).stdout
    return [*CC, "-O2", "-Wall", "-Wextra", *shlex.split(flags)]


def compiler_for(source: str) -> list[str | Path]:
    needs = {header: package for header, package in PACKAGES.items() if f"<{header}>" in source}
    try:
        command = compiler(*filter(None, needs.values()))
        for header in needs:
            execute([*command, "-E", "-include", header, "-xc", os.devnull])
    except Failure:
        if needs:
            raise Unsupported(f"{' and '.join(needs)} is not installed") from None
        raise
    return command


def check_example(folder: Path, example: Path) -> None:
    output = folder / f"{example.stem}.o"
    execute([*compiler_for(read(example)), "-Werror", "-c", example, "-o", output])


def unindented(code: str) -> str:
    return "".join(f"\n{line.strip()}" for line in code.splitlines()) + "\n"


def check_program(source: Path) -> None:
    plain, offloaded = source.with_suffix(".plain"), source.with_suffix(".offloaded")
    libraries = shlex.split(execute(["pkg-config", "--libs", "accel"]).stdout)
    execute([*CC, "-O2", source, "-lm", "-o", plain])
    execute([*CC, source.with_suffix(".o"), *libraries, "-lm", "-o", offloaded])
    on_device = {"ACCEL_DEVICE": "opencl", "ACCEL_FALLBACK": "off"}
    check_output(execute([plain]).stdout, execute([offloaded], on_device).stdout)


def check_c(folder: Path, block: Block) -> None:
    """A block is a whole file, or a piece of an example. Its page shows any warning."""
    if any(unindented(block.text) in unindented(read(path)) for path in EXAMPLES.rglob("*.c")):
        return
    source = folder / f"{block.page.stem}-{block.line}.c"
    source.write_text(block.text, encoding="utf-8")
    command = [*compiler_for(block.text), "-fopenmp", f"-I{ROOT}", "-c", source]
    diagnostics = execute([*command, "-o", source.with_suffix(".o")], {"LC_ALL": "C"}).stderr
    if any(text not in read(block.page) for text in re.findall("warning: (.*)", diagnostics)):
        raise Failure(diagnostics)
    if "int main(" in block.text and "#pragma accel parallel" in block.text:
        check_program(source)


def check_air(folder: Path, block: Block) -> None:
    source = folder / f"{block.page.stem}-{block.line}.air"
    source.write_text(block.text, encoding="utf-8")
    execute(["accel-opt", source])


def check_json(_: Path, block: Block) -> None:
    json.loads(block.text)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page: Path, link: str) -> bool:
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def check_links(page: Path) -> None:
    links = re.findall(r"\]\((?!https?:)([^)]*)\)", re.sub("`[^`]*`", "", prose(page)))
    if broken := [link for link in links if not resolves(page, link)]:
        raise Failure("these lead nowhere: " + ", ".join(broken))


def check_man_page(page: Path) -> None:
    require("groff")
    if warnings := execute(["groff", "-man", "-ww", "-z", page]).stderr:
        raise Failure(warnings)
    cited = re.findall(r"\b[a-z]+\.md\b", read(page))
    if missing := [name for name in cited if not (ROOT / "doc" / name).exists()]:
        raise Failure("there is no " + ", ".join(missing))


def found(pattern: str, *texts: str) -> set[str]:
    return {name for text in texts for name in re.findall(pattern, text)}


def check_mentions(names: set[str], *pages: str) -> None:
    if not names:
        raise Failure("the source seems to have none")
    for page in pages:
        if missing := names - found(r"[\w.-]*\w", read(ROOT / page)):
            raise Failure(f"{page} lacks {', '.join(sorted(missing))}")


def name_checks() -> Iterator[Check]:
    variables = found(r'"(ACCEL_[A-Z_]+)"', *map(read, SOURCES))
    keys = found(r'key == "([\w-]+)"', read(ROOT / "plugin/plugin.cc"))
    options = {f"-fplugin-arg-accel-{key}" for key in keys}
    functions = found(r"(accel_\w+)\(", read(ROOT / "libgomp-offload/api/accel.h"))
    passes = found(r'\{"(\w+)", \.', read(ROOT / "codegen/tools/accel-opt.c"))
    for kind, names, pages in (
        ("variable", variables, ["doc/devices.md", "doc/man/accel.7"]),
        ("option of the plugin", options, ["doc/directives.md", "doc/man/accel.7"]),
        ("function of accel.h", functions, ["doc/interop.md", "doc/man/accel.3"]),
        ("pass", passes, ["doc/man/accel-opt.1"]),
        ("page", {page.name for page in PAGES[1:]}, ["README.md"]),
    ):
        yield f"names each {kind}", partial(check_mentions, names, *pages)
    for tool in "accel-info", "accel-opt":
        flags = found(r"--[a-z-]+", execute([tool, "--help"]).stdout)
        yield f"names each option of {tool}", partial(check_mentions, flags, f"doc/man/{tool}.1")


def code_checks(folder: Path) -> Iterator[Check]:
    for example in sorted(EXAMPLES.rglob("*.c")):
        yield f"{example.name} compiles", partial(check_example, folder, example)
    by_language = {"c": check_c, "air": check_air, "json": check_json}
    for page in PAGES + MAN_PAGES:
        for block in blocks(page):
            if check := by_language.get(block.language):
                yield f"{block} is valid {block.language}", partial(check, folder, block)


def tutorial_checks(folder: Path) -> Iterator[Check]:
    followed = folder / "tutorial"
    tutorial.begin(followed)
    for block in blocks(tutorial.PAGE):
        yield f"{block} works as shown", partial(tutorial.follow, followed, block)
    yield "tutorial.md is a patch", partial(tutorial.check_whole_patch, folder / "whole", followed)


def checks(folder: Path) -> Iterator[Check]:
    yield from code_checks(folder)
    yield from tutorial_checks(folder)
    for page in PAGES:
        yield f"{page.name} links", partial(check_links, page)
    for page in MAN_PAGES:
        yield f"{page.name} is clean", partial(check_man_page, page)
    yield from name_checks()
    yield "quotes only real messages", messages.check_quotations_exist
    yield "lists each message", messages.check_messages_are_listed


def main(folder: Path) -> None:
    folder.mkdir()
    for name, check in checks(folder):
        print(verdict(f"manual {name}", check))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
