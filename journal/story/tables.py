"""The formats of tables, starter lands and conditions."""

from typing import Annotated

from msgspec import Meta

from journal.story.cards import Part, Text
from journal.world.calendar import Season
from journal.world.people import Skill
from journal.world.settings import Theme


class Row(Part, kw_only=True):
    id: str
    text: Text
    range: tuple[int, int] | None = None  # of dice totals; a look-up has none
    when: list[str] = []
    themes: list[Theme] = []
    numbers: dict[str, int] = {}


class Table(Part, kw_only=True):
    name: str
    title: str
    dice: Annotated[str, Meta(pattern=r"^[1-9]d[1-9][0-9]{0,5}$")] | None = None
    scenes: bool = False  # each row's id is that of a complication card
    rows: Annotated[list[Row], Meta(min_length=1)]

    def row(self, id: str) -> Row:
        return next(row for row in self.rows if row.id == id)

    def row_for(self, total: int) -> Row:
        """A total that a modifier takes off either end reads as that end."""
        return next((row for row in self.rows if row.range and total <= row.range[1]), self.rows[-1])


class Land(Part, kw_only=True):
    label: str
    detail: str
    map: str


class Condition(Part, kw_only=True):
    name: str
    hinders: list[Skill]
    eats_stores: bool = False
    ends_in: list[Season] = []  # however short the passage that reaches it
    deadly: bool = False  # counts against survival rolls
    themes: list[Theme] = []
