"""What can happen to a town. A fact is permanent and holds final dice and text.

Text fields hold marked text (see marks.py), except those of `Wrote`, which hold the player's words as typed.
Changing a fact's fields changes the save format.
"""

from typing import Any, Literal

from msgspec import Struct

from journal.world.hexes import Hex, Terrain
from journal.world.people import Origin, Pronouns, TieKind
from journal.world.settings import Settings
from journal.world.things import MapSymbol, ThingKind

Ending = Literal["endured", "fell", "dwindled", "retired"]
Stage = Literal["founding", "event", "passage", "haven", "memory", "afterword"]
Result = Literal["won", "lost", "told"]
Winner = Literal["town", "oracle", "tie"]
Standing = Literal["acquaintance", "friendship", "refusal", "grudge", "ban"]
SavedCard = dict[str, Any]


class BaseFact(Struct, omit_defaults=True, forbid_unknown_fields=True, tag=True, tag_field="fact"):
    pass


class TownFounded(BaseFact):
    name: str
    seed: int
    events: int
    day: int
    hearth: int
    stores: int
    seen_cards: tuple[str, ...] = ()  # drawn by the player's earlier towns


class Configured(BaseFact):
    settings: Settings


class LandChosen(BaseFact):
    land: str
    layout: int  # which turning and mirroring of that land's map


class HexRevealed(BaseFact):
    at: Hex
    terrain: Terrain


class TrailWalked(BaseFact):
    hexes: tuple[Hex, ...]  # in the order walked, from HOME


class DeckStacked(BaseFact):
    kinds: tuple[str, ...]


class DoomChosen(BaseFact):
    """Replaces any earlier choice for the same place in the order."""

    index: int
    card: SavedCard
    omen: str


class PersonAdded(BaseFact):
    id: str
    name: str
    born: int
    pronouns: Pronouns
    origin: Origin
    honours: str | None = None


class PersonAmended(BaseFact):
    id: str
    born: int
    pronouns: Pronouns


class PersonDied(BaseFact):
    id: str
    day: int
    cause: str


class Tied(BaseFact):
    kind: TieKind
    who: str
    to: str


class Untied(Tied):
    pass


class Gained(BaseFact):
    id: str
    kind: ThingKind
    name: str
    tags: tuple[str, ...] = ()
    owner: str | None = None
    key: str = ""
    note: str = ""
    at: Hex | None = None
    symbol: MapSymbol | None = None
    due: int | None = None


class Lost(BaseFact):
    id: str
    fate: str = ""


class Handed(BaseFact):
    """An heirloom, lost or not, has a new holder."""

    id: str
    to: str


class Moved(BaseFact):
    id: str
    at: Hex
    symbol: MapSymbol


class Renamed(BaseFact):
    id: str  # of a person or thing, or TOWN
    name: str


class Regarded(BaseFact):
    """What a neighbouring people remembers of the town."""

    id: str
    standing: Standing


class HearthChanged(BaseFact):
    by: int


class StoresChanged(BaseFact):
    by: int


class TimePassed(BaseFact):
    days: int


class ChapterOpened(BaseFact):
    card: SavedCard
    title: str


class ChapterSkipped(BaseFact):
    """The open chapter's card went back unplayed, and its text leaves the story."""


class StageReached(BaseFact):
    stage: Stage


class SetbackMet(BaseFact):
    card: str  # the id of a complication or an encounter


class RolesCast(BaseFact):
    roles: dict[str, str]
    dropped: tuple[str, ...] = ()  # people whom a recasting took out
    recalls: tuple[int, ...] = ()  # the earlier chapters that the scene takes up


class ChoiceMade(BaseFact):
    choice: str
    result: Result
    who: str | None = None
    deed: str = ""


class Narrated(BaseFact):
    """One paragraph of the game's own story. The chronicle runs together neighbours that share a `strand`."""

    id: str
    text: str
    strand: str = ""
    is_retold: bool = False  # it sums up what the player has just seen, so play does not show it


class Remarked(BaseFact):
    """For the screen, and not the chronicle."""

    text: str


class Wrote(BaseFact):
    id: str
    text: str
    kind: Literal["answer", "note", "epitaph"]
    lead: str = ""  # marked text: a caption, so that the answer makes sense without its question
    about: str | None = None  # whose epitaph
    by: str = ""  # at a table of friends, which of them


class Revised(BaseFact):
    """New text for a `Narrated` (marked) or a `Wrote` (as typed). Empty text takes it out of the story."""

    id: str
    text: str


class Hand(Struct, frozen=True):
    name: str
    dice: tuple[int, ...]
    features: tuple[str, ...]


class FateRolled(BaseFact):
    town: Hand
    oracle: Hand
    cancelled: tuple[int, ...]
    winner: Winner
    survival: bool = False


class DiceRolled(BaseFact):
    what: str  # a table's name, or dice such as 2d6
    dice: tuple[int, ...]
    result: str  # the row's id, or the total


class PhrasesUsed(BaseFact):
    """Checksums of the grammar rules just told, so that the town does not hear them again."""

    phrases: tuple[int, ...]


class TownEnded(BaseFact):
    ending: Ending
    winners: tuple[str, ...] = ()  # at a table of friends


Fact = (
    TownFounded
    | Configured
    | LandChosen
    | HexRevealed
    | TrailWalked
    | DeckStacked
    | DoomChosen
    | PersonAdded
    | PersonAmended
    | PersonDied
    | Tied
    | Untied
    | Gained
    | Lost
    | Handed
    | Moved
    | Renamed
    | Regarded
    | HearthChanged
    | StoresChanged
    | TimePassed
    | ChapterOpened
    | ChapterSkipped
    | StageReached
    | SetbackMet
    | RolesCast
    | ChoiceMade
    | Narrated
    | Remarked
    | Wrote
    | Revised
    | FateRolled
    | DiceRolled
    | PhrasesUsed
    | TownEnded
)
