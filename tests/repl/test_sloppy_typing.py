"""What people really type gives what they meant, or a message that says why not."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.errors import DoomsError
from journal.repl.command_table import run_command
from journal.repl.desk import Desk
from journal.repl.drafts import Drafts
from journal.repl.page import Page, width_of
from journal.world.facts import FateRolled, Wrote
from tests.support import play_until


def shown(page):
    return ["".join(text for _, text in line) for line in page.lines]


@pytest.fixture
def command(town):
    def run(typed):
        desk = Desk(town, Page(None), Drafts(lambda: None))
        run_command(desk, typed)
        return "\n".join(shown(desk.page))

    return run


def last(town, kind):
    return next(beat.fact for beat in reversed(town.world.story) if isinstance(beat.fact, kind))


def test_accents_and_hyphens_are_needed_only_to_tell_two_names_apart(town, command):
    command(f"/rename {town.world.name_of('p1')} Zoë-at-Noon")
    command("/pronouns zoe at noon they")
    assert town.world.people["p1"].pronouns == "they"
    assert "Zoë-at-Noon" in command("/find zoe at")
    command(f"/rename {town.world.name_of('p2')} Zoé-at-Noon")
    assert command("/person zoé-at-noon").strip().startswith("Zoé-at-Noon")
    with pytest.raises(DoomsError, match="could be Zoë-at-Noon or Zoé-at-Noon"):
        command("/person zoe at noon")


@pytest.mark.parametrize("typed", ["Holt; west 2", "Holt, west 2", "Holt, 2 West"])
def test_a_place_and_its_walk(town, command, typed):
    command(f"/place {typed}")
    assert (town.world.places()[-1].name, town.world.places()[-1].at) == ("Holt", (-2, 0))
    command("/move holt to the east 1")
    assert town.world.places()[-1].at == (1, 0)


def test_a_comma_in_a_places_name_stays(town, command):
    command("/place Here, There")
    assert town.world.places()[-1].name == "Here, There"


def test_an_unknown_skill_is_named(command):
    with pytest.raises(DoomsError, match=r"The skills are hunt.*Did you mean water"):
        command("/feature town swims #watr")


def test_a_far_miss_gets_the_list_and_no_guess(command):
    with pytest.raises(DoomsError, match=r"fights.*\.$"):
        command("/rules combat")


def test_very_likely(town, command):
    command("/ask very likely is it so?")
    assert len(last(town, FateRolled).town.dice) == 4


def test_a_friend_is_credited_by_their_first_name(town, command):
    command("/set players Ana,Zoë Q")
    command("/note zoe: Short.")
    assert (last(town, Wrote).by, last(town, Wrote).text) == ("Zoë Q", "Short.")


@given(
    st.lists(st.sampled_from(["/rename", "a", "石石石", "é", "🔥", "x" * 50, "well-known", "“so”", ""]), max_size=30)
)
def test_wrapping_keeps_every_character_within_the_width_and_a_command_whole(words):
    page = Page(21)
    page.text(" ".join(words))
    assert max(map(width_of, shown(page))) <= 20
    assert "".join(shown(page)).replace(" ", "") == "".join(words)
    assert sum(line.count("/rename") for line in shown(page)) == words.count("/rename")


def test_a_limit_cannot_be_set_backwards(town, command):
    with pytest.raises(DoomsError, match="avoid or allow"):
        command("/limits hunger on")
    command("/limits Avoid animal harm")
    command("/limits child_harm allow")
    assert town.world.settings.limits == ("animal_harm",)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Weir Long Porch", "the Long Porch"), ("Weir Ann's Porch", "Ann's Porch"), ("the Weir Home", "Home")],
)
def test_an_article_left_off_both_names_is_kept(town, command, typed, name):
    command("/place the Weir")
    command(f"/rename {typed}")
    assert town.world.places()[-1].name == name


def test_whoever_is_named_in_a_plan_is_suggested_for_it(town):
    for person in town.world.adults()[:3]:
        town.answer("something else")
        town.answer(f"So {town.world.name_of(person.id)} floods the stubble.")
        assert town.question.read("") == person.id
        town.undo()
        town.undo()


def test_retiring_in_the_middle_of_a_scene_does_not_say_that_all_was_well(town, command):
    assert re.search("breaks off|gnawed through", command("/end"))


def test_retiring_once_the_outcome_is_told_does_not_say_that_it_was_lost(town, command):
    play_until(town, lambda one: one.world.chapters[-1].choices)
    assert town.world.stage == "event"
    assert not re.search("breaks off|gnawed through", command("/end"))
