"""Runs the built programs, one at a time, and turns what they print into outcomes."""

import json
import os
import signal
import statistics
import subprocess
import tempfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from building import read_note
from catalog import Outcome, Status, Workload
from implementations import Implementation
from tools import ToolFailure, execute

# A call that nobody expects to be slow is stopped as hung after this long.
HUNG_S = 120


@dataclass(frozen=True)
class Method:
    scale: str
    calls: int
    budget_s: float
    host_limit_s: int
    rounds: int


@dataclass(frozen=True)
class Column:
    """An implementation, and for accel the device that it is sent to."""

    implementation: Implementation
    device: str = ""
    description: str = ""

    @property
    def title(self) -> str:
        return f"{self.implementation.title} {self.device}".strip()

    @property
    def on_host(self) -> bool:
        if self.device:
            return self.device in ("host", "seq")
        return not self.implementation.needs_nvidia_gpu

    @property
    def makes_copies(self) -> bool:
        return bool(self.device) and not self.on_host


@cache
def accel_info(accel: Implementation) -> dict[str, list[dict[str, str]]]:
    """Has the lists "devices" and "absent", the back ends that have none."""
    info = execute(accel.folder / "bin" / "accel-info", "--json", **accel.environment())
    return dict(json.loads(info.stdout))


def accel_columns(accel: Implementation, wanted: list[str] | None, scale: str) -> list[Column]:
    """A column for each device wanted, by its name or its back end.

    By default those are the host's threads and every GPU; at the small scale, any device."""
    devices = {device["name"]: device for device in accel_info(accel)["devices"]}
    names = []
    for choice in wanted or []:
        matches = [name for name in devices if choice in (name, name.partition(":")[0])]
        if not matches:
            raise ToolFailure(f"accel has no device '{choice}'; it has {', '.join(devices)}")
        names += matches
    if not wanted:
        offloading = [name for name in devices if ":" in name]
        names = [name for name in offloading if scale == "small" or devices[name]["kind"] == "gpu"]
        names.append("host")
    return [Column(accel, name, devices[name]["hardware"]) for name in dict.fromkeys(names)]


def run_program(column: Column, workload: Workload, method: Method, **settings: str) -> Outcome:
    may_be_slow = column.on_host and method.scale == "full"
    limit_s = method.host_limit_s if may_be_slow else HUNG_S
    arguments = map(str, (method.scale, method.calls, method.budget_s, limit_s))
    finished = subprocess.run(
        [column.implementation.program(workload), *arguments],
        env=os.environ | column.implementation.environment() | settings,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if finished.returncode == -signal.SIGALRM:
        status = Status.TOO_SLOW if may_be_slow else Status.FAILED
        return Outcome(status, f"a call was stopped after {limit_s} s")
    if finished.returncode < 0:
        return Outcome(
            Status.FAILED, f"{signal.strsignal(-finished.returncode)}\n{finished.stderr}"
        )
    if finished.returncode > 0:
        return Outcome(Status.FAILED, finished.stderr)
    kernel, wall = zip(
        *(map(float, line.split()) for line in finished.stdout.splitlines()), strict=True
    )
    return Outcome(Status.CHECKED, "", min(kernel), statistics.median(wall[1:]), len(wall))


def with_profile(outcome: Outcome, profile: Path, device: str) -> Outcome:
    """Takes the kernel time from accel's profile, which must show every call on `device`."""
    if not profile.exists():
        return Outcome(Status.FAILED, "accel wrote no profile")
    loops = json.loads(profile.read_text())["loops"]
    seen = [(loop["device"], loop["launches"], loop["fallback"]) for loop in loops]
    if seen != [(device, outcome.calls, None)]:
        expected = f"{outcome.calls} launches on {device}"
        return Outcome(Status.FAILED, f"expected {expected}, but the profile has {loops}")
    return replace(outcome, kernel_ms=loops[0]["best_kernel_ns"] / 1e6)


def run_accel(column: Column, workload: Workload, method: Method, **settings: str) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        profile = Path(scratch) / "profile.json"
        settings |= {
            "ACCEL_DEVICE": column.device,
            "ACCEL_FALLBACK": "off",
            "ACCEL_PROFILE": str(profile),
        }
        outcome = run_program(column, workload, method, **settings)
        if outcome.status is not Status.CHECKED:
            return outcome
        return with_profile(outcome, profile, column.device)


def measure(column: Column, workload: Workload, method: Method) -> Outcome:
    """On a device, the wall time is from a run with copies, and the kernel's from one without."""
    if note := read_note(column.implementation, workload):
        return note
    if not column.device:
        return run_program(column, workload, method)
    outcome = run_accel(column, workload, method)
    if not column.makes_copies or outcome.status is not Status.CHECKED:
        return outcome
    resident = run_accel(column, workload, method, BENCH_RESIDENT="1")
    return replace(resident, wall_ms=resident.wall_ms and outcome.wall_ms)
