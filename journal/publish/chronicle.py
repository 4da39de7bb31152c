"""The chronicle as plain text in sections, before any format has been chosen. Templates see these fields."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Literal

from msgspec import Struct

from journal.publish.dice import roll_in_words
from journal.publish.ledger import ledger_of
from journal.publish.options import Options
from journal.publish.paragraphing import in_paragraphs
from journal.publish.sittings import Sitting
from journal.world import facts as f
from journal.world import gazetteer, lineage
from journal.world.calendar import date_in_words
from journal.world.marks import MARK, TOWN, capitalised, clean
from journal.world.state import Beat, World

_Shown = f.Narrated | f.Wrote | f.FateRolled | f.DiceRolled


class Image(Struct):
    src: str
    alt: str


class Mention(Struct):
    """Where a person's name stands in a block's text."""

    id: str
    start: int
    end: int


class Block(Struct):
    kind: Literal["narration", "ledger", "break", "dice", "answer", "note", "epitaph"]
    text: str
    lead: str = ""
    by: str = ""
    mentions: tuple[Mention, ...] = ()

    @property
    def is_own(self) -> bool:
        """Whether these are the player's words."""
        return self.kind in ("answer", "note", "epitaph")


class Section(Struct):
    title: str
    date: str  # empty for the founding and the Memory
    chapter: int
    kind: str  # founding, memory, or that of the chapter's card
    blocks: list[Block]
    map: Image | None = None

    @property
    def heading(self) -> str:
        return f"{self.date}: {self.title}" if self.date else self.title


class LineageEntry(Struct):
    id: str
    depth: int
    name: str
    years: str
    about: str
    is_dead: bool


class MapEntry(Struct):
    year: str
    name: str
    where: str
    history: str
    is_lost: bool


class Chronicle(Struct):
    title: str
    author: str
    town: str
    story_date: str
    sections: list[Section]
    lineage: list[LineageEntry]
    map_log: list[MapEntry]
    pictures: dict[str, Image] = {}


def title_of(world: World) -> str:
    return world.settings.title or f"The Chronicle of {world.name_of(TOWN)}"


def chronicle_of(world: World, options: Options, sitting: Sitting | None = None) -> Chronicle:
    """The story as it reads now. One sitting's has the lineage and map log as they stood at its close."""
    beats, then = (sitting.beats, sitting.then) if sitting else (world.story, world)
    dates = dict.fromkeys(date_in_words(beat.day) for beat in beats[:1] + beats[-1:])
    return Chronicle(
        title=f"{title_of(world)}, part {sitting.number}" if sitting else title_of(world),
        author=world.settings.author,
        town=world.name_of(TOWN),
        story_date=capitalised(" to ".join(dates).lower()),
        sections=sections(world, beats, options),
        lineage=[] if options.own_words else lineage_entries(then),
        map_log=[] if options.own_words else map_entries(then),
    )


def _part(beat: Beat) -> tuple[int, bool]:
    return beat.chapter, beat.stage in ("memory", "afterword")


def sections(world: World, beats: Iterable[Beat], options: Options) -> list[Section]:
    found = []
    for (number, is_memory), group in groupby(beats, _part):
        part = list(group)
        blocks = [
            block
            for block in _blocks(world, part, options)
            if block.kind == "dice" or block.is_own or not options.own_words
        ]
        if not blocks:
            continue
        if is_memory:
            section = Section("Memory", "", number, "memory", blocks)
        elif number:
            chapter = world.chapters[number - 1]
            section = Section(world.say(chapter.title), date_in_words(chapter.day), number, chapter.kind, blocks)
        else:
            section = Section("The Founding", "", number, "founding", blocks)
        if not any(isinstance(beat.fact, f.TownFounded | f.ChapterOpened | f.TownEnded) for beat in part):
            section.title += " (continued)"
        found.append(section)
    return found


def _blocks(world: World, beats: list[Beat], options: Options) -> list[Block]:
    """A break parts an event from the time after it."""
    blocks: list[Block] = []
    for is_event, group in groupby(beats, lambda beat: beat.stage == "event"):
        part = list(group)
        told = list(_passages(world, part, options))
        if blocks and not is_event and any(block.kind == "narration" for block in told):
            blocks.append(Block("break", ""))
        blocks += told
        if ledger := ledger_of(world, part):
            blocks.append(_told(world, "ledger", ledger))
    return blocks


def _passages(world: World, beats: list[Beat], options: Options) -> Iterator[Block]:
    """Nothing is joined across the player's words or a roll that is shown, so each stays beside its cause."""
    shown = [(beat.stage, beat.fact) for beat in beats if isinstance(beat.fact, _Shown)]
    shown = [(stage, fact) for stage, fact in shown if _is_shown(world, fact, options)]
    for strand, run in groupby(shown, lambda one: one[1].strand if isinstance(one[1], f.Narrated) else ""):
        if strand:
            topics = [
                [world.texts[fact.id] for _, fact in own if isinstance(fact, f.Narrated)]
                for _, own in groupby(run, itemgetter(0))
            ]
            yield from (_told(world, "narration", paragraph) for paragraph in in_paragraphs(topics))
        else:
            yield from (_block(world, fact) for _, fact in run)


def _is_shown(world: World, fact: _Shown, options: Options) -> bool:
    if isinstance(fact, f.Narrated | f.Wrote):
        return bool(world.texts[fact.id])
    return options.dice and (isinstance(fact, f.FateRolled) or bool(fact.dice))


def _block(world: World, fact: _Shown) -> Block:
    if isinstance(fact, f.Narrated):
        return _told(world, "narration", world.texts[fact.id])
    if isinstance(fact, f.Wrote):
        lead = f"Said over {world.name_of(fact.about)}" if fact.about else world.say(fact.lead)
        return Block(fact.kind, world.texts[fact.id], lead, clean(fact.by))
    return Block("dice", world.say(roll_in_words(fact)))


def _told(world: World, kind: Literal["narration", "ledger"], marked: str) -> Block:
    names = {found.start(): found[1] for found in MARK.finditer(marked) if found[1] in world.people and not found[2]}
    text, mentions = "", []
    for start, end in pairwise(dict.fromkeys([0, *names, len(marked)])):
        if id := names.get(start):
            mentions.append(Mention(id, len(text), len(text) + len(world.name_of(id))))
        text += world.say(marked[start:end])
    return Block(kind, text, mentions=tuple(mentions))


def lineage_entries(world: World) -> list[LineageEntry]:
    entries = []
    for depth, person in lineage.outline(world):
        # The outline shows the first parent, so parents are named only when there are two.
        ties = lineage.connections(world, person, with_parents=len(person.parents) > 1)
        parts = ["; ".join(lineage.features(world, person)), "; ".join(ties)]
        if not person.alive:
            parts.append(f"died {world.phrase(person.cause)}")
        about = " ".join(f"{capitalised(part)}." for part in parts if part)
        name, years = world.name_of(person.id), lineage.lifespan(person)
        entries.append(LineageEntry(person.id, depth, name, years, about, not person.alive))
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
