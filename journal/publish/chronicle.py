"""The chronicle as plain text in sections, before any format has been chosen."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from msgspec import Struct

from journal.world import facts as f
from journal.world import gazetteer, lineage
from journal.world.calendar import date_in_words
from journal.world.marks import TOWN, capitalised
from journal.world.state import Beat, World
from journal.world.things import PLACE_KINDS


class Block(Struct):
    """The player's own words are an answer, a note or an epitaph."""

    kind: Literal["narration", "ledger", "answer", "note", "epitaph"]
    text: str
    lead: str = ""


class Section(Struct):
    heading: str
    chapter: int
    blocks: list[Block]


class LineageEntry(Struct):
    id: str
    depth: int
    name: str
    years: str
    about: str


class MapEntry(Struct):
    year: str
    name: str
    where: str
    history: str
    is_lost: bool


class Chronicle(Struct):
    title: str
    author: str
    sections: list[Section]
    lineage: list[LineageEntry]
    map_log: list[MapEntry]


def title_of(world: World) -> str:
    return world.settings.title or f"The Chronicle of {world.name_of(TOWN)}"


def whole_chronicle(world: World) -> Chronicle:
    return Chronicle(
        title_of(world), world.settings.author, sections(world, world.story), lineage_entries(world), map_entries(world)
    )


def sitting_chronicle(world: World, then: World, sitting: int, number: int) -> Chronicle:
    """One sitting's story as it reads now, with the lineage and map log as they stood `then`, at its close."""
    beats = [beat for beat in world.story if beat.sitting == sitting]
    title = f"{title_of(world)}, part {number}"
    return Chronicle(title, world.settings.author, sections(world, beats), lineage_entries(then), map_entries(then))


def _part(beat: Beat) -> tuple[int, bool]:
    return beat.chapter, beat.stage in ("memory", "afterword")


def sections(world: World, beats: Iterable[Beat]) -> list[Section]:
    found = []
    for (number, is_memory), group in groupby(beats, _part):
        part = list(group)
        if not (blocks := _blocks(world, part)):
            continue
        if is_memory:
            heading = "Memory"
        elif number:
            chapter = world.chapters[number - 1]
            heading = f"{date_in_words(chapter.day)}: {world.say(chapter.title)}"
        else:
            heading = "The Founding"
        is_start = any(isinstance(beat.fact, f.TownFounded | f.ChapterOpened | f.TownEnded) for beat in part)
        found.append(Section(heading if is_start else f"{heading} (continued)", number, blocks))
    return found


def _blocks(world: World, beats: list[Beat]) -> list[Block]:
    blocks = []
    for stage, group in groupby(beats, lambda beat: beat.stage):
        facts = [beat.fact for beat in group]
        for fact in facts:
            if isinstance(fact, f.Narrated) and (text := world.texts[fact.id]):
                blocks.append(Block("narration", world.say(text)))
            elif isinstance(fact, f.Wrote) and (text := world.texts[fact.id]):
                lead = f"Said over {world.name_of(fact.about)}" if fact.about else world.say(fact.lead)
                blocks.append(Block(fact.kind, text, lead))
        if stage == "event" and (ledger := _ledger(world, facts)):
            blocks.append(Block("ledger", ledger))
    return blocks


def _ledger(world: World, facts: list[f.Fact]) -> str:
    """What an event put on the map or took from it, and who died in it."""
    entries: dict[str, list[str]] = {"On the map": [], "Lost": [], "Died": []}
    for fact in facts:
        if isinstance(fact, f.Gained) and fact.kind in PLACE_KINDS and (fact.note or not fact.owner):
            entries["On the map"].append(world.name_of(fact.id))
        elif isinstance(fact, f.Lost) and world.things[fact.id].kind in (*PLACE_KINDS, "heirloom", "custom"):
            entries["Lost"].append(world.name_of(fact.id))
        elif isinstance(fact, f.PersonDied):
            entries["Died"].append(f"{world.name_of(fact.id)}, aged {world.people[fact.id].age(world.year)}")
    return " ".join(f"{label}: {'; '.join(names)}." for label, names in entries.items() if names)


def lineage_entries(world: World) -> list[LineageEntry]:
    entries = []
    for depth, person in lineage.outline(world):
        # The outline shows the first parent, so parents are named only when there are two.
        ties = lineage.connections(world, person, with_parents=len(person.parents) > 1)
        parts = ["; ".join(lineage.features(world, person)), "; ".join(ties)]
        if not person.alive:
            parts.append(f"died {world.phrase(person.cause)}")
        about = " ".join(f"{capitalised(part)}." for part in parts if part)
        entries.append(LineageEntry(person.id, depth, world.name_of(person.id), lineage.lifespan(person), about))
    return entries


def map_entries(world: World) -> list[MapEntry]:
    return [
        MapEntry(
            year=str(place.year) if place.chapter else f"by {place.year}",
            name=capitalised(world.name_of(place.id)),
            where=gazetteer.whereabouts(place),
            history=gazetteer.history(world, place),
            is_lost=place.lost is not None,
        )
        for place in world.places()
    ]
