from random import Random

import pytest
from msgspec.structs import replace

from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.rules import edits, overrule
from journal.rules.expedition.homecoming import Homecoming
from journal.rules.expedition.journey import NIGHT, Cave, Episode, Errand, Foe, Goal, Journey, Weight
from journal.rules.expedition.muster import Muster
from journal.rules.expedition.onward import Onward
from journal.rules.expedition.setting_out import ChooseGoal, ThreadCalls, set_out
from journal.rules.neighbours import meet_new_people, standing_of
from journal.rules.scene import Choose
from journal.rules.staging import Staged, saved, stage
from journal.rules.survival import afflict, record_death
from journal.rules.town import pass_days, reveal
from journal.story.casting import Cast, Casting
from journal.story.content import built_in
from journal.story.english import sentences
from journal.story.land import true_terrain
from journal.story.wilds import wilds
from journal.world.calendar import YEAR, days_until
from journal.world.facts import (
    ChapterOpened,
    Configured,
    DiceRolled,
    FateRolled,
    HexRevealed,
    Lost,
    Remarked,
    TrailWalked,
)
from journal.world.hexes import HOME, TERRAINS
from journal.world.settings import THEMES
from tests.rigging import keys, resolve
from tests.support import narration, new_town, play_until, snapshot, turn_for, waiting_step

CAMP, GOAL = (1, 0), (4, 0)


@pytest.fixture
def world(town):
    """Nobody has a feature, so that every die in a roll is the expedition's own."""
    turn = turn_for(town.world)
    turn.emit(*(Lost(thing.id) for thing in town.world.standing("feature", "heirloom", "custom")))
    reveal(turn, *true_terrain(town.world, built_in()))
    turn.emit(*(HexRevealed((q, 0), "plains") for q in range(1, 5)))
    return town.world


def on_the_way(world, **state):
    party = [person.id for person in world.adults()[:2]]
    return replace(Journey(Goal("the far hill", GOAL), party, len(world.things), rations=4, trail=[CAMP]), **state)


def underground(world, **state):
    return on_the_way(world, cave=replace(Cave(["shaft", "squeeze"], fat=3, turns=1, is_described=True), **state))


def boar(**state):
    return Foe("the boar", ["huge", "tough"], **{"beast": "boar", "reaction": "dear", **state})


def play(world, journey, key, **rigging):
    return resolve(world, Onward(journey), key, **rigging).next_steps[-1].journey


def configure(world, **settings):
    turn_for(world).emit(Configured(replace(world.settings, **settings)))


def last_roll(world):
    return next(beat.fact for beat in reversed(world.story) if isinstance(beat.fact, FateRolled))


def rolled(world, table):
    return [beat.fact.result for beat in world.story if isinstance(beat.fact, DiceRolled) and beat.fact.what == table]


def shown(world):
    return " ".join(world.say(beat.fact.text) for beat in world.story if isinstance(beat.fact, Remarked))


def row_faces(*tables):
    return [(name, row.range[0], row.id) for name in tables for row in built_in().tables[name].rows]


def rig(table, *faces):
    return {table.replace("-", "_"): faces}


@pytest.mark.parametrize(("table", "face", "row"), row_faces("wilds", "wilds-d6"))
def test_every_row_on_the_move(world, table, face, row):
    configure(world, wilds_die=table)
    before = on_the_way(world)
    after = play(world, before, "travel:0", wins=[False], **rig(table, face))
    assert {
        "encounter": after.foe,
        "environment": after.weather or after.weariness,
        "signs": after.spoor,
        "discovery": after.rations > before.rations or len(world.things) > before.things_before,
        "exhaustion": after.weariness == 1,
        "lost": after.is_lost,
    }[row]
    assert before == on_the_way(world, things_before=before.things_before)


@pytest.mark.parametrize(("table", "face", "row"), row_faces("camp"))
def test_every_row_in_camp(world, table, face, row):
    before = on_the_way(world, watch=NIGHT, weariness=2)
    afflict(turn_for(world), world.people[before.party[0]], "hurt")
    after = play(world, before, "camp", camp=[face], encounter_place=[1], weather=[3, 3])
    assert after.weariness == 0
    assert {
        "encounter": after.foe,
        "environment": rolled(world, "weather") == ["storm"],
        "signs": after.spoor,
        "quiet": (after.day, after.watch, after.rations) == (2, 0, 2),
        "sanctuary": not world.standing("ailment"),
        "dreams": world.dooms[0].omen in shown(world) and after.leads,
    }[row]


