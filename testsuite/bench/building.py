"""Builds a program for each implementation of each workload, on all cores.

Where there can be no program, a note in its place says why, so that a folder built on one
machine explains itself on another.
"""

import json
import os
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from catalog import SOURCES, Outcome, Program, Status, Unavailable, Workload
from implementations import GCC, INCLUDE, Implementation, bundle
from tools import ToolFailure, execute

HARNESS = SOURCES / "harness"
HARNESS_SOURCES = ("arrays.c", "check.c", "main.c")
HARNESS_COMPILER = (*GCC, "-O2", "-fopenmp", "-foffload=disable", INCLUDE)


def note_file(implementation: Implementation, workload: Workload) -> Path:
    return implementation.program(workload).with_suffix(".json")


def read_note(implementation: Implementation, workload: Workload) -> Outcome | None:
    """Why the build left no program for this workload, if it tried."""
    file = note_file(implementation, workload)
    if not file.exists():
        return None
    status, detail = json.loads(file.read_text())
    return Outcome(Status(status), detail)


def is_built(implementation: Implementation, workload: Workload) -> bool:
    return implementation.program(workload).exists() or note_file(implementation, workload).exists()


def version_file(implementation: Implementation) -> Path:
    return implementation.folder / "version.txt"


class Builder:
    """Queues compilations. A job waits only for jobs queued before it, so none can deadlock."""

    def __init__(self, pool: ThreadPoolExecutor, scratch: Path) -> None:
        self.pool = pool
        self.scratch = scratch
        self.harness: list[Future[Path]] = []

    def compile_harness(self, name: str) -> Path:
        output = self.scratch / f"{name}.o"
        execute(*HARNESS_COMPILER, "-c", HARNESS / name, "-o", output)
        return output

    def compile_platform(self, implementation: Implementation) -> Path:
        output = self.scratch / f"{implementation.name}.o"
        source = HARNESS / implementation.platform
        execute(*implementation.compiler(), INCLUDE, "-c", source, "-o", output)
        return output

    def queue(
        self, implementation: Implementation, workloads: list[Workload]
    ) -> list[Future[None]]:
        submit = self.pool.submit
        programs = [each for each in workloads if isinstance(each, Program)]
        jobs = [submit(self.build, implementation, each, []) for each in programs]
        if kernels := [each for each in workloads if each not in programs]:
            self.harness = self.harness or [
                submit(self.compile_harness, f) for f in HARNESS_SOURCES
            ]
            shared = [*self.harness, submit(self.compile_platform, implementation)]
            jobs += [submit(self.build, implementation, each, shared) for each in kernels]
        return jobs

    def build(
        self, implementation: Implementation, workload: Workload, shared: list[Future[Path]]
    ) -> None:
        note = note_file(implementation, workload)
        try:
            if refusal := self.make_program(implementation, workload, shared):
                note.write_text(json.dumps([Status.NOT_OFFLOADED, refusal]))
        except ToolFailure as failure:
            note.write_text(json.dumps([Status.FAILED, str(failure)]))

    def make_program(
        self, implementation: Implementation, workload: Workload, shared: list[Future[Path]]
    ) -> str | None:
        """Returns the compiler's reason for not offloading the loop, and then links nothing."""
        compiler = implementation.compiler()
        loop = self.scratch / f"{implementation.name}-{workload.name}.o"
        source = implementation.source(workload)
        compiled = execute(*compiler, INCLUDE, *workload.defines, "-c", source, "-o", loop)
        if refusal := implementation.refusal(compiled.stderr):
            return refusal
        data = loop.with_suffix(".data.o")
        execute(*HARNESS_COMPILER, *workload.defines, "-c", workload.plain_source, "-o", data)
        others = map(workload.source, workload.marked) if isinstance(workload, Program) else ()
        objects = [*others, loop, data, *(job.result() for job in shared)]
        libraries = [*implementation.link_flags(workload), "-lgomp", "-lm"]
        program = loop.with_suffix("") / workload.name
        program.parent.mkdir()
        execute(*compiler, INCLUDE, *objects, *libraries, "-o", program)
        bundle(program, implementation.folder)
        return None


def build(wanted: dict[Implementation, list[Workload]]) -> dict[Implementation, str]:
    """Builds afresh all that is wanted. Returns the implementations left out, with the reasons."""
    left_out = {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        ThreadPoolExecutor(int(os.environ.get("JOBS") or len(os.sched_getaffinity(0)))) as pool,
    ):
        builder = Builder(pool, Path(scratch))
        jobs = []
        for implementation, workloads in wanted.items():
            try:
                version = implementation.prepare()
            except Unavailable as reason:
                left_out[implementation] = str(reason)
                continue
            implementation.folder.mkdir(parents=True, exist_ok=True)
            version_file(implementation).write_text(version)
            for workload in workloads:
                implementation.program(workload).unlink(missing_ok=True)
                note_file(implementation, workload).unlink(missing_ok=True)
            jobs += builder.queue(implementation, workloads)
        for job in jobs:
            job.result()
    return left_out
