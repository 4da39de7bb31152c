"""The river: joined through its known hexes, out to the sea, and trailing off where nobody has followed it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from journal.publish.pictures.ink import SLATE, WATER, Point, curve, spline, stroke
from journal.publish.pictures.projection import Projection, flat
from journal.world.hexes import HOME, Hex, Terrain, neighbours

_STEPS = 3  # points on each curve, of which there are three from one hex to the next
_HALF_WIDTH = 7
_MOUTH = 15
_TOWN_BANK = 70  # the river passes this far from the hearth


class Course(NamedTuple):
    points: list[Point]
    half_widths: list[float]
    guesses: list[list[Point]]  # where it may go on


def reaches(terrain: dict[Hex, Terrain]) -> Iterator[list[Hex]]:
    """Chains of river hexes. Each end is a junction, a spring, a hex of sea, or a hex that is not yet known."""
    river = {at for at, kind in terrain.items() if kind == "river"}
    drawn: set[Hex] = set()

    def onward(at: Hex) -> list[Hex]:
        return [near for near in neighbours(at) if near in river]

    def outlet(chain: list[Hex]) -> list[Hex]:
        end = chain[-1]
        sea = [near for near in neighbours(end) if terrain.get(near) == "sea"]
        if any(terrain.get(at) == "sea" for at in chain):
            sea = []
        unknown = [near for near in neighbours(end) if near not in terrain and near not in chain]
        behind = flat(chain[-2] if len(chain) > 1 else HOME)

        def promise(near: Hex) -> tuple[bool, float]:
            """Best towards another known stretch, and then straight on."""
            return any(at not in chain for at in onward(near)), round(abs(flat(near) - behind), 3)

        return [max(sea or unknown, key=promise)] if sea or unknown else []

    # Ends come first, so that a chain starts in the middle only when the river is a ring.
    for start in sorted(river, key=lambda at: (len(onward(at)), at)):
        if start in drawn:
            continue
        joins_behind = [near for near in onward(start) if near in drawn][:1]
        chain = [start]
        while ahead := [near for near in onward(chain[-1]) if near not in drawn and near not in chain]:
            chain.append(ahead[0])
        joins_ahead = [near for near in onward(chain[-1]) if near in drawn and near not in joins_behind][:1]
        drawn.update(chain)
        chain = joins_behind + chain
        chain += joins_ahead or outlet(chain)
        yield chain if joins_behind else outlet(chain[::-1]) + chain


def courses(terrain: dict[Hex, Terrain], projection: Projection) -> list[Course]:
    return [_course(chain, terrain, projection) for chain in reaches(terrain)]


def _course(chain: list[Hex], terrain: dict[Hex, Terrain], projection: Projection) -> Course:
    def node(at: Hex) -> Point:
        if at != HOME:
            return projection.middle(at)
        side = sum(flat(near) for near in neighbours(HOME) if terrain.get(near) == "river")
        if abs(side) < 0.1:  # it runs straight through, so either bank will do
            side = 1j * next((flat(near) for near in neighbours(HOME) if terrain.get(near) == "river"), 1)
        return side / abs(side) * _TOWN_BANK

    def bends(one: Hex, other: Hex) -> list[Point]:
        """The same whichever way the chain runs."""
        if one > other:
            return bends(other, one)[::-1]
        random, start, span = projection.random(one, other), node(one), node(other) - node(one)
        swing = random.uniform(0.05, 0.11)
        return [start + span * complex(0.33, swing), start + span * complex(0.67, -swing * random.uniform(0.4, 1))]

    if len(chain) == 1:  # a pool, with no way in or out
        return Course([node(chain[0]) + step for step in (-30, -15 - 4j, 0, 15 + 2j, 30)], [1, 10, 12, 9, 1], [])
    stops = [node(chain[0])]
    for one, other in pairwise(chain):
        stops += [*bends(one, other), node(other)]
    points = spline(stops, _STEPS)
    widths = [_HALF_WIDTH / (1 + abs(point) / 900) for point in points]
    guesses = []
    for end in (chain[0], chain[-1]):
        if end not in terrain:
            guesses.append(points[1:6])
            points, widths = points[5:], [0.3, 1.5, 3, 4, *widths[9:]]
        elif terrain[end] == "sea":
            shore = next(index for index, point in enumerate(points) if projection.hex_at(point) != end)
            points, widths = points[shore - 1 :], [_MOUTH, 10, 7, *widths[shore + 2 :]]
        elif sum(terrain.get(near) == "river" for near in neighbours(end)) < 2:  # a spring
            widths = [0.3, 1.5, 3, 4, *widths[4:]]
        points, widths = points[::-1], widths[::-1]
    return Course(points, widths, guesses)


def draw_rivers(rivers: list[Course]) -> str:
    water = banks = guesses = ""
    for points, half_widths, loose_ends in rivers:
        headings = (
            after - before for before, after in zip([points[0], *points], [*points[1:], points[-1]], strict=False)
        )
        across = [1j * heading / abs(heading) * half for heading, half in zip(headings, half_widths, strict=True)]
        left, right = ([point + side * step for point, step in zip(points, across, strict=True)] for side in (1, -1))
        water += curve(left) + "L" + curve(right[::-1])[1:] + "Z"
        # A bank stops short of a mouth, which lies out at sea.
        ashore = slice(half_widths[0] == _MOUTH, len(points) - (half_widths[-1] == _MOUTH))
        banks += curve(left[ashore]) + curve(right[ashore])
        guesses += "".join(map(curve, loose_ends))
    if not water:
        return ""
    return (
        stroke(banks, SLATE, 2.8)
        + f'<path d="{water}" fill="{WATER}"/>'
        + stroke(guesses, SLATE, 2, 'stroke-dasharray="4 7" opacity=".7"')
    )
