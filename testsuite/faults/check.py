"""Makes each call of a vendor's library fail in turn, under the programs of programs/.

Usage: python3 -m testsuite.faults.check FOLDER [OPTION...]

FOLDER takes the programs. Those that it has already are not built again, so it can be carried to a
machine with a GPU. The verdicts are printed in DejaGnu's form.

A fault strikes at one occurrence of one call, in one of these modes:

  once     that call fails
  always   that call fails from then on
  lost     every call fails from then on
  late     the call succeeds, but its work is not done, and waiting for that fails
  garbled  the compiler gets nonsense in place of the kernel
"""

import argparse
import os
import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from testsuite.compare import (
    CC,
    JOBS,
    TIMEOUT_SECONDS,
    Failure,
    accel_flags,
    execute,
    reaching,
    test_back_ends,
    verdict,
)
from testsuite.faults.vendors import VENDORS, Vendor, build_injector, find_library

SOURCES = Path(__file__).with_name("programs")
SETTINGS = {"batches": {"ACCEL_MEMORY_LIMIT": "100K"}, "kept": {"ACCEL_PROFILE": os.devnull}}
NEVER_ENDED = "single"
LOSS = "a device was lost while it had the only copy of some data"
FALLBACK = "runs on host threads|runs sequentially|finishes on the host"
# Of a call that comes more often, only so many occurrences at either end are tried.
MOST_AT_EACH_END = 12


@dataclass(frozen=True)
class Fault:
    mode: str
    call: str
    occurrence: int

    def __str__(self) -> str:
        return f"{self.mode} {self.call} {self.occurrence}"


@dataclass
class Subject:
    """A program on a device."""

    program: Path
    device: str
    vendor: Vendor
    settings: dict[str, str]
    output: str = ""
    calls: Counter[str] = field(default_factory=Counter)

    def run(self, **settings: str) -> subprocess.CompletedProcess[str]:
        variables = [f"{name}={value}" for name, value in (self.settings | settings).items()]
        limit = ["timeout", str(TIMEOUT_SECONDS)]
        command = [*limit, *reaching(self.device), *variables, self.program]
        return subprocess.run(command, capture_output=True, errors="replace", text=True)


def build(source: Path, program: Path) -> None:
    compiler: list[str | Path] = [*CC, "-O2", source]
    flags = accel_flags("--cflags", "--libs")
    execute([*compiler, *flags, "-fplugin-arg-accel-strict", "-o", program])
    execute([*compiler, "-o", program.with_suffix(".plain")])


def study(subject: Subject) -> None:
    """Counts the calls of a healthy run, which builds its kernels, and of one that loads them."""
    subject.output = execute([subject.program.with_suffix(".plain")]).stdout
    log = subject.program.with_suffix(".calls")
    for _ in range(2):
        log.unlink(missing_ok=True)
        result = subject.run(FAULT_LOG=str(log), ACCEL_FALLBACK="off")
        if (result.returncode, result.stdout, result.stderr) != (0, subject.output, ""):
            raise Failure(f"with no fault, it printed {result.stdout!r}\n{result.stderr}")
        calls = Counter(log.read_text().split())
        subject.calls = Counter({**subject.calls, **calls})


def list_faults(subject: Subject) -> Iterator[Fault]:
    vendor = subject.vendor
    for call, count in subject.calls.items():
        modes = ["once", "always", "lost"] + ["late"] * bool(re.fullmatch(vendor.work, call))
        for occurrence in range(1, count + 1):
            if min(occurrence - 1, count - occurrence) < MOST_AT_EACH_END:
                yield from (Fault(mode, call, occurrence) for mode in modes)
    if vendor.source in subject.calls:
        yield Fault("garbled", vendor.source, 1)


def must_survive(subject: Subject, fault: Fault) -> bool:
    """After a failed wait, nothing on the device can be trusted."""
    vendor = subject.vendor
    return (
        subject.program.name == NEVER_ENDED
        or (fault.mode in ("once", "garbled") and not re.fullmatch(vendor.waits, fault.call))
        or (fault.mode == "always" and bool(re.fullmatch(vendor.dispensable, fault.call)))
    )


def check_messages(subject: Subject, fault: Fault, errors: str) -> None:
    messages = [line for line in errors.splitlines() if line.startswith("accel: ")]
    survived = [message for message in messages if LOSS not in message]
    places = Counter(message.split(": ")[1] for message in survived)
    # Every loop that is denied its device says so.
    may_repeat = fault.mode != "once" or "there is no device" in errors
    if max(places.values(), default=0) > 1 or (len(survived) > 1 and not may_repeat):
        raise Failure(f"it says too much\n{errors}")
    call = fault.call if fault.mode in ("once", "always") else r"\w+"
    cause = f"{call} failed with {subject.vendor.error}"
    if fault.mode == "garbled":
        cause = r"\w+ failed with [A-Z_]+, with this log:\n.*(error|fatal)"
    elif not all(re.search(cause, message) for message in messages):
        raise Failure(f"a message does not name the call and its error\n{errors}")
    if (messages or fault.mode == "garbled") and not re.search(cause, errors):
        raise Failure(f"no message matches {cause!r}\n{errors}")


