"""Reaching the goal, and the two moves that end an expedition: trying for it, and giving it up."""

from journal.rules.expedition.moves import Move, move
from journal.rules.expedition.party import Party
from journal.rules.expedition.trek import Trek
from journal.story.wilds import wilds


def first_sight(trek: Trek) -> str:
    goal = trek.journey.goal
    wonder = wilds().wonders[goal.wonder]
    naming = trek.words("#trek_named#" if goal.thread else "#trek_rumour_true#", place=wonder.name)
    return f"{trek.words(wonder.text, one=trek.members[0])} {naming}"


def show_goal(trek: Trek) -> None:
    """A card keeps what is there until its roll has been made."""
    goal = trek.journey.goal
    if goal.wonder:
        trek.show(first_sight(trek))
    else:
        trek.say("#cave_arrived#" if trek.journey.cave else "#trek_arrived_again#" if goal.site else "#trek_arrived#")


def try_goal(trek: Trek) -> None:
    trek.journey.result = trek.goal_contest().roll(trek.turn)


def attempt_move(party: Party, worth: float) -> Move:
    goal = party.journey.goal
    wording = "ask" if goal.thread else "study" if goal.wonder else "attempt"
    return move(party, "attempt", try_goal, worth, party.goal_contest(), wording=wording)


def home_move(party: Party) -> Move:
    """A careful party goes on until all of them are hurt and the goal is still unfound."""
    is_spent = party.hurt == party.members and party.journey.trail and not party.journey.found_on
    return move(party, "home", _give_up, 9 if is_spent else -1)


def _give_up(trek: Trek) -> None:
    journey = trek.journey
    hurt = trek.hurt
    reasons = {
        "bereaved": trek.dead,
        "hurt": hurt,
        "cave": journey.cave,
        "there": journey.found_on,
        "lost": journey.is_lost,
        "hungry": not trek.can_eat,
    }
    reason = next((reason for reason, holds in reasons.items() if holds), "unwilling")
    trek.turn_back(reason, one=(hurt or trek.members)[0])
