"""Which cards lead on to which: a sequel from the card it follows, and wool from a flock."""

from collections import defaultdict
from collections.abc import Collection

from journal.story.cards import Card, changes_of
from journal.story.changes import Making
from journal.story.flags import alternatives

_LONGEST_COUNTED = 3


class Chains:
    def __init__(self, cards: Collection[Card]) -> None:
        granting = defaultdict(set)
        for card in cards:
            for change in (change for choice in card.choices for change in changes_of(choice)):
                if isinstance(change, Making) and change.flag:
                    granting[change.flag].add(card.id)
        self._next: dict[str, set[str]] = defaultdict(set)
        for card in cards:
            needed = (flag for condition in card.when for flag, is_wanted in alternatives(condition) if is_wanted)
            for earlier in {card.follows.card} if card.follows else {id for flag in needed for id in granting[flag]}:
                self._next[earlier].add(card.id)
        self.led_to = {id for ids in self._next.values() for id in ids}

    def length_after(self, id: str, most: int = _LONGEST_COUNTED) -> int:
        following = self._next.get(id) if most else None
        return 1 + max(self.length_after(one, most - 1) for one in following) if following else 0
