"""A card is saved with a few rules of each symbol that it uses, so that it can be told after its pack has gone."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from journal.story.cards import Card, Text
from journal.story.phrasebook import Phrasebook

_RULES_KEPT = 6


def spare_key(symbol: str) -> str:
    """Among a scene's words, where no tag can name it."""
    return f"#{symbol}"


def with_spares(card: Card, phrases: Phrasebook) -> Card:
    from journal.story.grammar import inspect

    spares: dict[str, Text] = {}
    waiting = list(_texts(msgspec.to_builtins(card)))
    while waiting:
        for symbol, _ in inspect(waiting.pop()).references:
            if (keys := phrases.symbols.get(symbol)) and spare_key(symbol) not in spares:
                spares[spare_key(symbol)] = rules = (phrases.pool(symbol, ()) or keys[0][1])[:_RULES_KEPT]
                waiting += rules
    scenes = [replace(scene, words=scene.words | spares) for scene in card.scenes]
    return replace(card, words=card.words | spares, scenes=scenes)


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)
