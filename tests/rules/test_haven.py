import pytest

from journal.rules.haven import LandOmen, PayUpkeep, RollHazard
from journal.rules.haven_actions import ACTIONS, HavenAction
from journal.rules.passage import PassTime
from journal.rules.pools import hindrances
from journal.rules.rolls import roll_table
from journal.rules.setbacks import complication
from journal.rules.survival import afflict
from journal.rules.town import begin_condition, change_hearth, change_stores, pass_days
from journal.world.calendar import days_until
from journal.world.facts import FateRolled, Lost, Narrated, StageReached
from tests.support import narration, turn_for

COMPLICATIONS = (
    "assassination challenge curse earthquake flood falling-star famine fire impostor tribute "
    "insurrection invasion exile war beast murderer pestilence slander theft long-winter"
)
AT_THEIR_WORST = "invasion insurrection fire earthquake flood falling-star"
PRINTED = {
    "haven": "setback shortage conditions-clear local-change foreshadowing full-recovery",
    "haven-short": "complication clue abatement nothing nothing nothing",
    "shortage": "medicine drought drought famine famine trust",
    "disaster": AT_THEIR_WORST,
    "complication": COMPLICATIONS,
}


@pytest.fixture
def world(town):
    turn_for(town.world).emit(StageReached("haven"))
    return town.world


def conditions(world):
    return [thing.key for thing in world.standing("condition")]


@pytest.mark.parametrize("name", PRINTED)
def test_every_printed_number(world, name):
    ids = PRINTED[name].split()
    assert turn_for(world).content.tables[name].dice == f"1d{len(ids)}"
    assert [roll_table(turn_for(world, [face]), name).row.id for face in range(1, len(ids) + 1)] == ids


@pytest.mark.parametrize("face", range(1, 21))
def test_each_complication_is_a_scene_and_the_starred_ones_persist(world, face):
    change_hearth(turn_for(world), -3)
    turn = turn_for(world, [face])
    complication(turn)
    (scene,) = turn.next_steps
    assert bool(conditions(world)) == (face in (3, 7, 10, 11, 12, 16, 17, 20))
    choice = next(choice for choice in scene.choices(world) if choice.lose)
    ours = scene.contest(world, turn.content, choice).town.dice
    losing = turn_for(world, [1] * ours + [6] * 9)
    scene.resolve(losing, choice.id)
    assert any(isinstance(fact, Narrated) for fact in losing.facts)
    assert world.hearth == 1, "a setback never takes the last Hearth"


def test_a_shortage_hinders_eats_stores_and_ends_after_a_year(world):
    RollHazard().resolve(turn_for(world, [2, 3]), "")
    assert conditions(world) == ["drought"]
    assert (len(hindrances(world, ["farm"])), len(hindrances(world, ["speak"]))) == (1, 0)
    PayUpkeep().resolve(turn_for(world), "")
    assert world.stores == 0
    hungry = turn_for(world)
    PayUpkeep().resolve(hungry, "")
    assert sum(isinstance(fact, FateRolled) for fact in hungry.facts) == 1
    PassTime(6, "months").resolve(turn_for(world), "6 months")
    assert conditions(world) == ["drought"]
    PassTime(1, "years").resolve(turn_for(world), "1 year")
    assert not conditions(world)


def test_two_conditions_count_at_most_and_a_three_clears_them(world):
    for key in ("distrust", "murderer", "insurrection"):
        begin_condition(turn_for(world), key)
    assert len(hindrances(world, ["speak"])) == 2
    RollHazard().resolve(turn_for(world, [3]), "")
    assert not conditions(world)


def test_an_omen_lands_as_foretold_and_is_worth_a_die(world):
    RollHazard().resolve(turn_for(world, [5, 8]), "")
    (omen,) = world.standing("omen")
    assert omen.due - len(world.chapters) in (1, 2)
    omen.due = len(world.chapters)
    turn = turn_for(world)
    LandOmen().resolve(turn, "")
    staged = turn.next_steps[0].staged
    assert (staged.card(world).id, len(staged.odds_for), world.standing("omen")) == ("fire", 1, [])


def test_full_recovery(world):
    afflict(turn_for(world), world.adults()[0], "hurt")
    for _ in range(2):
        RollHazard().resolve(turn_for(world, [6]), "")
    assert (world.hearth, world.standing("ailment")) == (5, [])


@pytest.mark.parametrize("key", sorted(set(ACTIONS) - {"rest"}))
def test_each_action_is_offered_and_leaves_a_mark(world, key):
    turn = turn_for(world)
    change_stores(turn, 1)
    pass_days(turn, days_until("summer", world.day))
    turn.emit(Lost(world.standing("building")[0].id, "burnt"))
    assert key in [option.key for option in HavenAction().ask(world, turn.content).options]
    told = narration(world)
    acting = turn_for(world)
    HavenAction().resolve(acting, key)
    assert acting.next_steps or (narration(world) != told and len(acting.facts) > 1)
