"""Where dice come from, and how they are written."""

import re
from random import Random
from typing import NamedTuple, Protocol

from journal.errors import DoomsError
from journal.world.facts import Winner

MOST_DICE = 100
MOST_SIDES = 1_000_000
_NOTATION = re.compile(r"(\d{0,9})d(\d{1,9}|%)([+-]\d{1,9})?")


class Dice(Protocol):
    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        """`purpose` is marked text that tells a player with real dice what they are rolling for."""

    def call_tie(self, who: str) -> Winner:
        """What a Fate Roll in which every die has cancelled comes to."""


class SeededDice:
    def __init__(self, random: Random) -> None:
        self._random = random

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        return [self._random.randint(1, sides) for _ in range(count)]

    def call_tie(self, who: str) -> Winner:
        return "tie"


class Notation(NamedTuple):
    number: int
    sides: int
    bonus: int


def parse_dice(text: str) -> Notation | None:
    """None if the text is not of the form 2d6+1."""
    found = _NOTATION.fullmatch("".join(text.lower().replace("−", "-").split()))
    if not found:
        return None
    dice = Notation(int(found[1] or 1), 100 if found[2] == "%" else int(found[2]), int(found[3] or 0))
    if not (1 <= dice.number <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES):
        raise DoomsError(f"Roll from 1 to {MOST_DICE} dice, of 1 to {MOST_SIDES:,} sides.")
    return dice