def test_the_second_printing_ignores_high_rolls_in_camp(world):
    configure(world, wilds_die="wilds-d6")
    after = play(world, on_the_way(world, watch=NIGHT), "camp", wilds_d6=[6])
    assert (after.is_lost, rolled(world, "camp")) == (False, [])


def test_a_dream_of_the_towns_own_dead(world):
    journey, dead = on_the_way(world, watch=NIGHT), world.adults()[-1]
    record_death(turn_for(world), dead, "of a cough")
    world.dooms.clear()
    play(world, journey, "camp", camp=[8])
    assert world.name_of(dead.id) in shown(world)


@pytest.mark.parametrize(("table", "face", "row"), row_faces("weather"))
def test_every_weather_in_its_season(world, table, face, row):
    pass_days(turn_for(world), days_until("winter" if row == "blizzard" else "summer", world.day))
    after = play(world, on_the_way(world, watch=NIGHT), "camp", camp=[2], weather=[face])
    assert (rolled(world, "weather"), after.weariness) == ([row], face <= 2)


def test_weather_out_of_season_is_rolled_again(world):
    play(world, on_the_way(world, watch=NIGHT), "camp", camp=[2], weather=[6, 2, 5])
    assert rolled(world, "weather") == ["hail"]


@pytest.mark.parametrize(("table", "face", "row"), row_faces("encounter-place"))
def test_each_place_of_meeting_belongs_to_the_camp_or_the_way(world, table, face, row):
    if face <= 2:
        play(world, on_the_way(world, watch=NIGHT), "camp", camp=[1], encounter_place=[5, face])
    else:
        play(world, on_the_way(world), "travel:0", wilds=[1], encounter_place=[2, face])
    assert rolled(world, table) == [row]


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize(("table", "face", "feet"), [("harsh-ground", 5, 40), ("compromising-ground", 6, 80)])
def test_every_bad_ground_is_a_die_until_they_get_off_it(world, terrain, table, face, feet):
    turn_for(world).emit(HexRevealed(CAMP, terrain))
    met = play(world, on_the_way(world), "hunt", wilds=[1], encounter_place=[face])
    assert (rolled(world, table), met.foe.feet_to_safety) == ([terrain], feet)
    safe = play(world, play(world, met, "attack", fight=[1]), "footing", fight=[1])
    assert met.foe.ground in last_roll(world).oracle.features
    assert not safe.foe.ground


@pytest.mark.parametrize(("table", "face", "row"), row_faces("distance"))
def test_an_unfriendly_beast_at_arms_length_attacks_at_once(world, table, face, row):
    after = play(world, on_the_way(world, spoor="boar"), "hunt", wilds=[1], distance=[face], service=[1, 2], fight=[1])
    assert (rolled(world, table), bool(after.foe.round), bool(after.foe.helps)) == ([row], face == 1, face == 6)


def test_only_a_loner_is_surprised_in_camp(world):
    pair = on_the_way(world, watch=NIGHT)
    rigging = {"camp": [1], "encounter_place": [1], "surprise": [2]}
    assert not play(world, pair, "camp", **rigging).foe.hinders
    assert play(world, replace(pair, party=pair.party[:1]), "camp", **rigging).foe.hinders == ["surprise"]


def test_hurrying_tires_except_on_a_known_way(world):
    after = play(world, on_the_way(world), "hurry", wilds=[3])
    assert (after.at, after.weariness) == ((3, 0), 1)
    turn_for(world).emit(TrailWalked((HOME, *after.trail)))
    again = play(world, on_the_way(world), "hurry", wilds=[6])
    assert (again.weariness, again.is_lost) == (0, False)


def test_the_lost_cannot_travel_and_drift_until_they_find_a_landmark(world):
    lost = on_the_way(world, is_lost=True)
    assert not {"travel:0", "hurry"} & set(keys(world, Onward(lost)))
    drifted = play(world, lost, "search", wins=[False], drift=[2], wilds=[3])
    assert (drifted.at, drifted.is_lost) == ((2, 0), True)
    assert not play(world, drifted, "search", wilds=[3]).is_lost


def test_each_hunter_brings_a_die_of_rations_and_penalties_stack(world):
    after = play(world, on_the_way(world, watch=NIGHT, weariness=2), "hunt", rations=[5, 2], wilds=[3])
    assert after.rations == 4 + 7
    assert last_roll(world).oracle.features == ("weariness", "weariness", "night")


