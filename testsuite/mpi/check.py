"""Checks that ranks on a node take different devices.

Usage: python3 -m testsuite.mpi.check FOLDER

FOLDER takes the programs and their profiles. The verdicts are printed in DejaGnu's form.
"""

import json
import os
import sys
from functools import partial
from pathlib import Path

from testsuite.compare import Failure, execute, verdict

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


def main(folder: Path) -> None:
    folder.mkdir()
    for name in RANK_VARIABLES:
        os.environ.pop(name, None)
    for name, settings, expected in DEFAULTS:
        print(verdict(f"mpi {name}", partial(check_default, settings, expected)))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
