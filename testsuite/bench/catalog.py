"""The workloads, and the records that pass between the benchmark's steps."""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path

SOURCES = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Workload:
    name: str
    size: str
    target_ms: float | None  # for accel on an H100
    library: str = ""
    folder: str = ""  # when it is not the name
    defines: tuple[str, ...] = ()

    def source(self, file: str) -> Path:
        return SOURCES / "workloads" / (self.folder or self.name) / file

    @property
    def marked_source(self) -> Path:
        return self.source("loop.c")

    @property
    def plain_source(self) -> Path:
        """What goes into every implementation's program, compiled without the plugin."""
        return self.source("data.c")


@dataclass(frozen=True)
class Program(Workload):
    """A workload with a `main` of its own, in place of the harness."""

    target_ms: None = None
    support: str = "harness/stopwatch.c"
    marked: tuple[str, ...] = ()  # its other files with directives
    # What accel may copy at the small scale, both ways together.
    small_budget_bytes: int = 0

    def source(self, file: str) -> Path:
        return SOURCES / self.folder / file

    @property
    def marked_source(self) -> Path:
        return self.source("main.c")

    @property
    def plain_source(self) -> Path:
        return SOURCES / self.support


COPY_BYTES_MOVED = 2 << 30
COPY = Workload("copy", "2^27 double", None)

WORKLOADS = (
    Workload("triad", "2^27 double", 1.10),
    Workload("dot", "2^27 double", 0.73, "cuBLAS"),
    Workload("histogram", "2^28 bytes", 0.20, "CUB"),
    Workload("transpose", "8192² float", 0.21, "cuBLAS"),
    Workload("gemv", "16384² double", 0.73, "cuBLAS"),
    Workload("sgemm", "4096³ float", 3.4, "cuBLAS", "gemm", ("-DSINGLE_PRECISION",)),
    Workload("dgemm", "4096³ double", 3.5, "cuBLAS", "gemm"),
    Workload("jacobi2d", "8192² double", 0.40),
    Workload("heat3d", "512³ double", 0.80),
    Workload("blur", "4096² float", 0.30),
    Workload("nbody", "65536 float", 8.0),
    Workload("blackscholes", "2^26 float", 0.60),
    Workload("mandelbrot", "4096² double", 1.80),
    Workload("spmv", "2^22 rows", 1.00, "cuSPARSE"),
    COPY,
)

PROGRAM_TARGET = 1.1  # accel's time over plain CUDA's, on an H100
PROGRAMS = (
    Program("jacobi", "8192², 500 steps", folder="programs/jacobi", small_budget_bytes=1_700_000),
    Program("cg", "160³ rows", folder="programs/cg", small_budget_bytes=1_700_000),
    Program("video", "100 frames", folder="programs/video", small_budget_bytes=1_130_000),
)
FIGURES = Program("figures", "", folder="figures", support="figures/usage.c")
RELATIVES = Program("relatives", "", folder="relatives", marked=("loops.c",))
SWEEP = Program("sweep", "", folder="sweep")

PARTS = {
    "kernels": WORKLOADS,
    "relatives": (RELATIVES,),
    "programs": PROGRAMS,
    "figures": (FIGURES,),
    "sweep": (SWEEP,),
}


class Status(str, Enum):
    CHECKED = "checked"
    NOT_OFFLOADED = "not offloaded"
    TOO_SLOW = "too slow"
    FAILED = "FAILED"


@dataclass(frozen=True)
class Outcome:
    """What came of one implementation of one workload. Only a checked one has times."""

    status: Status
    detail: str = ""
    kernel_ms: float | None = None  # of the fastest call
    wall_ms: float | None = None  # the median of the calls after the first
    calls: int = 0


class Unavailable(Exception):
    """An implementation cannot be built or run on this machine; the message says why."""