def test_a_tie_succeeds_for_a_weariness(world):
    turn = turn_for(world, dice=[3, 3, 3, 3, 3])
    Onward(on_the_way(world, is_lost=True, weariness=1)).resolve(turn, "search")
    after = turn.next_steps[-1].journey
    assert (last_roll(world).winner, after.is_lost, after.weariness) == ("tie", False, 2)


def test_tracking_leads_to_the_maker_of_the_spoor(world):
    after = play(world, on_the_way(world, spoor="wolves"), "track")
    assert (after.foe.beast, len(after.leads)) == ("wolves", 1)


@pytest.mark.parametrize(("table", "face", "row"), row_faces("cave", "cave-d6"))
def test_every_row_underground(world, table, face, row):
    configure(world, cave_die=table)
    after = play(world, underground(world, fat=1), "listen", wins=[False], **rig(table, face))
    assert {
        "exhaustion": after.weariness == 1,
        "expiration": not after.has_rite,
        "light-out": not after.cave.is_lit,
        "lamp-burns": after.cave.fat == 0,
        "discovery": after.spoor or after.leads,
        "curiosity": after.cave.fat == 2,
    }.get(row, after.foe)


def test_any_meeting_underground_can_be_backed_away_from(world):
    met = play(world, underground(world), "listen", cave=[1])
    assert play(world, met, "retreat").result == "oracle"


@pytest.mark.parametrize("face", [4, 6])
def test_fatigue_and_light_are_ignored_on_the_first_turn(world, face):
    after = play(world, underground(world, turns=0), "listen", cave=[face])
    assert (after.weariness, after.cave.is_lit) == (0, True)


def test_free_actions_roll_nothing(world):
    after = play(world, play(world, underground(world, is_lit=False), "relight"), "look")
    assert (after.cave.is_lit, after.cave.fat, rolled(world, "cave")) == (True, 2, [])
    play(world, after, "climb", cave=[5])
    assert "old soot marks" in last_roll(world).town.features


def test_a_second_spoor_puts_its_maker_at_the_goal(world):
    journey = underground(world)
    journey = play(world, journey, "move", cave=[3])
    maker = journey.spoor
    journey = play(world, journey, "move", cave=[3])
    assert (journey.foe.beast, journey.foe.bars_goal) == (maker, True)
    assert play(world, journey, "retreat").result == "oracle"


@pytest.mark.parametrize(("table", "face", "row"), row_faces("fight", "fight-d12"))
def test_every_row_of_a_fight(world, table, face, row):
    configure(world, fight_die=table)
    after = play(world, on_the_way(world, foe=boar()), "attack", **rig(table, face))
    options = keys(world, Onward(after))
    assert "flee" in options
    assert ({"press", "rout"} <= set(options)) == (row == "foe-falters")
    play(world, after, options[0], **rig(table, 1))
    roll = last_roll(world)
    assert len(roll.oracle.dice) == 3 + (row in ("grave-danger", "weary", "field-changes"))
    assert len(roll.town.dice) == 3 + (row == "discovery") - (row == "expiration")


def test_a_failed_morale_roll_is_a_rout(world):
    after = play(world, on_the_way(world, foe=boar()), "attack", fight=[2], wins=[False])
    assert (after.foe, after.is_lost) == (None, True)


def test_the_extra_action_leaves_the_round_its_exchange(world):
    fight = on_the_way(world, foe=boar(round="foe-falters"))
    assert not play(world, fight, "rout").foe
    missed = play(world, fight, "press", wins=[False])
    assert (missed.foe.exchanges_won, world.standing("ailment")) == (0, [])
    won = play(world, play(world, fight, "press"), f"strike:{fight.party[0]}")
    assert (won.foe, rolled(world, "fight")) == (None, [])
    assert [thing.name for thing in world.standing("heirloom")] == ["the Yellow Tusk"]


def test_a_second_hurt_is_a_survival_roll_and_the_dead_get_a_cairn(world):
    fight = on_the_way(world, foe=boar(round="grave-danger"))
    victim = world.people[fight.party[0]]
    fight = play(world, fight, f"strike:{victim.id}", wins=[False], fight=[1])
    assert victim.alive
    turn = resolve(world, Onward(fight), f"strike:{victim.id}", wins=[False], fight=[1])
    assert "boar" in victim.cause
    assert [step.about for step in turn.agenda] == [victim.id]
    resolve(world, Homecoming(turn.next_steps[0].journey))
    assert world.name_of(world.places()[-1].id) == f"{world.name_of(victim.id)}'s Cairn"


