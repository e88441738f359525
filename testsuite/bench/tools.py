"""Running other programs, and asking the machine what it has."""

import os
import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from catalog import Unavailable

Argument = str | Path


def log(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class ToolFailure(Exception):
    """A command failed; the message holds the command and what it printed."""


def execute(*command: Argument, **settings: str) -> subprocess.CompletedProcess[str]:
    """Runs a command with `settings` added to its environment. Failure raises ToolFailure."""
    words = [str(word) for word in command]
    environment = os.environ | {"LC_ALL": "C"} | settings
    try:
        return subprocess.run(
            words, env=environment, capture_output=True, text=True, errors="replace", check=True
        )
    except subprocess.CalledProcessError as error:
        raise ToolFailure(f"{shlex.join(words)}\n{error.stderr}{error.stdout}") from error
    except OSError as error:
        raise ToolFailure(str(error)) from error


def require(missing: str, *command: Argument) -> str:
    """What a command prints. If it fails, raises Unavailable with the text `missing`."""
    try:
        return execute(*command).stdout.strip()
    except ToolFailure as error:
        raise Unavailable(missing) from error


class Gpu(NamedTuple):
    name: str
    driver: str
    capability: str


@cache
def nvidia_gpu() -> Gpu:
    """The first NVIDIA GPU, or Unavailable."""
    query = ("--id=0", "--query-gpu=name,driver_version,compute_cap", "--format=csv,noheader")
    return Gpu(*require("no NVIDIA GPU was found", "nvidia-smi", *query).rsplit(", ", 2))


def hardware() -> list[str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    host = f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}"
    try:
        return [f"{nvidia_gpu().name}, driver {nvidia_gpu().driver}", host]
    except Unavailable:
        return [host]
