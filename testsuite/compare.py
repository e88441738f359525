#!/usr/bin/env python3
"""Runs built test programs on every device, and compares them with their plugin-less builds.

A case is a folder that holds `program`, and `case.json` with what to expect of it. DejaGnu builds
the cases. This tool needs only Python, so that they can also run on a machine with no compiler.
"""

import argparse
import json
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from configparser import ConfigParser
from dataclasses import asdict, dataclass, field, replace
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

CC = shlex.split(os.environ.get("CC", "gcc"))
JOBS = int(os.environ.get("JOBS") or len(os.sched_getaffinity(0)))
TOLERANCE = 1e-4
# Only a hang should reach this. PoCL alone takes minutes over the widest tiles on a busy machine.
TIMEOUT_SECONDS = 600
OLDEST_PTXAS_ARCHITECTURE = 75
UNAVAILABLE = 77  # the status of with-device
NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")


class Failure(Exception):
    """A check failed, for the reason given."""


class Unsupported(Exception):
    """A check cannot be made on this machine."""


@dataclass
class Case:
    """What a test expects. doc/testing.md describes the directives that fill this in."""

    name: str
    output: str
    runs_on: list[str]
    messages: list[list[str]]  # each a pattern, then the kinds of device that must print it
    environment: dict[str, str]
    max_bytes: int | None
    output_only: bool
    oclgrind: bool
    # Each the name of an odd device, then any cause for which the loops must fall back.
    also_on: list[list[str]] = field(default_factory=list)
    launches: list[str] = field(default_factory=list)  # a number of kernels, and a pattern for them


Check = tuple[str, Callable[[], None]]