def test_strangers_remember_an_attack_and_a_friend_joins_the_lineage(world):
    people = meet_new_people(turn_for(world))
    meeting = on_the_way(world, foe=Foe("they", ["spears"], people=people, reaction="new-friend"))
    joined = play(world, meeting, "invite")
    assert world.people[joined.party[-1]].origin == "incomer"
    assert len(joined.party) == 3
    play(world, meeting, "attack", fight=[1])
    assert standing_of(world, people) == "grudge"


@pytest.mark.parametrize("limit", ["violence", "animal_harm"])
def test_limits_rule_out_fights_even_in_the_middle_of_one(world, limit):
    configure(world, limits=(limit,))
    meeting = on_the_way(world, foe=boar())
    assert "attack" not in keys(world, Onward(meeting))
    assert not play(world, meeting, "slip", wins=[False]).foe
    assert not play(world, on_the_way(world, foe=boar(round="weary")), "").foe
    assert not world.standing("ailment")


def test_a_thread_that_comes_due_calls_and_is_answered(world):
    turn = turn_for(world)
    thread = turn.gain("thread", "Where does the river go?", tags=("journey",), due=world.year + 1)
    assert not resolve(world, ThreadCalls()).next_steps
    pass_days(turn, YEAR)
    (call,) = resolve(world, ThreadCalls()).next_steps
    (muster,) = resolve(world, call, "0").next_steps
    (homecoming,) = resolve(world, muster, "summary").next_steps
    (question,) = resolve(world, homecoming).next_steps
    assert thread.lost is not None
    found = world.places()[-1].name
    assert "Where does the river go?" in narration(world)[-1]
    assert found in narration(world)[-1]
    assert found in world.say(question.prompt)


def setting_out(seed=1, shelf=None):
    campaign = new_town(seed, shelf=shelf)
    campaign.act("set out", set_out)
    return play_until(campaign, is_away)


def is_away(campaign):
    return isinstance(waiting_step(campaign), Onward)


@pytest.mark.parametrize("seed", range(12))
def test_any_expedition_ends_with_a_place_a_thread_and_a_trail(seed):
    campaign, random = setting_out(seed), Random(seed)
    if seed % 4 == 3:
        campaign.act("limits", lambda turn: overrule.configure(turn, replace(turn.world.settings, limits=THEMES)))
    journey, day = waiting_step(campaign).journey, campaign.world.day
    for _ in range(80):
        if is_away(campaign):
            options = campaign.question.options
            assert not options or "rations" in campaign.question.lines[1]
            campaign.answer(str(random.randint(1, len(options))) if seed % 2 and options else "")
        elif campaign.question.kind == "writing":
            campaign.answer("")
    world = campaign.world
    assert not is_away(campaign)
    assert {"site", "thread"} <= {thing.kind for thing in list(world.things.values())[journey.things_before :]}
    assert world.day > day
    assert world.trails[0][0] == HOME
    assert set(world.trails[0]) <= set(world.terrain)


def test_undo_and_reload_at_every_question(home):
    campaign = setting_out(2, Shelf(home))
    while is_away(campaign):
        question, before = campaign.question, snapshot(campaign.world)
        campaign.answer("")
        after = narration(campaign.world)
        campaign.undo()
        campaign.close()
        campaign = Campaign.resume(built_in(), Shelf(home, campaign.folder))
        assert (campaign.question, snapshot(campaign.world)) == (question, before)
        campaign.answer("")
        assert narration(campaign.world) == after
    campaign.close()


def test_plain_mode_says_where_they_are_and_tells_each_thing_once(home, dooms):
    setting_out(2, Shelf(home)).close()
    out = dooms("play", "Twobend", typed="\n/map\n/roll cave\n/rules wilds\n\n\n/end\n\n\n\n").out
    assert all(said in out for said in ("Day 1 of 5", "rations 4", "Wilds die", "A day is two turns"))
    chronicle = (home / "twobend/chronicle.md").read_text("utf-8")
    assert "## Memory" in chronicle
    assert "Wilds die" not in chronicle
    story = [line for line in out.splitlines() if len(line) > 60 and line in chronicle]
    assert story
    assert len(story) == len(set(story))


