#!/usr/bin/env python3
"""Builds random programs with and without the plugin, and has compare.py judge them.

Prints results in DejaGnu's form, then where the loops ran and why some were refused. pkg-config
must find accel, as it does under `make check-random`.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from generate import LOOPS, generate

sys.path.append(str(Path(__file__).resolve().parents[2]))
from testsuite import compare

LEVELS = ["-O0", "-O2"]
SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
# With fewer loops than this in parallel, equal outputs would prove little.
LEAST_SHARE = 0.5
COMMONEST = 8


@dataclass
class Outcome:
    verdicts: list[str] = field(default_factory=list)
    launches: Counter[str] = field(default_factory=Counter)  # by the device asked for
    arrivals: Counter[str] = field(default_factory=Counter)  # those that ran there
    causes: Counter[str] = field(default_factory=Counter)

    def check(self, name: str, check: Callable[[], None]) -> bool:
        self.verdicts.append(compare.verdict(name, check))
        return not self.verdicts[-1].startswith("FAIL")

    def count(self, device: str, profile: Path) -> None:
        for loop in json.loads(profile.read_text())["loops"]:
            self.launches[device] += loop["launches"]
            self.arrivals[device] += loop["launches"] * (loop["device"] == device)
            if loop["fallback"]:
                self.causes[re.sub("'[^ ]*'", "X", loop["fallback"])] += loop["launches"]

    def add(self, other: "Outcome") -> None:
        self.launches += other.launches
        self.arrivals += other.arrivals
        self.causes += other.causes


def build(source: Path, program: Path, flags: list[str]) -> str:
    """Returns the diagnostics."""
    compiler = shlex.split(os.environ.get("CC", "gcc"))
    command: list[str | Path] = [*compiler, "-fdiagnostics-plain-output", source, *flags]
    return compare.execute([*command, "-lm", "-o", program]).stderr


def record(source: Path, sanitize: bool) -> None:
    plain = source.with_name("plain")
    build(source, plain, ["-w", *SANITIZERS * sanitize])
    source.with_name("expected").write_text(compare.execute([plain]).stdout)


def build_case(name: str, source: Path, folder: Path, oclgrind: bool) -> None:
    folder.mkdir()
    flags = shlex.split(compare.execute(["pkg-config", "--cflags", "--libs", "accel"]).stdout)
    flags += [f"-{folder.name}", f"-fplugin-arg-accel-dump={folder / 'dump'}"]
    for line in build(source, folder / "program", flags).splitlines():
        if "accel has a fault" in line:
            raise compare.Failure(line)
    output = source.with_name("expected").read_text()
    case = compare.Case(name, output, ["any"], [], {}, None, output_only=True, oclgrind=oclgrind)
    (folder / "case.json").write_text(json.dumps(asdict(case)))


def run_case(outcome: Outcome, folder: Path, options: argparse.Namespace) -> None:
    for name, check in compare.case_checks(folder, options.devices):
        outcome.check(name, check)
    for name, check in compare.ptx_checks(folder.parent.name, folder / "dump"):
        if options.ptxas:
            outcome.check(f"random/{name}", check)
    for device in options.devices:
        profile = compare.profile_path(folder, device)
        if device not in ("auto", "seq") and profile.exists():
            outcome.count(device, profile)


def try_seed(options: argparse.Namespace, seed: int) -> Outcome:
    outcome, source = Outcome(), options.folder.resolve() / str(seed) / "program.c"
    shutil.rmtree(source.parent, ignore_errors=True)
    source.parent.mkdir(parents=True)
    source.write_text(generate(seed, list(range(LOOPS))))
    if not outcome.check(f"random/{seed} plain", partial(record, source, options.sanitize)):
        return outcome
    for level in options.levels:
        name, folder = f"random/{seed} {level}", source.with_name(level.lstrip("-"))
        builds = partial(build_case, name, source, folder, options.oclgrind)
        if outcome.check(f"{name} builds", builds) and options.devices:
            run_case(outcome, folder, options)
    return outcome


def report(total: Outcome) -> None:
    for device, launches in total.launches.items():
        share = total.arrivals[device] / launches
        print(f"{'PASS' if share >= LEAST_SHARE else 'FAIL'}: random: most loops reach {device}")
        print(f"random: {share:.0%} of {launches} launches ran on {device}")
    for cause, count in total.causes.most_common(COMMONEST):
        print(f"random: {count / total.launches.total():4.0%} {cause}")


def parse_seeds(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the programs")
    parser.add_argument("seeds", type=parse_seeds, help="FIRST-LAST, or one")
    parser.add_argument("--devices", nargs="*", help="default: all; with none, only builds")
    parser.add_argument("--level", action="append", dest="levels", help="default: -O0 and -O2")
    parser.add_argument("--sanitize", action="store_true", help="look for undefined behaviour")
    parser.add_argument("--oclgrind", action="store_true", help="run under Oclgrind too")
    parser.add_argument("--ptxas", action="store_true", help="assemble the plugin's dumps too")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    options.levels = options.levels or LEVELS
    options.devices = compare.find_devices() if options.devices is None else options.devices
    return options


def main() -> None:
    options, total = parse_arguments(), Outcome()
    with ProcessPoolExecutor(options.jobs) as pool:
        for outcome in pool.map(partial(try_seed, options), options.seeds):
            print(*outcome.verdicts, sep="\n", flush=True)
            total.add(outcome)
    report(total)


if __name__ == "__main__":
    main()
