"""Runs a built file of random programs, judges each of its nests, and counts where they ran.

Its folder holds `program`, and in EXPECTATION what that prints without the plugin. The nest called
`loop7_2` or `dense7_2` is number 2 of seed 7. Like compare.py, this needs only Python.
"""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from testsuite import compare
from testsuite.tally import Measure, Tally

EXPECTATION = "expected"
NEST = re.compile(r"(?:loop)?(\w+)_(\d+)")
# The loop then runs on the host and gives the right answer, but something is broken.
FAULT = re.compile("failed with|has a fault|cannot be read")
SECONDS_FOR_A_NEST = 3
ARRIVAL = Measure("most loops reach {}", "launches ran on {}", 0.5)
BLOCKING = Measure(
    "dense nests are blocked on {}", "dense launches had a special schedule on {}", 0.5
)
SCHEDULE = re.compile(r"loop '(dense\w+).* launches a grid .* on \S+(?:, (.*))?$", re.MULTILINE)


def seed_of(nest: str) -> str:
    return NEST.sub(r"\1", nest)


def lines_by_nest(output: str) -> dict[str, list[str]]:
    nests: dict[str, list[str]] = {}
    for line in output.splitlines():
        nests.setdefault(line.partition(",")[0], []).append(line)
    return nests


def difference(expected: list[str], actual: list[str]) -> str | None:
    for call, (wanted, printed) in enumerate(zip_longest(expected, actual, fillvalue="")):
        names = [word.partition("=")[0] for word in wanted.split() if word not in printed.split()]
        if names:
            return f"call {call} differs in {' '.join(names)}"
    return None


@dataclass
class Trial:
    """One file of programs on one device."""

    folder: Path
    device: str
    tally: Tally
    expected: dict[str, list[str]]
    failures: dict[str, str] = field(default_factory=dict)  # by nest

    def start(self, nests: list[str]) -> tuple[str, str | None]:
        """Returns what the nests print, and what went wrong if the program did not end well."""
        profile = compare.profile_path(self.folder, self.device)
        profile.unlink(missing_ok=True)
        settings = {"ACCEL_DEVICE": self.device, "ACCEL_PROFILE": str(profile)}
        is_dense = nests[0].startswith("dense")
        settings |= {"ACCEL_DEBUG": "1"} if is_dense else {}
        try:
            result = subprocess.run(
                [*compare.reaching(self.device), self.folder / "program", *nests],
                env=os.environ | settings,
                capture_output=True,
                errors="replace",
                timeout=compare.TIMEOUT_SECONDS + SECONDS_FOR_A_NEST * len(nests),
            )
        except subprocess.TimeoutExpired as error:
            return (error.stdout or b"").decode(errors="replace"), "it did not end"
        if result.returncode != 0:
            last_words = "".join(result.stderr.splitlines()[-1:])
            return result.stdout, f"it ended with status {result.returncode}, after: {last_words}"
        self.read_profile(profile, nests)
        if is_dense and compare.kind_of(self.device) == "device" and "spirv" not in self.device:
            self.count_schedules(SCHEDULE.findall(result.stderr) or [(nests[0], "")])
        return result.stdout, None

    def count_schedules(self, schedules: list[tuple[str, str]]) -> None:
        for nest, schedule in schedules:
            self.tally.count(BLOCKING, self.device, 1, bool(schedule))
            self.tally.blame(BLOCKING, schedule or "with the default schedule", 1, nest)

    def read_profile(self, path: Path, nests: list[str]) -> None:
        """Counts outermost loops only: the inner ones of a sequential nest start many times."""
        loops = json.loads(path.read_text())["loops"] if path.exists() else []
        first_lines: dict[str, int] = {}
        for loop in sorted(loops, key=lambda loop: int(loop["line"])):
            nest, cause = loop["name"].partition(":")[0], loop["fallback"]
            if cause and FAULT.search(cause):
                self.failures[nest] = " ".join(cause.split())[:200]
            if first_lines.setdefault(nest, loop["line"]) == loop["line"]:
                has_arrived = loop["device"] == self.device
                self.count(
                    nest, loop["launches"], None if has_arrived else cause or "'if' is false"
                )
        for nest in set(nests) - set(first_lines):
            self.count(nest, len(self.expected[nest]), "the plugin left the loop as it was")

    def count(self, nest: str, launches: int, cause: str | None) -> None:
        if self.device in ("auto", "seq"):
            return
        self.tally.count(ARRIVAL, self.device, launches, not cause)
        if cause:
            self.tally.blame(ARRIVAL, cause, launches, nest)

    def run(self) -> None:
        """After a crash, starts again with the nests that had not begun."""
        waiting = list(self.expected)
        while waiting:
            output, trouble = self.start(waiting)
            printed = lines_by_nest(output)
            while waiting:
                nest = waiting.pop(0)
                expected, actual = self.expected[nest], printed.get(nest, [])
                if trouble and (len(actual) < len(expected) or not waiting):
                    self.failures[nest] = f"in call {len(actual)}, {trouble}"
                    break
                if wrong := difference(expected, actual):
                    self.failures[nest] = wrong

    def verdicts(self) -> Iterator[str]:
        """One for each program."""
        for seed in dict.fromkeys(map(seed_of, self.expected)):
            name = f"random/{seed} -{self.folder.name} on {self.device}"
            failures = [f"{at}: {why}" for at, why in self.failures.items() if seed_of(at) == seed]
            yield f"FAIL: {name}: {'; '.join(failures)}" if failures else f"PASS: {name}"


def judge(folder: Path, devices: list[str]) -> tuple[list[str], Tally]:
    """Returns results in DejaGnu's form, and where the nests ran."""
    verdicts, tally = list[str](), Tally()
    for device in devices:
        trial = Trial(folder, device, tally, lines_by_nest((folder / EXPECTATION).read_text()))
        trial.run()
        verdicts += trial.verdicts()
    return verdicts, tally
