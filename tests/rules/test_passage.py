import pytest

from journal.errors import DoomsError
from journal.rules.passage import MeetNewPeople, PassTime, RollTime
from journal.rules.survival import afflict, roll_to_survive, survival_sides
from journal.rules.town import begin_condition
from journal.rules.townsfolk import add_person
from journal.story.content import built_in
from journal.world.calendar import first_day
from journal.world.facts import ChapterOpened, FateRolled, Tied, TownFounded
from journal.world.fold import apply
from journal.world.state import World
from tests.support import turn_for


def town_of(*ages, dice=None):
    """People with no features, so that only the printed numbers count."""
    world = World()
    apply(
        world, [TownFounded("Twobend", 1, 20, first_day(50), 4, 1), ChapterOpened({"id": "x", "kind": "build"}, "X")], 1
    )
    turn = turn_for(world, dice)
    return turn, [add_person(turn, f"Aged{age}", 50 - age, "founder") for age in ages]


def rolled(turn):
    return [turn.world.phrase(fact.town.name).split(",")[0] for fact in turn.facts if isinstance(fact, FateRolled)]


@pytest.mark.parametrize("die", [1, 6])
@pytest.mark.parametrize(
    ("face", "days", "rolls"), [(1, 1, 0), (2, 7, 0), (3, 30, 1), (4, 90, 1), (5, 360, 2), (6, 4 * 360, 3)]
)
def test_the_time_table(face, days, rolls, die):
    turn, _ = town_of(20, 21, 22, 23, 24, dice=[face, die] + [3] * 50)
    RollTime().resolve(turn, "")
    (step,) = turn.next_steps
    step.resolve(turn, step.ask(turn.world, turn.content).suggestions[0])
    if days < 360:
        assert turn.world.day - first_day(50) == die * days
    else:
        assert (turn.world.year - 50, turn.world.season != "spring") == (die * days // 360, True)
    assert sorted(rolled(turn), reverse=True) == ["Aged24", "Aged23", "Aged22"][:rolls]


@pytest.mark.parametrize(
    ("age", "ours", "theirs"),
    [(9, 1, 1), (10, 2, 1), (25, 2, 1), (26, 1, 1), (49, 1, 1), (50, 1, 2), (70, 1, 2), (71, 1, 3)],
)
def test_age_in_a_survival_roll(age, ours, theirs):
    turn, (person,) = town_of(age)
    assert [side.dice for side in survival_sides(turn.world, built_in(), person)] == [ours, theirs]


def test_ailments_count_for_the_oracle_and_hardiness_and_a_healer_for_the_person():
    turn, (person, healer) = town_of(30, 30)
    afflict(turn, person, "hurt")
    afflict(turn, person, "ill")
    turn.gain("feature", "tough", tags=("hardy",), owner=person.id)
    turn.gain("feature", "sets bones", tags=("heal",), owner=healer.id)
    assert [side.dice for side in survival_sides(turn.world, built_in(), person)] == [3, 3]
    assert survival_sides(turn.world, built_in(), healer)[0].dice == 1


@pytest.mark.parametrize(("dice", "alive", "scars"), [([5, 2], True, 0), ([2, 5], False, 0), ([4, 4], True, 1)])
def test_a_survival_roll(dice, alive, scars):
    turn, (person,) = town_of(30, dice=dice)
    roll_to_survive(turn, person)
    assert (person.alive, len(turn.world.standing("feature", owner=person.id))) == (alive, scars)


def test_the_hurt_roll_however_little_time_passes_and_heal_if_they_live():
    turn, (_, hurt) = town_of(40, 30, dice=[6, 1, 1])
    afflict(turn, hurt, "hurt")
    PassTime(1, "days").resolve(turn, "1 day")
    assert rolled(turn) == ["Aged30"]
    assert not turn.world.standing("ailment")


def test_the_player_may_choose_the_span_and_who_rolls():
    turn, _ = town_of(45, 30, 20)
    PassTime(1, "days").resolve(turn, "Three Months, aged20")
    assert (turn.world.day - first_day(50), rolled(turn)) == (90, ["Aged20"])


@pytest.mark.parametrize(("answer", "days"), [("a few days", 3), ("A fortnight", 14), ("2moons", 60), ("one week.", 7)])
def test_a_span_as_people_say_it(answer, days):
    turn, _ = town_of(30)
    PassTime(1, "days").resolve(turn, answer)
    assert turn.world.day - first_day(50) == days


@pytest.mark.parametrize("answer", ["a year and a half", "1 year 6 months", "half a year", "many years", "99"])
def test_a_span_that_cannot_be_read_is_not_taken_for_a_name(answer):
    with pytest.raises(DoomsError, match="Give one span"):
        PassTime(1, "days").resolve(town_of(30)[0], answer)


@pytest.mark.parametrize("answer", ["0 days", "25 years", "99", "-1 days", "many years", "Nobody Known"])
def test_a_span_that_will_not_do(answer):
    turn, _ = town_of(30)
    with pytest.raises(DoomsError):
        PassTime(1, "days").resolve(turn, answer)


def test_a_further_roll_on_passing_sixty_and_children_never_roll():
    turn, _ = town_of(59, 3, dice=[6, 1, 1] * 5)
    PassTime(2, "years").resolve(turn, "2 years")
    assert rolled(turn) == ["Aged59", "Aged59"]


def test_the_luckiest_life_still_ends_by_ninety():
    turn, (person,) = town_of(81, dice=[6, 1, 1, 1] * 5)
    PassTime(24, "years").resolve(turn, "24 years")
    assert 84 <= person.age(turn.world.year) <= 90
    assert not person.alive


@pytest.mark.parametrize(("living", "deaths", "new"), [(3, 0, 1), (3, 2, 3), (7, 3, 2), (10, 3, 1)])
def test_new_people(living, deaths, new):
    turn, _ = town_of(*range(30, 30 + living))
    MeetNewPeople(deaths).resolve(turn, "")
    assert len(turn.world.people) == living + new


def test_an_heirloom_goes_to_a_child():
    turn, (elder, child, _) = town_of(60, 35, 20, dice=[1, 6, 6])
    turn.emit(Tied("parent", elder.id, child.id))
    comb = turn.gain("heirloom", "the Comb", owner=elder.id)
    roll_to_survive(turn, elder)
    assert comb.owner == child.id
    assert [step.kind for step in turn.next_steps] == ["epitaph"]


@pytest.mark.parametrize(("span", "lasting"), [("2 months", {"long_winter", "drought"}), ("4 months", {"drought"})])
def test_a_long_winter_does_not_outlast_the_spring(span, lasting):
    turn, _ = town_of(30)
    for key in ("long_winter", "drought"):
        begin_condition(turn, key)
    PassTime(1, "days").resolve(turn, span)
    assert {condition.key for condition in turn.world.standing("condition")} == lasting
