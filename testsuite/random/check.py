#!/usr/bin/env python3
"""Builds random programs with and without the plugin, and has nests.py or scenarios.py judge them.

Prints results in DejaGnu's form, then where the loops ran and why some were refused. pkg-config
must find accel, as it does under `make check-random`.
"""

import argparse
import re
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import dense
from generate import NESTS, generate
from sequences.program import draw_program

sys.path.append(str(Path(__file__).resolve().parents[2]))
from testsuite import compare, nests, scenarios
from testsuite.tally import Tally

LEVELS = ["-O0", "-O2"]
SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]


@dataclass(frozen=True)
class Kind:
    """Of program."""

    prefix: str  # of its folders
    generate: Callable[[argparse.Namespace, range], str]
    expectation: str
    judge: Callable[[Path, list[str]], tuple[list[str], Tally]]
    can_share_file: bool
    has_threads: bool = False


def generate_nests(options: argparse.Namespace, seeds: range) -> str:
    return generate(seeds, range(options.nests))


def generate_dense(options: argparse.Namespace, seeds: range) -> str:
    return dense.generate(seeds, range(options.nests))


def generate_sequences(_: argparse.Namespace, seeds: range) -> str:
    return draw_program(seeds[0]).text()


KINDS = {
    "nests": Kind("", generate_nests, nests.EXPECTATION, nests.judge, True),
    "dense": Kind("dense-", generate_dense, nests.EXPECTATION, nests.judge, True),
    "sequences": Kind(
        "sequences-",
        generate_sequences,
        scenarios.EXPECTATION,
        scenarios.judge,
        can_share_file=False,
        has_threads=True,
    ),
}


@dataclass
class Batch:
    """Programs that share a source file, and the results for them."""

    options: argparse.Namespace
    kind: Kind
    seeds: range
    levels: list[str]
    verdicts: list[str] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)

    @property
    def name(self) -> str:
        return f"{self.kind.prefix}{self.seeds[0]}"

    @property
    def source(self) -> Path:
        return Path(self.options.folder, self.name, "program.c").resolve()

    @property
    def has_failed(self) -> bool:
        return any(line.startswith("FAIL") for line in self.verdicts)

    def check(self, what: str, check: Callable[[], None]) -> bool:
        self.verdicts.append(compare.verdict(f"random/{self.name} {what}", check))
        return not self.verdicts[-1].startswith("FAIL")

    def folder(self, level: str) -> Path:
        return self.source.with_name(level.lstrip("-"))

    def compile(self, program: Path, flags: list[str]) -> str:
        """Returns the diagnostics."""
        command: list[str | Path] = [*compare.CC, "-fdiagnostics-plain-output", self.source, *flags]
        return compare.execute([*command, "-lm", "-o", program]).stderr

    def build_level(self, level: str, expected: str) -> None:
        folder = self.folder(level)
        folder.mkdir()
        dump = [f"-fplugin-arg-accel-dump={folder / 'dump'}"] * self.options.ptxas
        diagnostics = self.compile(folder / "program", [*self.options.flags, level, *dump])
        if fault := re.search(".*accel has a fault.*", diagnostics):
            raise compare.Failure(fault[0])
        (folder / self.kind.expectation).write_text(expected)

    def build(self) -> None:
        shutil.rmtree(self.source.parent, ignore_errors=True)
        self.source.parent.mkdir(parents=True)
        self.source.write_text(self.kind.generate(self.options, self.seeds))
        plain = self.source.with_name("plain")
        self.compile(plain, ["-w", *SANITIZERS * self.options.sanitize])
        expected = compare.execute([plain], {"ASAN_OPTIONS": "detect_leaks=0"}).stdout
        for level in self.levels:
            self.build_level(level, expected)

    def run_under_oclgrind(self, folder: Path) -> None:
        if self.kind.has_threads:
            raise compare.Unsupported("Oclgrind aborts when two threads launch at once")
        output = (folder / self.kind.expectation).read_text()
        case = compare.Case("", output, ["any"], [], {}, None, output_only=True, oclgrind=True)
        compare.check_under_oclgrind(folder, case)

    def run_level(self, level: str) -> None:
        folder = self.folder(level)
        verdicts, tally = self.kind.judge(folder, self.options.devices)
        self.verdicts += verdicts
        self.tally.add(tally)
        if self.options.oclgrind:
            self.check(f"{level} Oclgrind", partial(self.run_under_oclgrind, folder))
        for name, check in compare.code_checks(level, folder / "dump"):
            self.check(name, check)

    def clean_up(self) -> None:
        if not self.options.keep and not self.has_failed:
            shutil.rmtree(self.source.parent)


def try_batch(batch: Batch) -> list[Batch]:
    """A batch that does not build is tried again in halves, to find the program at fault."""
    if batch.check("builds", batch.build):
        for level in batch.levels:
            batch.run_level(level)
        batch.clean_up()
    elif middle := len(batch.seeds) // 2:
        halves = [batch.seeds[:middle], batch.seeds[middle:]]
        parts = [Batch(batch.options, batch.kind, half, batch.levels) for half in halves]
        tried = [done for part in parts for done in try_batch(part)]
        # Some faults show only in a large file.
        return tried if any(part.has_failed for part in tried) else [batch, *tried]
    return [batch]


def plan_batches(options: argparse.Namespace, kind: Kind) -> list[Batch]:
    choices = [[level] for level in options.levels] if options.one_level else [options.levels]
    together, batches = options.together if kind.can_share_file else 1, []
    for remainder, levels in enumerate(choices):
        seeds = options.seeds[(remainder - options.seeds[0]) % len(choices) :: len(choices)]
        for first in range(0, len(seeds), together):
            batches.append(Batch(options, kind, seeds[first : first + together], levels))
    return sorted(batches, key=lambda batch: batch.seeds[0])


def parse_seeds(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the programs")
    parser.add_argument("seeds", type=parse_seeds, help="FIRST-LAST, or one")
    parser.add_argument("--kind", choices=KINDS, help="default: all")
    parser.add_argument("--nests", type=int, default=NESTS, help="in each program")
    parser.add_argument("--together", type=int, default=1, help="programs of nests in each file")
    parser.add_argument("--devices", nargs="*", help="default: all; with none, only builds")
    parser.add_argument("--level", action="append", dest="levels", help="default: -O0 and -O2")
    parser.add_argument("--one-level", action="store_true", help="let each seed choose one level")
    parser.add_argument("--keep", action="store_true", help="keep the programs that pass too")
    parser.add_argument("--sanitize", action="store_true", help="look for undefined behaviour")
    parser.add_argument("--oclgrind", action="store_true", help="run under Oclgrind too")
    parser.add_argument("--ptxas", action="store_true", help="check the dumped PTX and SPIR-V too")
    parser.add_argument("--jobs", type=int, default=compare.JOBS)
    options = parser.parse_args()
    options.levels = options.levels or LEVELS
    options.devices = compare.find_devices() if options.devices is None else options.devices
    options.flags = compare.accel_flags("--cflags", "--libs")
    return options


def main() -> None:
    options, total = parse_arguments(), Tally()
    kinds = [KINDS[options.kind]] if options.kind else KINDS.values()
    planned = [batch for kind in kinds for batch in plan_batches(options, kind)]
    with ProcessPoolExecutor(options.jobs) as pool:
        for batches in pool.map(try_batch, planned):
            for batch in batches:
                print(*batch.verdicts, sep="\n", flush=True)
                total.add(batch.tally)
    for line in total.report():
        print(line)


if __name__ == "__main__":
    main()
