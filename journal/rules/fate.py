"""The Fate Roll, and its exact odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import comb
from typing import NamedTuple

from journal.rules.dice import Dice
from journal.world.facts import FateRolled, Hand, Winner


class Side(NamedTuple):
    """One die, and one for each feature. Both are marked text."""

    name: str
    features: Sequence[str] = ()

    @property
    def dice(self) -> int:
        return 1 + len(self.features)


class Odds(NamedTuple):
    win: Fraction
    tie: Fraction


def judge(town: Sequence[int], oracle: Sequence[int]) -> tuple[Winner, tuple[int, ...]]:
    """The winner, and the faces that cancelled. Any die beats an empty hand."""
    ours, theirs = Counter(town), Counter(oracle)
    our_best, their_best = max(ours - theirs, default=0), max(theirs - ours, default=0)
    winner: Winner = "tie" if our_best == their_best else "town" if our_best > their_best else "oracle"
    return winner, tuple(sorted((ours & theirs).elements(), reverse=True))


def fate_roll(dice: Dice, town: Side, oracle: Side, *, survival: bool = False) -> FateRolled:
    ours, theirs = (
        Hand(side.name, tuple(sorted(dice.roll(side.dice, 6, side.name), reverse=True)), tuple(side.features))
        for side in (town, oracle)
    )
    winner, cancelled = judge(ours.dice, theirs.dice)
    return FateRolled(ours, theirs, cancelled, dice.call_tie(town.name) if winner == "tie" else winner, survival)


@cache
def _outcomes(town: int, oracle: int, face: int) -> tuple[int, int]:
    """How many ways to win and to tie, with dice that show `face` at most.

    The highest face that the two sides hold in different numbers decides the roll.
    """
    if face == 1:
        return int(town > oracle), int(town == oracle)
    wins = ties = 0
    for ours in range(town + 1):
        for theirs in range(min(ours, oracle) + 1):
            ways = comb(town, ours) * comb(oracle, theirs)
            if ours > theirs:
                wins += ways * (face - 1) ** (town - ours + oracle - theirs)
            else:
                lower_wins, lower_ties = _outcomes(town - ours, oracle - theirs, face - 1)
                wins, ties = wins + ways * lower_wins, ties + ways * lower_ties
    return wins, ties


def odds(town: int, oracle: int) -> Odds:
    wins, ties = _outcomes(town, oracle, 6)
    return Odds(Fraction(wins, 6 ** (town + oracle)), Fraction(ties, 6 ** (town + oracle)))


def chance(town: int, oracle: int) -> float:
    """Of success, which a tie is too."""
    return float(sum(odds(town, oracle)))


def odds_in_words(town: int, oracle: int) -> str:
    return f"{town} {'die' if town == 1 else 'dice'} v {oracle}, {chance(town, oracle):.0%}"
