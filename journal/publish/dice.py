"""Rolls in words, for a chronicle that shows its dice."""

from journal.world.facts import DiceRolled, FateRolled, Hand
from journal.world.marks import capitalised, literal

_OUTCOMES = {"town": "won", "oracle": "lost", "tie": "tied"}
_SURVIVALS = {"town": "lived", "oracle": "died", "tie": "lived, with a scar"}


def _faces(dice: tuple[int, ...]) -> str:
    return " ".join(map(str, dice))


def _hand(hand: Hand) -> str:
    return f"{hand.name} ({_faces(hand.dice)})"


def roll_in_words(roll: FateRolled | DiceRolled) -> str:
    """As marked text."""
    if isinstance(roll, FateRolled):
        outcome = (_SURVIVALS if roll.survival else _OUTCOMES)[roll.winner]
        return f"Dice: {_hand(roll.town)} against {_hand(roll.oracle)}. {capitalised(outcome)}."
    result = roll.result[:1] + roll.result[1:].replace("-", " ")  # a total may start with a minus
    return literal(f"Dice: {roll.what} ({_faces(roll.dice)}) gave {result}.")
