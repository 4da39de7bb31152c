"""The names that cards and grammars may use, and the checking of text against them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache

import rtoml

from journal.errors import did_you_mean
from journal.story.cards import Card, Choice, Text, changes_of
from journal.story.changes import Making
from journal.story.content import PROMPTS, Content
from journal.story.flags import MEASURES, alternatives
from journal.story.grammar import MODIFIERS, inspect
from journal.story.phrasebook import Phrasebook, as_rules
from journal.world.calendar import SEASONS
from journal.world.hexes import TERRAINS
from journal.world.marks import TOWN
from journal.world.settings import THEMES

# The facets that each bound name has. None allows any.
Scope = Mapping[str, Collection[str] | None]


@cache
def bindings() -> dict[str, dict[str, list[str]]]:
    return rtoml.load(PROMPTS / "bindings.toml")


def bound_for(symbol: str, *groups: str) -> list[str] | None:
    """What the rules give a symbol that they ask for, or None if they ask for no such symbol."""
    patterns = (entry for group in groups or bindings() for entry in bindings()[group].items())
    return next((names for pattern, names in patterns if fnmatchcase(symbol, pattern)), None)


def choices_of(card: Card) -> list[Choice]:
    return [choice for scene in card.scenes or [card] for choice in scene.choices]


class Vocabulary:
    def __init__(self, content: Content) -> None:
        self.content = content
        made = (change for card in content.cards.values() for one in choices_of(card) for change in changes_of(one))
        self.flags = {
            *SEASONS,
            *THEMES,
            *MEASURES,
            *content.lands,
            *content.conditions,
            *TERRAINS,
            *(f"unexplored_{terrain}" for terrain in TERRAINS),
            *(change.flag for change in made if isinstance(change, Making) and change.flag),
            "farming",
            "painting",
        }

    def flag_faults(self, conditions: Iterable[str], extra: Collection[str] = ()) -> Iterator[str]:
        for condition in conditions:
            for flag, _ in alternatives(condition):
                if flag not in self.flags and flag not in extra:
                    yield f"There is no flag “{flag}”.{did_you_mean(flag, sorted({*self.flags, *extra}))}"

    def text_faults(self, text: Text, scope: Scope, words: Phrasebook | None = None) -> Iterator[str]:
        """Follows symbols into the card's words and the grammars, since they may name roles too."""
        books = [*([words] if words else []), self.content.phrases]
        waiting = [(rule, "") for rule in as_rules(text)]
        followed: set[str] = set()
        pushed: set[str] = set()
        while waiting:
            rule, within = waiting.pop()
            if not any(character in rule for character in "#[]"):
                continue
            found = inspect(rule)
            pushed |= found.pushed
            if not within:
                yield from (f"The text has {phrase}." for phrase in found.faults)
            for symbol, modifiers in found.references:
                book = next((book for book in books if symbol in book.symbols), None)
                facets = scope.get(symbol, ())
                if not (symbol in scope or symbol in pushed or symbol == TOWN or book):
                    known = [*scope, TOWN, *(name for book in books for name in book.symbols)]
                    yield f"#{symbol}#{within} is not a role or symbol.{did_you_mean(symbol, known)}"
                    continue
                if book and symbol not in scope and symbol not in followed:
                    followed.add(symbol)
                    waiting += [(one, f" (in #{symbol}#)") for _, rules in book.symbols[symbol] for one in rules]
                for index, modifier in enumerate(modifiers):
                    if modifier not in MODIFIERS and (index or (facets is not None and modifier not in facets)):
                        nearest = did_you_mean(modifier, [*(facets or ()), *MODIFIERS])
                        yield f"#{symbol}#{within} has no modifier “{modifier}”.{nearest}"
