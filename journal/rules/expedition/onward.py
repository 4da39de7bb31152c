"""The step that an expedition stays in, from the town's ladder until it turns for home."""

from journal.rules.expedition.cave import cave_menu, look_ahead
from journal.rules.expedition.fight import fight_menu, run_away
from journal.rules.expedition.homecoming import Homecoming
from journal.rules.expedition.journey import Journey
from journal.rules.expedition.meeting import meeting_menu
from journal.rules.expedition.moves import Menu
from journal.rules.expedition.party import Party
from journal.rules.expedition.trek import Trek
from journal.rules.expedition.wilderness import pass_watch, wilds_menu
from journal.rules.question import Question
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.state import World


def _menu(party: Party) -> Menu | None:
    """None when a command has killed them all, or ruled out the fight that they are in."""
    journey = party.journey
    if not party.members:
        return None
    if not journey.foe:
        return cave_menu(party) if journey.cave else wilds_menu(party)
    if not journey.foe.round:
        return meeting_menu(party)
    return fight_menu(party) if party.may_fight else None


class Onward(Step):
    journey: Journey

    def ask(self, world: World, content: Content) -> Question | None:
        party = Party(world, content, self.journey)
        if not (menu := _menu(party)):
            return None
        return Question("choice", menu.prompt, tuple(move.option for move in menu.moves), lines=(*party.status(), ""))

    def resolve(self, turn: Turn, answer: str) -> None:
        trek = Trek(turn, self.journey)
        journey = trek.journey
        if menu := _menu(trek):
            next(move for move in menu.moves if move.option.key == answer).make(trek)
        elif trek.members:
            run_away(trek)
        if trek.members and not (journey.foe or journey.result):
            if journey.cave:
                look_ahead(trek)
            elif journey.watch_ends:
                pass_watch(trek)
        turn.then(Onward(journey) if trek.members and not journey.result else Homecoming(journey))
