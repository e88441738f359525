"""What the fault injector must know of each vendor's library."""

import ctypes
import re
from dataclasses import dataclass, field
from pathlib import Path

from testsuite.compare import CC, execute


@dataclass(frozen=True)
class Vendor:
    library: str
    prefix: str
    error: str
    status: int
    waits: str  # a pattern, as are the next three
    work: str  # calls whose work can fail after they have returned
    dispensable: str  # without these, the device can still give back its data
    source: str  # takes a kernel's text
    # OpenCL returns objects, so its last argument is a status, or else an event.
    argument_counts: dict[str, int] = field(default_factory=dict)


OPENCL = Vendor(
    "libOpenCL.so.1",
    "cl",
    "CL_OUT_OF_RESOURCES",
    -5,
    waits="clFinish|clWaitForEvents",
    work="clEnqueue(Copy|Fill|ND|Read|Write).*",
    dispensable="cl(Build|Create(Buffer|Kernel|Program)|Get|Release|Enqueue(Fill|Map|Write)).*",
    source="clCreateProgramWithSource",
    argument_counts={
        "clCreateBuffer": 5,
        "clCreateCommandQueue": 4,
        "clCreateContext": 6,
        "clCreateKernel": 3,
        "clCreateProgramWithBinary": 7,
        "clCreateProgramWithIL": 4,
        "clCreateProgramWithSource": 5,
        "clEnqueueCopyBuffer": 9,
        "clEnqueueCopyBufferRect": 13,
        "clEnqueueFillBuffer": 9,
        "clEnqueueMapBuffer": 10,
        "clEnqueueNDRangeKernel": 9,
        "clEnqueueReadBuffer": 9,
        "clEnqueueReadBufferRect": 14,
        "clEnqueueWriteBuffer": 9,
        "clEnqueueWriteBufferRect": 14,
    },
)
CUDA = Vendor(
    "libcuda.so.1",
    "cu",
    "CUDA_ERROR_UNKNOWN",
    999,
    waits="cu.*Synchronize",
    work="cu(Mem(cpy|set).*|LaunchKernel|GraphLaunch)",
    dispensable="cu(Func|Graph|Link|Module|Mem(Alloc|Free|Host|set|cpyHtoD)).*",
    source="cuLinkAddData_v2",
)
LEVEL_ZERO = Vendor(
    "libze_loader.so.1",
    "ze",
    "ZE_RESULT_ERROR_DEVICE_LOST",
    0x70000001,
    waits="zeEventHostSynchronize",
    work="",
    dispensable="ze(Kernel(Create|Get)|Module|Mem(AllocDevice|Free)).*",
    source="",
)
VENDORS = {"cuda": CUDA, "opencl": OPENCL, "spirv": OPENCL, "level-zero": LEVEL_ZERO}


def find_library(vendor: Vendor) -> str:
    """Its name alone would lead to the injector."""
    ctypes.CDLL(vendor.library)
    stem = re.escape(vendor.library.partition(".")[0])
    paths: list[str] = re.findall(rf"/.*/{stem}\.so.*", Path("/proc/self/maps").read_text())
    return paths[0]


def list_calls(vendor: Vendor, module: Path) -> set[str]:
    """Those that a driver module names."""
    return set(re.findall(rf"(?<=\0){vendor.prefix}[A-Z]\w+", module.read_text("latin-1")))


def describe_call(vendor: Vendor, call: str) -> str:
    count = vendor.argument_counts.get(call, 0)
    is_wait = bool(re.fullmatch(vendor.waits, call))
    creates = count > 0 and not re.fullmatch(vendor.work, call)
    return f"CALL({call}, .is_wait = {is_wait:d}, .creates = {creates:d}, .last = {count - 1})"


def build_injector(vendor: Vendor, module: Path, injector: Path) -> None:
    """A library that is opened by name is found among those loaded, by its SONAME."""
    calls = " ".join(describe_call(vendor, call) for call in sorted(list_calls(vendor, module)))
    name = [] if vendor is OPENCL else [f"-Wl,-soname,{vendor.library}"]
    macros = [f"-DCALLS={calls}", f"-DERROR_STATUS={vendor.status}"]
    source = Path(__file__).with_name("inject.c")
    execute([*CC, "-shared", "-fPIC", *name, *macros, source, "-o", injector])
