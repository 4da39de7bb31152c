from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from journal.rules.fate import Side, fate_roll, judge, odds
from tests.support import GivenDice


def test_the_boar_hunt():
    hunter, boar = Side("Red Otter", ["mighty hunter"]), Side("the boar", ["huge", "tough"])
    roll = fate_roll(GivenDice([5, 4, 4, 4, 3]), hunter, boar)
    assert (roll.town.dice, roll.oracle.dice, roll.cancelled, roll.winner) == ((5, 4), (4, 4, 3), (4,), "town")


@pytest.mark.parametrize(
    ("town", "oracle", "winner"),
    [([6, 1], [6], "town"), ([6], [6, 1], "oracle"), ([3, 2], [2, 3], "tie"), ([6, 2], [6, 3], "oracle")],
)
def test_dice_cancel_one_for_one(town, oracle, winner):
    assert judge(town, oracle)[0] == winner


@pytest.mark.parametrize(
    ("town", "oracle", "win", "tie"),
    [
        (1, 1, 41.7, 16.7),
        (1, 2, 25.5, 0),
        (2, 2, 47.5, 5.1),
        (2, 3, 34.1, 0),
        (3, 3, 48.9, 2.1),
        (3, 2, 65.9, 0),
        (4, 3, 62.0, 0),
        (5, 4, 59.7, 0),
    ],
)
def test_exact_odds(town, oracle, win, tie):
    assert [round(float(share) * 100, 1) for share in odds(town, oracle)] == [win, tie]


@pytest.mark.parametrize(("town", "oracle"), [(1, 3), (2, 2), (3, 2)])
def test_the_odds_are_those_of_the_roll_itself(town, oracle):
    winners = Counter(judge(faces[:town], faces[town:])[0] for faces in product(range(1, 7), repeat=town + oracle))
    assert odds(town, oracle) == (Fraction(winners["town"], winners.total()), Fraction(winners["tie"], winners.total()))
