"""The Changes that a card can make, told apart by their `do` key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from journal.world.hexes import Terrain
from journal.world.people import Skill as Skill
from journal.world.people import TieKind
from journal.world.things import MapSymbol

Amount = Annotated[int, Meta(ge=-3, le=3)]


class BaseChange(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    when: list[str] = []


class Making(BaseChange, kw_only=True):
    """A change that leaves something with a name. `as` lets the text, and any sequel, call it by a role."""

    name: str
    role: str | None = field(default=None, name="as")
    tags: list[Skill] = []
    flag: str | None = None


class AddBuilding(Making, kw_only=True, tag="building"):
    note: str
    by: str | None = None
    symbol: MapSymbol = "house"


class AddSite(Making, kw_only=True, tag="site"):
    note: str
    terrain: Terrain | None = None
    by: str | None = None
    symbol: MapSymbol = "stone"


class AddCustom(Making, kw_only=True, tag="custom"):
    pass


class AddHeirloom(Making, kw_only=True, tag="heirloom"):
    who: str


class AddFeature(BaseChange, kw_only=True, tag="feature"):
    who: str
    text: str
    tags: list[Skill] = []


class AddThread(BaseChange, kw_only=True, tag="thread"):
    text: str
    tag: Literal["mystery", "debt", "grudge", "promise", "threat", "journey"]
    due: int = 5
    urgent: bool = False


class AddPerson(BaseChange, kw_only=True, tag="person"):
    role: str = field(name="as")
    age: tuple[int, int] = (18, 35)
    skill: Skill | None = None
    child_of: str | None = None
    sibling_of: str | None = None


class AddTie(BaseChange, kw_only=True, tag="tie"):
    kind: TieKind
    who: str
    to: str


class Reconcile(BaseChange, kw_only=True, tag="reconcile"):
    who: str
    to: str


class Give(BaseChange, kw_only=True, tag="give"):
    what: str
    to: str


class Lose(BaseChange, kw_only=True, tag="lose"):
    what: str
    fate: str


class Restore(BaseChange, kw_only=True, tag="restore"):
    what: str


class Close(BaseChange, kw_only=True, tag="close"):
    what: str


class Hurt(BaseChange, kw_only=True, tag="hurt"):
    who: str
    cause: str = ""


class Ill(Hurt, kw_only=True, tag="ill"):
    pass


class Die(BaseChange, kw_only=True, tag="die"):
    who: str
    cause: str


class Hearth(BaseChange, kw_only=True, tag="hearth"):
    by: Amount


class Stores(BaseChange, kw_only=True, tag="stores"):
    by: Amount


class Begin(BaseChange, kw_only=True, tag="condition"):
    id: str


class Clear(Begin, kw_only=True, tag="clear"):
    pass


Change = (
    AddBuilding
    | AddSite
    | AddCustom
    | AddHeirloom
    | AddFeature
    | AddThread
    | AddPerson
    | AddTie
    | Reconcile
    | Give
    | Lose
    | Restore
    | Close
    | Hurt
    | Ill
    | Die
    | Hearth
    | Stores
    | Begin
    | Clear
)
