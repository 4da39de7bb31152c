"""The formats of what an expedition meets, read from prompts/wilds/."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Literal

import msgspec
import rtoml

from journal.story.cards import Part
from journal.story.content import PROMPTS
from journal.story.flags import holds
from journal.world.hexes import Terrain
from journal.world.people import Skill
from journal.world.things import MapSymbol

Habitat = Terrain | Literal["cave"]
Cost = Literal["hurt", "fat", "weariness", "rations"]


class Native(Part, kw_only=True):
    """Something that belongs to one kind of country."""

    name: str
    habitat: Habitat
    text: str
    when: list[str] = []


class Beast(Native, kw_only=True):
    traits: list[str]  # the Oracle's dice; a beast with only one is small
    spoor: str
    wounds: list[str]  # each "what it did to #one# / the cause of death, should it come to that"
    night: str = ""  # how it comes to a camp
    is_pack: bool = False
    trophy: str = ""
    part: str = ""  # what the trophy is made from


class Find(Native, kw_only=True):
    tag: Skill


class Wonder(Find, kw_only=True):
    symbol: MapSymbol
    note: str
    rumour: str  # what the town has heard is there
    use: str  # told when the party learns what it is good for
    thread: str


class Risk(Part, kw_only=True):
    action: Literal["climb", "force"]
    label: str
    against: str
    cost: Cost
    won: str
    lost: str
    cause: str = ""  # of death, where the cost is a hurt


class Detour(Part, kw_only=True):
    label: str
    cost: Cost
    text: str


class Chamber(Part, kw_only=True):
    text: str
    look: str
    hint: str = ""  # what looking shows, as a die for the risky way
    risk: Risk
    detour: Detour


class Wilds(Part, kw_only=True):
    beasts: dict[str, Beast]
    finds: dict[str, Find]
    wonders: dict[str, Wonder]
    chambers: dict[str, Chamber]


def at_home_in(natives: Mapping[str, Native], habitat: Habitat, flags: Collection[str]) -> list[str]:
    return [id for id, one in natives.items() if one.habitat == habitat and holds(one.when, flags)]


@cache
def wilds() -> Wilds:
    return msgspec.convert({path.stem: rtoml.load(path) for path in (PROMPTS / "wilds").glob("*.toml")}, Wilds)
