import pytest

from journal.rules.barter import Barter, ChooseNeighbours
from journal.rules.neighbours import meet_new_people, reaction_modifier, regard, standing_of
from journal.rules.town import change_stores
from journal.story.content import built_in
from journal.world.facts import DiceRolled, Lost
from tests.rigging import keys, resolve
from tests.support import turn_for


@pytest.fixture
def world(town):
    turn = turn_for(town.world)
    change_stores(turn, 3)
    turn.emit(*(Lost(thing.id) for thing in town.world.standing("feature", "heirloom")))
    return town.world


def visit(world, standing="acquaintance"):
    turn = turn_for(world)
    people = meet_new_people(turn)
    regard(turn, people, standing)
    return resolve(world, ChooseNeighbours(), people).next_steps[0]


def kinds(world, kind):
    return [thing.key or thing.name for thing in world.standing(kind)]


@pytest.mark.parametrize(
    ("before", "faces", "after", "stores", "is_bought", "is_over"),
    [
        ("grudge", (1, 1), "ban", 3, False, True),
        ("acquaintance", (1, 1), "refusal", 3, False, True),
        ("acquaintance", (2, 2), "acquaintance", 3, False, False),
        ("acquaintance", (3, 4), "acquaintance", 3, False, False),
        ("acquaintance", (5, 5), "acquaintance", 3, False, False),
        ("acquaintance", (6, 6), "acquaintance", 2, True, True),
        ("refusal", (6, 6), "acquaintance", 3, True, True),
    ],
)
def test_every_row_of_haggling(world, before, faces, after, stores, is_bought, is_over):
    step = visit(world, before)
    turn = resolve(world, step, "haggle", haggle=faces)
    assert (standing_of(world, step.people), world.stores) == (after, stores)
    assert (step.ware in kinds(world, "heirloom"), not turn.next_steps) == (is_bought, is_over)


def test_haggling_warms_them_or_ends_for_the_day(world):
    warmed = resolve(world, visit(world), "haggle", haggle=(3, 4)).next_steps[0]
    assert warmed.ask(world, built_in()).options[1].odds == "2d6+1"
    assert "haggle" not in keys(world, resolve(world, warmed, "haggle", haggle=(1, 2)).next_steps[0])


@pytest.mark.parametrize(
    ("before", "faces", "after", "stores", "charms", "newcomers"),
    [
        ("acquaintance", (1, 1), "grudge", 3, [], 0),
        ("acquaintance", (2, 2), "acquaintance", 3, [], 0),
        ("acquaintance", (5, 5), "acquaintance", 2, ["rite"], 0),
        ("acquaintance", (6, 6), "acquaintance", 2, ["remedy", "rite"], 0),
        ("refusal", (6, 6), "friendship", 3, ["rite"], 1),
    ],
)
def test_the_rows_of_a_service(world, before, faces, after, stores, charms, newcomers):
    step, people = visit(world, before), len(world.people)
    resolve(world, step, "singer", service=faces)
    assert (standing_of(world, step.people), world.stores, kinds(world, "charm")) == (after, stores, charms)
    assert len(world.people) - people == newcomers


def test_a_dear_service_costs_double_or_is_asked_for_again(world):
    step = resolve(world, visit(world), "guide", service=(3, 4)).next_steps[0]
    assert {"double", "guide"} <= set(keys(world, step))
    seen = len(world.terrain)
    resolve(world, step, "double")
    assert (world.stores, len(world.trails)) == (1, 1)
    assert len(world.terrain) > seen


def test_every_bad_reaction(world):
    outcomes = set()
    for seed in range(12):
        step = visit(world, "grudge")
        turn = turn_for(world, dice=[1, 1], seed=seed)
        change_stores(turn, 3)
        step.resolve(turn, "healer")
        row = [fact.result for fact in turn.facts if isinstance(fact, DiceRolled)][-1]
        outcomes.add((row, standing_of(world, step.people), world.stores))
    assert outcomes == {("driven-off", "grudge", 3), ("turned-back", "ban", 3), ("tricked", "grudge", 2)}


def test_two_social_features_count_and_a_gift_ends_a_grudge(world):
    step = visit(world, "grudge")
    for name in ("sings", "jokes", "flatters"):
        turn_for(world).gain("feature", name, tags=("speak",), owner=step.envoy)
    assert reaction_modifier(world, step.people, step.envoy) == 1
    resolve(world, step, "gift")
    assert reaction_modifier(world, step.people, step.envoy) == 2
    resolve(world, step, "gift")
    assert world.standings[step.people] == "friendship"


def test_a_ban_is_for_ever(world):
    banned, welcome = visit(world, "ban"), visit(world)
    regard(turn_for(world), banned.people, "friendship")
    assert keys(world, ChooseNeighbours()) == [welcome.people, "strangers"]


def test_an_heirloom_can_be_sold(world):
    turn, step = turn_for(world), visit(world)
    change_stores(turn, -3)
    comb = turn.gain("heirloom", "the Comb", owner=step.envoy)
    assert isinstance(step, Barter)
    assert keys(world, step) == ["sell", "leave"]
    resolve(world, step, "sell")
    assert (world.stores, comb.lost) == (2, world.year)
