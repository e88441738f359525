"""Counts of launches, which show whether random programs have put a device to the test."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

COMMONEST = 15


@dataclass(frozen=True)
class Measure:
    """A share of launches, below which equal outputs would prove little. `{}` is the device."""

    claim: str
    description: str
    least: float


@dataclass
class Tally:
    launches: Counter[tuple[Measure, str]] = field(default_factory=Counter)
    successes: Counter[tuple[Measure, str]] = field(default_factory=Counter)
    causes: Counter[tuple[Measure, str]] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)  # a function for each cause

    def count(self, measure: Measure, device: str, launches: int, is_success: bool) -> None:
        self.launches[measure, device] += launches
        self.successes[measure, device] += launches * is_success

    def blame(self, measure: Measure, cause: str, launches: int, example: str) -> None:
        cause = re.sub("'[^ ]*'", "X", cause).split(";")[0]
        self.causes[measure, cause] += launches
        self.examples.setdefault(cause, example)

    def add(self, other: "Tally") -> None:
        self.launches += other.launches
        self.successes += other.successes
        self.causes += other.causes
        self.examples = other.examples | self.examples

    def report(self) -> Iterator[str]:
        totals = Counter[Measure]()
        for (measure, device), launches in self.launches.items():
            totals[measure] += launches
            share = self.successes[measure, device] / launches
            outcome = "PASS" if share >= measure.least else "FAIL"
            yield f"{outcome}: random: {measure.claim.format(device)}"
            yield f"random: {share:.1%} of {launches} {measure.description.format(device)}"
        for (measure, cause), count in self.causes.most_common(COMMONEST):
            yield f"random: {count / totals[measure]:5.1%} {cause} ({self.examples[cause]})"
