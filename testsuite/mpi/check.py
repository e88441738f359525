"""Checks that ranks on a node take different devices, and that halo.c moves only its halos.

Usage: python3 -m testsuite.mpi.check FOLDER

FOLDER takes the programs and their profiles. The verdicts are printed in DejaGnu's form.
"""

import json
import os
import sys
from functools import partial
from pathlib import Path

from testsuite.compare import Failure, accel_flags, execute, require, verdict

HALO = Path(__file__).resolve().parents[2] / "doc" / "examples" / "halo.c"
ROWS, COLUMNS, STEPS = 200, 301, 40
ROW_BYTES = 8 * COLUMNS
# The strip goes in once, and at each step two rows go each way. The sum returns in parts.
MOST_TO_DEVICE = (ROWS + 2 + 2 * STEPS) * ROW_BYTES
MOST_TO_HOST = 2 * STEPS * ROW_BYTES + 8192

RANK_VARIABLES = (
    "OMPI_COMM_WORLD_LOCAL_RANK",
    "MPI_LOCALRANKID",
    "MVP_COMM_WORLD_LOCAL_RANK",
    "MV2_COMM_WORLD_LOCAL_RANK",
    "PALS_LOCAL_RANKID",
    "PMI_LOCAL_RANK",
    "FLUX_TASK_LOCAL_ID",
    "SLURM_LOCALID",
)
TWO_DEVICES = {
    "OCL_ICD_VENDORS": "pocl.icd",
    "POCL_DEVICES": "pthread pthread",
    "ACCEL_DEVICE": "opencl",
    "ACCEL_FALLBACK": "off",
}
# Open MPI needs leave to run as root, or on one core. UCX would use any network that it finds.
ONE_MACHINE = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "UCX_TLS": "self,posix",
}

# A test's name, what it sets, and the device that must then be the default.
DEFAULTS = (
    *((f"{name} chooses the device", {name: "1"}, "opencl:1") for name in RANK_VARIABLES),
    ("a lone process takes the first device", {}, "opencl:0"),
    ("ranks take turns", {"SLURM_LOCALID": "4"}, "opencl:0"),
    ("a rank may see one device", {"SLURM_LOCALID": "1", "POCL_DEVICES": "pthread"}, "opencl:0"),
    ("mpirun overrides Slurm", {"SLURM_LOCALID": "0", "MPI_LOCALRANKID": "1"}, "opencl:1"),
    ("a malformed rank is passed over", {"SLURM_LOCALID": "1", "PMI_LOCAL_RANK": "-2"}, "opencl:1"),
    ("a number overrides the rank", {"SLURM_LOCALID": "1", "ACCEL_DEVICE": "opencl:0"}, "opencl:0"),
    (
        "ranks share out the devices of one name",
        {"SLURM_LOCALID": "1", "ACCEL_DEVICE": "opencl:-"},
        "opencl:1",
    ),
)


def check_default(settings: dict[str, str], expected: str) -> None:
    inventory = json.loads(execute(["accel-info", "--json"], TWO_DEVICES | settings).stdout)
    defaults = [device["name"] for device in inventory["devices"] if device["default"]]
    if defaults != [expected]:
        raise Failure(f"the default is {defaults}, not {expected}")


def run_halo(program: Path, flags: list[str], settings: dict[str, str]) -> str:
    """Builds the example and returns what two ranks print."""
    compiler = os.environ.get("CC", "gcc")
    wrapped = {"MPICH_CC": compiler, "OMPI_CC": compiler}
    if diagnostics := execute(["mpicc", "-O2", HALO, *flags, "-o", program], wrapped).stderr:
        raise Failure(diagnostics)
    sizes = map(str, (ROWS, COLUMNS, STEPS))
    return execute(["mpirun", "-n", "2", program, *sizes], ONE_MACHINE | settings).stdout


def check_halo(folder: Path) -> None:
    require("mpicc")
    require("mpirun")
    flags = accel_flags("--cflags", "--libs")
    settings = TWO_DEVICES | {"ACCEL_PROFILE": str(folder / "profile-%p.json")}
    expected = run_halo(folder / "plain", [], {})
    printed = run_halo(folder / "halo", flags, settings)
    if printed != expected:
        raise Failure(f"it printed {printed!r}, but {expected!r} without the plugin")
    profiles = [json.loads(file.read_text()) for file in folder.glob("profile-*.json")]
    devices = sorted(sorted({loop["device"] for loop in each["loops"]}) for each in profiles)
    if devices != [["opencl:0"], ["opencl:1"]]:
        raise Failure(f"the ranks used {devices}")
    for profile in profiles:
        for key, most in (("bytes_to_device", MOST_TO_DEVICE), ("bytes_to_host", MOST_TO_HOST)):
            if not 0 < profile[key] <= most:
                raise Failure(f"{key} is {profile[key]}, not 1 to {most}")


def main(folder: Path) -> None:
    folder.mkdir()
    for name in RANK_VARIABLES:
        os.environ.pop(name, None)
    for name, settings, expected in DEFAULTS:
        print(verdict(f"mpi {name}", partial(check_default, settings, expected)))
    print(verdict("mpi halo.c on two devices", partial(check_halo, folder)))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
