"""The fold: how each fact changes the world. It holds no rules, so no new rule alters a story already told."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from journal.world import facts as f
from journal.world.calendar import year_of
from journal.world.marks import TOWN, clean
from journal.world.people import MUTUAL_TIES, Person
from journal.world.state import Beat, Chapter, World
from journal.world.things import Thing


class Record(Protocol):
    """The facts of one action, and when it was taken."""

    @property
    def facts(self) -> list[f.Fact]: ...
    @property
    def sitting(self) -> int: ...
    @property
    def at(self) -> str: ...


def fold(records: Iterable[Record]) -> World:
    world = World()
    for record in records:
        apply(world, record.facts, record.sitting)
    return world


def apply(world: World, facts: Iterable[f.Fact], sitting: int) -> None:
    for fact in facts:
        if change := _CHANGES.get(type(fact)):
            change(world, fact)
        world.story.append(Beat(fact, len(world.chapters), world.stage, world.day, sitting))


def _found(world: World, fact: f.TownFounded) -> None:
    world.name, world.seed, world.events, world.seen_cards = fact.name, fact.seed, fact.events, fact.seen_cards
    world.day, world.hearth, world.stores = fact.day, fact.hearth, fact.stores


def _configure(world: World, fact: f.Configured) -> None:
    world.settings = fact.settings


def _choose_land(world: World, fact: f.LandChosen) -> None:
    world.land, world.layout = fact.land, fact.layout


def _reveal(world: World, fact: f.HexRevealed) -> None:
    world.terrain[fact.at] = fact.terrain


def _walk_trail(world: World, fact: f.TrailWalked) -> None:
    world.trails.append(fact.hexes)


def _stack_deck(world: World, fact: f.DeckStacked) -> None:
    world.deck = fact.kinds


def _choose_doom(world: World, fact: f.DoomChosen) -> None:
    world.dooms[fact.index] = fact


def _add_person(world: World, fact: f.PersonAdded) -> None:
    world.people[fact.id] = Person(
        id=fact.id,
        name=fact.name,
        born=fact.born,
        pronouns=fact.pronouns,
        origin=fact.origin,
        honours=fact.honours,
        chapter=len(world.chapters),
        entered=world.year,
    )


def _amend_person(world: World, fact: f.PersonAmended) -> None:
    person = world.people[fact.id]
    person.born, person.pronouns = fact.born, fact.pronouns


def _die(world: World, fact: f.PersonDied) -> None:
    person = world.people[fact.id]
    person.died, person.cause, person.death_chapter = year_of(fact.day), fact.cause, len(world.chapters)


def _tie_ends(world: World, fact: f.Tied) -> Iterable[tuple[list[str], str]]:
    pairs = [(fact.who, fact.to), (fact.to, fact.who)] if fact.kind in MUTUAL_TIES else [(fact.who, fact.to)]
    for upper, lower in pairs:
        yield world.people[upper].below.setdefault(fact.kind, []), lower
        yield world.people[lower].above.setdefault(fact.kind, []), upper


def _tie(world: World, fact: f.Tied) -> None:
    for ids, id in _tie_ends(world, fact):
        if id not in ids:
            ids.append(id)
    if fact.kind == "partner":
        world.people[fact.who].paired[fact.to] = world.people[fact.to].paired[fact.who] = world.year


def _untie(world: World, fact: f.Untied) -> None:
    for ids, id in _tie_ends(world, fact):
        if id in ids:
            ids.remove(id)


def _gain(world: World, fact: f.Gained) -> None:
    world.things[fact.id] = world.standing_things.setdefault(fact.kind, {})[fact.id] = Thing(
        id=fact.id,
        kind=fact.kind,
        name=fact.name,
        year=world.year,
        chapter=len(world.chapters),
        tags=fact.tags,
        owner=fact.owner,
        key=fact.key,
        note=fact.note,
        at=fact.at,
        symbol=fact.symbol,
        due=fact.due,
    )


def _lose(world: World, fact: f.Lost) -> None:
    thing = world.things[fact.id]
    thing.lost, thing.fate, thing.lost_chapter = world.year, fact.fate, len(world.chapters)
    world.standing_things[thing.kind].pop(thing.id, None)


def _hand_on(world: World, fact: f.Handed) -> None:
    thing = world.things[fact.id]
    if thing.owner:
        thing.former_owners.append(thing.owner)
    thing.owner, thing.lost, thing.fate = fact.to, None, ""
    world.standing_things[thing.kind][thing.id] = thing


def _move(world: World, fact: f.Moved) -> None:
    place = world.things[fact.id]
    place.at, place.symbol = fact.at, fact.symbol


def _rename(world: World, fact: f.Renamed) -> None:
    if fact.id == TOWN:
        world.name = fact.name
    else:
        (world.people.get(fact.id) or world.things[fact.id]).name = fact.name


def _regard(world: World, fact: f.Regarded) -> None:
    world.standings[fact.id] = fact.standing


def _change_hearth(world: World, fact: f.HearthChanged) -> None:
    world.hearth += fact.by


def _change_stores(world: World, fact: f.StoresChanged) -> None:
    world.stores += fact.by


def _pass_time(world: World, fact: f.TimePassed) -> None:
    world.day += fact.days


def _open_chapter(world: World, fact: f.ChapterOpened) -> None:
    number = len(world.chapters) + 1
    world.chapters.append(Chapter(number, fact.card, fact.title, world.day, len(world.story)))
    world.stage = "event"


def _skip_chapter(world: World, _: f.ChapterSkipped) -> None:
    chapter = world.chapters.pop()
    world.skipped_cards.append(chapter.id)
    for id in chapter.cast:
        world.people[id].scenes -= 1
    world.stage = "haven" if world.chapters else "founding"
    # What the player wrote or changed meanwhile stays, at the end of the chapter before.
    world.story[chapter.first_beat :] = [
        Beat(beat.fact, len(world.chapters), world.stage, beat.day, beat.sitting)
        for beat in world.story[chapter.first_beat :]
        if not isinstance(beat.fact, f.ChapterOpened | f.Narrated)
    ]


def _reach_stage(world: World, fact: f.StageReached) -> None:
    world.stage = fact.stage


def _meet_setback(world: World, fact: f.SetbackMet) -> None:
    world.setbacks.append(fact.card)


def _cast(world: World, fact: f.RolesCast) -> None:
    chapter = world.chapters[-1]
    if world.stage == "event":
        chapter.roles.update(fact.roles)
        chapter.recalls = fact.recalls or chapter.recalls
    for id in fact.dropped:
        chapter.cast.remove(id)
        world.people[id].scenes -= 1
    for id in fact.roles.values():
        if id in world.people and world.people[id].alive and id not in chapter.cast:
            chapter.cast.append(id)
            world.people[id].scenes += 1


def _choose(world: World, fact: f.ChoiceMade) -> None:
    world.chapters[-1].choices.append(fact)


def _set_text(world: World, fact: f.Narrated | f.Wrote | f.Revised) -> None:
    world.texts[fact.id] = clean(fact.text)  # a log may have been edited, or come from someone else


def _use_phrases(world: World, fact: f.PhrasesUsed) -> None:
    world.phrase_uses.update(fact.phrases)


def _end(world: World, fact: f.TownEnded) -> None:
    world.ending, world.winners, world.stage = fact.ending, fact.winners, "memory"


# Facts that are not here are only told.
_CHANGES: dict[type[f.Fact], Callable[[World, Any], None]] = {
    f.TownFounded: _found,
    f.Configured: _configure,
    f.LandChosen: _choose_land,
    f.HexRevealed: _reveal,
    f.TrailWalked: _walk_trail,
    f.DeckStacked: _stack_deck,
    f.DoomChosen: _choose_doom,
    f.PersonAdded: _add_person,
    f.PersonAmended: _amend_person,
    f.PersonDied: _die,
    f.Tied: _tie,
    f.Untied: _untie,
    f.Gained: _gain,
    f.Lost: _lose,
    f.Handed: _hand_on,
    f.Moved: _move,
    f.Renamed: _rename,
    f.Regarded: _regard,
    f.HearthChanged: _change_hearth,
    f.StoresChanged: _change_stores,
    f.TimePassed: _pass_time,
    f.ChapterOpened: _open_chapter,
    f.ChapterSkipped: _skip_chapter,
    f.StageReached: _reach_stage,
    f.SetbackMet: _meet_setback,
    f.RolesCast: _cast,
    f.ChoiceMade: _choose,
    f.Narrated: _set_text,
    f.Wrote: _set_text,
    f.Revised: _set_text,
    f.PhrasesUsed: _use_phrases,
    f.TownEnded: _end,
}
