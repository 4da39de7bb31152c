"""Real dice, and a table of friends."""

import re

import pytest

from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.errors import DoomsError
from journal.rules import edits, overrule, writing
from journal.rules.ending import End
from journal.rules.oracle import Consult
from journal.story.content import built_in
from journal.world.facts import DiceRolled, FateRolled, Wrote
from tests.support import at_scene, at_writing, narration, new_town, play_until, snapshot

FRIENDS = ("Ana", "Bo", "Cy")


def with_real_dice(campaign):
    campaign.act("set", lambda turn: overrule.change_setting(turn, "dice REAL"))
    return campaign


def wanted(campaign):
    found = re.match(r"Roll (\d+)d(\d+)", campaign.question.prompt)
    return found and (int(found[1]), int(found[2]))


def facts(campaign, kind):
    return [beat.fact for beat in campaign.world.story if isinstance(beat.fact, kind)]


def rolling_choice(campaign):
    return next(str(number) for number, option in enumerate(campaign.question.options, 1) if " v " in option.odds)


def test_every_die_of_a_whole_game_is_the_players():
    campaign, typed = with_real_dice(new_town(2, 8)), []
    while not campaign.world.ending:
        count, sides = wanted(campaign) or (0, 0)
        faces = [(len(campaign.history.done) * 7 + index * 3) % 11 % sides + 1 for index in range(count)]
        if count and "does not fit" in campaign.question.prompt:
            del typed[-count:]
        typed += faces
        campaign.answer(", ".join(map(str, faces)))
    rolled = [face for fact in facts(campaign, DiceRolled) for face in fact.dice]
    rolled += [face for fact in facts(campaign, FateRolled) for face in fact.town.dice + fact.oracle.dice]
    assert sorted(rolled) == sorted(typed)
    assert {"time", "haven"} <= {fact.what for fact in facts(campaign, DiceRolled)}


def test_typed_dice_are_checked_and_survive_a_note_and_a_reload(home):
    campaign = with_real_dice(new_town(shelf=Shelf(home)))
    campaign.act("fate", lambda turn: turn.then(Consult("fate", "2v3")))
    for bad in ("5", "5 7", "5 4 3", "five four"):
        with pytest.raises(DoomsError, match="2 numbers from 1 to 6"):
            campaign.answer(bad)
    campaign.answer("54")
    campaign.act("note", lambda turn: writing.note(turn, "Wait."))
    campaign.close()
    again = Campaign.resume(built_in(), Shelf(home, campaign.folder))
    assert (snapshot(again.world), again.question) == (snapshot(campaign.world), campaign.question)
    again.answer("4+4+3")
    (roll,) = facts(again, FateRolled)
    assert (roll.town.dice, roll.oracle.dice, roll.winner) == ((5, 4), (4, 4, 3), "town")


def test_a_change_to_the_town_while_the_dice_are_out_asks_the_choice_again(town):
    with_real_dice(town).answer(rolling_choice(town))
    assert wanted(town)
    town.act("feature", lambda turn: edits.change_feature(turn, "town luck #hunt"))
    assert at_scene(town)


@pytest.fixture
def table():
    return play_until(Campaign.found(built_in(), "Twobend", seed=1, events=8, players=FRIENDS), at_scene)


def test_each_friend_adds_two_landmarks_and_two_townsfolk(table):
    assert sum(not person.chapter for person in table.world.people.values()) == 6
    assert len(table.world.standing("landmark")) == 6


def test_the_oracle_passes_round_and_makes_its_own_calls(table):
    with_real_dice(table).answer(rolling_choice(table))
    assert table.question.prompt.startswith("Ana, as Oracle")
    table.answer("none")
    count, _ = wanted(table)
    table.answer("6" * count)
    assert wanted(table) == (1, 6)
    table.answer("1")
    table.act("fate", lambda turn: turn.then(Consult("fate", "1v1")))
    table.answer("3")
    table.answer("3")
    table.answer("loses")
    assert facts(table, FateRolled)[-1].winner == "oracle"
    play_until(table, lambda one: "will pass" in one.question.prompt and len(one.world.chapters) == 2)
    assert table.question.prompt.startswith("Bo's call")


def test_writing_is_credited(table):
    play_until(table, at_writing)
    assert table.question.prompt.startswith("For Bo:")
    table.answer("Mine.")
    play_until(table, at_writing).answer("ana: No, mine.")
    assert [(one.by, one.text) for one in facts(table, Wrote)] == [("Bo", "Mine."), ("Ana", "No, mine.")]


@pytest.mark.parametrize(
    ("ending", "winners", "said"),
    [
        ("endured", FRIENDS, "won by everyone: Ana, Bo and Cy"),
        ("fell", ("Ana",), "went to Ana"),
        ("dwindled", (), "nobody won"),
    ],
)
def test_the_ending_names_who_won(table, ending, winners, said):
    table.act("end", lambda turn: turn.then(End(ending)))
    assert table.world.winners == winners
    assert said in narration(table.world)[-1]


@pytest.mark.parametrize("players", ["Ana", "Ana, ana", ""])
def test_players_that_will_not_do(dooms, home, players):
    assert "different names" in dooms("play", "Ash", "--players", players).err
    assert not home.exists()
