"""Asking the dice outside any card: `/roll`, `/fate` and `/ask`."""

import re
from typing import Literal

from journal.rules.fate import Side, fate_roll
from journal.rules.pools import credited, personal_features
from journal.rules.question import line_of
from journal.rules.rolls import free_roll, parse_pools, plain_fate_roll
from journal.rules.turn import Step, Turn
from journal.world.facts import DiceRolled, FateRolled
from journal.world.lookup import find, folded
from journal.world.marks import literal, mark
from journal.world.people import SKILLS

# The dice for yes, and for no.
LIKELIHOODS = {"certain": (4, 1), "likely": (3, 2), "even": (2, 2), "unlikely": (2, 3), "remote": (1, 4)}
_USUAL_POOLS = (2, 2)


class Consult(Step):
    aside = True
    how: Literal["roll", "fate", "ask"]
    text: str

    def resolve(self, turn: Turn, answer: str) -> None:
        {"roll": _roll, "fate": _fate, "ask": _ask}[self.how](turn, line_of(self.text))


def _roll(turn: Turn, typed: str) -> None:
    what, _, key = typed.partition("--key")
    fact, total, text = free_roll(turn, what.strip(), key.strip(" =") or None)
    if isinstance(fact, DiceRolled):
        shown = " ".join(map(str, fact.dice))
        turn.remark(
            turn.content.line(
                "oracle.rolled" if shown else "oracle.picked", what=literal(fact.what), dice=shown, result=text or total
            )
        )


def _fate(turn: Turn, typed: str) -> None:
    """ "2v3", or sides that are people with all their skills: "Wren v 3", "Wren v Moth"."""
    if pools := parse_pools(typed) if typed else _USUAL_POOLS:
        plain_fate_roll(turn, *pools)
        return
    ours, _, theirs = folded(typed).replace(" vs ", " v ").partition(" v ")
    line = turn.content.line
    sides = _side(turn, ours, line("fate.town")), _side(turn, theirs or str(_USUAL_POOLS[1]), line("fate.oracle"))
    turn.emit(fate_roll(turn.dice, *sides))


def _side(turn: Turn, typed: str, name: str) -> Side:
    if typed.isdecimal() and (pools := parse_pools(f"{typed}v1")):
        return Side(name, [""] * (pools[0] - 1))
    who = find(turn.world, typed, (person.id for person in turn.world.living()), "living person")
    return Side(mark(who), [credited(thing, who) for thing in personal_features(turn.world, who, SKILLS)])


def _ask(turn: Turn, typed: str) -> None:
    line = turn.content.line
    typed = re.sub("(?i)^very unlikely", "remote", re.sub("(?i)^very likely", "certain", typed))
    first, _, rest = typed.partition(" ")
    likelihood = first.lower().strip(":,")
    yes, no = LIKELIHOODS.get(likelihood, LIKELIHOODS["even"])
    roll = fate_roll(turn.dice, Side(line("answers.yes"), [""] * (yes - 1)), Side(line("answers.no"), [""] * (no - 1)))
    turn.emit(roll)
    question = rest if likelihood in LIKELIHOODS else typed
    turn.remark(f"{literal(question)} {line(f'oracle.{_verdict(roll)}')}".strip())


def _verdict(roll: FateRolled) -> str:
    """A 6 that outlasts a cancelling is emphatic, and a win with a 3 or less is qualified."""
    if roll.winner == "tie":
        return "yes_but"
    left = list((roll.town if roll.winner == "town" else roll.oracle).dice)
    for face in roll.cancelled:
        left.remove(face)
    return ("yes" if roll.winner == "town" else "no") + (
        "_and" if left[0] == 6 and roll.cancelled else "_but" if left[0] <= 3 else ""
    )
