"""Where each place stands. Plots are given out in the order of the map log, so a new place moves no old one."""

import heapq
from collections.abc import Iterator

from journal.publish.pictures.ink import Box, Point
from journal.publish.pictures.projection import Projection, flat, nearest_hex
from journal.publish.pictures.room import Room
from journal.world.hexes import HOME, Hex, neighbours
from journal.world.state import World
from journal.world.things import Thing

SYMBOL = Box(-17, -19, 17, 10)
NUMBER = Box(-14, 10, 14, 24)  # kept clear under every symbol, in case its name has to go in the key
_PLOT = Box(-14, -16, 14, 19)
HEARTH = Box(-42, -42, 42, 22)
# Plots are the cells of a small hex grid of their own. It is turned on its side, since level rows look like a table.
_ACROSS, _DOWN = 45, 47
# The first buildings stand well apart, to leave room for their names.
_FIRST_IN_TOWN: list[Hex] = [(1, -3), (-2, 3), (2, 0), (-2, -1), (0, 3), (-2, 1), (3, -2)]
_FIRST_OUTSIDE = [0, 0.29j, -0.29j, 0.27, -0.22]  # from a hex's middle, where 1 points away from the town


def _point(plot: Hex) -> Point:
    return complex(flat(plot).imag * _ACROSS, flat(plot).real * _DOWN)


def _plot(point: Point) -> Hex:
    return nearest_hex(complex(point.imag / _DOWN, point.real / _ACROSS))


def _outward(start: Hex) -> Iterator[Hex]:
    """Every plot, nearest first."""
    seen, frontier = {start}, [(0.0, start)]
    while True:
        _, plot = heapq.heappop(frontier)
        yield plot
        for near in neighbours(plot):
            if near not in seen:
                seen.add(near)
                heapq.heappush(frontier, (round(abs(_point(near) - _point(start))), near))


def _offers(at: Hex, projection: Projection) -> Iterator[Hex]:
    if at == HOME:
        yield from _FIRST_IN_TOWN
        yield from _outward(HOME)
    else:
        away = flat(at) / abs(flat(at))
        roomy = (_plot(projection.place(flat(at) + away * step)) for step in _FIRST_OUTSIDE)
        yield from (plot for plot in roomy if projection.hex_at(_point(plot)) == at)
        yield from _outward(_plot(projection.middle(at)))


def hex_of(place: Thing) -> Hex:
    return place.at or HOME


def allot(world: World, projection: Projection, water: Room) -> dict[str, Point]:
    """By place id."""
    offers: dict[Hex, Iterator[Hex]] = {}
    taken = {HOME, *neighbours(HOME)}  # by the hearth
    spots = {}

    def suits(plot: Hex, at: Hex) -> bool:
        if plot in taken or not water.is_free(_PLOT.moved(_point(plot))):
            return False
        ground = (world.terrain.get(projection.hex_at(_point(plot) + step)) for step in (-16, 16, -20j, 16j))
        return world.terrain.get(at) == "sea" or "sea" not in ground

    for place in world.places():
        at = hex_of(place)
        plot = next(plot for plot in offers.setdefault(at, _offers(at, projection)) if suits(plot, at))
        taken.add(plot)
        random = projection.random(plot)
        spots[place.id] = _point(plot) + complex(random.uniform(-2, 2), random.uniform(-1.5, 1.5))
    return spots
