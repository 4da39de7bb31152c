"""What the player is offered on an expedition."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from journal.rules.contest import Contest
from journal.rules.expedition.party import Party
from journal.rules.expedition.trek import Trek
from journal.rules.fate import chance, odds_in_words
from journal.rules.question import Option


class Move(NamedTuple):
    option: Option
    make: Callable[[Trek], None]


class Menu(NamedTuple):
    prompt: str
    moves: Sequence[Move]


def move(
    party: Party, key: str, make: Callable[[Trek], None], worth: float, roll: Contest | None = None, **values: object
) -> Move:
    """Worded by `[move]` in prompts/questions/. A key may go on after a colon, to tell two of a kind apart."""
    wording = f"move.{values.pop('wording', key.partition(':')[0])}"
    odds = odds_in_words(roll.town.dice, roll.oracle.dice) if roll else ""
    return Move(Option(key, party.line(wording, **values), party.line(f"{wording}_stake", **values), odds, worth), make)


def likelihood(roll: Contest) -> float:
    return chance(roll.town.dice, roll.oracle.dice)