def check_stays_on_device(subject: Subject, settings: dict[str, str]) -> None:
    """Where threads share the calls, the fault may strike elsewhere in this run."""
    lines = subject.run(**settings, ACCEL_DEBUG="1").stderr
    if re.search("is placed on (host|seq)", lines) and not re.search(FALLBACK, lines):
        raise Failure(f"it left the device without a word\n{lines}")


def check_fault(subject: Subject, fault: Fault) -> None:
    settings = {"FAULT": str(fault)}
    if re.search("Source|IL|Link|GetProgram|NativeBinary", fault.call):
        settings["ACCEL_CACHE_DIR"] = str(subject.program.with_name(f"cache {fault}"))
    result = subject.run(**settings)
    shutil.rmtree(settings.get("ACCEL_CACHE_DIR", ""), ignore_errors=True)
    has_ended = result.returncode == 1 and result.stderr.count(LOSS) == 1
    if result.returncode != 0 and (must_survive(subject, fault) or not has_ended):
        raise Failure(f"it ended with status {result.returncode}\n{result.stderr}")
    if result.stdout != subject.output[: len(result.stdout) if has_ended else None]:
        raise Failure(f"it printed {result.stdout!r}, not {subject.output!r}\n{result.stderr}")
    check_messages(subject, fault, result.stderr)
    if not result.stderr:
        check_stays_on_device(subject, settings)


def find_subjects(folder: Path, device: str, names: list[str]) -> Iterator[Subject]:
    back_end = device.partition(":")[0]
    vendor, injector = VENDORS[back_end], folder / f"inject-{back_end}.so"
    modules = Path(shutil.which("accel-info") or "").parents[1] / "lib" / "accel"
    build_injector(vendor, modules / f"{back_end}.so", injector)
    for name in names:
        settings = SETTINGS.get(name, {}) | {
            "ACCEL_DEVICE": device,
            "ACCEL_CACHE_DIR": str(folder / f"cache-{back_end}-{name}"),
            "FAULT_LIBRARY": find_library(vendor),
            "LD_PRELOAD": str(injector),
        }
        shutil.rmtree(settings["ACCEL_CACHE_DIR"], ignore_errors=True)
        yield Subject(folder / name, device, vendor, settings)


def choose(trials: list[tuple[Subject, Fault]], each: int) -> list[tuple[Subject, Fault]]:
    """Some for each call and mode, and the same on every run."""
    groups: dict[tuple[str, str], list[tuple[Subject, Fault]]] = {}
    for subject, fault in trials:
        groups.setdefault((fault.call, fault.mode), []).append((subject, fault))
    return [
        trial
        for key, group in groups.items()
        for trial in Random(str(key)).sample(group, min(each, len(group)))
    ]


def judge(trial: tuple[Subject, Fault]) -> str:
    subject, fault = trial
    name = f"faults {subject.program.name} on {subject.device}, {fault}"
    return verdict(name, partial(check_fault, subject, fault))


def check_device(device: str, options: argparse.Namespace) -> None:
    trials = []
    for subject in find_subjects(options.folder, device, options.programs):
        print(verdict(f"faults {subject.program.name} on {device}", partial(study, subject)))
        faults = [each for each in list_faults(subject) if re.search(options.only, str(each))]
        trials += [(subject, fault) for fault in faults]
    with ThreadPoolExecutor(options.jobs) as pool:
        for line in pool.map(judge, choose(trials, options.each)):
            print(line, flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    devices = ["opencl:0", *(f"{name}:0" for name in test_back_ends() if name != "spirv")]
    parser.add_argument("folder", type=lambda path: Path(path).resolve())
    parser.add_argument("--devices", nargs="*", default=devices)
    parser.add_argument(
        "--programs", nargs="+", default=sorted(s.stem for s in SOURCES.glob("*.c"))
    )
    parser.add_argument("--only", default="", help="a pattern for 'MODE CALL OCCURRENCE'")
    parser.add_argument("--each", type=int, default=2, help="trials for each call and mode")
    parser.add_argument("--jobs", type=int, default=JOBS)
    return parser.parse_args()


def main(options: argparse.Namespace) -> None:
    options.folder.mkdir(exist_ok=True)
    for name in options.programs:
        if not (options.folder / name).exists():
            build(SOURCES / f"{name}.c", options.folder / name)
    for device in options.devices:
        check_device(device, options)


if __name__ == "__main__":
    main(parse_arguments())