def execute(
    command: Sequence[str | Path], environment: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs a command that must succeed."""
    try:
        result = subprocess.run(
            # Unlike Python's own limit, this also ends what the command has started.
            ["timeout", "--verbose", str(TIMEOUT_SECONDS), *command],
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
    except OSError as error:
        raise Failure(error) from None
    if result.returncode != 0:
        raise Failure(f"{command[0]} ended with status {result.returncode}\n{result.stderr}")
    return result


@cache
def accel_flags(*kinds: str) -> list[str]:
    """What pkg-config gives for --cflags, --libs or both."""
    return shlex.split(execute(["pkg-config", *kinds, "accel"]).stdout)


def require(program: str) -> None:
    if not shutil.which(program):
        raise Unsupported(f"{program} is not installed")


def test_back_ends() -> list[str]:
    """Those whose device is visible only under with-device. A bundle has none."""
    return os.environ.get("TEST_BACK_ENDS", "").split()


def reaching(device: str) -> list[str | Path]:
    """What must stand before a command for it to see the device, with the schedule to test."""
    back_end = device.partition(":")[0]
    wrapper = [os.environ["WITH_DEVICE"], back_end] if back_end in test_back_ends() else []
    return [*wrapper, "env", f"ACCEL_SCHEDULE={'device' if back_end == 'spirv' else 'gpu'}"]


def list_devices(wrapper: list[str | Path], settings: dict[str, str] | None = None) -> list[str]:
    listing = json.loads(execute([*wrapper, "accel-info", "--json"], settings).stdout)
    return [device["name"] for device in listing["devices"]]


def same_token(expected: str, actual: str) -> bool:
    """Integers and text match exactly, floating-point numbers within the tolerance."""
    if expected == actual:
        return True
    both_numbers = NUMBER.fullmatch(expected) and NUMBER.fullmatch(actual)
    if not both_numbers or not re.search("[.eE]", expected + actual):
        return False
    return math.isclose(float(expected), float(actual), rel_tol=TOLERANCE)


def check_output(expected: str, actual: str) -> None:
    lines = zip_longest(expected.split("\n"), actual.split("\n"), fillvalue="(no line)")
    for number, (wanted, printed) in enumerate(lines, 1):
        tokens = zip_longest(NUMBER.split(wanted), NUMBER.split(printed), fillvalue="")
        if not all(same_token(*pair) for pair in tokens):
            raise Failure(f"line {number} is {printed!r}, but {wanted!r} without the plugin")


def kind_of(device: str) -> str:
    return device if device in ("auto", "host", "seq") else "device"


def check_messages(case: Case, device: str, stderr: str) -> None:
    for pattern, *kinds in case.messages:
        if kind_of(device) in kinds and not re.search(pattern, stderr, re.MULTILINE):
            raise Failure(f"no message matches {pattern!r}\n{stderr}")
    for line in stderr.splitlines():
        if not any(re.search(pattern, line) for pattern, *_ in case.messages):
            raise Failure(f"unexpected message\n{stderr}")


def check_places(case: Case, device: str, places: set[str]) -> None:
    meaning = {"device": device, "host": "seq" if device == "seq" else "host", "seq": "seq"}
    expected = {meaning[place] for place in case.runs_on}
    if not places or (places != expected and device != "auto"):
        raise Failure(f"the loops ran on {sorted(places)}, not on {sorted(expected)}")


def check_profile(case: Case, device: str, path: Path) -> None:
    profile = json.loads(path.read_text()) if path.exists() else {"loops": []}
    if "any" not in case.runs_on:
        check_places(case, device, {loop["device"] for loop in profile["loops"]})
    if case.max_bytes is not None and kind_of(device) == "device":
        moved = profile["bytes_to_device"] + profile["bytes_to_host"]
        if not 0 < moved <= case.max_bytes:
            raise Failure(f"{moved} bytes were copied, not 1 to {case.max_bytes}")


def check_trace(trace_path: Path, profile: dict[str, Any]) -> None:
    """The trace must tell the same story as the profile, on named tracks."""
    events = json.loads(trace_path.read_text())["traceEvents"]
    tracks = {event["tid"]: event["args"]["name"] for event in events if event["ph"] == "M"}
    spans = [event for event in events if event["ph"] == "X"]
    for span in spans:
        track = span["args"]["device"] if span["cat"] in ("kernel", "copy") else "host"
        if not tracks[span["tid"]].startswith(track) or span["dur"] < 0:
            raise Failure(f"the trace has a misplaced span, {span}")
    runs = Counter(
        (s["name"], s["args"]["device"]) for s in spans if s["cat"] in ("kernel", "host")
    )
    launches = {(loop["name"], loop["device"]): loop["launches"] for loop in profile["loops"]}
    if runs != Counter(launches):
        raise Failure(f"the trace shows {runs}, but the profile {launches}")
    for verb, total in ("upload", "bytes_to_device"), ("download", "bytes_to_host"):
        moved = sum(s["args"]["bytes"] for s in spans if s["name"].startswith(verb + " "))
        if moved != profile[total]:
            raise Failure(f"the trace shows {moved} {total}, but the profile {profile[total]}")


def profile_path(folder: Path, device: str) -> Path:
    return folder / f"profile-{device}.json"


def check_run(folder: Path, case: Case, device: str, wrapper: list[str | Path]) -> None:
    profile = profile_path(folder, device)
    profile.unlink(missing_ok=True)
    settings = {
        "ACCEL_DEVICE": device,
        "ACCEL_DUMP": str(folder / "launched"),
        "ACCEL_FALLBACK": "off" if case.runs_on == ["device"] else "on",
        "ACCEL_PROFILE": str(profile),
    }
    for name, value in case.environment.items():
        settings[name] = value.replace("@device@", device)
    trace = profile.with_suffix(".trace")
    if "ACCEL_TRACE" in settings:
        trace.unlink(missing_ok=True)
        settings["ACCEL_TRACE"] = str(trace)
    if "ACCEL_SCHEDULE" in settings:
        wrapper = [*wrapper, "env", f"ACCEL_SCHEDULE={settings['ACCEL_SCHEDULE']}"]
    result = execute([*wrapper, folder / "program"], settings)
    check_output(case.output, result.stdout)
    if not case.output_only:
        check_messages(case, device, result.stderr)
    check_profile(case, device, profile)
    if "ACCEL_TRACE" in settings:
        check_trace(trace, json.loads(profile.read_text()))


def check_under_oclgrind(folder: Path, case: Case) -> None:
    """Oclgrind hides the other OpenCL devices, and succeeds whatever it finds."""
    require("oclgrind")
    log = folder / "oclgrind.log"
    log.unlink(missing_ok=True)
    # It lacks some of the intrinsics that its own optimiser makes.
    options = ["--data-races", "--build-options", "-cl-opt-disable"]
    check_run(folder, case, "opencl:0", ["oclgrind", *options, "--log", log])
    if not log.exists() and "device" in case.runs_on:
        raise Failure("the program did not use Oclgrind")
    if log.exists() and log.stat().st_size > 0:
        raise Failure(log.read_text(errors="replace").strip())


def reach_or_give_up(name: str) -> list[str | Path]:
    """What must stand before a command for it to have what with-device calls `name`."""
    wrapper: list[str | Path] = [os.environ["WITH_DEVICE"], "--no-fetch", name]
    probe = subprocess.run([*wrapper, "true"], capture_output=True, text=True)
    if probe.returncode == UNAVAILABLE:
        raise Unsupported(probe.stderr.strip())
    return wrapper


def check_on_odd_device(folder: Path, case: Case, name: str, cause: str = "") -> None:
    if "WITH_DEVICE" not in os.environ:
        raise Unsupported("a bundle has no odd devices")
    odd = ConfigParser(delimiters="=")
    odd.read(Path(__file__).with_name("odd-devices.ini"))
    wrapper = reach_or_give_up(odd[name].pop("with")) if "with" in odd[name] else []
    device = odd[name].pop("runs on")
    settings = {variable.upper(): value for variable, value in odd[name].items()}
    if any(variable.startswith("PRETEND_") for variable in settings):
        settings["LD_PRELOAD"] = str(Path(os.environ["WITH_DEVICE"]).with_name("pretend.so"))
    case = replace(case, environment=case.environment | settings)
    if cause:
        case = replace(case, runs_on=["host"], messages=[[cause, "device"]], max_bytes=None)
    check_run(folder, case, device, wrapper)


def check_ptx(path: Path) -> None:
    require("ptxas")
    targets = re.findall(r"^\.target\s+sm_(\d+)", path.read_text(), re.MULTILINE)
    architecture = max([OLDEST_PTXAS_ARCHITECTURE, *map(int, targets)])
    execute(["ptxas", f"-arch=sm_{architecture}", "-o", os.devnull, path])


def check_spirv(path: Path) -> None:
    """A module that was launched has its text beside it."""
    require("spirv-val")
    execute(["spirv-val", path])
    if path.parent.name == "launched":
        text = path.with_suffix(".spvasm")
        if not text.exists() or "OpEntryPoint Kernel" not in text.read_text():
            raise Failure(f"{text.name} does not hold the kernel")


def code_checks(name: str, folder: Path) -> Iterator[Check]:
    for path in sorted(folder.glob("*.ptx")):
        yield f"{name} ptxas {folder.name}/{path.name}", partial(check_ptx, path)
    for path in sorted(folder.glob("*.spv")):
        yield f"{name} spirv-val {folder.name}/{path.name}", partial(check_spirv, path)


def check_kernels(folder: Path, count: str, pattern: str) -> None:
    """A kernel's files are named after it, with a hash for each variant."""
    matching = [path for path in folder.glob("*.air") if re.search(pattern, path.read_text())]
    names = {path.stem.rpartition("-")[0] for path in matching}
    if len(names) != int(count):
        raise Failure(f"{sorted(names)} match {pattern!r}, and not {count} kernels")


def case_checks(folder: Path, devices: list[str]) -> Iterator[Check]:
    """Each check must be made before the next is drawn, since the runs write the kernels."""
    case = Case(**json.loads((folder / "case.json").read_text()))
    shutil.rmtree(folder / "launched", ignore_errors=True)
    for device in devices:
        yield f"{case.name} on {device}", partial(check_run, folder, case, device, reaching(device))
    with_gpu_schedule = [device for device in devices if not device.startswith("spirv")]
    if case.launches and "device" in map(kind_of, with_gpu_schedule):
        yield f"{case.name} kernels", partial(check_kernels, folder / "launched", *case.launches)
    if case.oclgrind:
        yield f"{case.name} under Oclgrind", partial(check_under_oclgrind, folder, case)
    for odd in case.also_on:
        yield f"{case.name} on {odd[0]}", partial(check_on_odd_device, folder, case, *odd)
    yield from code_checks(case.name, folder / "launched")


def verdict(name: str, check: Callable[[], None]) -> str:
    """Makes a check, and gives its result in DejaGnu's form, with the details indented below."""
    try:
        check()
    except Unsupported as reason:
        return f"UNSUPPORTED: {name}: {reason}"
    except (Failure, KeyError, ValueError, re.error) as reason:
        return f"FAIL: {name}: " + "\n    ".join(str(reason).splitlines()[:20])
    return f"PASS: {name}"


def judge(folder: Path, devices: list[str]) -> list[str]:
    return [verdict(*check) for check in case_checks(folder, devices)]


def find_devices() -> list[str]:
    return [*list_devices([]), *(f"{name}:0" for name in test_back_ends()), "auto"]


def command_devices(_: argparse.Namespace) -> None:
    print(*find_devices())


def command_record(options: argparse.Namespace) -> None:
    environment = dict(setting.split("=", 1) for setting in options.env)
    output = execute([options.folder / "plain"], environment).stdout
    if not output:
        raise Failure("the program prints nothing to compare")
    case = Case(
        name=options.name,
        output=output,
        runs_on=options.runs_on.split(),
        messages=[[pattern, *kinds.split()] for kinds, pattern in options.message],
        environment=environment,
        max_bytes=options.max_bytes,
        output_only=options.output_only,
        oclgrind=options.oclgrind,
        also_on=options.also_on,
        launches=options.launches,
    )
    (options.folder / "case.json").write_text(json.dumps(asdict(case), indent=1))


def command_assemble(options: argparse.Namespace) -> None:
    for check in code_checks(options.name, options.folder):
        print(verdict(*check))


def command_run(options: argparse.Namespace) -> None:
    print(*judge(options.folder.resolve(), options.device), sep="\n")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[[argparse.Namespace], None], purpose: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(command.__name__.removeprefix("command_"), help=purpose)
        subparser.set_defaults(command=command)
        return subparser

    add(command_devices, "list the devices that the cases would run on")

    record = add(command_record, "write case.json, with the output of the program FOLDER/plain")
    record.add_argument("name")
    record.add_argument("folder", type=Path)
    record.add_argument("--runs-on", default="device")
    record.add_argument("--message", action="append", default=[], type=lambda s: s.split(":", 1))
    record.add_argument("--env", action="append", default=[])
    record.add_argument("--also-on", action="append", default=[], type=lambda s: s.split(":", 1))
    record.add_argument("--launches", default=[], type=lambda s: s.split(":", 1))
    record.add_argument("--max-bytes", type=int)
    record.add_argument("--output-only", action="store_true")
    record.add_argument("--skip-oclgrind", action="store_false", dest="oclgrind")

    assemble = add(command_assemble, "give the kernels in a folder to ptxas and spirv-val")
    assemble.add_argument("name")
    assemble.add_argument("folder", type=Path)

    run = add(command_run, "run the case in a folder")
    run.add_argument("folder", type=Path)
    run.add_argument("--device", action="append", required=True, help="as accel-info names it")
    return parser.parse_args()


if __name__ == "__main__":
    arguments = parse_arguments()
    try:
        arguments.command(arguments)
    except Failure as failure:
        sys.exit(str(failure))
