"""Commands that add to or change the town's people, places and threads. Each takes its argument as typed."""

import re
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from journal.errors import DoomsError, did_you_mean
from journal.rules.describing import checked_age, describe_person
from journal.rules.features import edit_feature, split_tags
from journal.rules.naming import checked_name, unused_name
from journal.rules.survival import natural_cause, record_death
from journal.rules.town import add_site, reveal
from journal.rules.turn import Turn
from journal.story.family import PAIRING_AGE, YOUNGEST_PARENT
from journal.story.land import RADIUS
from journal.world.facts import Lost, Moved, PersonAmended, Renamed, Tied, Untied
from journal.world.hexes import DIRECTIONS, HOME, Hex, distance, route
from journal.world.kinship import are_close_kin
from journal.world.lookup import find, folded, split_name
from journal.world.marks import TOWN, literal
from journal.world.people import PRONOUNS, TIE_KINDS, Person
from journal.world.state import World
from journal.world.things import MAP_SYMBOLS

Word = TypeVar("Word", bound=str)
OLDEST_PARENT_BY_HAND = 65
THREAD_DUE = 5
# North and south are not sides of a hex, so they alternate between the two that are nearest.
_STEPS = {name: (step,) for name, step in DIRECTIONS.items()} | {
    "north": (DIRECTIONS["north-east"], DIRECTIONS["north-west"]),
    "south": (DIRECTIONS["south-west"], DIRECTIONS["south-east"]),
}
_WAYS = {
    spelling: steps
    for name, steps in _STEPS.items()
    for spelling in (name, name.replace("-", ""), "".join(part[0] for part in name.split("-")))
}

_NOT_A_WAY = ("town", "home", "in", "to", "the", "then", "and", "hex", "hexes")


def one_of(typed: str, words: Iterable[Word], what: str) -> Word:
    known = {str(word): word for word in words}
    if word := known.get(folded(typed)):
        return word
    raise DoomsError(f"The {what} are {', '.join(known)}.{did_you_mean(typed, known, likeness=0.6)}")


def _named_things(world: World) -> list[str]:
    return [thing.id for thing in (*world.places(), *world.standing("heirloom", "custom"))]


def _require_land(world: World) -> None:
    if not world.land:
        raise DoomsError("Choose the town's land first.")


def _person_and_rest(world: World, typed: str) -> tuple[Person, str]:
    id, rest = split_name(world, typed, world.people, "person")
    return world.people[id], rest


def rename(turn: Turn, typed: str) -> None:
    world = turn.world
    first, _, rest = typed.partition(" ")
    if first.lower() == TOWN:
        id, name = TOWN, rest
    else:
        id, name = split_name(world, typed, [TOWN, *_named_things(world), *world.people], "person, place or thing")
    name = re.sub(r"^(to|=|->|>) ", "", name)
    before = literal(world.name_of(id))
    # Someone who leaves "the" off the old name has left it off the new one too, unless that is somebody's.
    if before.startswith("the ") and first.lower() != "the" and name and not re.search(r"(?i)^the |['’]s\b", name):
        name = f"the {name}" if id in world.things else name
    peers = [] if id == TOWN else list(world.people) if id in world.people else _named_things(world)
    turn.emit(Renamed(id, unused_name(world, name, (other for other in peers if other != id))))
    turn.remark(turn.content.line("edits.renamed", before=before, after=literal(world.name_of(id))))


def add_person(turn: Turn, typed: str) -> None:
    _require_land(turn.world)
    turn.then(describe_person(turn, typed))


def set_pronouns(turn: Turn, typed: str) -> None:
    person, rest = _person_and_rest(turn.world, typed)
    turn.emit(PersonAmended(person.id, person.born, one_of(rest.partition("/")[0], PRONOUNS, "pronouns")))


def set_age(turn: Turn, typed: str) -> None:
    world = turn.world
    person, rest = _person_and_rest(world, typed)
    amended = replace(person, born=(world.year if person.died is None else person.died) - checked_age(rest))
    for id in person.parents:
        _check_parent(world, world.people[id], amended)
    for id in person.children:
        _check_parent(world, amended, world.people[id])
    turn.emit(PersonAmended(person.id, amended.born, person.pronouns))


def _check_parent(world: World, parent: Person, child: Person) -> None:
    age = child.born - parent.born
    if not YOUNGEST_PARENT <= age <= OLDEST_PARENT_BY_HAND or (parent.died is not None and parent.died < child.born):
        raise DoomsError(
            f"{world.name_of(parent.id)} would have to be alive and from {YOUNGEST_PARENT} to "
            f"{OLDEST_PARENT_BY_HAND} when {world.name_of(child.id)} was born."
        )


def _read_tie(world: World, typed: str) -> tuple[Person, Tied, Person]:
    one, rest = _person_and_rest(world, typed)
    kind, _, name = rest.removeprefix("is ").partition(" ")
    tie = one_of(kind, [*TIE_KINDS, "child"], "ties")
    other = world.people[find(world, re.sub(r"^(of|to) ", "", name), world.people, "person")]
    if one is other:
        raise DoomsError("A tie takes two people.")
    if tie == "child":
        return other, Tied("parent", other.id, one.id), one
    return one, Tied(one_of(tie, TIE_KINDS, "ties"), one.id, other.id), other


