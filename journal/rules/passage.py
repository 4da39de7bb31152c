"""The Passage of Time."""

import re

from journal.errors import DoomsError
from journal.rules.friends import oracle_of
from journal.rules.question import Question
from journal.rules.rolls import roll_table
from journal.rules.spans import read_span
from journal.rules.survival import die, may_be_harmed, natural_cause, roll_to_survive
from journal.rules.town import clear_conditions, pass_days
from journal.rules.townsfolk import BABY_FEATURE, bring_in_newcomer, give_skill
from journal.rules.turn import Step, Turn
from journal.story.casting import Cast
from journal.story.content import Content
from journal.story.english import counted
from journal.story.tables import Row
from journal.world.calendar import DAYS_IN, SEASON, SEASONS, YEAR, first_day, season_of, year_of
from journal.world.facts import DiceRolled, Lost, StageReached
from journal.world.lookup import find, folded
from journal.world.marks import capitalised, listed, literal, mark
from journal.world.people import ADULT_AGE, Person
from journal.world.state import World

MILESTONES = (60, 70, 80)
MILESTONE_YEARS = 8  # over which the roll may fall, or half the old would die at sixty exactly
LONG_SPAN = 8  # years, the fewest in which a tree can grow or a path sink
# Dooms and journeys move the calendar too, so a life ends by 88 and nobody passes 90.
LAST_AGES = (84, 88)
FULL_TOWN = 9
URGENT = "urgent"  # the key of a thread that will not wait


def _units(row: Row) -> str:
    return row.id if row.id in DAYS_IN else "years"


def _most_days(row: Row) -> int:
    return 6 * row.numbers["times"] * DAYS_IN[_units(row)]


def row_for_span(content: Content, count: int, units: str) -> Row:
    """The row of the time table that a span falls under: that of its own units, or the first that is long enough."""
    rows = content.tables["time"].rows
    own = next(index for index, row in enumerate(rows) if row.id == units)
    for row in rows[own:]:
        if 0 < count * DAYS_IN[units] <= _most_days(row):
            return row
    raise DoomsError(f"A passage lasts from a day to {_most_days(rows[-1]) // YEAR} years.")


def _as_typed(count: int, units: str) -> str:
    return f"{count} {units[:-1] if count == 1 else units}"


