"""Pigments, strokes and the stock of small drawings."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from string import Template
from typing import NamedTuple

Point = complex  # x is the real part, and y, which grows down the page, the imaginary

PIGMENTS = {
    "charcoal": "#33261d",
    "ash": "#65513e",
    "red": "#a23d20",
    "ochre": "#d49a3c",
    "clay": "#c08552",
    "chalk": "#f8eed6",
    "hide": "#ecd8ae",
    "moss": "#8b8f52",
    "water": "#8fadab",
    "slate": "#3f6268",
}
CHARCOAL, ASH, RED, OCHRE, CLAY, CHALK, HIDE, MOSS, WATER, SLATE = PIGMENTS.values()


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float = 0) -> "Box":
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def moved(self, by: Point) -> "Box":
        return Box(self.left + by.real, self.top + by.imag, self.right + by.real, self.bottom + by.imag)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def xy(point: Point) -> str:
    return f"{round(point.real)} {round(point.imag)}"


def curve(points: Sequence[Point], *, closed: bool = False) -> str:
    """Path data that rounds off each corner."""
    # Even coordinates have whole midpoints, so that the path is both short and free of kinks.
    corners = [complex(round(point.real / 2), round(point.imag / 2)) * 2 for point in points]
    if closed:
        stops = [(one + other) / 2 for one, other in pairwise([corners[-1], *corners, corners[0]])]
    else:
        stops = [corners[0], *((one + other) / 2 for one, other in pairwise(corners))]
    onward = " ".join(xy(stop - last) for last, stop in pairwise(stops[1:]))
    data = f"M{xy(stops[0])}Q{xy(corners[0])} {xy(stops[1])}{'t' * bool(onward)}{onward}"
    return data.replace(" -", "-") + ("Z" if closed else f"L{xy(corners[-1])}")


def spline(points: Sequence[Point], steps: int) -> list[Point]:
    """A Catmull-Rom curve, which passes through every point."""
    padded = [points[0], *points, points[-1]]
    fractions = [step / steps for step in range(steps)]
    return [
        b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
        for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
        for t in fractions
    ] + [points[-1]]


def stroke(data: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:g}" {more}/>' if data else ""


@cache
def _drawings() -> dict[str, str]:
    source = files("journal.publish.pictures").joinpath("drawings.toml").read_text(encoding="utf-8")
    drawings = tomllib.loads(Template(source).substitute(PIGMENTS))
    return {name: shapes.replace("\n", "") for name, shapes in drawings.items()}


def drawing(name: str, more: str = "") -> str:
    return f'<g fill="none" stroke="{CHARCOAL}" stroke-width="1.4" {more}>{_drawings()[name]}</g>'


def drawing_at(name: str, at: Point, size: float = 1) -> str:
    return drawing(name, f'transform="translate({xy(at)}) scale({size:g})"')


def stamps(name: str, points: Iterable[Point]) -> str:
    """One drawing at many points. As a marker it costs a quarter of the bytes that `<use>` would."""
    return (
        f'<marker id="{name}" overflow="visible" markerUnits="userSpaceOnUse">{drawing(name)}</marker>'
        f'<path d="M0 0 {" ".join(map(xy, points))} 0 0" fill="none" marker-mid="url(#{name})"/>'
    )
