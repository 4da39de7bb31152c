"""Who goes, and whether the journey is played or told in one roll."""

from journal.rules.expedition.goal import try_goal
from journal.rules.expedition.homecoming import Homecoming
from journal.rules.expedition.journey import Cave, Goal, Journey
from journal.rules.expedition.onward import Onward
from journal.rules.expedition.party import Party
from journal.rules.expedition.tale import STRAND
from journal.rules.expedition.trek import Trek
from journal.rules.expedition.wilderness import step_to
from journal.rules.fate import odds_in_words
from journal.rules.pools import personal_features
from journal.rules.question import Option, Question
from journal.rules.town import pass_days
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.facts import RolesCast
from journal.world.hexes import HOME, bearing, distance, route
from journal.world.marks import listed, mark
from journal.world.state import World

MOST_IN_PARTY = 3
NIGHTS_OF_FOOD = 2
PRIME = range(16, 56)
SUMMARY = "summary"


def fit_to_go(world: World) -> list[str]:
    """Best first. Someone always stays to keep the fire."""
    ailing = {ailment.owner for ailment in world.standing("ailment")}
    fit = [one for one in world.adults() if one.id not in ailing and one.age(world.year) in PRIME]
    fit.sort(key=lambda one: (-len(personal_features(world, one.id, ("wild", "hardy", "hunt"))), one.scenes))
    return [one.id for one in fit][: len(world.adults()) - 1]


class Muster(Step):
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
        _take_leave(trek)
        if is_played:
            turn.then(Onward(trek.journey))
        else:
            _summarise(trek)


def _take_leave(trek: Trek) -> None:
    """Told now, so that it comes before whatever a command does meanwhile. A card has given its own reason."""
    goal, size = trek.journey.goal, "company" if trek.members[1:] else "alone"
    if goal.errand:
        trek.narrate(trek.words(f"#trek_sent_{size}#"), strand=STRAND)
        return
    why = "thread" if goal.thread else "site" if goal.site else "rumour"
    reason = trek.words(f"#trek_why_{why}#", one=trek.members[0], thread=goal.thread)
    trek.narrate(reason, trek.words(f"#trek_left_{size}#", one=trek.members[0]))


def _summarise(trek: Trek) -> None:
    journey = trek.journey
    try_goal(trek)
    for at in route(HOME, journey.goal.at):
        step_to(trek, at)
    journey.found_on = distance(journey.goal.at) // 2 + 1
    journey.day = distance(journey.goal.at) + 1
    if journey.goal.cave:
        journey.cave = Cave([], fat=0)
    pass_days(trek.turn, journey.day)
    trek.turn.then(Homecoming(journey, was_played=False))