def with_card(seed, id="hand-in-the-hill", age=20):
    campaign = new_town(seed)

    def draw(turn):
        card = built_in().cards[id]
        cast = Casting(turn.world, card, turn.random).cast(at_any_cost=True)
        turn.agenda.clear()
        turn.emit(ChapterOpened(saved(card), card.title))
        staged = stage(turn, Staged(cast))
        turn.world.people[staged.cast.roles["finder"]].born = turn.world.year - age
        turn.then(Choose(staged))

    campaign.act("draw", draw)
    campaign.answer("Go in with torches")
    return campaign


def test_a_cards_journey_can_be_told_in_one_roll():
    campaign = with_card(1)
    assert isinstance(waiting_step(campaign), Muster)
    beats = campaign.answer("Tell it in one roll")
    world = campaign.world
    assert sum(isinstance(beat.fact, FateRolled) for beat in beats) == 1
    assert (world.places()[-1].name, world.places()[-1].at) == ("the House of Hands", world.trails[0][-1])


def test_a_child_never_goes():
    campaign = with_card(1, age=12)
    assert campaign.world.chapters[-1].choices
    assert not campaign.world.trails


@pytest.mark.parametrize("presses", [0, 1, 3])
@pytest.mark.parametrize("everyone", [False, True])
def test_a_death_by_command_keeps_the_dead_out_of_the_cards_ending(presses, everyone):
    campaign = with_card(1)
    chapter = campaign.world.chapters[-1]
    for _ in range(presses):
        campaign.answer("")
    party = waiting_step(campaign).journey.party if presses else [chapter.roles["finder"]]
    for id in party if everyone else party[:1]:
        campaign.act("die", lambda turn, id=id: edits.record_a_death(turn, turn.world.name_of(id)))
    world = play_until(campaign, lambda one: one.world.stage != "event").world
    assert len(chapter.choices) == 1
    assert [place for place in world.places() if place.chapter == chapter.number]
    assert all(world.people[place.owner].alive for place in world.places() if place.chapter and place.owner)
    assert not any("came home out of the hill" in text for text in narration(world))


def test_a_place_lost_by_command_can_still_be_walked_to(town):
    town.act("site", lambda turn: turn.gain("site", "the Far Stone", at=(2, 0), symbol="stone"))
    town.act("set out", set_out)
    assert isinstance(waiting_step(town), ChooseGoal)
    town.answer("Back to the Far Stone")
    town.act("lose", lambda turn: edits.lose(turn, "the Far Stone"))
    assert play_until(town, lambda one: one.world.trails).world.standing("thread")


def test_with_real_dice():
    campaign = setting_out(3)
    campaign.act("set", lambda turn: overrule.change_setting(turn, "dice real"))
    prompts = []
    play_until(campaign, lambda one: prompts.append(one.question.prompt) or one.world.trails)
    assert any("Wilds die" in prompt for prompt in prompts)
    assert len(campaign.world.trails) == 1


def come_home(world, journey, **rigging):
    """The paragraphs that the chronicle gains."""
    before = len(narration(world))
    resolve(world, Homecoming(journey), **rigging)
    return narration(world)[before:]


def test_dull_turns_are_for_the_screen_alone(world):
    before, journey = narration(world), on_the_way(world)
    for key, rigging in [("travel:0", {"wilds": [5]}), ("travel:0", {"wilds": [3]}), ("camp", {"camp": [4]})]:
        journey = play(world, journey, key, **rigging)
    assert (narration(world), journey.episodes) == (before, [])
    assert len(shown(world).split(". ")) > 4


def test_a_fight_is_one_passage_and_its_wound_is_the_cause_of_a_later_death(world):
    journey = on_the_way(world, spoor="boar")
    victim, victor = journey.party
    journey = play(world, play(world, journey, "hunt", wilds=[1]), "attack", fight=[1])
    journey = play(world, journey, f"strike:{victim}", wins=[False], fight=[1])
    for _ in range(2):
        journey = play(world, journey, f"strike:{victor}", fight=[1])
    told = " ".join(come_home(world, play(world, journey, "home")))
    (sentence,) = [one for one in sentences(told) if "from knee to hip" in one]
    assert world.name_of(victor) in sentence
    assert "the Yellow Tusk" in told
    assert [ailment.note for ailment in world.standing("ailment")] == ["of a leg ripped by a boar"]


def test_the_tale_keeps_what_lasts_and_drops_what_is_slight(world):
    journey = on_the_way(world)
    weights = {"Ant.": Weight.SLIGHT, "Bee.": Weight.LASTING, "Cod.": Weight.NOTABLE, "Doe.": Weight.STIRRING}
    journey.episodes = [Episode(text, weight, journey.party, "plains", text=text) for text, weight in weights.items()]
    told = " ".join(come_home(world, journey))
    assert [text for text in weights if text in told] == ["Bee.", "Doe."]


