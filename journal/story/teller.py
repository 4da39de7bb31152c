"""Telling: expanding a rule for this town, with its people bound in and nothing said twice."""

from collections.abc import Mapping
from functools import cached_property
from random import Random
from zlib import crc32

from journal.story.cards import Text
from journal.story.casting import Cast
from journal.story.content import Content
from journal.story.english import number
from journal.story.flags import town_flags
from journal.story.land import unexplored
from journal.story.past import years_ago
from journal.story.phrasebook import Phrasebook, as_rules
from journal.story.spares import spare_key
from journal.world.calendar import SEASONS, year_in_words
from journal.world.marks import PRONOUN_WORDS, TOWN, clean, mark
from journal.world.state import World

DATED_FACETS = ("ago", "year")
PERSON_FACETS = (*PRONOUN_WORDS, "age", "cause", *DATED_FACETS)
THING_FACETS = ("fate", *DATED_FACETS)


class Teller:
    def __init__(self, world: World, content: Content, random: Random) -> None:
        self.world, self.content, self.random = world, content, random
        self.used: list[int] = []  # phrases told, and not yet recorded in the world

    def tell(self, text: Text, cast: Cast | None = None, words: Mapping[str, Text] | None = None) -> str:
        """Marked text. It never fails: a card saved long ago may name a symbol that has since gone."""
        telling = _Telling(self, cast or Cast(), words or {})
        return clean(telling.expand(self.freshest(as_rules(text)), self.random)).strip()

    def flags(self, cast: Cast | None = None) -> set[str]:
        flags = town_flags(self.world)
        flags.update(f"unexplored_{terrain}" for terrain in unexplored(self.world, self.content).values())
        if cast:
            if set(cast.flags) & set(SEASONS):  # the text is set at another time of year
                flags -= set(SEASONS)
            people = self.world.people
            flags.update(cast.flags)
            flags.update(f"{role}_dead" for role, id in cast.roles.items() if id in people and not people[id].alive)
        return flags

    def freshest(self, rules: list[str]) -> str:
        """One of the rules that this town has heard least, and of those, the player's own first."""
        if len(rules) == 1:
            return rules[0]
        checksums = [crc32(rule.encode()) for rule in rules]
        heard = self.world.phrase_uses
        uses = [heard.get(checksum, 0) + self.used.count(checksum) for checksum in checksums]
        fewest = min(uses)
        least_heard = [index for index, count in enumerate(uses) if count == fewest]
        own = self.content.own_phrases
        index = self.random.choice((own and [one for one in least_heard if rules[one] in own]) or least_heard)
        self.used.append(checksums[index])
        return rules[index]


class _Telling:
    """The grammar's source of symbols for one text."""

    def __init__(self, teller: Teller, cast: Cast, words: Mapping[str, Text]) -> None:
        self.teller, self.world, self.cast = teller, teller.world, cast
        self.words = Phrasebook(words)
        self._fixing: list[tuple[str, Random]] = []  # the card's own words that are being expanded

    @cached_property
    def flags(self) -> set[str]:
        return self.teller.flags(self.cast)

    def expand(self, rule: str, random: Random) -> str:
        from journal.story.grammar import expand  # a town resumes without it

        return expand(rule, self, random, lenient=True)

    def value(self, symbol: str, modifiers: tuple[str, ...]) -> tuple[str, tuple[str, ...]] | None:
        id = self.cast.roles.get(symbol)
        if modifiers:
            facet = self.cast.values.get(f"{symbol}.{modifiers[0]}") or (id and self._facet(id, modifiers[0]))
            if facet:
                return facet, modifiers[1:]
        if id or symbol == TOWN:
            return mark(id or TOWN), modifiers
        if symbol in self.cast.values:
            return self.cast.values[symbol], modifiers
        if symbol in self.words.symbols:
            return self._own_word(symbol), modifiers
        return None

    def rule(self, symbol: str) -> str | None:
        pool = self.teller.content.phrases.pool(symbol, self.flags) or self.words.pool(spare_key(symbol), ())
        if not pool:
            return None
        return self._fixing[-1][1].choice(pool) if self._fixing else self.teller.freshest(pool)

    def _own_word(self, symbol: str) -> str:
        """A card's word reads the same all through its chapter, so the boar of the opening is not a bear by the end."""
        pool = self.words.closest(symbol, self.flags)
        if not pool or any(symbol == outer for outer, _ in self._fixing):
            return ""
        random = Random(f"{self.world.seed}:{len(self.world.chapters)}:{symbol}")
        self._fixing.append((symbol, random))
        text = self.expand(random.choice(pool), random)
        self._fixing.pop()
        return text

    def _facet(self, id: str, facet: str) -> str | None:
        if person := self.world.people.get(id):
            if facet in PRONOUN_WORDS:
                return mark(id, facet)
            year = person.born if person.died is None else person.died
            facets = {"age": number(person.age(self.world.year)), "cause": person.cause}
        else:
            thing = self.world.things[id]
            year = thing.year if thing.lost is None else thing.lost
            facets = {"fate": thing.fate}
        return {**facets, "ago": years_ago(self.world, year), "year": year_in_words(year)}.get(facet)
