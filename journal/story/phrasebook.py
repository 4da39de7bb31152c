"""Tracery symbols whose keys may carry conditions, as in "sky if winter, not marsh"."""

from collections.abc import Collection, Mapping

from journal.story.flags import holds


def split_key(key: str) -> tuple[str, list[str]]:
    symbol, _, conditions = key.partition(" if ")
    return symbol.strip(), conditions.split(",") if conditions else []


def as_rules(text: str | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else text


class Phrasebook:
    def __init__(self, grammar: Mapping[str, str | list[str]] | None = None) -> None:
        self.symbols: dict[str, list[tuple[list[str], list[str]]]] = {}
        self.add(grammar or {})

    def add(self, grammar: Mapping[str, str | list[str]]) -> None:
        for key, rules in grammar.items():
            symbol, conditions = split_key(key)
            self.symbols.setdefault(symbol, []).append((conditions, as_rules(rules)))

    def pool(self, symbol: str, flags: Collection[str]) -> list[str]:
        """The rules of every key of this symbol whose conditions hold."""
        return [rule for when, rules in self.symbols.get(symbol, ()) if holds(when, flags) for rule in rules]

    def closest(self, symbol: str, flags: Collection[str]) -> list[str]:
        """As `pool`, but a key without conditions is only a fallback."""
        keys = self.symbols.get(symbol, ())
        return [rule for when, rules in keys if when and holds(when, flags) for rule in rules] or self.pool(
            symbol, flags
        )
