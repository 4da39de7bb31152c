"""What the town has been through is recalled truly, and does not come round again."""

from itertools import count
from random import Random

import pytest

from journal.publish.ledger import ledger_of
from journal.rules.contest import oracle_dice
from journal.rules.effects import Effects
from journal.rules.outcome import conclude
from journal.rules.setbacks import complication, foreshadow, land_omen, setback
from journal.rules.staging import Staged, saved, stage
from journal.rules.town import begin_condition, pass_days, raise_again
from journal.rules.townsfolk import add_person
from journal.story.cards import Role
from journal.story.casting import Cast, Casting
from journal.story.changes import AddHeirloom
from journal.story.content import built_in
from journal.story.english import sentences
from journal.story.past import first_ruins, relics
from journal.world import lineage
from journal.world.facts import ChapterOpened, ChoiceMade, Lost, PersonDied, RolesCast, StageReached
from tests.support import narration, new_town, turn_for


@pytest.fixture
def world(town):
    turn_for(town.world).emit(StageReached("haven"))
    return town.world


def test_every_hint_has_words_to_be_recalled_by():
    for card in built_in().cards_of("complication"):
        assert all(" / " in hint for hint in built_in().phrases.pool(card.omen.strip("#"), ()))


@pytest.mark.parametrize("years", [0, 1, 12])
def test_an_omen_lands_by_recalling_its_sign(world, years):
    foreshadow(turn_for(world, [8]))
    (omen,) = world.standing("omen")
    assert omen.note not in ("", "the signs")
    assert " / " not in narration(world)[-1]
    pass_days(turn_for(world), 360 * years)
    land_omen(turn_for(world), omen)
    assert omen.note in narration(world)[-1]


def test_a_row_met_lately_or_foretold_gives_way_to_the_next(world):
    foreshadow(turn_for(world, [5]))
    for _ in range(2):
        complication(turn_for(world, [4]))
    assert world.setbacks == ["earthquake", "falling-star"]


def test_a_setback_is_the_one_foretold(world):
    foreshadow(turn_for(world, [8]))
    setback(turn_for(world))
    assert (world.setbacks, world.standing("omen")) == (["fire"], [])


def test_an_encounter_comes_once(world):
    for seed in range(40):
        setback(turn_for(world, seed=seed))
    met = [id for id in world.setbacks if built_in().cards[id].kind == "encounter"]
    assert len(met) == len(set(met)) == 2


def test_a_defeat_is_recalled_once(world):
    turn = turn_for(world)
    turn.emit(ChoiceMade("a", "lost", world.adults()[0].id, "tried"), ChapterOpened({"id": "b", "kind": "build"}, "B"))
    pass_days(turn, 720)
    assert len(relics(world, Role(kind="defeat"), Random(0), recalled=True)) == 1
    turn.emit(RolesCast({}, recalls=(1,)))
    assert not relics(world, Role(kind="defeat"), Random(0), recalled=True)


def test_a_ruin_is_raised_once(world):
    turn, building = turn_for(world), world.standing("building")[0]
    turn.emit(Lost(building.id, "burnt"))
    assert first_ruins(world) == [building]
    turn.emit(Lost(raise_again(turn, building).id, "burnt again"))
    assert not first_ruins(world)


def test_heirlooms_have_names_of_their_own_and_are_listed_with_commas(world):
    holder = add_person(turn_for(world), "Wren", 20, "founder")
    made = [AddHeirloom(name=name, who="a") for name in ("the Comb", "the Tooth", "the Tooth")]
    Effects(turn_for(world), Cast({"a": holder.id}), {}).make(made)
    assert lineage.connections(world, holder) == ["keeps the Comb, the Tooth and the Second Tooth"]


def test_nobody_is_cast_as_the_parent_of_a_child_they_could_not_have_had(world):
    turn, twins = turn_for(world), built_in().cards["which-came-first"]
    turn.emit(*(PersonDied(person.id, world.day, "") for person in world.living()))
    for name in ("Wren", "Moth"):
        add_person(turn, name, world.year - 30, "incomer").entered += 1
    assert Casting(world, twins, Random(0)).cast() is None
    pass_days(turn, 360)
    assert Casting(world, twins, Random(0)).cast()


def test_a_doom_credits_one_thing_after_a_win_and_a_win_softens_the_next_scene(world):
    turn, doom = turn_for(world), built_in().cards["standing-water"]
    things = [turn.gain("custom", name) for name in ("the law of eels", "the law of owls")]
    turn.emit(ChapterOpened(saved(doom), doom.title))
    dice = []
    for number in range(3):
        dice.append(oracle_dice(world, "doom"))
        cast = Casting(world, doom.scene(number), Random(0)).cast(at_any_cost=True)
        conclude(turn, stage(turn, Staged(cast, number)), doom.scene(number).choices[0], "town", things)
    assert " ".join(narration(world)).count("the law of ") == 1
    assert world.chapters[-1].recalls == (1,)
    assert dice == [3, 2, 2]


def test_the_oldest_possible_elder_is_still_introduced():
    world = next(town.world for seed in count() if (town := new_town(seed)).world.people["p1"].age(50) == 63)
    assert sentences(narration(world)[1])[0].count(world.name_of("p1")) == 1
    assert world.name_of(world.standing("heirloom")[0].id) not in sentences(narration(world)[1])[0]


def test_a_scene_that_wants_any_building_is_given_one_with_a_roof(town):
    turn_for(town.world).gain("building", "the Bank", symbol="wall")
    firsts = {relics(town.world, Role(kind="building"), Random(seed), recalled=False)[0].id for seed in range(20)}
    assert {town.world.things[id].symbol for id in firsts} <= {"hall", "store", "house"}


def test_a_trouble_that_an_event_leaves_is_named_under_it(town):
    begin_condition(turn_for(town.world), "famine")
    assert town.world.say(ledger_of(town.world, town.world.story[-1:])) == "Left with: the famine."
