"""Runs a built program of random scenarios under several settings, and judges each run.

Its folder holds `program`, and in EXPECTATION what that prints without the plugin. The function
`scenario7_2` is number 2 of seed 7. Like compare.py, this needs only Python.
"""

import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from random import Random

from testsuite import compare, nests
from testsuite.tally import Measure, Tally

EXPECTATION = "expected-scenarios"
ARRIVAL = Measure("most loops in sequences reach {}", "launches in sequences ran on {}", 0.5)
RESIDENCE = Measure("data stays on {}", "launches on {} followed no upload", 0.1)
PLACEMENT = re.compile(r"loop '([^']*)'.*: is placed on (\S+),")
UPLOAD = re.compile("copies .* to the device")
FAULT = re.compile(f".*({nests.FAULT.pattern}|gives another result|not understood).*")
TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}

Settings = dict[str, str]


def run(command: list[str | Path], expected: str, settings: Settings) -> str:
    """Returns the messages. A failure names the first scenario that went wrong."""
    try:
        result = subprocess.run(
            command,
            env=os.environ | settings,
            capture_output=True,
            errors="replace",
            timeout=2 * compare.TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise compare.Failure("it did not end") from None
    for wanted, printed in zip_longest(expected.splitlines(), result.stdout.splitlines()):
        if wanted != printed and result.returncode == 0:
            raise compare.Failure(f"it printed {printed!r}, but {wanted!r} without the plugin")
    if result.returncode != 0:
        unprinted = expected.splitlines()[len(result.stdout.splitlines()) :] or ["its end"]
        last_words = "".join(result.stderr.splitlines()[-1:])
        raise compare.Failure(f"status {result.returncode} before {unprinted[0]!r}: {last_words}")
    if fault := FAULT.search(result.stderr):
        raise compare.Failure(fault[0])
    return result.stderr


def count_launches(messages: str, device: str, tally: Tally) -> None:
    has_uploaded = False
    for line in messages.splitlines():
        has_uploaded |= bool(UPLOAD.search(line))
        if placement := PLACEMENT.search(line):
            tally.count(ARRIVAL, device, 1, placement[2] == device)
            if placement[2] == device != "host":
                tally.count(RESIDENCE, device, 1, not has_uploaded)
            has_uploaded = False


@cache
def list_places(device: str) -> list[str]:
    """Beside a test device, other back ends would only build the same kernels again."""
    wrapper = compare.reaching(device)
    kept = ("host", "seq", device.partition(":")[0]) if wrapper else ("",)
    return [name for name in compare.list_devices(wrapper, TWO_DEVICES) if name.startswith(kept)]


def draw_rules(random: Random, device: str, messages: str) -> str:
    """With no rule for the other loops, so that `device` clauses count."""
    names = {re.sub("[.:].*", "", name) for name, _ in PLACEMENT.findall(messages)} - {"placed"}
    places = [*list_places(device), *[one for one in list_places(device) if ":" in one] * 2, device]
    return ",".join(f"{name}={random.choice(places)}" for name in sorted(names)) or device


def draw_variations(random: Random, device: str, messages: str) -> Iterator[Settings]:
    """A profile makes the runtime wait for more."""
    for settings in (
        {"ACCEL_DEVICE": draw_rules(random, device, messages), **TWO_DEVICES},
        {"ACCEL_DEVICE": device, "ACCEL_MEMORY_LIMIT": random.choice(["4K", "16K", "64K"])},
        {"ACCEL_DEVICE": device, random.choice(["ACCEL_VERIFY", "ACCEL_DEBUG"]): "1"},
    ):
        is_profiled = "ACCEL_DEBUG" in settings or random.random() < 0.3
        yield settings | ({"ACCEL_PROFILE": os.devnull} if is_profiled else {})


def judge_on(folder: Path, device: str, tally: Tally) -> Iterator[str]:
    expected, messages = (folder / EXPECTATION).read_text(), list[str]()
    name = f"random/{folder.parent.name} -{folder.name}"

    def check(settings: Settings) -> None:
        messages.append(run([*compare.reaching(device), folder / "program"], expected, settings))

    def verdict(settings: Settings) -> str:
        words = shlex.join(f"{variable}={value}" for variable, value in settings.items())
        return compare.verdict(f"{name} with {words}", partial(check, settings))

    yield verdict({"ACCEL_DEVICE": device, "ACCEL_DEBUG": "1"})
    if messages and device not in ("auto", "seq"):
        count_launches(messages[0], device, tally)
    if messages and compare.kind_of(device) == "device":
        yield from map(verdict, draw_variations(Random(name), device, messages[0]))


def judge(folder: Path, devices: list[str]) -> tuple[list[str], Tally]:
    """Returns results in DejaGnu's form, and how the loops ran."""
    tally = Tally()
    return [line for device in devices for line in judge_on(folder, device, tally)], tally