def tie(turn: Turn, typed: str) -> None:
    world = turn.world
    one, fact, other = _read_tie(world, typed)
    if fact.kind == "parent":
        _check_parent(world, one, other)
        if len({*other.parents, one.id}) > 2:
            raise DoomsError(
                f"{world.name_of(other.id)} has two parents already, so untie one or make this a foster tie."
            )
    if fact.kind == "partner" and (
        are_close_kin(world, one, other) or min(one.age(world.year), other.age(world.year)) < PAIRING_AGE
    ):
        raise DoomsError(f"Partners are {PAIRING_AGE} or older, and never close kin.")
    turn.emit(fact)


def untie(turn: Turn, typed: str) -> None:
    one, fact, other = _read_tie(turn.world, typed)
    if other.id not in one.below.get(fact.kind, []):
        raise DoomsError("They have no such tie.")
    turn.emit(Untied(fact.kind, fact.who, fact.to))


def change_feature(turn: Turn, typed: str) -> None:
    first, _, rest = typed.partition(" ")
    if first.lower().rstrip(":") == TOWN:
        edit_feature(turn, TOWN, rest)
    else:
        edit_feature(turn, *split_name(turn.world, typed, [TOWN, *turn.world.people], "person"))


def record_a_death(turn: Turn, typed: str) -> None:
    person, cause = _person_and_rest(turn.world, typed)
    if not person.alive:
        raise DoomsError(f"{turn.world.name_of(person.id)} died in year {person.died}.")
    cause = literal(cause.removeprefix("died ").rstrip(".")) or natural_cause(turn, person)
    bequests = record_death(turn, person, cause)
    turn.narrate(turn.tell("death", dead=person.id, cause=cause), *bequests)


def _read_hex(typed: str) -> Hex:
    """ "town", or a walk from it such as "north 2" or "ne e"."""
    at, steps = HOME, None
    for count_before, word, count_after in re.findall(r"(\d{0,3}) ?([^\d\s,]+) ?(\d{0,3})", folded(typed)):
        if word not in _NOT_A_WAY:
            steps = _WAYS[one_of(word, _WAYS if word in _WAYS else _STEPS, "directions")]
            for index in range(int(count_before or count_after or 1)):
                q, r = steps[index % len(steps)]
                at = at[0] + q, at[1] + r
    if distance(at) > RADIUS:
        raise DoomsError(f"The map ends {RADIUS} hexes from the town.")
    return at


def add_place(turn: Turn, typed: str) -> None:
    """ "NAME", in the town, or "NAME; WHERE", or "NAME; WHERE; NOTE"."""
    _require_land(turn.world)
    head, _, tail = typed.rpartition(",")
    if head and ";" not in typed and (ways := re.findall(r"[^\d\s]+", folded(tail))) and ways[-1] in _WAYS:
        typed = f"{head};{tail}"
    first, where, note = [*(part.strip() for part in typed.split(";", 2)), "", ""][:3]
    text, tags = split_tags(first)
    name = unused_name(turn.world, turn.world.phrase(text), (place.id for place in turn.world.places()))
    if (at := _read_hex(where)) == HOME:
        turn.gain("building", name, tags=tags, note=literal(note), at=HOME, symbol="house")
    else:
        add_site(turn, name, at, note=literal(note), tags=tags)


def _place_and_rest(world: World, typed: str) -> tuple[str, str]:
    id, rest = split_name(world, typed.replace(";", " "), (place.id for place in world.places()), "place")
    return id, rest.removeprefix("to ")


def move_place(turn: Turn, typed: str) -> None:
    id, where = _place_and_rest(turn.world, typed)
    if not where:
        raise DoomsError("Say where it goes: town, or a walk from it such as north 2.")
    at = _read_hex(where)
    reveal(turn, *route(HOME, at))
    turn.emit(Moved(id, at, turn.world.things[id].symbol or "stone"))


def set_symbol(turn: Turn, typed: str) -> None:
    id, symbol = _place_and_rest(turn.world, typed)
    turn.emit(Moved(id, turn.world.things[id].at or HOME, one_of(symbol, MAP_SYMBOLS, "symbols")))


def lose(turn: Turn, typed: str) -> None:
    standing = [id for id in _named_things(turn.world) if turn.world.things[id].lost is None]
    id, fate = split_name(turn.world, typed.replace(";", " "), standing, "place or thing")
    turn.emit(Lost(id, literal(fate.rstrip(".")) or turn.content.line("names.lost")))


def open_thread(turn: Turn, typed: str) -> None:
    if not typed:
        raise DoomsError("Say what the open question is.")
    turn.gain("thread", checked_name(typed), tags=("mystery",), due=turn.world.year + THREAD_DUE)


def close_thread(turn: Turn, typed: str) -> None:
    """By its number in `/threads`, or its first words."""
    ids = [thread.id for thread in turn.world.standing("thread")]
    typed = typed.rstrip(".)")
    if typed.isdecimal() and not 1 <= int(typed) <= len(ids):
        raise DoomsError(f"There is no thread {typed}; /threads lists them.")
    turn.emit(Lost(ids[int(typed) - 1] if typed.isdecimal() else find(turn.world, typed, ids, "open thread")))