def test_nothing_is_said_twice_on_one_journey(world):
    journey = on_the_way(world, trail=[GOAL], party=[world.adults()[0].id])
    for _ in range(8):
        journey = replace(play(world, journey, "search", wins=[False], wilds=[5]), watch=0)
    said = [beat.fact.text for beat in world.story if isinstance(beat.fact, Remarked) and beat.fact.text[0] != " "]
    assert len(said) == len(set(said)) > 5


def test_only_a_question_of_where_calls_for_a_journey(world):
    turn = turn_for(world)
    turn.gain("thread", "Who has the frog bowl now?", tags=("journey",), due=world.year + 1)
    turn.gain("thread", "Where did the pebbles come from?", tags=("mystery",), due=world.year + 1)
    pass_days(turn, YEAR)
    assert not resolve(world, ThreadCalls()).next_steps


def test_a_rumour_is_the_reason_for_going_and_turns_out_true(world):
    turn = turn_for(world)
    set_out(turn)
    (muster,) = resolve(world, turn.next_steps[0], "0").next_steps
    wonder = wilds().wonders[muster.goal.wonder]
    (homecoming,) = resolve(world, muster, "summary").next_steps
    assert wonder.rumour in narration(world)[-1]
    assert wonder.name in " ".join(come_home(world, homecoming.journey))


def test_a_name_is_never_made_twice(world):
    turn, owner = turn_for(world), world.adults()[0].id
    names = [turn.gain("heirloom", "the Great Tooth", owner=owner).name for _ in range(3)]
    assert names == ["the Great Tooth", "the Second Great Tooth", "the Third Great Tooth"]


JOURNEYS = [(card, one) for card in built_in().cards.values() for one in card.choices if one.expedition]


def test_at_least_fifteen_cards_offer_a_journey():
    assert len({card.id for card, _ in JOURNEYS}) >= 15


@pytest.mark.parametrize(("card", "choice"), JOURNEYS, ids=[card.id for card, _ in JOURNEYS])
@pytest.mark.parametrize("result", ["town", "oracle"])
def test_a_card_ends_in_its_own_words_when_its_leader_has_died(world, card, choice, result):
    turn = turn_for(world)
    leader, survivor, bystander = (one.id for one in world.adults()[:3])
    roles = {**dict.fromkeys(card.roles, bystander), choice.helper or choice.who: survivor, choice.who: leader}
    turn.emit(ChapterOpened(saved(card), card.title))
    errand = Errand(Staged(Cast(roles), present=tuple(roles)), choice.id)
    journey = on_the_way(world, goal=Goal("it", GOAL, errand=errand), result=result)
    record_death(turn, world.people[leader], "of a fall")
    told = " ".join(come_home(world, journey))
    own = choice.win.text if result == "town" else choice.expedition.bereaved
    assert max(own.split("#"), key=len).strip(" ,.") in told
    places = [place for place in world.places() if place.chapter == len(world.chapters)]
    assert all(place.owner != leader for place in places)
    assert result == "town" or [place.symbol for place in places] == ["grave"]


@pytest.mark.parametrize("move", ["strike", "flee"])
def test_a_small_foe_strikes_once_and_goes(world, move):
    fight = on_the_way(world, foe=Foe("the swan", ["wings"], beast="swan", reaction="dear"))
    fight = play(world, fight, "attack", fight=[3])
    after = play(world, fight, f"strike:{world.adults()[0].id}" if move == "strike" else move, wins=[False])
    assert (after.foe, len(world.standing("ailment"))) == (None, 1)


@pytest.mark.parametrize("is_won", [True, False])
def test_willing_strangers_may_be_asked_along(world, is_won):
    foe = Foe("they", ["spears"], people=meet_new_people(turn_for(world)), reaction="usual")
    before = len(world.people)
    after = play(world, on_the_way(world, foe=foe), "invite", wins=[is_won])
    assert (after.foe, len(world.people) - before) == (None, is_won)


def test_a_cards_party_is_told_of_as_it_leaves():
    campaign = play_until(new_town(events=40), lambda one: any("expedition;" in o.stake for o in one.question.options))
    campaign.answer(next(option.label for option in campaign.question.options if "expedition;" in option.stake))
    before = narration(campaign.world)
    campaign.answer("1")
    assert isinstance(waiting_step(campaign), Onward)
    assert len(narration(campaign.world)) == len(before) + 1
