#!/usr/bin/env python3
"""Prints an SVG chart of the kernels' speeds over plain CUDA's, from the JSON of bench.py."""

import argparse
import json
import math
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

# By implementation and back end: the legend's text, and a colour.
SERIES = {
    ("accel", "cuda"): ("accel, one pragma", "#1f6fd0"),
    ("vendor", ""): ("Vendor library", "#3a9d5d"),
    ("openacc", ""): ("OpenACC", "#e08a1e"),
}
WIDTH, TOP, MIDDLE, DOUBLING, BAR, GAP = 720, 62, 380, 72, 9, 9
LINE = len(SERIES) * BAR + GAP

Speeds = dict[str, dict[tuple[str, str], float]]


def read_speeds(path: Path) -> Speeds:
    times: Speeds = {}
    for each in json.loads(path.read_text())["outcomes"]:
        key = (each["implementation"], (each["device"] or "").partition(":")[0])
        if each["kernel_ms"] and each["target_ms"]:
            times.setdefault(each["workload"], {})[key] = each["kernel_ms"]
    return {
        workload: {key: row["cuda", ""] / row[key] for key in SERIES if key in row}
        for workload, row in times.items()
    }


def add(svg: Element, tag: str, text: str = "", **attributes: float | str) -> None:
    texts = {name.replace("_", "-"): value for name, value in attributes.items()}
    spelt = {name: v if isinstance(v, str) else f"{v:.0f}" for name, v in texts.items()}
    SubElement(svg, tag, spelt).text = text or None


def draw_frame(svg: Element, height: int) -> None:
    add(svg, "rect", width=WIDTH, height=height, fill="white")
    add(svg, "text", "Speed over hand-written plain CUDA", x=10, y=20, font_weight="bold")
    for index, (title, colour) in enumerate(SERIES.values()):
        add(svg, "rect", x=300 + 140 * index, y=11, width=BAR, height=BAR, fill=colour)
        add(svg, "text", title, x=314 + 140 * index, y=20)
    for power in range(-3, 5):
        x, label = MIDDLE + power * DOUBLING, f"{2**power}x" if power >= 0 else f"1/{2**-power}"
        add(svg, "path", d=f"M{x} {TOP - 8}V{height - 6}", stroke="#ddd" if power else "#444")
        add(svg, "text", label, x=x, y=TOP - 14, text_anchor="middle")


def draw(speeds: Speeds) -> Element:
    height = TOP + LINE * len(speeds)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {height}")
    svg.attrib |= {"width": str(WIDTH), "font-family": "sans-serif", "font-size": "12"}
    draw_frame(svg, height)
    for line, (workload, row) in enumerate(speeds.items()):
        add(svg, "text", workload, x=10, y=TOP + line * LINE + 2 * BAR)
        for index, key in enumerate(SERIES):
            if key in row:
                length, y = DOUBLING * math.log2(row[key]), TOP + line * LINE + index * BAR
                x, width = MIDDLE + min(length, 0), max(abs(length), 2)
                add(svg, "rect", x=x, y=y, width=width, height=BAR - 1, fill=SERIES[key][1])
                add(svg, "text", f"{row[key]:.2f}", x=x + width + 4, y=y + BAR - 1, font_size=9)
    return svg


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path)
    chart = draw(read_speeds(parser.parse_args().json))
    indent(chart, " ")
    print(tostring(chart, encoding="unicode"))
