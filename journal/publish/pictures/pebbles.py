"""One person in the family tree: a painted pebble with their name and years."""

from typing import NamedTuple

from journal.publish.pictures.ink import ASH, CHARCOAL, RED, SLATE, Point, drawing_at, xy
from journal.publish.pictures.lettering import CENTRED, ITALIC, LEADING, lettered, measure, wrap, write_lines
from journal.world.lineage import features, lifespan
from journal.world.people import Person
from journal.world.state import World

SMALL = 11  # still 10 px when the picture is shown 700 px wide
_LEAST = 10
_PADDING = 5
_FADED = "#523c29"
_ROOMY = 125  # a pebble this wide has larger letters, and a feature too


class Pebble(NamedTuple):
    person: Person
    width: float
    size: float
    name: list[str]
    details: list[str]  # none when the person is only mentioned here

    @property
    def height(self) -> float:
        return (len(self.name) * self.size + len(self.details) * SMALL) * LEADING + 2 * _PADDING


def pebble_for(world: World, person: Person, width: float, *, mentioned: bool = False) -> Pebble:
    size = 14.5 if width >= _ROOMY else 13 if width >= 90 else 11.5
    size, room = min(size, 12) if mentioned else size, width - 4
    details = [] if mentioned else wrap(_years(world, person), SMALL, room, 2)
    if width >= _ROOMY and not mentioned:
        details += [line for feature in features(world, person)[:1] for line in wrap(feature, SMALL, room, 2)]
    name = world.name_of(person.id)
    longest = max((measure(word, 1) for word in name.replace("-", "- ").split()), default=0)
    if longest * size > room:  # smaller letters, edge to edge, read better than a broken word
        size, room = max(_LEAST, min(size, int(width / longest))), width + 4
    return Pebble(person, width, size, wrap(name, size, room, 3), details)


def _years(world: World, person: Person) -> str:
    if person.born > 0:
        return lifespan(person)
    return f"aged {person.age(world.year)}" if person.alive else f"died in {person.died}"


def shape(corner: Point, width: float, height: float, *, alive: bool, mentioned: bool = False) -> str:
    paint = f'fill="#e8b455" stroke="{RED}" stroke-width="1.5"' if alive else f'fill="#e2d6be" stroke="{ASH}"'
    if mentioned:
        paint = f'fill="none" stroke="{ASH}" stroke-dasharray="1 3"'
    # Each corner is worn differently.
    a, b, c, d = (min(int(height / 2), 7 + round(corner.real + corner.imag * odd) % 8) for odd in (1, 3, 5, 7))
    across, down = round(width), round(height)
    return (
        f'<path d="M{xy(corner + a)}h{across - a - b}q{b} 0 {b} {b}v{down - b - c}q0 {c}-{c} {c}'
        f'h{c + d - across}q-{d} 0-{d}-{d}v{d + a - down}q0-{a} {a}-{a}z" {paint}/>'
    )


def incomer_sign(at: Point) -> str:
    ring = f'<circle cx="{at.real:.0f}" cy="{at.imag:.0f}" r="7" fill="{SLATE}"/>'
    return ring + drawing_at("footprint", at, 0.9)


def draw_pebble(pebble: Pebble, corner: Point) -> str:
    person, mentioned = pebble.person, not pebble.details
    top = corner + complex(pebble.width / 2, _PADDING)
    name = write_lines(pebble.name, top, pebble.size)
    under_name = top + 1j * len(pebble.name) * pebble.size * LEADING
    details = write_lines(pebble.details, under_name, SMALL)
    beside_years = complex(corner.real + 2, under_name.imag + 8)
    return (
        shape(corner, pebble.width, pebble.height, alive=person.alive, mentioned=mentioned)
        + lettered(name, pebble.size, CHARCOAL, CENTRED, ITALIC * mentioned)
        + lettered(details, SMALL, _FADED, CENTRED, ITALIC)
        + (incomer_sign(beside_years) if person.origin == "incomer" and not mentioned else "")
    )
