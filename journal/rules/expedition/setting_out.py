"""How an expedition starts: from a card, from a thread that has come due, or as the haven action."""

from msgspec.structs import replace

from journal.rules.expedition.finds import reach_goal
from journal.rules.expedition.goal import try_goal
from journal.rules.expedition.homecoming import Homecoming
from journal.rules.expedition.journey import Errand, Goal, Journey
from journal.rules.expedition.onward import Onward
from journal.rules.expedition.party import Party
from journal.rules.expedition.trek import Trek
from journal.rules.expedition.wilderness import step_to
from journal.rules.fate import odds_in_words
from journal.rules.pools import personal_features
from journal.rules.question import Option, Question
from journal.rules.staging import Staged
from journal.rules.town import pass_days
from journal.rules.turn import Step, Turn
from journal.story.cards import Choice
from journal.story.content import Content
from journal.story.english import listed
from journal.story.flags import LOW_HEARTH
from journal.story.land import true_terrain
from journal.story.past import is_due
from journal.world.facts import RolesCast
from journal.world.gazetteer import whereabouts
from journal.world.hexes import HOME, Hex, Terrain, bearing, distance, route
from journal.world.marks import mark
from journal.world.state import World
from journal.world.things import Thing

MOST_IN_PARTY = 3
NIGHTS_OF_FOOD = 2
PRIME = range(16, 56)
CAVE_COUNTRY = ("hills", "mountains")
CHAPTERS_BETWEEN = 6  # how seldom a careful town sets out of its own accord
SUMMARY = "summary"
STAY = "stay"


def fit_to_go(world: World) -> list[str]:
    """Best first. Someone always stays to keep the fire."""
    ailing = {ailment.owner for ailment in world.standing("ailment")}
    fit = [one for one in world.adults() if one.id not in ailing and one.age(world.year) in PRIME]
    fit.sort(key=lambda one: (-len(personal_features(world, one.id, ("wild", "hardy", "hunt"))), one.scenes))
    return [one.id for one in fit][: len(world.adults()) - 1]


def wanderlust(world: World) -> float:
    """What setting out is worth to a careful town, beside the other haven actions."""
    is_rested = (len(world.trails) + 1) * CHAPTERS_BETWEEN <= len(world.chapters)
    is_sound = world.hearth > LOW_HEARTH and len(fit_to_go(world)) >= MOST_IN_PARTY and world.season != "winter"
    return 2.6 if is_rested and is_sound else 0.5


def _far_hex(turn: Turn, terrain: Terrain | None = None, best_distance: float = 3.6) -> Hex:
    """Unseen and empty if it can be, and far enough to make a journey."""
    world, land = turn.world, true_terrain(turn.world, turn.content)
    hexes = [at for at, kind in land.items() if kind == terrain and at != HOME]
    hexes = hexes or [at for at, kind in land.items() if kind != "sea" and at != HOME]
    taken = {place.at for place in world.places()}
    return min(
        hexes,
        key=lambda at: abs(distance(at) - best_distance) + (at in world.terrain) + (at in taken) + turn.random.random(),
    )


def _goal_in_the_wilds(turn: Turn, thread: Thing | None = None) -> Goal:
    at = _far_hex(turn)
    has_cave = true_terrain(turn.world, turn.content)[at] in CAVE_COUNTRY
    name = turn.content.line("goal.answer" if thread else "goal.land", bearing=bearing(at))
    return Goal(name, at, has_cave, thread=thread.id if thread else "")


def _calling(world: World) -> list[Thing]:
    """The threads that a journey could answer, those that are due first."""
    threads = [thread for thread in world.standing("thread") if {"journey", "mystery"} & set(thread.tags)]
    return sorted(threads, key=lambda thread: (not is_due(world, thread), "journey" not in thread.tags))


def _named_adults(world: World, staged: Staged, choice: Choice) -> tuple[str, ...]:
    adults = {one.id for one in world.adults()}
    return tuple(id for role in (choice.who, choice.helper) if (id := staged.cast.roles.get(role or "", "")) in adults)


def is_journey(world: World, staged: Staged, choice: Choice) -> bool:
    """Children never go, so a choice that falls to one is only its roll."""
    return bool(choice.expedition) and staged.cast.roles[choice.who or ""] in _named_adults(world, staged, choice)


def send_on_errand(turn: Turn, errand: Errand) -> None:
    world, choice, cast = turn.world, errand.choice(turn.world), errand.staged.cast
    assert choice.expedition
    plan = choice.expedition
    name = turn.teller.tell(plan.goal, cast, errand.staged.scene(world).words)
    goal = Goal(name, _far_hex(turn, plan.terrain, 2.4 if plan.cave else 3.6), plan.cave, errand=errand)
    turn.then(Muster(goal, _named_adults(world, errand.staged, choice)))


def set_out(turn: Turn) -> None:
    world = turn.world
    goals = [_goal_in_the_wilds(turn, thread) for thread in _calling(world)[:2]]
    goals += {goal.name: goal for goal in (_goal_in_the_wilds(turn) for _ in range(2))}.values()
    sites = [site for site in world.standing("site") if site.at and distance(site.at) > 1]
    for site in turn.random.sample(sites, min(2, len(sites))):
        goals.append(Goal(mark(site.id), site.at or HOME, site.symbol == "cave", site=site.id))
    turn.then(ChooseGoal(tuple(goals)))


