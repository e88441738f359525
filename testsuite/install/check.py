"""Checks what `make install`, `make uninstall` and `make dist` do, and builds as a user would.

Usage: python3 -m testsuite.install.check FOLDER

Run it from the top of a build tree. FOLDER takes the installations and the programs. The verdicts
are printed in DejaGnu's form.
"""

import json
import os
import re
import shutil
import sys
from functools import partial
from pathlib import Path

from testsuite.compare import CC, Check, Failure, Unsupported, execute, require, verdict
from testsuite.install import project

ROOT = Path(__file__).resolve().parents[2]
RUNTIME = "lib/libgomp-offload.so.0"
ESSENTIALS = {
    RUNTIME,
    "bin/accel-info",
    "bin/accel-opt",
    "include/accel.h",
    "lib/accel.so",
    "lib/libaccel-plugin.so",
    *(f"lib/accel/{name}.so" for name in ("cuda", "level-zero", "opencl", "spirv")),
    *(f"share/doc/accel/{name}" for name in ("README.md", "LICENSE", "examples/raymarch.c")),
    *(f"share/man/man{page.suffix[1]}/{page.name}" for page in ROOT.glob("doc/man/*")),
}


def expect(what: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise Failure(f"{what}: {actual!r}, not {expected!r}")


def expect_none(what: str, names: set[str]) -> None:
    if names:
        raise Failure(f"{what}: {' '.join(sorted(names))}")


def files_in(folder: Path) -> set[str]:
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def make(*arguments: str) -> None:
    """Under a umask that would hide from other users whatever is not given a mode."""
    umask = ("sh", "-c", 'umask 077 && exec "$@"', "sh")
    execute([*umask, "make", "-s", *arguments], {"MAKEFLAGS": ""})


def make_in(prefix: Path, goal: str, destdir: Path | str = "") -> None:
    """Names each folder, since configure may have been given one outside the prefix."""
    folders = {"bin": "bin", "lib": "lib", "include": "include"}
    folders |= {"man": "share/man", "doc": "share/doc/accel"}
    places = [f"{name}dir={prefix / folder}" for name, folder in folders.items()]
    make(goal, f"DESTDIR={destdir}", f"prefix={prefix}", *places, "LDCONFIG=:")


def check_install(prefix: Path) -> None:
    make_in(prefix, "install")
    expect_none("missing", ESSENTIALS - files_in(prefix))
    private = {name for name in files_in(prefix) if not (prefix / name).stat().st_mode & 0o004}
    expect_none("unreadable", private)
    index = prefix / "share/doc/accel/README.md"
    links = re.findall(r"]\(([\w./-]+\.md)[#)]", index.read_text())
    expect_none("broken links", {link for link in links if not (index.parent / link).exists()})


def check_destdir(prefix: Path, destdir: Path) -> None:
    make_in(prefix, "install", destdir)
    staged = destdir / prefix.relative_to("/")
    execute(["diff", "--recursive", "--no-dereference", prefix, staged])
    expect("files under DESTDIR", len(files_in(destdir)), len(files_in(prefix)))
    make_in(prefix, "uninstall", destdir)
    expect_none("left under DESTDIR", files_in(destdir))
    expect_none("removed outside DESTDIR", ESSENTIALS - files_in(prefix))


def check_uninstall(prefix: Path) -> None:
    others = {"lib/libother.so", "share/doc/accel/notes.txt"}
    for name in others:
        (prefix / name).touch()
    make_in(prefix, "uninstall")
    expect("the files left", files_in(prefix), others)
    for name in others:
        (prefix / name).unlink()
    make_in(prefix, "uninstall")
    expect_none("left", {str(path) for path in prefix.rglob("*accel*")})


def write_project(folder: Path) -> list[Path]:
    """Returns its C files."""
    folder.mkdir(exist_ok=True)
    for name, text in project.FILES.items():
        (folder / name).write_text(text)
    return [folder / name for name in project.FILES if name.endswith(".c")]


def check_runs(program: Path, prefix: Path, settings: dict[str, str] | None = None) -> None:
    """It must run its loop on a device, with the runtime of this installation."""
    settings = {"ACCEL_DEVICE": "opencl:0", "ACCEL_FALLBACK": "off", **(settings or {})}
    result = execute([program], settings)
    expect("it printed", result.stdout + result.stderr, project.OUTPUT)
    if str(prefix / RUNTIME) not in (libraries := execute(["ldd", program], settings).stdout):
        raise Failure(f"it uses another runtime\n{libraries}")


def pkg_config(prefix: Path, *options: str) -> list[str]:
    path = {"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    return execute(["pkg-config", *options, "accel"], path).stdout.split()


def check_pkg_config(prefix: Path, folder: Path) -> None:
    sources, program = write_project(folder), folder / "program"
    execute([*CC, "-O2", *sources, *pkg_config(prefix, "--cflags", "--libs"), "-o", program])
    check_runs(program, prefix)


def configure_cmake(prefix: Path, build: Path, *definitions: str) -> None:
    require("cmake")
    write_project(build)
    settings = (f"CMAKE_PREFIX_PATH={prefix}", "CMAKE_EXPORT_COMPILE_COMMANDS=ON", *definitions)
    execute(["cmake", "-S", build, "-B", build, *(f"-D{setting}" for setting in settings)])


def check_cmake(prefix: Path, build: Path) -> None:
    configure_cmake(prefix, build)
    execute(["cmake", "--build", build], {"MAKEFLAGS": ""})
    check_runs(build / "program", prefix)
    commands = json.loads((build / "compile_commands.json").read_text())
    plugin = f"-fplugin={prefix}/lib/accel.so"
    uses = {Path(each["file"]).name: plugin in each["command"] for each in commands}
    expect("the plugin is used", uses, {"main.c": True, "squares.c": True, "other.cc": False})


def check_cmake_refuses(prefix: Path, build: Path, message: str, *definitions: str) -> None:
    try:
        configure_cmake(prefix, build, *definitions)
    except Failure as failure:
        if message not in " ".join(str(failure).split()):
            raise
    else:
        raise Failure(f"CMake accepted {definitions}")


def check_cmake_versions(prefix: Path, build: Path) -> None:
    [version] = pkg_config(prefix, "--modversion")
    for wanted in "0.0.1", f"{version};EXACT", f"0.0.1...{version}":
        configure_cmake(prefix, build, f"WANTED={wanted}")
    for wanted in f"{version}.1", "0.0.1;EXACT", "0.0.1...0.0.2", f"0.0.1...<{version}":
        check_cmake_refuses(prefix, build, "requested version", f"WANTED={wanted}")


def check_cmake_compiler(prefix: Path, build: Path) -> None:
    """CMake learns a compiler's version from its macros."""
    flags = "CMAKE_C_FLAGS=-U__GNUC_MINOR__ -D__GNUC_MINOR__=99"
    check_cmake_refuses(prefix, build, "accel was built for GCC", flags)


def symbols(*arguments: str | Path) -> set[str]:
    lines = execute(["nm", "--defined-only", "--extern-only", *arguments]).stdout.splitlines()
    return {fields[2] for fields in map(str.split, lines) if len(fields) == 3 and fields[1] != "A"}


def check_symbols(prefix: Path) -> None:
    exported = symbols("--dynamic", prefix / RUNTIME)
    versioned = re.compile(r"accel_\w+@@ACCEL_[\d.]+")
    expect_none("stray", {name for name in exported if not versioned.fullmatch(name)})
    public = {name for name in symbols(".libs/libruntime.a") if name.startswith("accel_")}
    expect_none("not in exports.map", public - {name.partition("@")[0] for name in exported})
    for module in prefix.glob("lib/accel/*.so"):
        expect(f"{module.name} exports", symbols("--dynamic", module), {"accel_driver"})


def check_package_version(prefix: Path) -> None:
    heading = (ROOT / "debian/changelog").read_text().split()
    expect("debian/changelog has", [heading[1].strip("()")], pkg_config(prefix, "--modversion"))


def check_distribution(folder: Path) -> None:
    require("git")
    if not (ROOT / ".git").exists():
        raise Unsupported("this is no git clone")
    make("distdir", f"distdir={folder}")
    tracked = set(execute(["git", "-C", ROOT, "ls-files", "-z"]).stdout.split("\0")[:-1])
    expect_none("not shipped", tracked - files_in(folder))
    shutil.rmtree(folder)


def checks(folder: Path) -> list[Check]:
    """The first makes the installation that the others use, and the last removes it."""
    prefix, cmake = folder / "prefix", folder / "cmake"
    return [
        ("into another prefix", partial(check_install, prefix)),
        ("with DESTDIR", partial(check_destdir, prefix, folder / "destdir")),
        ("pkg-config", partial(check_pkg_config, prefix, folder / "pkg-config")),
        ("CMake", partial(check_cmake, prefix, cmake)),
        ("CMake compares versions", partial(check_cmake_versions, prefix, cmake)),
        ("CMake refuses another GCC", partial(check_cmake_compiler, prefix, folder / "other-gcc")),
        ("exported symbols", partial(check_symbols, prefix)),
        ("the Debian package's version", partial(check_package_version, prefix)),
        ("the tarball has each file", partial(check_distribution, folder / "distribution")),
        ("uninstall", partial(check_uninstall, prefix)),
    ]


def main(folder: Path) -> None:
    folder.mkdir()
    os.environ.pop("LD_LIBRARY_PATH", None)
    for name, check in checks(folder):
        print(verdict(f"install {name}", check))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
