from random import Random

import pytest

from journal.story.quoting import quotation
from journal.world.facts import StageReached, TimePassed, Wrote
from tests.support import at_writing, new_town, turn_for


@pytest.fixture
def world(town):
    turn_for(town.world).emit(
        Wrote("w1", "No. It was the dog that told.", "answer"),
        StageReached("passage"),
        TimePassed(720),
        Wrote("w2", "She never did learn to whistle.", "epitaph", about="p1"),
        Wrote("w3", "He owed everyone a fish.", "epitaph", about="p2"),
        Wrote("w4", "The flood was somebody else's fault.", "answer"),
    )
    return town.world


def quotes(world, mourned=None):
    return {tuple(quotation(world, world.chapters[0], Random(seed), mourned).values()) for seed in range(20)}


def test_an_event_is_recalled_by_what_was_written_of_it(world):
    assert quotes(world) == {("It was the dog that told.", "50")}


def test_a_grave_is_recalled_by_its_own_epitaph_or_by_nothing(world):
    assert quotes(world, world.people["p1"]) == {("She never did learn to whistle.", "52")}
    assert quotes(world, world.people["p3"]) == {()}


def test_a_later_question_quotes_the_player_exactly():
    campaign, words, asked = new_town(events=40), "It was [the] #dog# that told.", []
    while not campaign.world.ending:
        asked.append(campaign.question.prompt)
        campaign.answer(words if at_writing(campaign) else "")
    assert any(f"“{words}”" in prompt for prompt in asked)