class ThreadCalls(Step):
    """A thread that came due in this passage offers its journey once."""

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        due = [one for one in _calling(world) if world.chapters[-1].year < (one.due or 0) <= world.year]
        if due and fit_to_go(world):
            turn.then(ChooseGoal((_goal_in_the_wilds(turn, due[0]),), is_a_call=True))


class ChooseGoal(Step):
    goals: tuple[Goal, ...]
    is_a_call: bool = False

    def ask(self, world: World, content: Content) -> Question | None:
        if not fit_to_go(world):
            return None
        options = [self._option(world, content, number, goal) for number, goal in enumerate(self.goals)]
        if not self.is_a_call:
            return Question("choice", content.line("ask.goal"), tuple(options))
        thread = mark(self.goals[0].thread)
        go = replace(options[0], label=content.line("goal.follow"), worth=wanderlust(world))
        stay = Option(STAY, content.line("goal.stay"), content.line("goal.stay_stake"), worth=1)
        lines = (content.line("goal.due", thread=thread),)
        return Question("choice", content.line("ask.call"), (go, stay), suggestions=(STAY,), lines=lines)

    @staticmethod
    def _option(world: World, content: Content, number: int, goal: Goal) -> Option:
        if goal.site:
            stake = content.line("goal.site_stake", where=whereabouts(world.things[goal.site]))
            return Option(str(number), content.line("goal.site", site=goal.name), stake, worth=1)
        stake = content.line(
            "goal.thread_stake" if goal.thread else "goal.land_stake", hexes=distance(goal.at), bearing=bearing(goal.at)
        )
        return Option(
            str(number),
            mark(goal.thread) if goal.thread else content.line("goal.explore", bearing=bearing(goal.at)),
            stake,
            worth=2,
        )

    def resolve(self, turn: Turn, answer: str) -> None:
        if answer not in ("", STAY):
            turn.then(Muster(self.goals[int(answer)], tuple(fit_to_go(turn.world)[:1])))


class Muster(Step):
    """Who goes, and whether the journey is played or told in one roll."""

    goal: Goal
    bound_to_go: tuple[str, ...]

    def _parties(self, world: World) -> list[list[str]]:
        core = [id for id in self.bound_to_go if world.people[id].alive]
        # The card's other people have their own parts in its ending.
        busy = self.goal.errand.staged.people(world) if self.goal.errand else core
        others = [id for id in fit_to_go(world) if id not in busy][: MOST_IN_PARTY - len(core)]
        return [core + others[:count] for count in range(len(others) + 1) if core or count]

    def _journey(self, world: World, party: list[str]) -> Journey:
        return Journey(self.goal, party, len(world.things), NIGHTS_OF_FOOD * len(party))

    def _summarised(self, world: World) -> Journey:
        """A card's own people go. Otherwise two do."""
        parties = self._parties(world)
        return self._journey(world, parties[0] if self.goal.errand else parties[:2][-1])

    def ask(self, world: World, content: Content) -> Question | None:
        if not (parties := self._parties(world)):
            return None
        options = [
            Option(
                ",".join(party),
                content.line("muster.party" if party[1:] else "muster.alone", names=listed([*map(mark, party)])),
                content.line(f"muster.stake_{len(party)}"),
                worth=2 - abs(len(party) - 2.2),
            )
            for party in parties
        ]
        roll = Party(world, content, self._summarised(world)).goal_contest()
        odds = odds_in_words(roll.town.dice, roll.oracle.dice)
        options.append(Option(SUMMARY, content.line("muster.summary"), content.line("muster.summary_stake"), odds))
        at = self.goal.at
        lines = (content.line("muster.goal", goal=self.goal.name, hexes=distance(at), bearing=bearing(at)),)
        return Question(
            "choice", content.line("ask.muster"), tuple(options), lines=lines, hint=content.line("muster.hint")
        )

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        if not self._parties(world):
            if self.goal.errand:
                turn.then(Homecoming(self._journey(world, list(self.bound_to_go)), was_played=False))
            return
        is_played = answer not in ("", SUMMARY)
        trek = Trek(turn, self._journey(world, answer.split(",")) if is_played else self._summarised(world))
        turn.emit(RolesCast({f"traveller_{number}": id for number, id in enumerate(trek.members, 1)}))
        if is_played or not self.goal.errand:
            _take_leave(trek)
        if is_played:
            turn.then(Onward(trek.journey))
        else:
            _summarise(trek)


def _take_leave(trek: Trek) -> None:
    goal, members = trek.journey.goal, trek.members
    if goal.thread:
        trek.story("#trek_question#", thread=goal.thread)
    symbol = "#trek_left_company#" if members[1:] else "#trek_left_alone#"
    trek.story(symbol, names=listed([*map(mark, members)]), bearing=bearing(goal.at))


def _summarise(trek: Trek) -> None:
    journey = trek.journey
    try_goal(trek)
    for at in route(HOME, journey.goal.at):
        step_to(trek, at)
    if not journey.goal.errand:
        trek.story(f"#walk_{trek.habitat}#")
        reach_goal(trek)
    journey.day = distance(journey.goal.at) + 1
    pass_days(trek.turn, journey.day)
    trek.turn.then(Homecoming(journey, was_played=False))
