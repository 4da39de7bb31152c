"""The family tree. Generations run from left to right, so that a large town grows tall and stays legible."""

import math
from itertools import accumulate

from journal.publish.pictures.hide import INNER_WIDTH, TOP, WIDTH, Picture, on_hide, town_name
from journal.publish.pictures.households import Household, arrange, cut, families
from journal.publish.pictures.ink import CHARCOAL, RED, Point, drawing_at, stroke, xy
from journal.publish.pictures.legend import LEGEND_HEIGHT, legend
from journal.publish.pictures.lettering import CENTRED, ITALIC, counted, lettered, write
from journal.publish.pictures.pebbles import draw_pebble, incomer_sign, pebble_for, shape
from journal.world.people import Person
from journal.world.state import World

_MOST_COLUMNS = 8
_WIDEST_PEBBLE = 150
_TIE = 4  # the gap between partners
_SPACE = 14
_HEADING = 48


def draw_lineage(world: World) -> Picture:
    everyone = families(world)
    loners = [root.head for root in everyone if not (root.mates or root.children)]
    roots = [root for root in everyone if root.mates or root.children]
    generations = max((root.depth for root in everyone), default=0)
    # Every part but the first repeats a generation. The parts share the columns evenly.
    parts = max(1, math.ceil((generations - 1) / (_MOST_COLUMNS - 1)))
    columns = math.ceil(max(0, generations - 1) / parts) + 1
    gap = min(60, 150 / columns)
    width = min(_WIDEST_PEBBLE, (INNER_WIDTH + gap) / columns - gap)
    body, bottom = "", float(TOP + 6)
    while roots:
        rest = cut(roots, columns) if generations > columns else []
        if body:
            body, bottom = body + _heading("The later generations", bottom), bottom + _HEADING
        trees, bottom = _trees(world, roots, columns, width, gap, bottom)
        body, roots = body + trees, rest
    if loners:
        if body:
            body, bottom = body + _heading("Others of the town", bottom), bottom + _HEADING
        rows, bottom = _rows(world, loners, width, bottom)
        body += rows
    signs = {
        "living": shape(-11 - 7j, 22, 14, alive=True),
        "dead": shape(-11 - 7j, 22, 14, alive=False),
        "partners": drawing_at("rings", 4),
        "came from elsewhere": incomer_sign(3),
        "has another place in the tree": shape(-11 - 7j, 22, 14, alive=False, mentioned=True),
    }
    body += legend(signs, bottom)
    return on_hide(world, f"Its people, to year {world.year}", body, bottom + LEGEND_HEIGHT, _alt(world, generations))


def _heading(words: str, top: float) -> str:
    return lettered(write(words, complex(WIDTH / 2, top + 32)), 15, RED, CENTRED, ITALIC)


def _trees(
    world: World, roots: list[Household], columns: int, width: float, gap: float, top: float
) -> tuple[str, float]:
    pebbles = {
        household: [pebble_for(world, one, width, mentioned=one.id in household.mentioned) for one in household.members]
        for root in roots
        for generation in root.generations()
        for household in generation
    }
    heights = {household: sum(one.height + _TIE for one in stack) - _TIE for household, stack in pebbles.items()}
    left = (WIDTH - columns * (width + gap) + gap) / 2
    corners = {
        household: complex(left + column * (width + gap), top + down)
        for household, (column, down) in arrange(roots, columns, heights).items()
    }
    # The top left corner of each member's pebble.
    tops = {
        household: [*accumulate((1j * (one.height + _TIE) for one in stack[:-1]), initial=corners[household])]
        for household, stack in pebbles.items()
    }

    def left_side(household: Household, person: Person) -> Point:
        index = household.members.index(person)
        return tops[household][index] + 0.5j * pebbles[household][index].height

    branches = people = rings = ""
    for household, stack in pebbles.items():
        head = left_side(household, household.head)
        for pebble, corner in zip(stack, tops[household], strict=True):
            people += draw_pebble(pebble, corner)
            if pebble.person.id in household.head.partners:
                towards_head = -_TIE / 2 if corner.imag > head.imag else pebble.height + _TIE / 2
                rings += drawing_at("rings", corner + complex(width / 2, towards_head))
        for child in household.children:
            parents = [one for one in household.members if one.id in child.head.parents]
            branches += _branch([left_side(household, one) + width for one in parents], left_side(child, child.head))
        if household.continues:
            branches += f"M{xy(head + width)}q9 0 9 14m-3-4 3 4 3-4"
    bottom = max(corners[household].imag + height for household, height in heights.items())
    return stroke(branches, CHARCOAL, 1.5) + people + rings, bottom


def _branch(starts: list[Point], end: Point) -> str:
    """From each of a child's parents, by way of one fork."""
    if len(starts) == 1:
        return _bough(starts[0], end)
    fork = sum(starts) / len(starts) + (end - starts[0]).real * 0.3
    return "".join(f"M{xy(start)}Q{xy(complex(fork.real, start.imag))} {xy(fork)}" for start in starts) + _bough(
        fork, end
    )


def _bough(start: Point, end: Point) -> str:
    pull = (end - start).real * 0.8
    return f"M{xy(start)}C{xy(start + pull)} {xy(end - pull)} {xy(end)}"


def _rows(world: World, people: list[Person], width: float, top: float) -> tuple[str, float]:
    pitch = width + _SPACE
    across = int((INNER_WIDTH + _SPACE) // pitch)
    svg = ""
    for first in range(0, len(people), across):
        row = [pebble_for(world, person, width) for person in people[first : first + across]]
        left = (WIDTH - len(row) * pitch + _SPACE) / 2
        svg += "".join(draw_pebble(pebble, complex(left + index * pitch, top)) for index, pebble in enumerate(row))
        top += max(pebble.height for pebble in row) + _SPACE
    return svg, top - _SPACE


def _alt(world: World, generations: int) -> str:
    opening = f"Family tree of {town_name(world)} in year {world.year}"
    if not world.people:
        return f"{opening}, with nobody in it yet."
    living = len(world.living())
    incomers = sum(person.origin == "incomer" for person in world.people.values())
    eldest = min(world.people.values(), key=lambda person: person.born)
    return (
        f"{opening}: {counted(len(world.people), 'person', 'people')} in "
        f"{counted(generations, 'generation', 'generations')}, beginning with {world.name_of(eldest.id)}. "
        f"{living} living, {len(world.people) - living} dead, and {incomers} who came from elsewhere."
    )
