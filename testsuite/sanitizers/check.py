"""Runs built tests on a runtime that has AddressSanitizer and UBSan, or ThreadSanitizer.

Usage: python3 -m testsuite.sanitizers.check FOLDER [PATTERN]

Run it in the build tree, after the part `dejagnu` or `programs` has built the tests beside FOLDER.
PATTERN chooses among them. The verdicts are printed in DejaGnu's form.
"""

import json
import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from testsuite.compare import CC, JOBS, Case, Check, Failure, check_run, execute, verdict
from testsuite.modules.check import build_modules, check_modules

# A sanitizer's own locks may stay held in the child of a process whose other threads are busy.
USUAL_TESTS = r"/(api|batches|directives|graphs|process|residency)/(?!fork-during).*-O2"
LIBRARIES = {"address": "libasan.so", "thread": "libtsan.so"}
DEVICES = ("opencl:0", "host")
OPTIONS = {
    # The tests themselves free little. PoCL swaps the stack that signal handlers run on.
    "ASAN_OPTIONS": "detect_leaks=0:use_sigaltstack=0:allocator_may_return_null=1",
    "TSAN_OPTIONS": "ignore_noninstrumented_modules=1:die_after_fork=0:atexit_sleep_ms=0",
}


def make_wrapper(kind: str) -> list[str | Path]:
    """ThreadSanitizer has no room for the widest randomisation of addresses."""
    question = f"-print-file-name={LIBRARIES[kind]}"
    library = execute([*CC, question]).stdout.strip()
    folder = Path("sanitized", kind).resolve()
    options = [f"{name}={value}" for name, value in OPTIONS.items()]
    return ["setarch", "-R", "env", f"LD_PRELOAD={library}", f"LD_LIBRARY_PATH={folder}", *options]


def check_in_use(wrapper: list[str | Path]) -> None:
    listing = execute([*wrapper, "LD_TRACE_LOADED_OBJECTS=1", "accel-info"]).stdout
    if "/sanitized/" not in listing:
        raise Failure("programs here ignore LD_LIBRARY_PATH")


def list_checks(folder: Path, kind: str, device: str, pattern: str) -> Iterator[Check]:
    wrapper = make_wrapper(kind)
    name = f"on {device} under the {kind} sanitizer"
    yield f"sanitizers: the runtime is replaced {name}", partial(check_in_use, wrapper)
    yield f"sanitizers: modules {name}", partial(check_modules, folder, device, wrapper)
    for path in sorted(folder.with_name("cases").rglob("case.json")):
        # What is copied depends on how close malloc puts the rows of an array.
        case = Case(**json.loads(path.read_text()) | {"max_bytes": None})
        if re.search(pattern, case.name):
            yield f"{case.name} {name}", partial(check_run, path.parent, case, device, wrapper)


def main(folder: Path, pattern: str = USUAL_TESTS) -> None:
    if os.spawnlp(os.P_WAIT, "make", "make", "-s", f"-j{JOBS}", "sanitized-runtimes") != 0:
        sys.exit("the runtime cannot be built with sanitizers")
    if not any(folder.with_name("cases").rglob("case.json")):
        sys.exit("there are no tests to rerun; add the part dejagnu")
    build_modules(folder)
    with ThreadPoolExecutor(JOBS) as pool:
        for kind in LIBRARIES:
            for device in DEVICES:
                checks = list_checks(folder, kind, device, pattern)
                for line in pool.map(lambda check: verdict(*check), checks):
                    print(line, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *sys.argv[2:])
