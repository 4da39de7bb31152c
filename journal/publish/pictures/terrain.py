"""The known land: washes of colour, the coast, and scattered trees, hills and reeds."""

import math
from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import groupby
from typing import NamedTuple

from journal.publish.pictures.ink import CHALK, CHARCOAL, SLATE, WATER, Box, Point, curve, stamps, stroke
from journal.publish.pictures.projection import Projection, flat
from journal.publish.pictures.room import Room
from journal.world.hexes import Hex, Terrain, neighbours


class _Look(NamedTuple):
    wash: str
    spacing: float
    stamps: tuple[str, ...]  # one that is named twice comes up twice as often
    footprint: Box


_LOOKS: dict[Terrain, _Look] = {
    "plains": _Look("#e6b64f", 33, ("grass", "grass", "seeds"), Box(-5, -6, 5, 1)),
    "river": _Look("#cdbd74", 36, ("grass", "seeds", "bush"), Box(-6, -7, 6, 1)),
    "marsh": _Look("#a3ac86", 28, ("reeds", "reeds", "puddle"), Box(-7, -11, 7, 2)),
    "sea": _Look("#6f9a9f", 36, ("wave",), Box(-11, -4, 11, 3)),
    "forest": _Look("#94924f", 21, ("oak", "oak", "pine"), Box(-6, -15, 6, 1)),
    "hills": _Look("#d18f50", 39, ("knoll", "downs"), Box(-15, -11, 15, 1)),
    "mountains": _Look("#a48c78", 43, ("peak", "crags"), Box(-16, -24, 16, 1)),
}
_Border = list[tuple[Point, Hex]]  # each point with the hex that lies beyond it


def _borders(region: Set[Hex], projection: Projection) -> Iterator[_Border]:
    """The loops around a region and around its holes, with their corners rounded off."""
    # Each side, as the hexes within and beyond it, in an order that does not depend on hashing.
    sides = dict.fromkeys((at, beyond) for at in sorted(region) for beyond in neighbours(at) if beyond not in region)
    while sides:
        side = next(iter(sides))
        border: _Border = []
        while side in sides:
            del sides[side]
            at, beyond = side
            around = neighbours(at)
            ahead = around[(around.index(beyond) + 1) % 6]
            side = (ahead, beyond) if ahead in region else (at, ahead)
            start, end = (flat(at) + flat(beyond)) / 2, (flat(side[0]) + flat(side[1])) / 2
            corner = (flat(at) + flat(beyond) + flat(ahead)) / 3
            for t, outside in ((0.125, beyond), (0.375, beyond), (0.625, side[1]), (0.875, side[1])):
                border.append(
                    (projection.place((1 - t) ** 2 * start + 2 * t * (1 - t) * corner + t * t * end), outside)
                )
        yield border


def _outline(borders: list[_Border], every: int) -> str:
    return "".join(curve([point for point, _ in border[::every]], closed=True) for border in borders)


def extent(at: Hex, projection: Projection) -> Box:
    [border] = _borders({at}, projection)
    return Box.around((point for point, _ in border), 8)


def washes(terrain: dict[Hex, Terrain], projection: Projection) -> str:
    regions: defaultdict[Terrain, set[Hex]] = defaultdict(set)
    for at, kind in terrain.items():
        regions[kind].add(at)
    return "".join(
        f'<path d="{_outline([*_borders(region, projection)], 2)}" fill="{look.wash}" stroke="{look.wash}"/>'
        for kind, look in _LOOKS.items()
        if (region := regions[kind])
    )


def waters(terrain: dict[Hex, Terrain], projection: Projection, rivers: str) -> str:
    """The coast, wherever the sea meets known land. The rivers break its line, and then lie under its shallows."""
    borders = [*_borders({at for at, kind in terrain.items() if kind == "sea"}, projection)]
    shores = ""
    for border in borders:
        # Start out at sea, so that no shore is cut in two.
        start = next((index for index, (_, beyond) in enumerate(border) if beyond not in terrain), None)
        if start is None:
            shores += _outline([border], 1)
            continue
        stretches = groupby(border[start:] + border[:start], key=lambda step: step[1] in terrain)
        shores += "".join(curve([point for point, _ in steps]) for known, steps in stretches if known)
    if not shores:
        return rivers
    shallows = "".join(stroke(shores, SLATE, width, 'opacity=".09"') for width in (44, 26, 11))
    return (
        f'<clipPath id="at-sea"><path d="{_outline(borders, 1)}"/></clipPath>'
        + stroke(shores, CHALK, 12, 'opacity=".45"')
        + stroke(shores, CHARCOAL, 3.6, 'stroke-linecap="butt"')
        + rivers
        + f'<g clip-path="url(#at-sea)">{stroke(shores, WATER, 20)}{shallows}</g>'
    )


def scatter(terrain: dict[Hex, Terrain], projection: Projection, room: Room) -> str:
    """Each mark has its own spot, and is left out when something else needs the room."""
    spots: defaultdict[str, list[Point]] = defaultdict(list)
    for at, kind in terrain.items():
        look, random = _LOOKS[kind], projection.random(at)
        for spot in _staggered(extent(at, projection), look.spacing):
            spot += complex(random.random() - 0.5, (random.random() - 0.5) * 0.8) * look.spacing * 0.5
            stamp = random.choice(look.stamps)
            box = look.footprint.moved(spot)
            feet = (complex(box.left, box.bottom), complex(box.right, box.bottom))
            if (
                projection.hex_at(spot) == at
                and room.is_free(box)
                and all((terrain.get(projection.hex_at(foot)) == "sea") == (kind == "sea") for foot in feet)
            ):
                spots[stamp].append(spot)
    marks = "".join(stamps(name, sorted(points, key=lambda spot: spot.imag)) for name, points in sorted(spots.items()))
    return f'<g opacity=".8">{marks}</g>'


def _staggered(box: Box, spacing: float) -> Iterator[Point]:
    rise = spacing * 0.75
    for row in range(math.ceil(box.top / rise), math.ceil(box.bottom / rise)):
        for column in range(math.floor(box.left / spacing), math.ceil(box.right / spacing)):
            yield complex((column + row % 2 / 2) * spacing, row * rise)
