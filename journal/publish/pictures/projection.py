"""Where the land lies on the hide: near things large and far things small, as the town itself sees them."""

import math
from random import Random

from journal.publish.pictures.ink import Point
from journal.world.hexes import Hex, centre

_FIRST_RING = 228  # how far the town's neighbours are from it
_SWELL = 0.62  # distances are raised to this power
_TILT = 0.84
_ROW_HEIGHT = centre((0, 1))[1]


def flat(at: Hex) -> Point:
    return complex(*centre(at))


def nearest_hex(point: Point) -> Hex:
    """The inverse of `flat`."""
    r = point.imag / _ROW_HEIGHT
    q = point.real - r / 2
    whole_q, whole_r = round(q), round(r)
    q, r = q - whole_q, r - whole_r
    if abs(q) >= abs(r):
        return whole_q + round(q + r / 2), whole_r
    return whole_q, whole_r + round(r + q / 2)


class Projection:
    """It depends on the seed alone, so nothing moves as more land is found. Two wavy shears hide the hexes."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._phase = Random(seed).uniform(0, 1000)

    def place(self, point: Point) -> Point:
        """From flat land to the hide."""
        point = _FIRST_RING * _raised(point, _SWELL)
        x = point.real + self._wave(point.imag)
        return complex(x, (point.imag + self._wave(-x)) * _TILT)

    def middle(self, at: Hex) -> Point:
        return self.place(flat(at))

    def hex_at(self, point: Point) -> Hex:
        y = point.imag / _TILT - self._wave(-point.real)
        return nearest_hex(_raised(complex(point.real - self._wave(y), y) / _FIRST_RING, 1 / _SWELL))

    def random(self, *about: object) -> Random:
        """The same numbers for the same subject, whatever else is on the map."""
        return Random(repr((self.seed, about)))

    def _wave(self, along: float) -> float:
        along += self._phase
        return 11 * math.sin(along / 47) + 4.5 * math.sin(along / 17)


def _raised(point: Point, power: float) -> Point:
    return point * math.pow(abs(point), power - 1) if point else point
