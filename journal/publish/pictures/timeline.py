"""The timeline: lives as lines, with the dooms that have come across them."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from journal.publish.pictures.hide import HALO, INNER_WIDTH, MARGIN, TOP, WIDTH, Picture, on_hide, town_name
from journal.publish.pictures.ink import ASH, CHALK, CHARCOAL, OCHRE, RED, SLATE, curve, stroke
from journal.publish.pictures.legend import LEGEND_HEIGHT, legend
from journal.publish.pictures.lettering import CENTRED, ITALIC, counted, lettered, measure, wrap, write
from journal.world.people import Person
from journal.world.state import Chapter, World

_LEFT, _RIGHT = MARGIN + 14, WIDTH - MARGIN - 14
_NAME_SIZE = 12
_DOOM_SIZE = 14
_DOOM_ROW = 20
_DOTTED = 'stroke-dasharray="0 5"'


class _Years(NamedTuple):
    first: int
    last: int

    def x(self, year: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * (year - self.first) / (self.last - self.first))

    def round_ones(self) -> list[int]:
        """The founding, and those after it that have room for a number."""
        step = next(
            step for power in range(99) for digit in (1, 2, 5) if self.x(step := digit * 10**power) - self.x(0) >= 56
        )
        return [1, *range(max(step, 2), self.last + 1, step)]


class _Life(NamedTuple):
    person: Person
    name: str
    name_left: float
    lane: int


def draw_timeline(world: World) -> Picture:
    born = [person.born for person in world.people.values()]
    years = _Years(min([1, *born]), max([10, world.year, *born]))
    dooms = [chapter for chapter in world.chapters if chapter.kind == "doom"]
    lives = [*_lives(world, years)]
    lanes = max((life.lane for life in lives), default=0) + 1
    lane_height = 30 if lanes <= 12 else 22
    top = TOP + len(dooms) * _DOOM_ROW + 22
    bottom = top + lanes * lane_height + 16
    signs = {
        "living": _living("M-10 0H7", "M7 0"),
        "dead": _dead("M-10 0H9", "M9 0"),
        "lived elsewhere": stroke("M-10 0H11", SLATE, 2.4, _DOTTED),
        "had a part in a chapter": _beads("M4 0h0"),
    }
    body = (
        "".join(_doom(world, doom, years, TOP + row * _DOOM_ROW, top, bottom) for row, doom in enumerate(dooms[::-1]))
        + _axes(years, top, bottom)
        + _draw_lives(world, lives, years, top + 2, lane_height)
        + legend(signs, bottom + 16)
    )
    return on_hide(world, f"Its lives, to year {world.year}", body, bottom + 16 + LEGEND_HEIGHT, _alt(world, dooms))


def _last_year(world: World, person: Person) -> int:
    return max(person.born, world.year if person.died is None else person.died)


def _arrival(world: World, person: Person) -> int:
    return (
        min(max(person.born, person.entered), _last_year(world, person)) if person.origin == "incomer" else person.born
    )


def _lives(world: World, years: _Years) -> Iterator[_Life]:
    """In order of birth, each in the lane that has been empty longest, or else a new one."""
    ends: list[tuple[float, int]] = []
    for person in sorted(world.people.values(), key=lambda person: person.born):
        [name] = wrap(world.name_of(person.id), _NAME_SIZE, INNER_WIDTH / 4, 1)
        width = measure(name, _NAME_SIZE)
        left = min(years.x(person.born), _RIGHT + 10 - width)
        lane = heapq.heappop(ends)[1] if ends and ends[0][0] + 18 <= left else len(ends)
        heapq.heappush(ends, (max(left + width, years.x(_last_year(world, person))), lane))
        yield _Life(person, name, left, lane)


def _living(lines: str, *ends: str) -> str:
    return stroke(lines, RED, 3.2) + stroke("".join(f"{end}m-1-4 5 4-5 4" for end in ends), RED, 1.8)


def _dead(lines: str, *ends: str) -> str:
    return stroke(lines, ASH, 2.6) + stroke("".join(f"{end}m3-4v8" for end in ends), CHARCOAL, 2)


def _beads(dots: str) -> str:
    return stroke(dots, CHARCOAL, 6) + stroke(dots, CHALK, 4)


def _draw_lives(world: World, lives: list[_Life], years: _Years, top: float, lane_height: int) -> str:
    scenes: defaultdict[str, set[int]] = defaultdict(set)
    for chapter in world.chapters:
        for id in chapter.roles.values():
            if id in chapter.cast:
                scenes[id].add(years.x(chapter.year))
    lines = {True: "", False: ""}  # by whether they are alive
    ends: dict[bool, list[str]] = {True: [], False: []}
    elsewhere = beads = names = ""
    for person, name, name_left, lane in lives:
        y = round(top + (lane + 1) * lane_height)
        birth, arrival, end = map(years.x, (person.born, _arrival(world, person), _last_year(world, person)))
        tip = end + 7 * person.alive
        lines[person.alive] += f"M{arrival} {y}H{tip}"
        ends[person.alive].append(f"M{tip} {y}")
        elsewhere += f"M{birth} {y}H{arrival}" if birth < arrival else ""
        beads += "".join(f"M{x} {y}h0" for x in sorted(scenes[person.id]) if birth <= x <= end)
        names += write(name, complex(name_left, y - 6))
    return (
        stroke(elsewhere, SLATE, 2.4, _DOTTED)
        + _dead(lines[False], *ends[False])
        + _living(lines[True], *ends[True])
        + _beads(beads)
        + lettered(names, _NAME_SIZE, CHARCOAL, HALO)
    )


def _axes(years: _Years, top: float, bottom: float) -> str:
    """Two tally sticks, with the years of the founding and after."""
    marked = years.round_ones()
    sticks = "".join(f"M{_LEFT - 6} {y}H{_RIGHT + 12}" for y in (top, bottom))
    notches = "".join(f"M{years.x(year)} {y - 3}v6" for year in marked for y in (top, bottom))
    numbers = "".join(
        write(str(year) if year > 1 else "founded", complex(years.x(year), y))
        for year in marked
        for y in (top - 8, bottom + 18)
    )
    return (
        stroke("".join(f"M{years.x(year)} {top}V{bottom}" for year in marked), ASH, 1, 'opacity=".16"')
        + stroke(sticks, CHARCOAL, 7)
        + stroke(sticks, OCHRE, 5)
        + stroke(notches, CHARCOAL, 1.4)
        + lettered(numbers, _NAME_SIZE, ASH, CENTRED, HALO)
    )


def _doom(world: World, doom: Chapter, years: _Years, row: float, top: float, bottom: float) -> str:
    """A smear of red ochre, under a title on a row of its own."""
    x, random = years.x(doom.year), Random(doom.number)
    downs = [top + (bottom - top) * step / 16 for step in range(17)]
    smear = ""
    for reach, opacity in ((14, 0.1), (9, 0.14), (3, 0.3)):
        edge = [complex(x + side * reach * random.uniform(0.55, 1.3), y) for side in (1, -1) for y in downs[::side]]
        smear += f'<path d="{curve(edge, closed=True)}" fill="{RED}" opacity="{opacity}"/>'
    [title] = wrap(world.say(doom.title), _DOOM_SIZE, INNER_WIDTH / 2 - 70, 1)
    # Later dooms have taller poles, so a title that flies to the left crosses none.
    words = f"{title}, {doom.year}"
    fits = x - 9 - measure(words, _DOOM_SIZE) >= MARGIN
    label = write(words, complex(x - 9 if fits else x + 9, row + 14), 'text-anchor="end"' * fits)
    pole = stroke(f"M{x} {row + 10}V{top}", RED, 1.2, 'opacity=".6"') + stroke(f"M{x} {row + 10}h0", RED, 8)
    return smear + pole + lettered(label, _DOOM_SIZE, RED, ITALIC, HALO)


def _alt(world: World, dooms: list[Chapter]) -> str:
    lives = counted(len(world.people), "life", "lives")
    opening = f"Timeline of {town_name(world)} to year {world.year}, with {lives} drawn as lines."
    if not dooms:
        return f"{opening} No doom has come yet."
    return f"{opening} Across them: {'; '.join(f'{world.say(doom.title)} in year {doom.year}' for doom in dooms)}."
