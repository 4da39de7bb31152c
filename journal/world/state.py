"""The world: a town as its facts leave it."""

import re
from collections import Counter

from msgspec import Struct

from journal.world.calendar import Season, season_of, year_of
from journal.world.facts import ChoiceMade, DoomChosen, Ending, Fact, SavedCard, Stage, Standing
from journal.world.hexes import Hex, Terrain
from journal.world.marks import MARK, PRONOUN_WORDS, TOWN, capitalised, clean, starts_sentence
from journal.world.people import ADULT_AGE, PRONOUNS, Person
from journal.world.settings import Settings
from journal.world.things import PLACE_KINDS, Thing, ThingKind


class Beat(Struct, gc=False):
    """A fact, and where in the story it fell."""

    fact: Fact
    chapter: int  # 0 is the founding. The Memory keeps the last chapter's number.
    stage: Stage
    day: int
    sitting: int


class Chapter(Struct):
    number: int
    card: SavedCard
    title: str
    day: int
    first_beat: int
    recalls: tuple[int, ...] = ()
    roles: dict[str, str] = {}  # the event's people and things, by role
    cast: list[str] = []  # everyone who was alive in one of its scenes, haven scenes included
    choices: list[ChoiceMade] = []  # one for each scene of the event

    @property
    def id(self) -> str:
        return str(self.card["id"])

    @property
    def kind(self) -> str:
        return str(self.card["kind"])

    @property
    def year(self) -> int:
        return year_of(self.day)


class World:
    """Only `fold.apply` changes it."""

    def __init__(self) -> None:
        self.name = ""  # marked text, like every name
        self.seed = 0
        self.events = 0
        self.seen_cards: tuple[str, ...] = ()
        self.settings = Settings()
        self.land = ""
        self.layout = 0
        self.terrain: dict[Hex, Terrain] = {}
        self.trails: list[tuple[Hex, ...]] = []  # the hexes that each expedition walked, from HOME
        self.day = 0
        self.hearth = 0
        self.stores = 0
        self.stage: Stage = "founding"
        self.ending: Ending | None = None
        self.winners: tuple[str, ...] = ()
        self.deck: tuple[str, ...] = ()
        self.dooms: dict[int, DoomChosen] = {}
        self.skipped_cards: list[str] = []
        self.chapters: list[Chapter] = []
        self.setbacks: list[str] = []  # the ids of the haven scenes met, in order
        self.people: dict[str, Person] = {}
        self.things: dict[str, Thing] = {}
        self.standing_things: dict[ThingKind, dict[str, Thing]] = {}
        self.standings: dict[str, Standing] = {}  # with neighbouring peoples
        self.story: list[Beat] = []
        self.texts: dict[str, str] = {}  # of each `Narrated` and `Wrote`, as last revised
        self.phrase_uses: Counter[int] = Counter()

    @property
    def year(self) -> int:
        return year_of(self.day)

    @property
    def season(self) -> Season:
        return season_of(self.day)

    @property
    def dooms_met(self) -> int:
        return sum(chapter.kind == "doom" for chapter in self.chapters)

    def living(self) -> list[Person]:
        return [person for person in self.people.values() if person.died is None]

    def adults(self) -> list[Person]:
        return [person for person in self.living() if person.age(self.year) >= ADULT_AGE]

    def standing(self, *kinds: ThingKind, owner: str | None = None) -> list[Thing]:
        """The things of these kinds that are not lost. The dead keep their features."""
        return [
            thing
            for kind in kinds
            for thing in self.standing_things.get(kind, {}).values()
            if owner is None or thing.owner == owner
        ]

    def places(self) -> list[Thing]:
        """The map log: lost places too, in the order they were found."""
        return [thing for thing in self.things.values() if thing.kind in PLACE_KINDS]

    def name_of(self, id: str) -> str:
        """The present name of a person, a thing or TOWN, ready to show."""
        return self.phrase(self.name if id == TOWN else (self.people.get(id) or self.things[id]).name)

    def phrase(self, text: str) -> str:
        """Marked text as it reads now, for use inside a sentence or list."""
        return clean(MARK.sub(self._read_mark, text) if "⟦" in text else text)

    def say(self, text: str) -> str:
        """Marked text as it reads now, as whole sentences."""

        def read(found: re.Match[str]) -> str:
            words = self._read_mark(found)
            # A person or town keeps the letter case that the player gave it.
            keeps_case = not found[2] and found[1] not in self.things
            return words if keeps_case or not starts_sentence(text, found.start()) else capitalised(words)

        return clean(MARK.sub(read, text) if "⟦" in text else text)

    def _read_mark(self, found: re.Match[str]) -> str:
        id, word = found.groups()
        if id in self.people and word in PRONOUN_WORDS:
            return PRONOUN_WORDS[word][PRONOUNS.index(self.people[id].pronouns)]
        if id == TOWN or id in self.people or id in self.things:
            return self.name_of(id)
        return found[0] if id else "⟦"
