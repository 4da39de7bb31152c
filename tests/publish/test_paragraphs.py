import pytest

from journal.publish.chronicle import sections
from journal.publish.options import Options
from journal.publish.paragraphing import LONGEST_PARAGRAPH, in_paragraphs
from journal.rules.revising import Revise, passages
from journal.rules.writing import Write
from journal.world.facts import DiceRolled, StageReached
from journal.world.marks import mark
from tests.support import finished_town, turn_for


@pytest.fixture
def turn(town):
    turn = turn_for(town.world)
    turn.emit(StageReached("passage"))
    turn.report("Years passed.")
    return turn


def after_the_event(world, **options):
    blocks = sections(world, world.story, Options(**options))[-1].blocks
    return [block.text for block in blocks[[block.kind for block in blocks].index("break") + 1 :]]


def test_news_runs_together_and_a_haven_scene_stands_apart(turn):
    turn.emit(StageReached("haven"))
    turn.report("It rained.")
    turn.narrate("A bear came.", strand="beast")
    turn.narrate("It left.", strand="beast")
    turn.narrate("A star fell.", strand="falling-star")
    assert after_the_event(turn.world) == ["Years passed. It rained.", "A bear came. It left.", "A star fell."]


def test_the_players_words_and_any_dice_stay_where_they_fell(turn):
    Write("?").resolve(turn, "She was tall.")
    turn.report("It rained.")
    turn.emit(DiceRolled("1d6", (3,), "3"))
    turn.report("It stopped.")
    assert after_the_event(turn.world) == ["Years passed.", "She was tall.", "It rained. It stopped."]
    assert len(after_the_event(turn.world, dice=True)) == 5


def test_each_piece_of_news_is_revised_alone(turn):
    turn.report("It rained.")
    turn.report("It stopped.")
    first, second = (fact.id for _, fact in passages(turn.world)[-3:-1])
    Revise(first, True).resolve(turn, "Ages passed.")
    Revise(second, True).resolve(turn, "-")
    assert after_the_event(turn.world) == ["Ages passed. It stopped."]


def test_long_news_is_cut_near_the_middle():
    piece = " ".join(["word"] * (LONGEST_PARAGRAPH // 3))
    assert in_paragraphs([[piece] * 4]) == [f"{piece} {piece}"] * 2
    assert in_paragraphs([[piece], [piece]]) == [piece, piece]


def test_the_ledger_names_what_the_story_did_not(turn):
    turn.emit(StageReached("haven"))
    turn.gain("custom", "the law of eels", tags=("water",))
    turn.report(f"She found {mark(turn.gain('heirloom', 'the Comb').id)}.")
    assert after_the_event(turn.world) == ["Years passed. She found the Comb.", "Learnt: the law of eels."]


def test_every_chapter_but_the_last_has_one_break():
    world = finished_town(3, 8).world
    told = [section for section in sections(world, world.story, Options()) if section.date]
    assert [sum(block.kind == "break" for block in one.blocks) for one in told] == [1] * (len(told) - 1) + [0]
