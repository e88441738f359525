"""Checks accel with the flags, languages, spellings and locales of real projects.

Usage: python3 -m testsuite.usage.check FOLDER

FOLDER takes a numbered folder for each check. The verdicts are printed in DejaGnu's form.
"""

import sys
from functools import partial
from pathlib import Path

from testsuite.compare import verdict
from testsuite.usage import flags, languages, text


def main(results: Path) -> None:
    checks = flags.list_checks() | languages.list_checks() | text.list_checks()
    for number, (name, check) in enumerate(checks.items(), 1):
        folder = results / str(number)
        folder.mkdir(parents=True)
        print(verdict(f"usage {number}: {name}", partial(check, folder)), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
