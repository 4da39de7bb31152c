"""The card format. docs/cards.md is its manual."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from journal.story.changes import AddPerson, Change, Making, Skill
from journal.world.calendar import Season
from journal.world.hexes import Terrain
from journal.world.settings import Theme

# One Tracery rule, or a list of whole alternatives.
Text = str | Annotated[list[str], Meta(min_length=1)]
EventKind = Literal["discover", "challenge", "build"]
CardKind = Literal["discover", "challenge", "build", "doom", "complication", "encounter"]
RoleKind = Literal[
    "person", "dead", "landmark", "building", "site", "ruin", "heirloom", "lost_heirloom", "custom", "thread", "defeat"
]


class Part(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table in a card file."""


class Role(Part, kw_only=True):
    """Who or what may fill a part in a scene."""

    kind: RoleKind = "person"
    age: tuple[int, int] | None = None
    pick: Literal["oldest", "youngest"] | None = None
    skill: Skill | None = None
    tag: str | None = None
    years: int = 0
    within: int | None = None
    single: bool = False
    make: bool = False
    was: str | None = None
    dead_too: bool = False
    child_of: str | None = None
    parent_of: str | None = None
    partner_of: str | None = None
    sibling_of: str | None = None
    rival_of: str | None = None
    pupil_of: str | None = None
    kin_of: str | None = None
    match_for: str | None = None
    owner_of: str | None = None


class Outcome(Part, kw_only=True):
    text: Text
    changes: list[Change] = []


class Expedition(Part, kw_only=True):
    goal: str
    terrain: Terrain
    cave: bool = False
    bereaved: str = ""  # told in place of `lose` when a traveller has died


class Choice(Part, kw_only=True):
    """Either `text` and `changes`, or a roll with `win` and `lose`."""

    id: str
    label: str
    stake: str
    when: list[str] = []
    themes: list[Theme] = []
    text: Text | None = None
    changes: list[Change] = []
    who: str | None = None
    helper: str | None = None
    tags: list[Skill] = []
    against: list[str] = []
    versus: str | None = None
    deed: str = ""
    expedition: Expedition | None = None
    win: Outcome | None = None
    lose: Outcome | None = None


class Prompt(Part, kw_only=True):
    """A question for the player, and the caption that stands over their answer in the chronicle."""

    ask: str
    lead: str
    when: list[str] = []


class Scene(Part, kw_only=True):
    text: Text = ""
    season: Season | None = None
    roles: dict[str, Role] = {}
    words: dict[str, Text] = {}
    choices: list[Choice] = field(default_factory=list, name="choice")
    questions: list[Prompt] = []


def changes_of(choice: Choice) -> list[Change]:
    return [*choice.changes, *(change for one in (choice.win, choice.lose) if one for change in one.changes)]


def made_roles(changes: Iterable[Change]) -> dict[str, str]:
    """The kind of each `as`: person or thing."""
    made = (change for change in changes if isinstance(change, Making | AddPerson))
    return {change.role: "person" if isinstance(change, AddPerson) else "thing" for change in made if change.role}


class Follows(Part, kw_only=True):
    card: str
    years: int = 0


class Card(Scene, kw_only=True):
    """An event. It is one scene itself, except a doom, which holds three."""

    id: str
    kind: CardKind
    title: str
    when: list[str] = []
    themes: list[Theme] = []
    follows: Follows | None = None
    recalls: str | None = None
    longest: Literal["days", "weeks", "months", "seasons", "years"] | None = None
    omen: Text = ""
    fell: Text = ""
    scenes: list[Scene] = field(default_factory=list, name="scene")

    @property
    def is_recall(self) -> bool:
        return bool(self.follows or self.recalls)

    def scene(self, number: int) -> Scene:
        return self.scenes[number] if self.scenes else self
