"""The game's cards, tables, grammars and questions, each read when first wanted."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

import msgspec
import rtoml

from journal.errors import DoomsError
from journal.story.cards import Card
from journal.story.chains import Chains
from journal.story.packs import Pack, content_files, read_pack
from journal.story.phrasebook import Phrasebook
from journal.story.tables import Condition, Land, Table

PROMPTS = Path(import_module("journal.prompts").__path__[0])
GRAMMARS = Path(import_module("journal.grammars").__path__[0])
CARD_FOLDERS = (PROMPTS / "cards", PROMPTS / "dooms", PROMPTS / "haven")
TABLE_FOLDER = PROMPTS / "tables"


def read_built_in(*folders: Path) -> Pack:
    return read_pack(PROMPTS, (file for folder in folders for file in content_files(folder)))


@cache
def _built_in(*folders: Path) -> Pack:
    pack = read_built_in(*folders)
    if pack.faults:
        raise DoomsError(str(pack.faults[0]))
    return pack


class Content:
    """The built-in content, with packs laid over it in order. They must have passed `checking`."""

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.packs = packs

    @cached_property
    def cards(self) -> dict[str, Card]:
        cards: dict[str, Card] = {}
        for pack in (_built_in(*CARD_FOLDERS), *self.packs):
            cards.update({card.id: card for card in pack.cards})
            for id in pack.off:
                cards.pop(id, None)
        return cards

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.cards.values())

    @cached_property
    def own_cards(self) -> set[str]:
        """The ids of those that the player's packs brought."""
        return {card.id for pack in self.packs for card in pack.cards}

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {table.name: table for pack in (_built_in(TABLE_FOLDER), *self.packs) for table in pack.tables}

    @cached_property
    def phrases(self) -> Phrasebook:
        book = Phrasebook()
        for pack in (_built_in(GRAMMARS), *self.packs):
            for symbol in pack.replaced:
                book.symbols.pop(symbol, None)
            for grammar in pack.grammars.values():
                book.add(grammar)
            book.symbols.update({symbol: [([], [""])] for symbol in pack.off if symbol in book.symbols})
        return book

    @cached_property
    def own_phrases(self) -> set[str]:
        """The rules that the player's packs brought."""
        grammars = [grammar for pack in self.packs for grammar in pack.grammars.values()]
        return {rule for grammar in grammars for rules in grammar.values() for rule in rules}

    @cached_property
    def lands(self) -> dict[str, Land]:
        return msgspec.convert(rtoml.load(PROMPTS / "lands.toml"), dict[str, Land])

    @cached_property
    def conditions(self) -> dict[str, Condition]:
        return msgspec.convert(rtoml.load(PROMPTS / "conditions.toml"), dict[str, Condition])

    @cached_property
    def wording(self) -> dict[str, str]:
        paths = sorted((PROMPTS / "questions").glob("*.toml"))
        sections = (section for path in paths for section in rtoml.load(path).items())
        return {f"{name}.{key}": text for name, section in sections for key, text in section.items()}

    def line(self, key: str, /, **values: object) -> str:
        """A question, option or label from prompts/questions/."""
        return self.wording[key].format_map(values)

    def cards_of(self, *kinds: str) -> list[Card]:
        return [card for card in self.cards.values() if card.kind in kinds]


@cache
def built_in() -> Content:
    return Content()
