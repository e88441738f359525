"""Has Intel's compiler build the benchmark's kernels for Intel's GPUs, and prints the verdicts.

Usage: python3 -m testsuite.ocloc FOLDER, in the environment of testsuite/run.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from testsuite import compare

SOURCES = Path(__file__).resolve().parents[1]
WORKLOADS = SOURCES / "testsuite/bench/workloads"
# The options that accel-opt and ocloc get, as a driver would have it for each.
GPUS: dict[str, tuple[list[str], str]] = {
    "pvc": ([], "-cl-fp32-correctly-rounded-divide-sqrt"),
    "dg2": (["--without=fp64", "--without=exact-division"], ""),
}
# With SINGLE_PRECISION, these have no double.
WITHOUT_DOUBLE = {"blackscholes", "blur", "gemm", "histogram", "nbody", "transpose"}


def dump_loop(workload: str, gpu: str, folder: Path) -> Path:
    folder.mkdir(parents=True)
    flags = ["-O2", f"-I{SOURCES}", "-D_GNU_SOURCE", f"-fplugin-arg-accel-dump={folder}"]
    flags += ["-DSINGLE_PRECISION"] * (gpu == "dg2")
    source = WORKLOADS / workload / "loop.c"
    compare.execute(
        [*compare.CC, *compare.accel_flags("--cflags"), *flags, "-S", "-o", os.devnull, source]
    )
    [loop] = folder.glob("*.air")
    return loop


def check(workload: str, gpu: str, folder: Path) -> None:
    wrapper = compare.reach_or_give_up("ocloc")
    lacks, options = GPUS[gpu]
    loop, module = dump_loop(workload, gpu, folder), folder / "kernel.spv"
    compare.execute(["accel-opt", *lacks, "--emit=spirv", "-o", module, loop])
    arguments: list[str | Path] = ["-file", module, "-device", gpu, "-out_dir", folder]
    compare.execute([*wrapper, "ocloc", "compile", "-spirv_input", *arguments, "-options", options])
    if not any(b"accel_" in binary.read_bytes() for binary in folder.glob("*.bin")):
        raise compare.Failure("ocloc wrote no binary that has the kernel")


def verdict(job: tuple[str, str]) -> str:
    workload, gpu = job
    folder = Path(sys.argv[1], gpu, workload)
    name = f"ocloc compiles {workload} for {gpu}"
    return compare.verdict(name, lambda: check(workload, gpu, folder))


def main() -> None:
    jobs = [(source.parent.name, "pvc") for source in sorted(WORKLOADS.glob("*/loop.c"))]
    jobs += [(workload, "dg2") for workload in sorted(WITHOUT_DOUBLE)]
    with ThreadPoolExecutor(compare.JOBS) as pool:
        print(*pool.map(verdict, jobs), sep="\n")


if __name__ == "__main__":
    main()
