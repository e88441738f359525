"""How accel and each of its peers is compiled, and what its programs need at run time."""

import os
import re
import shutil
from abc import ABC, abstractmethod
from pathlib import Path

from catalog import FIGURES, PROGRAMS, RELATIVES, SOURCES, SWEEP, Program, Unavailable, Workload
from tools import Argument, execute, nvidia_gpu, require

GCC = os.environ.get("CC", "gcc").split()
INCLUDE = f"-I{SOURCES.parent.parent}"


def gcc_version() -> str:
    return "GCC " + require("GCC is not installed", *GCC, "-dumpfullversion")


def offloading_file(name: str) -> Path:
    file = Path(require("GCC is not installed", *GCC, f"-print-file-name={name}"))
    if not file.is_absolute():
        raise Unavailable("GCC's nvptx offloading is not installed")
    return file


def bundle(file: Path, folder: Path) -> None:
    """Puts a stripped copy of a program or library in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    execute("strip", "--strip-unneeded", "-o", folder / file.name, file)


class Implementation(ABC):
    """One way of running the workloads. All that is built for it lies in one folder."""

    name: str
    title: str
    platform = "platform-host.c"
    needs_nvidia_gpu = False
    programs: tuple[Program, ...] = PROGRAMS

    def __init__(self, root: Path, cuda_arch: str | None) -> None:
        self.folder = root / self.name
        self.libraries = self.folder / "lib"
        self.cuda_arch = cuda_arch

    def program(self, workload: Workload) -> Path:
        return self.folder / workload.name

    def source(self, workload: Workload) -> Path:
        return workload.marked_source

    def covers(self, workload: Workload) -> bool:
        if isinstance(workload, Program):
            return workload in self.programs
        return self.source(workload).exists()

    def environment(self) -> dict[str, str]:
        folders = (str(self.libraries), os.environ.get("LD_LIBRARY_PATH"))
        return {"LD_LIBRARY_PATH": ":".join(filter(None, folders))}

    @abstractmethod
    def prepare(self) -> str:
        """Bundles run-time libraries and returns the tools' versions, or raises Unavailable."""

    @abstractmethod
    def compiler(self) -> list[Argument]:
        """The command that compiles the loop and the platform, and links the program."""

    def link_flags(self, workload: Workload) -> list[Argument]:
        return []

    def refusal(self, diagnostics: str) -> str | None:
        """Why the loop will not be offloaded, from what its compiler printed."""
        return None


class Accel(Implementation):
    name = title = "accel"
    platform = "platform-accel.c"
    programs = (*PROGRAMS, FIGURES, RELATIVES, SWEEP)
    installed: Path

    def prepare(self) -> str:
        missing = "pkg-config does not find accel; set PKG_CONFIG_PATH"
        self.installed = Path(require(missing, "pkg-config", "--variable=libdir", "accel"))
        shutil.rmtree(self.libraries, ignore_errors=True)
        for runtime in self.installed.glob("libgomp-offload.so.[0-9]"):
            bundle(runtime, self.libraries)
        for driver in self.installed.glob("accel/*.so"):
            bundle(driver, self.libraries / "accel")
        bundle(self.installed.parent / "bin" / "accel-info", self.folder / "bin")
        return f"{require(missing, 'pkg-config', '--modversion', 'accel')} on {gcc_version()}"

    def compiler(self) -> list[Argument]:
        return [*GCC, "-O2", f"-fplugin={self.installed}/accel.so"]

    def link_flags(self, workload: Workload) -> list[Argument]:
        return [f"-L{self.installed}", "-lgomp-offload"]

    def refusal(self, diagnostics: str) -> str | None:
        # No -W option is given, so a warning can only be the plugin's.
        warning = re.search(r": warning: (.*)", diagnostics)
        return warning[1] if warning else None


class PlainCuda(Implementation):
    name = "cuda"
    title = "Plain CUDA"
    platform = "platform-cuda.cu"
    needs_nvidia_gpu = True

    def source(self, workload: Workload) -> Path:
        return workload.source("plain.cu")

    def prepare(self) -> str:
        banner = require("nvcc is not installed", "nvcc", "--version")
        self.cuda_arch = self.cuda_arch or "sm_" + nvidia_gpu().capability.replace(".", "")
        return "nvcc " + banner.partition(", V")[2].split()[0]

    def compiler(self) -> list[Argument]:
        # The level is that of the host code, as for accel. Kernels are always optimised in full.
        return ["nvcc", "-O2", f"-arch={self.cuda_arch}"]


class Vendor(PlainCuda):
    name = "vendor"
    title = "Vendor library"
    programs = ()

    def source(self, workload: Workload) -> Path:
        return workload.source("vendor.cu")

    def prepare(self) -> str:
        version = super().prepare()
        headers = ("-include", "cublas_v2.h", "-include", "cusparse.h")
        missing = "cuBLAS or cuSPARSE is not installed"
        require(missing, "nvcc", "-M", "-x", "c++", *headers, os.devnull)
        return f"as shipped with {version}"

    def link_flags(self, workload: Workload) -> list[Argument]:
        if workload.library == "CUB":
            return []
        toolkit = Path(shutil.which("nvcc") or "").resolve().parent.parent
        return [f"-l{workload.library.lower()}", f"-Xlinker=-rpath={toolkit}/lib64"]


class OpenAcc(Implementation):
    name = "openacc"
    title = "OpenACC"
    programs = ()
    platform = "platform-openacc.c"
    needs_nvidia_gpu = True

    def source(self, workload: Workload) -> Path:
        rewritten = workload.source("openacc.c")
        return rewritten if rewritten.exists() else super().source(workload)

    def prepare(self) -> str:
        offloading_file("accel/nvptx-none")
        # A libgomp loads only the plugin of its own release, so the two travel together.
        for name in ("libgomp.so.1", "libgomp-plugin-nvptx.so.1"):
            bundle(offloading_file(name), self.libraries)
        return gcc_version()

    def compiler(self) -> list[Argument]:
        return [
            *GCC,
            *("-O3", "-fopenacc", "-foffload=nvptx-none", "-foffload-options=-lm"),
            # GCC would check its PTX with ptxas as sm_35, which recent toolkits refuse.
            "-foffload-options=nvptx-none=-misa=sm_80 -Wa,--no-verify",
            *("-fcf-protection=none", "-fno-stack-protector", "-no-pie"),
        ]


class OpenMp(Implementation):
    name = "openmp"
    title = "Host OpenMP"
    programs = (*PROGRAMS, SWEEP)

    def prepare(self) -> str:
        return gcc_version()

    def compiler(self) -> list[Argument]:
        return [*GCC, "-O2", "-fopenmp", "-foffload=disable"]


IMPLEMENTATIONS: tuple[type[Implementation], ...] = (Accel, PlainCuda, Vendor, OpenAcc, OpenMp)
