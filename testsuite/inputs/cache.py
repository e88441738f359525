"""The kernel cache, as a program on PoCL meets it. Each check has a folder of its own."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from testsuite.compare import Check, Failure
from testsuite.inputs.programs import Sample

KERNELS = 3


def expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def count_loads(sample: Sample, cache: Path | str, *wrapper: str, **settings: str) -> int:
    """Runs the sample, which must build each kernel that it does not load."""
    debugging = {"ACCEL_CACHE_DIR": str(cache), "ACCEL_DEBUG": "1"}
    lines = "\n".join(sample.run(debugging | settings, *wrapper).messages)
    verbs = re.findall(r": (builds|loads) a kernel", lines)
    expect(len(verbs) == KERNELS, f"it did not get {KERNELS} kernels\n{lines}")
    return verbs.count("loads")


def expect_to_fill(sample: Sample, cache: Path | str, **settings: str) -> None:
    loads = [count_loads(sample, cache, **settings) for _ in range(2)]
    expect(loads == [0, KERNELS], f"two runs loaded {loads} kernels")


def make_old(cache: Path) -> None:
    for file in cache.iterdir():
        os.utime(file, (0, 0))


def is_private(sample: Sample, home: Path) -> None:
    home.mkdir()
    count_loads(sample, "", "sh", "-c", 'umask 0 && "$0"', HOME=str(home), XDG_CACHE_HOME="")
    modes = sorted(path.stat().st_mode & 0o777 for path in home.rglob("*"))
    expect(modes == [0o600] * KERNELS + [0o700] * 2, f"the modes are {[*map(oct, modes)]}")


def is_bounded(sample: Sample, cache: Path) -> None:
    expect_to_fill(sample, cache)
    entries = sorted(cache.iterdir(), key=lambda file: file.stat().st_size)
    limit = sum(file.stat().st_size for file in entries) - 1
    entries[0].unlink()
    (cache / "thesis.kernel").write_bytes(bytes(limit))
    make_old(cache)
    count_loads(sample, cache, ACCEL_CACHE_LIMIT=str(limit))
    size = sum(file.stat().st_size for file in cache.glob("accel-*"))
    expect(0 < size <= limit, f"it holds {size} bytes, with a limit of {limit}")
    expect((cache / "thesis.kernel").exists(), "another file was removed")


def serves_processes_at_once(sample: Sample, cache: Path) -> None:
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(partial(count_loads, sample), [cache] * 4))
    expect(len([*cache.iterdir()]) == KERNELS, "more than the entries is left")
    expect(count_loads(sample, cache) == KERNELS, "an entry is unusable")


def survives_a_kill(sample: Sample, cache: Path) -> None:
    with suppress(Failure):
        count_loads(sample, cache, MISHAP_ROOM="3000", MISHAP_KILL="1")
    left = [(file.suffix, file.stat().st_size) for file in cache.iterdir()]
    expect(left == [(".draft", 3000)], f"the kill left {left}")
    make_old(cache)
    expect_to_fill(sample, cache)
    expect(not any(cache.glob("*.draft")), "the draft stays")


def replaces_corrupt_entries(sample: Sample, cache: Path) -> None:
    count_loads(sample, cache)
    emptied, cut, changed = cache.iterdir()
    emptied.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[:-1])
    contents = bytearray(changed.read_bytes())
    contents[-100] ^= 1
    changed.write_bytes(contents)
    expect_to_fill(sample, cache)


def survives_a_full_disk(sample: Sample, cache: Path) -> None:
    messages = sample.run({"ACCEL_CACHE_DIR": str(cache), "MISHAP_ROOM": "3000"}).messages
    expect(not messages and not any(cache.iterdir()), f"it left files, or said {messages}")


def obeys_a_limit_on_file_sizes(sample: Sample, cache: Path) -> None:
    count_loads(sample, cache, MISHAP_NO_FILES="1")
    expect(not any(cache.glob("*")), "it wrote a file")


def does_without_a_home(sample: Sample, homes: Path) -> None:
    (homes / "read-only").mkdir(mode=0o500, parents=True)
    for home in "missing", "read-only":
        places = {"ACCEL_CACHE_DIR": "", "XDG_CACHE_HOME": "", "HOME": str(homes / home)}
        messages = sample.run(places | {"MISHAP_PERMISSIONS": "1"}).messages
        expect(not messages, f"with a {home} home it said {messages}")
    expect([*homes.rglob("*")] == [homes / "read-only"], "something was made")


def tells_drivers_apart(sample: Sample, cache: Path) -> None:
    count_loads(sample, cache)
    expect_to_fill(sample, cache, MISHAP_NEW_DRIVER="1")
    expect(count_loads(sample, cache) == KERNELS, "the first driver's kernels are gone")


def checks(sample: Sample) -> Iterator[Check]:
    for check in (
        is_private,
        is_bounded,
        serves_processes_at_once,
        survives_a_kill,
        replaces_corrupt_entries,
        survives_a_full_disk,
        obeys_a_limit_on_file_sizes,
        does_without_a_home,
        tells_drivers_apart,
    ):
        name = check.__name__
        yield f"the cache {name.replace('_', ' ')}", partial(check, sample, sample.folder / name)
