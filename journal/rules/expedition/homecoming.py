"""The walk home, and what an expedition leaves behind."""

from msgspec.structs import replace

from journal.rules.expedition.finds import find_something, map_wonder
from journal.rules.expedition.journey import Errand, Journey
from journal.rules.expedition.trek import Trek
from journal.rules.outcome import conclude
from journal.rules.town import add_site, change_stores, pass_days
from journal.rules.turn import Step, Turn
from journal.rules.writing import Write
from journal.story import changes as c
from journal.story.cards import Choice, Outcome
from journal.story.english import counted, listed
from journal.story.wilds import wilds
from journal.world.facts import Lost, TrailWalked
from journal.world.hexes import HOME, bearing, distance
from journal.world.marks import mark
from journal.world.things import Thing, ThingKind

RATIONS_TO_A_STORE = 10
DAYS_LATE = 3
THREAD_YEARS = 8
# What still follows from a card when its own telling cannot be used.
_IMPERSONAL = (c.Making, c.AddThread, c.Close, c.Stores)


def walk_home(trek: Trek) -> None:
    """One roll. Losing it costs days and food, and gives a first hurt in a party that was worn out or lost."""
    journey = trek.journey
    journey.cave, journey.foe, journey.watch, journey.weather = None, None, 0, ""
    if not (trek.members and journey.trail):
        return
    roll, days = trek.wildcraft("hardy"), (distance(journey.at) + 1) // 2
    if trek.wins(roll):
        trek.aside("#home_easy#")
    else:
        days, journey.rations = days + DAYS_LATE, 0
        if (journey.weariness > 1 or journey.is_lost) and not trek.is_hurt(roll.who):
            trek.story("#home_hurt#", one=roll.who)
            trek.wound(roll.who, "#cause_road#")
        else:
            (trek.aside if journey.goal.errand else trek.story)("#home_late#")
    journey.day += days
    pass_days(trek.turn, days)


class Homecoming(Step):
    journey: Journey
    was_played: bool = True

    def resolve(self, turn: Turn, answer: str) -> None:
        trek = Trek(turn, self.journey)
        journey = trek.journey
        journey.result = journey.result or "oracle"
        if not journey.goal.errand and trek.members:
            _tell_goal(trek)
        if self.was_played:
            walk_home(trek)
        if not trek.members:
            journey.result = "oracle"
        if journey.trail:
            turn.emit(TrailWalked((HOME, *journey.trail)))
        if journey.goal.errand:
            _conclude_card(trek, journey.goal.errand)
        trek.new_scene()
        if self.was_played or not journey.goal.errand:
            _tell_return(trek)
        _leave_place_and_thread(trek)
        if not journey.goal.errand:
            _close_own_goal(trek)


def _tell_goal(trek: Trek) -> None:
    """For a goal that no card tells."""
    journey, is_won = trek.journey, trek.journey.result != "oracle"
    if journey.wonder:
        wonder = wilds().wonders[journey.wonder]
        map_wonder(trek, wonder, journey.goal.at, is_understood=is_won)
        trek.story(wonder.use if is_won else "#trek_baffled#")
    elif is_won and not find_something(trek):
        journey.rations += RATIONS_TO_A_STORE
        trek.story("#trek_loaded#")
    elif journey.has_tried_goal and not is_won:
        trek.story("#trek_baffled#")


def _tell_return(trek: Trek) -> None:
    journey = trek.journey
    dead = listed([mark(id) for id in journey.party if id not in trek.members])
    symbol = "home_nobody" if not trek.members else "home_bereaved" if dead else "home_all"
    told = [trek.words(f"#{symbol}#", dead=dead, span=counted(journey.day, "days"))]
    if trek.members and journey.rations >= RATIONS_TO_A_STORE:
        change_stores(trek.turn, 1)
        told.append(trek.words("#home_laden#"))
    # A card tells its own homecoming.
    (trek.aside if journey.goal.errand and not dead else trek.story)("#told#", told=" ".join(told))


def _conclude_card(trek: Trek, errand: Errand) -> None:
    turn, journey = trek.turn, trek.journey
    choice = errand.choice(trek.world)
    trek.new_paragraph()
    if not errand.staged.departed(trek.world):
        conclude(turn, errand.staged, choice, journey.result, found_at=journey.goal.at)
        return
    # The card's words and questions would have the dead walking about.
    conclude(turn, errand.staged, _without_its_people(choice), journey.result, found_at=journey.goal.at)
    turn.next_steps = [step for step in turn.next_steps if not (isinstance(step, Write) and step.kind == "answer")]
    if trek.members:
        trek.story("#home_dear_win#" if journey.result != "oracle" else "#home_for_nothing#")
    trek.ask_player("#home_question#")


def _without_its_people(choice: Choice) -> Choice:
    win, lose = (
        outcome and Outcome(text="", changes=[one for one in outcome.changes if isinstance(one, _IMPERSONAL)])
        for outcome in (choice.win, choice.lose)
    )
    return replace(choice, win=win, lose=lose, who=None)


def _brought(trek: Trek, kind: ThingKind) -> list[Thing]:
    return [thing for thing in list(trek.world.things.values())[trek.journey.things_before :] if thing.kind == kind]


def _leave_place_and_thread(trek: Trek) -> None:
    """Even a failure puts something on the map and leaves a question open."""
    journey, turn = trek.journey, trek.turn
    at = journey.at if journey.at != HOME else journey.goal.at
    dead = [id for id in journey.party if id not in trek.members]
    if journey.trail and dead:
        name = trek.line("place.cairn", dead=mark(dead[0]))
        add_site(turn, name, at, note=trek.line("place.cairn_note", dead=mark(dead[0])), symbol="grave")
    elif not _brought(trek, "site"):
        note = trek.line("place.camp_note" if journey.trail else "place.unreached_note", goal=journey.goal.name)
        site = add_site(turn, turn.tell("place_name"), at, note=note, symbol="camp")
        if journey.trail:
            trek.story("#home_named#", place=site.id)
    if _brought(trek, "thread"):
        return
    if wonders := [one for site in _brought(trek, "site") for one in wilds().wonders.values() if one.name == site.name]:
        text, tag = wonders[-1].thread, "mystery"
    else:
        symbol = "#thread_unfinished#" if journey.result == "oracle" else "#thread_further#"
        text, tag = trek.words(symbol, place=_brought(trek, "site")[-1].id, bearing=bearing(at)), "journey"
    turn.gain("thread", text, tags=(tag,), due=trek.world.year + THREAD_YEARS)


def _close_own_goal(trek: Trek) -> None:
    thread = trek.world.things.get(trek.journey.goal.thread)
    if thread and thread.lost is None and trek.journey.result != "oracle":
        trek.turn.emit(Lost(thread.id))
        trek.story("#home_answered#")
        trek.ask_player("#home_thread_question#", thread=thread.id)
    else:
        trek.ask_player("#home_question#")
