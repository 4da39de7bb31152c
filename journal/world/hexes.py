"""Pointy-topped hexes in axial coordinates, with the town at the origin and north up."""

import math
from typing import Literal, get_args

Hex = tuple[int, int]
Terrain = Literal["plains", "hills", "forest", "river", "sea", "marsh", "mountains"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
HOME: Hex = (0, 0)
DIRECTIONS: dict[str, Hex] = {
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (0, -1),
}
_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def neighbours(at: Hex) -> list[Hex]:
    return [(at[0] + q, at[1] + r) for q, r in DIRECTIONS.values()]


def distance(one: Hex, other: Hex = HOME) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def within(radius: int) -> list[Hex]:
    """Row by row from the north-west."""
    span = range(-radius, radius + 1)
    return [(q, r) for r in span for q in span if distance((q, r)) <= radius]


def centre(at: Hex) -> tuple[float, float]:
    """Position on a page (y grows southward) on which neighbours are one unit apart."""
    return at[0] + at[1] / 2, at[1] * math.sqrt(3) / 2


def bearing(to: Hex, start: Hex = HOME) -> str:
    x, y = centre((to[0] - start[0], to[1] - start[1]))
    return _COMPASS[round(math.atan2(-y, x) / (math.pi / 4)) % 8]


def route(start: Hex, goal: Hex) -> list[Hex]:
    """The straightest walk, without its first hex."""
    walk = [start]
    while walk[-1] != goal:
        walk.append(min(neighbours(walk[-1]), key=lambda at: math.dist(centre(at), centre(goal))))
    return walk[1:]
