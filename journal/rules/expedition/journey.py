"""The state of an expedition, as plain data that is saved with the agenda."""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from journal.rules.staging import Staged
from journal.story.cards import Choice
from journal.story.wilds import Habitat
from journal.world.facts import Winner
from journal.world.hexes import HOME, Hex
from journal.world.state import World

LAST_DAY = 5
NIGHT = 2  # the third turn of a day
MOST_WEARINESS = 3
MOST_LEADS = 2

# What an episode left the party with, which the next words of the tale take up.
Sequel = Literal["", "dead", "hurt", "lost", "hungry", "omen", "directions", "dream"]


class Weight(IntEnum):
    SLIGHT = 1  # told only for want of anything else
    NOTABLE = 2
    STIRRING = 3
    LASTING = 4  # a hurt, a death, or something with a name: always told


class Episode(Struct, omit_defaults=True):
    """One thing that befell them, as a passage that makes sense alone."""

    topic: str
    weight: Weight
    party: list[str]  # as it began
    habitat: Habitat
    in_camp: bool = False
    beast: str = ""  # the name of one that can be called "it"
    text: str = ""
    sequel: Sequel = ""
    about: str = ""  # who was hurt


class Errand(Struct, frozen=True, omit_defaults=True):
    """The card's choice that sent them."""

    staged: Staged
    choice_id: str
    picked: tuple[str, ...] | None = None  # the player's own list of features

    def choice(self, world: World) -> Choice:
        return next(one for one in self.staged.scene(world).choices if one.id == self.choice_id)


class Goal(Struct, frozen=True, omit_defaults=True):
    name: str
    at: Hex
    cave: bool = False
    wonder: str = ""  # what is there, when no card says
    thread: str = ""  # the one that it would answer
    site: str = ""  # a known place that they are going back to
    errand: Errand | None = None


class Foe(Struct, omit_defaults=True):
    """Whoever has been met, until they are left behind."""

    name: str
    traits: list[str]
    beast: str = ""
    people: str = ""
    reaction: str = ""  # a row of `service`
    helps: list[str] = []  # dice for the party
    hinders: list[str] = []  # and for the Oracle
    ground: str = ""  # bad footing, which is a die until they get off it
    is_cornered: bool = False
    feet_to_safety: int = 0
    bars_goal: bool = False
    round: str = ""  # the row of the fight die, once it has come to blows
    exchanges_won: int = 0
    wounded: list[str] = []
    wounds: list[str] = []  # what it did to each of them, as clauses
    worst: list[str] = []  # the telling of a death, or of a narrow escape from one
    has_killed: bool = False


class Cave(Struct, omit_defaults=True):
    chambers: list[str]  # those still to pass; the goal lies beyond the last
    fat: int
    is_lit: bool = True
    turns: int = 0
    is_described: bool = False  # the chamber that they have come to
    tried: list[str] = []  # in this chamber
    is_guarded: bool = False  # the maker of the spoor waits at the goal
    has_met: bool = False
    has_written: bool = False


class Journey(Struct, omit_defaults=True):
    goal: Goal
    party: list[str]
    things_before: int  # how many the town had, to tell what was brought home
    rations: int = 0
    trail: list[Hex] = []  # without HOME
    day: int = 1
    watch: int = 0  # morning, afternoon or night
    watch_ends: bool = False  # as soon as any meeting is over
    weariness: int = 0
    weather: str = ""  # until dawn
    is_lost: bool = False
    has_strayed: bool = False
    has_rite: bool = True
    has_find: bool = False
    leads: list[str] = []  # what they have learnt on the way: dice at the goal
    spoor: str = ""  # the beast that is about
    met: list[str] = []  # and those that they have faced
    explored: list[Hex] = []
    found_on: int = 0  # the day on which they found the goal, or the mouth of its cave
    cave: Cave | None = None
    is_barred: bool = False  # from the last chamber, by what lives there
    foe: Foe | None = None
    result: Winner | None = None  # set when they turn for home
    # The makings of its tale.
    episodes: list[Episode] = []
    turning_back: str = ""  # why they gave up without trying for the goal
    is_retold: bool = False
    heard: list[int] = []  # checksums of the rules said on screen

    @property
    def at(self) -> Hex:
        return self.trail[-1] if self.trail else HOME
