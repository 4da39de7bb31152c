"""What earlier chapters left behind for a card to take up."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import cast

from msgspec import Struct

from journal.story.cards import Role
from journal.story.english import rough_span
from journal.world.calendar import YEAR
from journal.world.marks import mark, marked_ids
from journal.world.people import ADULT_AGE
from journal.world.state import Chapter, World
from journal.world.things import Thing, ThingKind

LIVING_MEMORY = 12  # years for which most adults can be counted on to have known the dead
_UNROOFED = ("field", "wall", "grave", "stone", "pen", "well", "bridge", "boat")
_LOST_KINDS = {"ruin": "building", "lost_heirloom": "heirloom"}


class Relic(Struct):
    """A candidate for a role, with the chapter and year that it would bring to mind."""

    id: str
    chapter: int = 0
    year: int = 0
    facets: dict[str, str] = {}


def relics(world: World, role: Role, random: Random, *, recalled: bool) -> list[Relic]:
    """Everything of the role's kind that fits, best first: what is due, then what has been recalled least."""
    years = max(role.years, int(recalled))
    within = role.within or (years + LIVING_MEMORY if role.kind == "dead" else world.year)
    found = [
        relic
        for relic in _of_kind(world, role)
        if years <= world.year - relic.year <= within and (relic.chapter or not recalled)
    ]
    times_cast = Counter(id for chapter in world.chapters if chapter.recalls for id in chapter.roles.values())

    def rank(relic: Relic) -> float:
        thing = world.things.get(relic.id)
        # What the player saw made matters more to them than what was always there.
        wanted = bool(relic.chapter) + (2 * is_due(world, thing) - 2 * is_rebuilding(world, thing) if thing else 0)
        # A scene that will take any building may burn it, prop it or shelter in it.
        is_unfit = role.kind == "building" and not role.tag and bool(thing and thing.symbol in _UNROOFED)
        return times_cast[relic.id] - wanted + 5 * is_unfit + random.random()

    return sorted(found, key=rank)


def is_due(world: World, thing: Thing) -> bool:
    return thing.kind == "thread" and thing.due is not None and thing.due <= world.year


def ruins(world: World) -> list[Thing]:
    """Lost buildings that have not been raised again. A rebuilding is named by a mark of its ruin."""
    buildings = [thing for thing in world.things.values() if thing.kind == "building"]
    names = {building.name for building in buildings}
    return [ruin for ruin in buildings if ruin.lost is not None and mark(ruin.id) not in names]


def first_ruins(world: World) -> list[Thing]:
    """Those that may be raised again. A place that has fallen twice is left to lie."""
    return [ruin for ruin in ruins(world) if not is_rebuilding(world, ruin)]


def is_rebuilding(world: World, thing: Thing) -> bool:
    return any(id in world.things and thing.name == mark(id) for id in marked_ids(thing.name))


def _of_kind(world: World, role: Role) -> Iterator[Relic]:
    if role.kind == "dead":
        for person in world.people.values():
            if person.died is not None and person.age(world.year) >= ADULT_AGE:
                yield Relic(person.id, person.death_chapter, person.died)
    elif role.kind == "defeat":
        yield from _defeats(world)
    elif role.kind in _LOST_KINDS:
        lost = first_ruins(world) if role.kind == "ruin" else world.things.values()
        for thing in lost:
            if thing.kind == _LOST_KINDS[role.kind] and thing.lost is not None and _has_tag(world, thing, role.tag):
                yield Relic(thing.id, thing.lost_chapter, thing.lost)
    else:
        for thing in world.standing(cast(ThingKind, role.kind)):
            # The customs that a town starts with are taken for granted everywhere, so no card may take them.
            if _has_tag(world, thing, role.tag) and (thing.chapter or thing.kind != "custom"):
                yield Relic(thing.id, thing.chapter, thing.year)


def _defeats(world: World) -> Iterator[Relic]:
    """Those that no card has gone back to yet."""
    retold = {number for chapter in world.chapters if chapter.kind != "doom" for number in chapter.recalls}
    for chapter in (chapter for chapter in world.chapters if chapter.number not in retold):
        for choice in chapter.choices:
            if choice.result == "lost" and choice.deed and choice.who and world.people[choice.who].alive:
                yield Relic(choice.who, chapter.number, chapter.year, {"deed": choice.deed, **dating(world, chapter)})


def _has_tag(world: World, thing: Thing, tag: str | None) -> bool:
    return not tag or tag in (*thing.tags, thing.symbol, thing.key, thing.at and world.terrain.get(thing.at))


def dating(world: World, chapter: Chapter) -> dict[str, str]:
    days = world.day - chapter.day  # whole years are counted as a reader would count them, from the headings
    return {"ago": rough_span(days) if days < YEAR else years_ago(world, chapter.year), "year": str(chapter.year)}


def years_ago(world: World, year: int) -> str:
    return rough_span((world.year - year) * YEAR) if year < world.year else "some time"


def outcome_flags(chapter: Chapter) -> list[str]:
    """How its latest scene went."""
    return [f"past_{word}" for choice in chapter.choices[-1:] for word in (choice.choice, choice.result)]
