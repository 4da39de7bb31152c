"""Townsfolk and the ties between them."""

from typing import Literal, get_args

from msgspec import Struct

Pronouns = Literal["she", "he", "they"]
Origin = Literal["founder", "born", "incomer"]
# Parent, foster and teacher point from the elder to the younger. The others are mutual.
TieKind = Literal["parent", "partner", "sibling", "foster", "teacher", "rival"]
Skill = Literal[
    "hunt", "heal", "craft", "speak", "lore", "hardy", "wild", "farm", "herd", "build", "fight", "water", "art"
]
PRONOUNS: tuple[Pronouns, ...] = get_args(Pronouns)
TIE_KINDS: tuple[TieKind, ...] = get_args(TieKind)
SKILLS: tuple[Skill, ...] = get_args(Skill)
MUTUAL_TIES = ("partner", "sibling", "rival")
ADULT_AGE = 14


class Person(Struct, kw_only=True):
    id: str
    name: str
    born: int
    pronouns: Pronouns
    origin: Origin
    honours: str | None = None
    chapter: int = 0  # the one in which they entered the story
    entered: int = 0  # and the year
    scenes: int = 0
    died: int | None = None
    cause: str = ""  # follows "died"
    death_chapter: int = 0
    # Ids by kind of tie. A mutual tie is in both.
    above: dict[TieKind, list[str]] = {}
    below: dict[TieKind, list[str]] = {}
    paired: dict[str, int] = {}  # the year from which each partner was one

    @property
    def alive(self) -> bool:
        return self.died is None

    @property
    def parents(self) -> list[str]:
        return self.above.get("parent", [])

    @property
    def children(self) -> list[str]:
        return self.below.get("parent", [])

    @property
    def partners(self) -> list[str]:
        return self.above.get("partner", [])

    def age(self, year: int) -> int:
        """In that year, or at death."""
        return (year if self.died is None else self.died) - self.born
