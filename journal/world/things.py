"""Everything but people that has a name, can be gained, and stays on record when it is lost."""

from typing import Literal, get_args

from msgspec import Struct

from journal.world.hexes import Hex

ThingKind = Literal[
    "landmark",  # a place known from the founding
    "building",  # a place in the town
    "site",  # a place found or made outside it
    "custom",  # a feature of the town
    "feature",  # of a person; its note is its past tense
    "heirloom",
    "ailment",  # its key is hurt or ill, and its note the cause of death should it come to that
    "charm",  # a rite or remedy (its key): one die, once
    "neighbour",  # a people
    "thread",
    "condition",
    "omen",  # its key is the complication that is coming
]
MapSymbol = Literal[
    "house", "hall", "store", "wall", "field", "pen", "kiln", "well", "boat", "bridge",
    "shrine", "stone", "grave", "cave", "tree", "hill", "water", "camp", "quarry", "beast",
]  # fmt: skip
MAP_SYMBOLS: tuple[MapSymbol, ...] = get_args(MapSymbol)
PLACE_KINDS: tuple[ThingKind, ...] = ("landmark", "building", "site")


class Thing(Struct, kw_only=True):
    id: str
    kind: ThingKind
    name: str
    year: int
    chapter: int
    tags: tuple[str, ...]
    owner: str | None  # who has it, or for a place who made it
    key: str  # a flag that holds while it stands
    note: str
    at: Hex | None
    symbol: MapSymbol | None
    due: int | None  # a thread's year, or an omen's chapter
    lost: int | None = None
    fate: str = ""  # lower case: "taken by the flood"
    lost_chapter: int = 0
    former_owners: list[str] = []
