from itertools import pairwise
from random import Random
from statistics import median

import msgspec
import pytest

from journal.campaign.campaign import Campaign
from journal.rules import edits, overrule, writing
from journal.rules.deck import stack_piles
from journal.rules.ending import ending_due
from journal.rules.oracle import Consult
from journal.rules.scene import Choose
from journal.rules.staging import Staged, saved, stage
from journal.rules.town import change_hearth
from journal.story.casting import Casting
from journal.story.content import built_in
from journal.world.facts import ChapterOpened, ChoiceMade, FateRolled, Lost, PersonDied
from journal.world.kinship import are_close_kin
from tests.support import at_scene, at_writing, finished_town, narration, new_town, play_until, turn_for, waiting_step


@pytest.mark.parametrize("events", [8, 20, 33, 40])
def test_the_piles(events):
    for seed in range(50):
        deck = stack_piles(events, Random(seed))
        assert (len(deck), deck.count("doom")) == (events + 3, 3)
        assert "doom" not in deck[: events // 4]
        assert ("doom", "doom") not in pairwise(deck)
        if events == 20:
            assert 18 <= len(deck) - deck[::-1].index("doom") <= 23


def test_the_founding():
    campaign = Campaign.found(built_in(), "Twobend", seed=4)
    campaign.answer("upland")
    world = campaign.world
    assert (world.year, world.season, world.hearth, world.land) == (50, "spring", 4, "upland")
    assert (len(world.people), len(world.standing("landmark"))) == (6, 4)
    assert all(world.standing("feature", owner=id) for id in world.people)


def test_enter_alone_is_brisk():
    presses = []
    for seed in range(6):
        campaign = Campaign.found(built_in(), None, seed=seed)
        counts = [0] * 30
        while not campaign.world.ending:
            counts[len(campaign.world.chapters)] += 1
            campaign.answer("")
        assert counts[0] <= 4
        presses += [counts[chapter.number] for chapter in campaign.world.chapters if chapter.kind != "doom"]
    assert median(presses) <= 8


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_keeps_its_lineage_sound(seed):
    world = finished_town(seed, policy="random").world
    assert world.ending
    assert not world.standing("omen")
    for person in world.people.values():
        assert person.age(world.year) <= 90
        for parent in (world.people[id] for id in person.parents):
            assert 17 <= person.born - parent.born <= 44
            assert parent.died is None or parent.died >= person.born
        assert not any(are_close_kin(world, person, world.people[id]) for id in person.partners)


def test_notes_and_questions_to_the_oracle_do_not_alter_the_game():
    plain, chatty = new_town(5, 8), new_town(5, 8)
    while not plain.world.ending:
        chatty.act("note", lambda turn: writing.note(turn, "An aside."))
        chatty.act("roll", lambda turn: turn.then(Consult("fate", "2v3")))
        plain.answer("")
        chatty.answer("")
    assert narration(plain.world) == narration(chatty.world)


def lose(campaign):
    """Takes the suggestion with the worst dice there are."""
    world, step = campaign.world, waiting_step(campaign)
    choice = step.choices(world)[0]
    ours = step.contest(world, campaign.content, choice).town.dice

    def lose_it(turn):
        turn.dice = turn_for(world, [1] * ours + [6] * 9).dice
        turn.agenda.pop(0).resolve(turn, choice.id)

    return campaign.act("lose", lose_it)


def in_doom(number):
    return lambda town: town.world.dooms_met == number and town.world.stage == "event" and at_scene(town)


def test_the_dooms_roll_three_four_and_five_dice_and_each_loss_costs_a_hearth_and_a_name():
    campaign = new_town(2, 8)
    for number in (1, 2, 3):
        for _ in range(2 if number == 3 else 3):
            play_until(campaign, in_doom(number))
            campaign.act("mend", lambda turn: change_hearth(turn, 5))
            campaign.act("clear", lambda turn: turn.emit(*(Lost(one.id) for one in turn.world.standing("condition"))))
            facts = [beat.fact for beat in lose(campaign)]
            assert len(next(fact for fact in facts if isinstance(fact, FateRolled)).oracle.dice) == 2 + number
            assert campaign.world.hearth == 4
            assert any(isinstance(fact, Lost | PersonDied) for fact in facts)
    play_until(campaign, lambda town: town.world.ending)
    assert campaign.world.ending == "fell", "two rolls of the last doom were lost"


def test_the_three_endings(town):
    world, turn = town.world, turn_for(town.world)
    assert ending_due(world) is None
    change_hearth(turn, -4)
    assert ending_due(world) == "dwindled"
    turn.emit(ChapterOpened({"id": "a", "kind": "doom"}, "A"))
    assert ending_due(world) == "fell"
    change_hearth(turn, 1)
    turn.emit(*[ChapterOpened({"id": "b", "kind": "doom"}, "B")] * 2)
    turn.emit(ChoiceMade("a", "lost"), ChoiceMade("a", "won"), ChoiceMade("a", "won"))
    assert ending_due(world) == "endured"


def test_a_town_with_no_adults_has_dwindled(town):
    def everyone_dies(turn):
        turn.emit(*(PersonDied(person.id, turn.world.day, "of age") for person in turn.world.adults()))

    town.act("deaths", everyone_dies)
    assert play_until(town, lambda one: one.world.ending).world.ending == "dwindled"


def test_the_last_hearth_is_only_lost_knowingly(town):
    world, turn = town.world, turn_for(town.world)
    card = built_in().cards["seed-basket"]
    change_hearth(turn, -3)
    turn.emit(ChapterOpened(saved(card), card.title))
    question = Choose(stage(turn, Staged(Casting(world, card, Random(1)).cast()))).ask(world, turn.content).ready(world)
    warned = [number for number, option in enumerate(question.options, 1) if "LAST HEARTH" in option.stake]
    assert len(warned) == 1
    assert question.suggestions[0] != str(warned[0])


def test_a_death_in_the_middle_of_a_scene_recasts_it(town):
    staged = waiting_step(town).staged
    name = town.world.name_of(staged.people(town.world)[0])
    town.act("death", lambda turn: edits.record_a_death(turn, f"{name} of a sudden chill"))
    play_until(town, at_scene)
    assert not any(name in option.label for option in town.question.options)
    assert name not in narration(town.world)[-1]


def test_a_skipped_card_leaves_the_story_and_a_note_does_not(town):
    first, opening = town.world.chapters[0].id, narration(town.world)[-1]
    town.act("note", lambda turn: writing.note(turn, "Keep me."))
    town.act("skip", lambda turn: overrule.skip(turn, ""))
    assert [chapter.id == first for chapter in town.world.chapters] == [False]
    assert opening not in narration(town.world)
    assert "Keep me." in [getattr(beat.fact, "text", "") for beat in town.world.story]


def test_something_else(town):
    town.answer("something else")
    town.answer("They all go swimming.")
    town.answer("")
    assert at_writing(town)
    assert town.world.chapters[0].choices[0].result in ("won", "lost")


def test_the_player_may_change_the_features_in_a_roll(town):
    number = next(str(n) for n, option in enumerate(town.question.options, 1) if " v " in option.odds)
    town.act("dice", lambda turn: overrule.pick_features(turn, number))
    town.answer("1, 2 3")
    assert town.question.options[int(number) - 1].odds.startswith("4 dice")


def test_a_saved_card_outlives_its_grammar(town):
    card = msgspec.structs.replace(built_in().cards["seed-basket"], text="A #gone_for_good.nonsense# came.")
    turn = turn_for(town.world)
    turn.emit(ChapterOpened(saved(card), card.title))
    stage(turn, Staged(Casting(town.world, card, Random(1)).cast()))
    assert narration(town.world)[-1] == "A gone for good came."


def test_the_founding_tells_of_the_town_as_the_player_left_it(dooms):
    world = new_town(seed=7).world
    elder, heirloom = world.name_of("p1"), world.name_of(world.standing("heirloom")[0].id)
    assert elder in narration(world)[1] and heirloom in narration(world)[1]
    dooms("play", "Twobend", "--seed", 7, typed=f"\n/lose {heirloom}\n/death {elder}\n\n\n")
    households = dooms("export", "Twobend", "--to", "json").json["founding"]["narration"][-2]
    assert world.name_of("p3") in households
    assert elder not in households and heirloom not in households
