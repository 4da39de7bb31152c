"""Names on the map. One that has no room beside its symbol gets a number there, and a line in the key."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from journal.publish.pictures.hide import HALO, INNER_WIDTH, MARGIN, rule
from journal.publish.pictures.ink import ASH, CHARCOAL, RED, Box, Point
from journal.publish.pictures.lettering import CENTRED, LEADING, lettered, measure, wrap, write, write_lines
from journal.publish.pictures.plots import NUMBER, SYMBOL, hex_of
from journal.publish.pictures.room import Room
from journal.world.hexes import HOME
from journal.world.marks import capitalised
from journal.world.state import World
from journal.world.things import Thing

_SIZE = 12.5
_KEY_SIZE = 12
_KEY_COLUMNS = 4
_MOST_NAMED_IN_TOWN = 7  # past this, a mix of names and numbers is harder to read than numbers alone
_STRUCK = f'text-decoration="line-through" fill="{ASH}"'


class Labels(NamedTuple):
    svg: str
    keyed: list[Thing]  # in the order of their numbers


def _name(world: World, place: Thing) -> str:
    return capitalised(world.name_of(place.id))


def _style(place: Thing) -> str:
    return "" if place.lost is None else _STRUCK


def _settings(name: str, spot: Point, size: float) -> Iterator[tuple[list[str], Box]]:
    """Ways to set a name, best first."""
    for ems in (9.5, 6.5):
        lines = wrap(name, size, ems * size, 3)
        if lines[-1].endswith("…"):
            return
        width, height = max(measure(line, size) for line in lines) + 4, len(lines) * size * LEADING + 1
        corners = (
            complex(-width / 2, SYMBOL.bottom + 1),
            complex(-width / 2, SYMBOL.top - height - 1),
            complex(SYMBOL.right + 1, -height / 2 - 3),
            complex(SYMBOL.left - width - 1, -height / 2 - 3),
        )
        yield from ((lines, Box(0, 0, width, height).moved(spot + corner)) for corner in corners)


def label_places(world: World, spots: dict[str, Point], room: Room, ways: Room, frame: Box, scale: float) -> Labels:
    """Takes room for every symbol and label. Names keep off `ways` if they can. The map will be shown at `scale`."""
    for spot in spots.values():
        room.take(SYMBOL.moved(spot))
        room.take(NUMBER.moved(spot))
    places = world.places()
    crowded = sum(hex_of(place) == HOME for place in places) > _MOST_NAMED_IN_TOWN
    size = _SIZE / math.pow(scale, 0.7)
    names = numbers = ""
    keyed = []
    for place in places:
        spot = spots[place.id]
        settings = () if crowded and hex_of(place) == HOME else _settings(_name(world, place), spot, size)
        free = [
            (lines, box)
            for lines, box in settings
            if frame.holds(box) and room.is_free(box, but_for=NUMBER.moved(spot))
        ]
        if free:
            lines, box = next((setting for setting in free if ways.is_free(setting[1])), free[0])
            room.take(box)
            names += write_lines(lines, complex((box.left + box.right) / 2, box.top), size, _style(place))
        else:
            keyed.append(place)
            numbers += write(str(len(keyed)), spot + 1j * (NUMBER.bottom - 3))
    svg = lettered(names, size, CHARCOAL, CENTRED, HALO)
    return Labels(svg + lettered(numbers, min(14, 11.5 / scale), RED, CENTRED, HALO, 'font-weight="bold"'), keyed)


def draw_key(world: World, keyed: list[Thing], top: float) -> tuple[str, float]:
    """The key, and where it ends."""
    if not keyed:
        return "", top
    width, indent = INNER_WIDTH / _KEY_COLUMNS, measure(str(len(keyed)), _KEY_SIZE) + 8
    rows = math.ceil(len(keyed) / _KEY_COLUMNS)
    names = numbers = ""
    bottom = top
    for column in range(_KEY_COLUMNS):
        at = complex(MARGIN + column * width + indent, top + 18)
        for number, place in enumerate(keyed[column * rows : (column + 1) * rows], column * rows + 1):
            lines = wrap(_name(world, place), _KEY_SIZE, width - indent - 8, 3)
            numbers += write_lines([str(number)], at, _KEY_SIZE)
            names += write_lines(lines, at + 6, _KEY_SIZE, _style(place))
            at += 1j * (len(lines) * _KEY_SIZE * LEADING + 3)
        bottom = max(bottom, at.imag)
    numbers = lettered(numbers, _KEY_SIZE, RED, 'text-anchor="end" font-weight="bold"')
    return rule(top + 4) + numbers + lettered(names, _KEY_SIZE, CHARCOAL), bottom
