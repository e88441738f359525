#!/usr/bin/env python3
"""Drops statements from a program of sequence.py for as long as it still fails, and prints it.

Start it with the settings that the failure names. pkg-config must find accel.
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sequences.program import SCENARIOS, Program, draw_program
from sequences.source import Statement

sys.path.append(str(Path(__file__).resolve().parents[2]))
from testsuite import compare, scenarios


@dataclass
class Reduction:
    program: Program
    folder: Path
    flags: list[str]
    failure: str = ""

    def still_fails(self) -> bool:
        source, plain, built = (self.folder / name for name in ("program.c", "plain", "program"))
        compiler: list[str | Path] = [*compare.CC, source]
        source.write_text(self.program.text())
        compare.execute([*compiler, "-lm", "-o", plain])
        expected = compare.execute([plain]).stdout
        try:
            compare.execute([*compiler, *self.flags, "-lm", "-o", built])
            scenarios.run([built], expected, {})
        except compare.Failure as failure:
            self.failure = str(failure)
            return True
        return False

    def try_dropping(self, statements: list[Statement]) -> bool:
        for statement in statements:
            statement.is_dropped = True
        is_needless = self.still_fails()
        for statement in statements:
            statement.is_dropped = is_needless
        return is_needless

    def thin_out(self, statements: list[Statement]) -> None:
        """Tries them all at once, then each half, then what a single one holds."""
        if not statements or self.try_dropping(statements):
            return
        if middle := len(statements) // 2:
            self.thin_out(statements[middle:])
            self.thin_out(statements[:middle])
        else:
            self.thin_out(list(statements[0].children()))

    def run(self) -> None:
        self.thin_out(list(self.program.main.children()))
        for definition in reversed(self.program.definitions):
            if definition in self.program.used_definitions():
                self.thin_out(list(definition.children()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument(
        "scenarios", nargs="*", type=int, default=range(SCENARIOS), help="default: all"
    )
    parser.add_argument("--level", default="-O0")
    options = parser.parse_args()
    flags = compare.accel_flags("--cflags", "--libs")
    program = draw_program(options.seed, options.scenarios)
    with TemporaryDirectory() as folder:
        reduction = Reduction(program, Path(folder), [*flags, options.level])
        if not reduction.still_fails():
            sys.exit("the program does not fail; check the settings and --level")
        reduction.run()
    print(program.text(), end="")
    print(reduction.failure, file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except compare.Failure as failure:
        sys.exit(str(failure))
