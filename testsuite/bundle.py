"""Packs built tests and an installed runtime into a folder that can move, and runs them there."""

import argparse
import re
import shutil
import sys
import tarfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from testsuite import compare, nests, scenarios
from testsuite.tally import Tally

ARCHIVE = "cases.tar.xz"
RANDOM_JUDGES = {nests.EXPECTATION: nests.judge, scenarios.EXPECTATION: scenarios.judge}
# Only a machine's own OpenCL loader knows where to find its drivers, and those may not load beside
# an older C++ library.
SYSTEM_LIBRARY = re.compile(r"lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s|OpenCL)\.so")
SCRIPT = f"""#!/bin/sh
cd "$(dirname "$0")" || exit
export PATH="$PWD/bin:$PATH" LD_LIBRARY_PATH="$PWD/lib${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"
export ACCEL_CACHE_DIR="$PWD/cache"
[ -d cases ] || python3 -m tarfile --extract {ARCHIVE} || exit
exec python3 -m testsuite.bundle run "$@"
"""


def find_expectations(folders: list[Path]) -> list[Path]:
    """For each built test, the file beside its program that says what it must print."""
    names = ("case.json", *RANDOM_JUDGES)
    return sorted(path for folder in folders for name in names for path in folder.rglob(name))


def copy_binary(source: Path, copy: Path, libraries: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    compare.execute(["strip", "-o", copy, source])
    for name, path in re.findall(r"(\S+) => (/.*) \(", compare.execute(["ldd", source]).stdout):
        if not SYSTEM_LIBRARY.match(name) and not (libraries / name).exists():
            shutil.copy(path, libraries / name)


def pack_cases(cases: Path, bundle: Path) -> int:
    """Returns their number."""
    expectations = find_expectations([cases])
    for path in expectations:
        folder = bundle / "cases" / path.parent.relative_to(cases)
        copy_binary(path.with_name("program"), folder / "program", bundle / "lib")
        shutil.copy(path, folder)
    with tarfile.TarFile.xzopen(bundle / ARCHIVE, "w", preset=1) as archive:
        archive.add(bundle / "cases", "cases")
    shutil.rmtree(bundle / "cases")
    return len(expectations)


def make(options: argparse.Namespace) -> None:
    bundle, stage = options.bundle, options.stage
    if bundle.exists():
        if not (bundle / ARCHIVE).exists():
            raise compare.Failure(f"{bundle} exists and is not a bundle")
        shutil.rmtree(bundle)
    for name in ("cases", "lib", "testsuite"):
        (bundle / name).mkdir(parents=True)
    for path in [*stage.glob("lib/accel/*.so"), stage / "bin/accel-info"]:
        copy_binary(path, bundle / path.relative_to(stage), bundle / "lib")
    for script in Path(__file__).parent.glob("*.py"):
        shutil.copy(script, bundle / "testsuite")
    count = pack_cases(options.cases, bundle)
    (bundle / "run").write_text(SCRIPT)
    (bundle / "run").chmod(0o755)
    print(f"{count} executables are in {bundle}; start them with {bundle}/run")


def judge(devices: list[str], expectation: Path) -> tuple[list[str], Tally]:
    folder = expectation.parent.resolve()
    if expectation.name in RANDOM_JUDGES:
        return RANDOM_JUDGES[expectation.name](folder, devices)
    return compare.judge(folder, devices), Tally()


def run(options: argparse.Namespace) -> None:
    devices, total = options.device or compare.find_devices(), Tally()
    counts = Counter[str]()
    print("Devices:", *devices, flush=True)

    def show(lines: list[str]) -> None:
        for line in lines:
            word = line.partition(":")[0]
            counts[word] += 1
            if options.verbose or word not in ("PASS", "UNSUPPORTED"):
                print(line, flush=True)

    with ThreadPoolExecutor(options.jobs) as pool:
        for lines, tally in pool.map(partial(judge, devices), find_expectations(options.folders)):
            show(lines)
            total.add(tally)
    show(list(total.report()))
    print(f"{counts['PASS']} passed, {counts['FAIL']} failed")
    sys.exit(0 if counts["PASS"] and not counts["FAIL"] else 1)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    maker = commands.add_parser("make", help="make a bundle")
    maker.set_defaults(command=make)
    for name in ("cases", "stage", "bundle"):
        maker.add_argument(name, type=Path)

    runner = commands.add_parser("run", help="run the tests in some folders")
    runner.set_defaults(command=run)
    runner.add_argument("folders", nargs="*", type=Path, default=[Path("cases")])
    runner.add_argument("--device", action="append", help="as accel-info names it; default: all")
    runner.add_argument("--jobs", type=int, default=compare.JOBS)
    runner.add_argument("--verbose", action="store_true", help="show passes too")
    return parser.parse_args()


if __name__ == "__main__":
    arguments = parse_arguments()
    try:
        arguments.command(arguments)
    except compare.Failure as failure:
        sys.exit(str(failure))
