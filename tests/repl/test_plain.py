import pytest

from journal.repl.command_table import COMMANDS
from tests.support import at_writing, new_town, play_until

BEGIN = "\n\n"


def presses_to_write():
    return "\n" * (len(play_until(new_town(), at_writing).history.done) - 1)


@pytest.fixture
def play(dooms):
    return lambda typed: dooms("play", "Twobend", "--seed", 1, typed=typed).out


@pytest.fixture
def data(dooms):
    return lambda: dooms("export", "Twobend", "--to", "json").json


@pytest.fixture
def names():
    world = new_town().world
    return [world.name_of(id) for id in world.people]


def test_writing_with_a_command_in_the_middle_and_a_slash_in_the_prose(play, data):
    out = play(presses_to_write() + "First line.\r\n/people\r\n//slash\r\n\r\n")
    assert data()["chapters"][0]["writing"] == ["First line.\n/slash"]
    assert data()["people"][0]["name"] in out


def test_the_end_of_input_keeps_the_writing_in_hand(play, data):
    play(presses_to_write() + "No line end")
    assert data()["chapters"][0]["writing"] == ["No line end"]


def test_quitting_in_mid_passage_offers_it_back(play, data):
    play(presses_to_write() + "Half a\n/quit\n")
    assert "> Half a" in play("thought.\n\n")
    assert data()["chapters"][0]["writing"] == ["Half a\nthought."]


def test_bad_input_is_asked_again(play, data):
    out = play(BEGIN + "99\n/poeple\n/person Nobody\n")
    assert all(said in out for said in ("Choose a number from 1 to", "Did you mean /people?", "no person called"))
    assert out.count("What do they do?") == 4


@pytest.mark.parametrize("argument", ["", " 0", " nonsense ; ²"])
def test_every_command_returns_to_the_question(play, argument):
    for name in sorted(COMMANDS.keys() - {"quit", "end"}):
        assert "Saved." in play(f"{BEGIN}/{name}{argument}\n")


def test_a_rename_and_new_pronouns_reach_what_was_already_told(play, data, names, home):
    play(BEGIN + "\n" * 12)
    play(f"/note More.\n/rename {names[0].upper()} to Old [Crow] #1\n/pronouns old [crow] #1 they\n")
    told = " ".join(data()["founding"]["narration"])
    assert "Old [Crow] #1" in told
    assert names[0] not in told
    assert names[0] not in (home / "twobend/sessions/01.md").read_text("utf-8")
    assert data()["people"][0]["pronouns"] == "they"


def test_revising_the_games_words_keeps_their_names_alive(play, data, names):
    play(f"{BEGIN}/revise 2\n{names[0]} was there.\n\n/rename {names[0]} Ash\n")
    assert data()["founding"]["narration"][1] == "Ash was there."


def test_adding_and_changing_things_by_hand(play, data, names):
    play(
        f"{BEGIN}/add Newt\nthey\n20\nswims #water\n\n/tie Newt rival {names[0]}\n/feature Newt swims > dives\n"
        "/place Eel Weir #water; north 2; Full of eels\n/lose eel weir taken by otters\n"
        "/thread Who did it?\n/death Newt of cold\n"
    )
    newt, weir = data()["people"][-1], data()["places"][-1]
    assert (newt["name"], newt["born"], newt["died"], newt["features"]) == ("Newt", 30, 50, ["dives"])
    assert (weir["name"], weir["lost"]) == ("Eel Weir", 50)
    assert "Who did it?" in play("")


def test_a_town_can_be_retired_and_still_take_notes(play, data):
    play(BEGIN + "/end\n\n\nA last word.\n\n")
    assert (data()["ending"], data()["notes"]) == ("retired", ["A last word."])


def test_undone_words_are_shown_and_left_out(play, data):
    out = play(presses_to_write() + "Second thoughts.\n\n/undo\n\n")
    assert "> Second thoughts." in out
    assert data()["chapters"][0]["writing"] == []


def test_a_draft_whose_question_was_undone_comes_back_with_that_question(play, data):
    question = play_until(new_town(), at_writing).question.prompt
    assert "unfinished words are kept" in play(presses_to_write() + "Half.\n/undo\n/quit\n")
    assert f"which /skip drops: {question}" in play("\n")
    assert data()["notes"] == ["Half."]
