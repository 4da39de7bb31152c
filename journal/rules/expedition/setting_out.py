"""How an expedition starts: from a card, from a thread that has come due, or as the haven action."""

from msgspec.structs import replace

from journal.rules.expedition.finds import unclaimed
from journal.rules.expedition.journey import Errand, Goal
from journal.rules.expedition.muster import MOST_IN_PARTY, Muster, fit_to_go
from journal.rules.expedition.trek import pick
from journal.rules.question import Option, Question
from journal.rules.staging import Staged
from journal.rules.turn import Step, Turn
from journal.story.cards import Choice
from journal.story.content import Content
from journal.story.flags import LOW_HEARTH
from journal.story.land import true_terrain
from journal.story.past import is_due
from journal.story.wilds import wilds
from journal.world.gazetteer import whereabouts
from journal.world.hexes import HOME, TERRAINS, Hex, Terrain, bearing, distance
from journal.world.marks import capitalised, mark
from journal.world.state import World
from journal.world.things import Thing

CAVE_COUNTRY = ("hills", "mountains")
CAVE_SHARE = 0.6  # of the rumours from there
CHAPTERS_BETWEEN = 6  # how seldom a careful town sets out of its own accord
STAY = "stay"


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
    """A wonder that the town has only heard of, or the one beside which a thread's answer lies."""
    named = (one for one in TERRAINS if thread and turn.content.line(f"through.{one}") in thread.name)
    at = _far_hex(turn, next(named, None))
    terrain = true_terrain(turn.world, turn.content)[at]
    is_cave = not thread and terrain in CAVE_COUNTRY and turn.random.random() < CAVE_SHARE
    wonder = pick(turn, unclaimed(turn.world, wilds().wonders), "cave" if is_cave else terrain)
    if thread:
        return Goal(turn.content.line("goal.answer"), at, thread=thread.id, wonder=wonder)
    return Goal(wilds().wonders[wonder].rumour if wonder else turn.content.line("goal.land"), at, is_cave, wonder)


def _calling(turn: Turn) -> list[Thing]:
    """The threads that ask where something is, since a place is what a journey finds. Those that are due come first."""
    world, where = turn.world, turn.content.line("goal.answerable")
    threads = [one for one in world.standing("thread") if "journey" in one.tags and one.name.startswith(where)]
    return sorted(threads, key=lambda thread: not is_due(world, thread))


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
    goals = [_goal_in_the_wilds(turn, thread) for thread in _calling(turn)[:2]]
    goals += {goal.name: goal for goal in (_goal_in_the_wilds(turn) for _ in range(2))}.values()
    sites = [site for site in world.standing("site") if site.at and distance(site.at) > 1 and site.symbol != "camp"]
    for site in turn.random.sample(sites, min(2, len(sites))):
        goals.append(Goal(mark(site.id), site.at or HOME, site.symbol == "cave", site=site.id))
    turn.then(ChooseGoal(tuple(goals)))


class ThreadCalls(Step):
    """A thread that came due in this passage offers its journey once."""

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        due = [one for one in _calling(turn) if world.chapters[-1].year < (one.due or 0) <= world.year]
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
        kind = "thread" if goal.thread else "cave" if goal.cave else "land"
        stake = content.line(f"goal.{kind}_stake", hexes=distance(goal.at), bearing=bearing(goal.at))
        return Option(str(number), mark(goal.thread) if goal.thread else capitalised(goal.name), stake, worth=2)

    def resolve(self, turn: Turn, answer: str) -> None:
        if answer not in ("", STAY):
            turn.then(Muster(self.goals[int(answer)], tuple(fit_to_go(turn.world)[:1])))
