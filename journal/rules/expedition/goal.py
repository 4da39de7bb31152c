"""The two moves that end an expedition: trying for the goal, and giving it up."""

from journal.rules.expedition.party import Party
from journal.rules.expedition.trek import Move, Trek, move


def try_goal(trek: Trek) -> None:
    trek.journey.result = trek.goal_contest().roll(trek.turn)
    trek.journey.has_tried_goal = True


def attempt_move(party: Party, worth: float) -> Move:
    wording = "study" if party.journey.wonder else "attempt"
    return move(party, "attempt", try_goal, worth, party.goal_contest(), wording=wording)


def home_move(party: Party) -> Move:
    """A careful party goes on until all of them are hurt and the goal is still unfound."""
    is_spent = all(map(party.is_hurt, party.members)) and party.journey.trail and not party.journey.has_found_goal
    return move(party, "home", lambda trek: trek.turn_back("trek_gave_up"), 9 if is_spent else -1)
