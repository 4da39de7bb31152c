"""The map: the known land, with the town at its heart."""

import math
from collections import defaultdict
from itertools import pairwise

from journal.publish.pictures.hide import INNER_WIDTH, MARGIN, TOP, WIDTH, Picture, on_hide, town_name
from journal.publish.pictures.ink import RED, Box, Point, drawing_at, spline, stamps, stroke, xy
from journal.publish.pictures.labels import draw_key, label_places
from journal.publish.pictures.lettering import counted
from journal.publish.pictures.plots import HEARTH, allot, hex_of
from journal.publish.pictures.projection import Projection
from journal.publish.pictures.rivers import Course, courses, draw_rivers
from journal.publish.pictures.room import Room
from journal.publish.pictures.terrain import extent, scatter, washes, waters
from journal.world.calendar import date_in_words
from journal.world.gazetteer import whereabouts
from journal.world.hexes import HOME, TERRAINS, Hex
from journal.world.marks import listed
from journal.world.state import World
from journal.world.things import Thing

_FRAME_STEP = 30  # the frame grows in steps, so that most chapters keep the last one's
_MOST_ZOOM = 1.1
_TRODDEN = "#fae7ba"
_ENDINGS = {"fell": ", when it fell", "dwindled": ", when the last fire went out"}
_LEAST_FRAME = Box(-300, -90, 300, 90)
_MOST_IN_ALT = 4


def draw_map(world: World) -> Picture:
    projection = Projection(world.seed)
    rivers = courses(world.terrain, projection)
    ways = Room()
    for box in (channel := _channel(rivers)):
        ways.take(box)
    spots = allot(world, projection, ways)
    steps = {dot: Box.around([dot], 3) for dot in _trails(world, projection, spots)}
    for box in steps.values():
        ways.take(box)
    frame = _frame(world, projection, spots, rivers)
    scale = min(_MOST_ZOOM, INNER_WIDTH / (frame.right - frame.left))
    room = Room()
    room.take(HEARTH)
    labels = label_places(world, spots, room, ways, frame, scale)
    dots = "".join(f"M{xy(dot)}h0" for dot, box in steps.items() if room.is_free(box))
    buildings = [spots[place.id] for place in world.places() if hex_of(place) == HOME]
    trodden = [Box.around([spot * part], 22) for spot in buildings for part in (0.5, 1)]
    for box in (*channel, *steps.values(), *trodden):
        room.take(box)
    land = (
        _soaked(washes(world.terrain, projection) + _clearing(buildings))
        + waters(world.terrain, projection, draw_rivers(rivers))
        + scatter(world.terrain, projection, room)
        + stroke(dots, RED, 4)
        + _symbols(world, spots)
        + labels.svg
    )
    origin = complex(WIDTH / 2 - scale * (frame.left + frame.right) / 2, TOP - scale * frame.top)
    key, bottom = draw_key(world, labels.keyed, origin.imag + scale * frame.bottom)
    north = drawing_at("north", complex(WIDTH - MARGIN - 22, 72))
    body = f'<g transform="translate({xy(origin)}) scale({scale:.3f})">{land}</g>{north}{key}'
    return on_hide(world, date_in_words(world.day) + _ENDINGS.get(world.ending or "", ""), body, bottom, _alt(world))


def _channel(rivers: list[Course]) -> list[Box]:
    lines = [line for river in rivers for line in (river.points, *river.guesses)]
    return [Box.around(step, 4) for line in lines for step in pairwise(spline(line, 2))]


def _frame(world: World, projection: Projection, spots: dict[str, Point], rivers: list[Course]) -> Box:
    boxes = [extent(at, projection) for at in {HOME, *world.terrain, *(at for trail in world.trails for at in trail)}]
    boxes += [Box(-40, -24, 40, 40).moved(spot) for spot in spots.values()]
    boxes += [Box.around(guess) for river in rivers for guess in river.guesses]
    boxes.append(_LEAST_FRAME)
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    edges = (min(lefts), min(tops), max(rights), max(bottoms))
    return Box(*(math.copysign(math.ceil(abs(edge) / _FRAME_STEP) * _FRAME_STEP, edge) for edge in edges))


def _soaked(paint: str) -> str:
    """Colour that has bled into the hide."""
    return (
        '<filter id="soak" x="-.2" y="-.2" width="1.4" height="1.4" color-interpolation-filters="sRGB">'
        f'<feGaussianBlur stdDeviation="6"/></filter><g filter="url(#soak)" opacity=".6" stroke-width="12">{paint}</g>'
    )


def _clearing(buildings: list[Point]) -> str:
    """Trodden ground, which spreads as the town is built."""
    spokes = "".join(f"M0 0L{xy(spot)}" for spot in buildings)
    return stroke(spokes, _TRODDEN, 64) + f'<ellipse rx="72" ry="58" fill="{_TRODDEN}"/>'


def _trails(world: World, projection: Projection, spots: dict[str, Point]) -> list[Point]:
    """Each step is dotted once, however often it was walked. A trail calls at the first place in each hex."""
    calls: dict[Hex, Point] = {hex_of(place): spots[place.id] for place in reversed(world.places())} | {HOME: 0}
    steps = {(min(step), max(step)) for trail in world.trails for step in pairwise(trail)}
    dots = []
    for step in sorted(steps):
        start, end = (calls.get(at, projection.middle(at)) for at in step)
        bend = 1j * (end - start) * projection.random(step).choice((-0.4, -0.3, 0.3, 0.4))
        count = max(1, round(abs(end - start) / 8.5))
        dots += [start + (end - start) * t + bend * t * (1 - t) for t in (dot / count for dot in range(count + 1))]
    return dots


def _symbol(world: World, place: Thing) -> str:
    if place.symbol == "water" and world.terrain.get(hex_of(place)) == "sea":
        return "whirl"
    return place.symbol or ("house" if place.kind == "building" else "stone")


def _symbols(world: World, spots: dict[str, Point]) -> str:
    standing: defaultdict[str, list[Point]] = defaultdict(list)
    for place in world.places():
        standing[_symbol(world, place)].append(spots[place.id])
    lost = [spots[place.id] for place in world.places() if place.lost is not None]
    return (
        drawing_at("town", 0)
        + drawing_at("ashes" if world.ending in _ENDINGS else "smoke", 0)
        + "".join(stamps(symbol, points) for symbol, points in standing.items())
        + (stamps("lost", lost) if lost else "")
    )


def _alt(world: World) -> str:
    places = world.places()
    built = sum(hex_of(place) == HOME and place.lost is None for place in places)
    known = [kind for kind in TERRAINS if kind in world.terrain.values()]
    outside = [place for place in places if hex_of(place) != HOME and place.lost is None]
    sentences = [f"Map of {town_name(world)} in year {world.year}, in ochre and charcoal on hide"]
    if known:
        standing = counted(built, "building", "buildings") if built else "no building left"
        sentences.append(f"The town has {standing}, amid {listed(known)}")
    if outside:
        newest = "; ".join(f"{world.name_of(place.id)}, {whereabouts(place)}" for place in outside[-_MOST_IN_ALT:])
        sentences.append(f"Places beyond it include {newest}")
    if lost := sum(place.lost is not None for place in places):
        sentences.append(f"{counted(lost, 'lost place is', 'lost places are')} crossed out")
    return ". ".join(sentences) + "."