class RollTime(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        world, table = turn.world, turn.content.tables["time"]
        turn.emit(StageReached("passage"))
        limits = [world.chapters[-1].card.get("longest")]
        limits += ["months" for thread in world.standing("thread") if self._is_pressing(world, thread.id)]
        rows = [roll_table(turn, "time").row, *(table.row(limit) for limit in limits if limit)]
        row = min(rows, key=_most_days)
        (die,) = turn.dice.roll(1, 6, turn.content.line("passage.how_many", units=_units(row)))
        count = die * row.numbers["times"]
        turn.emit(DiceRolled("1d6", (die,), str(die)))
        others = (_as_typed(turn.random.randint(1, 6) * other.numbers["times"], _units(other)) for other in table.rows)
        turn.then(PassTime(count, _units(row), tuple(others), row.id))

    @staticmethod
    def _is_pressing(world: World, id: str) -> bool:
        return world.things[id].key == URGENT and world.things[id].chapter == len(world.chapters)


class PassTime(Step):
    """One question settles how long, and who makes the listed survival rolls."""

    count: int
    units: str
    other_spans: tuple[str, ...] = ()
    rolled_row: str = ""  # four years can come from either of two rows

    def _row(self, content: Content, count: int, units: str) -> Row:
        if self.rolled_row and (count, units) == (self.count, self.units):
            return content.tables["time"].row(self.rolled_row)
        return row_for_span(content, count, units)

    def ask(self, world: World, content: Content) -> Question:
        rolls = self._row(content, self.count, self.units).numbers["survival_rolls"]
        days = self.count * DAYS_IN[self.units]
        at_risk = [*_ailing(world), *_listed(world, rolls, []), *(person for _, person in _milestones(world, days))]
        names = [f"{mark(id)} ({world.people[id].age(world.year)})" for id in dict.fromkeys(p.id for p in at_risk)]
        span = capitalised(counted(self.count, self.units))
        prompt = content.line("passage.ask_with_rolls" if names else "passage.ask", span=span, names=listed(names))
        oracle = literal(oracle_of(world))
        return Question(
            "line",
            content.line("table.for_oracle", oracle=oracle, ask=prompt) if oracle else prompt,
            suggestions=tuple(dict.fromkeys([_as_typed(self.count, self.units), *self.other_spans])),
            hint=content.line("passage.hint"),
        )

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        count, units, chosen = self._read(world, answer)
        row = self._row(turn.content, count, units)
        days = count * DAYS_IN[units]
        end = _in_another_season(turn, count) if units == "years" else world.day + days
        span = Cast(values={"span": counted(count, units)}, flags=[season_of(end)])
        symbol = "span_years" if units == "years" and count < LONG_SPAN else f"span_{row.id}"
        told = [turn.teller.tell(f"#{symbol}#", span)]
        living_before = len(world.living())
        fates = _live_through(turn, end - world.day, _listed(world, row.numbers["survival_rolls"], chosen))
        pass_days(turn, end - world.day)
        told += clear_conditions(turn, only_seasonal=days < YEAR)
        # Many deaths in one paragraph read as a list, so the third starts a new one.
        turn.report(*told, *(sentence for fate in fates[:2] for sentence in fate))
        for start in range(2, len(fates), 3):
            turn.report(*(sentence for fate in fates[start : start + 3] for sentence in fate))
        turn.then(MeetNewPeople(living_before - len(world.living())))

    def _read(self, world: World, answer: str) -> tuple[int, str, list[Person]]:
        # Someone may be called Two Moons.
        is_name = folded(answer.partition(",")[0]) in (folded(world.name_of(one.id)) for one in world.living())
        count, units, names = (not is_name and read_span(answer)) or (self.count, self.units, answer)
        if names.lower().rstrip(".!") in ("y", "yes", "ok"):
            names = ""
        mortal = [person.id for person in world.living() if may_be_harmed(world, person)]
        typed = filter(str.strip, re.split(r",|\band\b", names))
        return count, units, [world.people[find(world, name, mortal, "living adult")] for name in typed]


def _in_another_season(turn: Turn, years: int) -> int:
    """A day in the year that the span names. Counted to the day, years would keep a town in one season for ever."""
    world = turn.world
    now = SEASONS.index(world.season)
    season = turn.random.choice([index for index in range(len(SEASONS)) if 0 < abs(index - now) <= years])
    return first_day(world.year + years) + season * SEASON + turn.random.randrange(SEASON)


def _ailing(world: World) -> list[Person]:
    ailing = {ailment.owner for ailment in world.standing("ailment")}
    return [person for person in world.living() if person.id in ailing and may_be_harmed(world, person)]


def _listed(world: World, rolls: int, chosen: list[Person]) -> list[Person]:
    """Those whom the player named, made up to the table's number from the oldest who are not rolling anyway."""
    rolling = {person.id for person in chosen + _ailing(world)}
    others = [person for person in world.living() if person.id not in rolling and may_be_harmed(world, person)]
    return chosen + sorted(others, key=lambda person: person.born)[: max(0, rolls - len(chosen))]


def _milestones(world: World, days: int) -> list[tuple[int, Person]]:
    """The year in which each turns 60, 70 or 80 on the way."""
    years = range(world.year + 1, year_of(world.day + days) + 1)
    return [
        (person.born + age, person) for person in world.living() for age in MILESTONES if person.born + age in years
    ]


def _live_through(turn: Turn, days: int, listed_rolls: list[Person]) -> list[list[str]]:
    """Makes every survival roll on a date of its own, in order. Returns each telling."""
    world, random = turn.world, turn.random
    start, end = world.day, world.day + days

    def in_year(year: int, years: int = 1) -> int:
        first = max(start, first_day(year))
        return random.randint(first, max(first, min(end, first_day(year + years) - 1)))

    dates = [(random.randint(start, min(end, start + 30)), person, False) for person in _ailing(world)]
    dates += [(random.randint(start + days // 4, end), person, False) for person in listed_rolls]
    dates += [(in_year(year, MILESTONE_YEARS), person, False) for year, person in _milestones(world, days)]
    for person in world.living():
        if person.age(year_of(end)) >= LAST_AGES[1]:
            dates.append((in_year(person.born + random.randint(*LAST_AGES)), person, True))
    fates: dict[str, list[str]] = {}
    for day, person, is_certain in sorted(dates, key=lambda date: date[0]):
        if person.alive:
            pass_days(turn, day - world.day)
            fate = die(turn, person, natural_cause(turn, person)) if is_certain else roll_to_survive(turn, person)
            if not person.alive:  # each is told of once, and a death puts a narrow escape out of mind
                fates.pop(person.id, None)
            if fate:
                fates.setdefault(person.id, fate)
    return list(fates.values())


class MeetNewPeople(Step):
    """Always one, and one for each death while the town is short of people."""

    deaths: int

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        if not world.adults():
            return
        tellings = [[sentence] for sentence in _come_of_age(turn)] + [bring_in_newcomer(turn)]
        for _ in range(self.deaths):
            if len(world.living()) < FULL_TOWN:
                tellings.append(bring_in_newcomer(turn))
        for start in range(0, len(tellings), 3):
            turn.report(*(sentence for telling in tellings[start : start + 3] for sentence in telling))


def _come_of_age(turn: Turn) -> list[str]:
    told = []
    for feature in turn.world.standing("feature"):
        person = turn.world.people[feature.owner or ""]
        if feature.key == BABY_FEATURE and person.alive and person.age(turn.world.year) >= ADULT_AGE:
            turn.emit(Lost(feature.id))
            told.append(turn.tell("came_of_age", person=person.id, knack=give_skill(turn, person)))
    return told
