"""Where dice come from, and how they are written."""

import re
from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Protocol

from journal.errors import DoomsError

MOST_DICE = 100
MOST_SIDES = 1_000_000
_NOTATION = re.compile(r"(\d{0,9})d(\d{1,9}|%)([+-]\d{1,9})?")


class Dice(Protocol):
    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        """`purpose` is marked text that tells a player with real dice what they are rolling for."""


class SeededDice:
    def __init__(self, random: Random) -> None:
        self._random = random

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        return [self._random.randint(1, sides) for _ in range(count)]


class DiceWanted(Exception):
    def __init__(self, count: int, sides: int, purpose: str) -> None:
        self.count, self.sides, self.purpose = count, sides, purpose


class GivenDice:
    """Dice that were rolled elsewhere."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        if len(self._faces) < count:
            raise DiceWanted(count, sides, purpose)
        rolled, self._faces = self._faces[:count], self._faces[count:]
        return [min(face, sides) for face in rolled]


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
