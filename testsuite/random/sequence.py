#!/usr/bin/env python3
"""Prints a random program of marked loops with host code between them, the same for each seed.

Each scenario looks at its data now and then, and prints a digest of all of it at its end.
"""

import argparse

from sequences.program import SCENARIOS, draw_program

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument(
        "scenarios", nargs="*", type=int, default=range(SCENARIOS), help="default: all"
    )
    options = parser.parse_args()
    print(draw_program(options.seed, options.scenarios).text(), end="")
