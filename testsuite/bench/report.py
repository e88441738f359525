"""Presents the kernels' outcomes, as a Markdown table with its caption and as data for JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from building import version_file
from catalog import COPY, COPY_BYTES_MOVED, Outcome, Status, Workload
from implementations import PlainCuda, Vendor
from running import Column, Method
from tools import hardware

Row = dict[Column, Outcome]


@dataclass(frozen=True)
class Results:
    method: Method
    columns: list[Column]
    rows: dict[Workload, Row]
    left_out: dict[str, str]

    @property
    def full_size(self) -> bool:
        return self.method.scale == "full"

    def versions(self) -> dict[str, str]:
        used = (column.implementation for column in self.columns)
        return {each.title: version_file(each).read_text() for each in used}


def milliseconds(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


def plain_cuda_ms(row: Row) -> float | None:
    times = (row[each].kernel_ms for each in row if each.implementation.name == PlainCuda.name)
    return next(times, None)


def kernel_cell(workload: Workload, row: Row, column: Column, method: Method) -> str:
    outcome = row.get(column)
    if outcome is None:
        return ""
    if outcome.status is Status.TOO_SLOW:
        return f"over {method.host_limit_s} s"
    if outcome.kernel_ms is None:
        return str(outcome.status.value)
    text = milliseconds(outcome.kernel_ms)
    if column.implementation.name == Vendor.name:
        return f"{text} {workload.library}"
    baseline = plain_cuda_ms(row)
    if baseline and column.makes_copies:
        return f"{text} ({outcome.kernel_ms / baseline:.2f}x)"
    return text


def cells(results: Results, workload: Workload) -> list[tuple[str, str]]:
    """The heading and the text of each cell in a workload's line."""
    row = results.rows[workload]
    line = [("Workload", workload.name)]
    if results.full_size:
        line += [("Size", workload.size), ("H100 target", milliseconds(workload.target_ms))]
    for column in results.columns:
        line.append((column.title, kernel_cell(workload, row, column, results.method)))
        if column.makes_copies:
            line.append(("with copies", milliseconds(row[column].wall_ms) if column in row else ""))
    return line


def table(lines: list[list[tuple[str, str]]]) -> list[str]:
    """Markdown for lines of cells, each of which is a heading and a text."""
    grid = [[heading for heading, _ in lines[0]], ["---"] * len(lines[0])]
    grid += [[text for _, text in line] for line in lines]
    return ["| " + " | ".join(texts) + " |" for texts in grid]


def caption(results: Results) -> str:
    return (
        f"Milliseconds at {results.method.scale} size: the fastest of up to {results.method.calls} "
        "calls, each of them checked. On devices, accel, CUDA and the libraries are timed by "
        "events around one launch; the rest by the host's clock around a call. In brackets is "
        "accel's time over plain CUDA's. \"With copies\" is the median wall time of a call from "
        "and to `malloc` memory, the first call aside."
    )


def remarks(results: Results) -> str:
    lines = [f"Hardware: {'; '.join(hardware())}"]
    lines += [f"{each.device}: {each.description}" for each in results.columns if each.makes_copies]
    lines.append("Versions: " + "; ".join(map(", ".join, results.versions().items())))
    copy_ms = plain_cuda_ms(results.rows.get(COPY, {}))
    if copy_ms and results.full_size:
        lines.append(
            f"Ceiling: the copy reads and writes {COPY_BYTES_MOVED / copy_ms / 1e9:.2f} TB/s"
        )
    lines += [f"{title} is left out: {reason}" for title, reason in results.left_out.items()]
    for workload, row in results.rows.items():
        reasons = {each.detail for each in row.values() if each.status is Status.NOT_OFFLOADED}
        lines += [f"{workload.name} is not offloaded: {reason}" for reason in reasons]
    return "\n".join(f"- {line}" for line in lines)


def as_markdown(results: Results) -> str:
    lines = [cells(results, workload) for workload in results.rows]
    return "\n".join([*table(lines), "", caption(results)])


def as_data(results: Results) -> dict[str, Any]:
    outcomes = [
        {
            "workload": workload.name,
            "target_ms": workload.target_ms if results.full_size else None,
            "implementation": column.implementation.name,
            "device": column.device or None,
            **asdict(outcome),
        }
        for workload, row in results.rows.items()
        for column, outcome in row.items()
    ]
    return {
        "method": asdict(results.method),
        "hardware": hardware(),
        "versions": results.versions(),
        "left_out": results.left_out,
        "outcomes": outcomes,
    }
