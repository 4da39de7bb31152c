"""Neighbouring peoples, and what they remember."""

from journal.rules.pools import personal_features
from journal.rules.rolls import roll_table
from journal.rules.townsfolk import NEWCOMER_AGES, make_incomer
from journal.rules.turn import Turn
from journal.story.family import PAIRING_AGE
from journal.world.facts import Regarded, Standing
from journal.world.state import World

USUAL_NEIGHBOURS = 3
_MODIFIERS: dict[Standing, int] = {"friendship": 1, "refusal": 1, "grudge": -1, "ban": -1}


def standing_of(world: World, people: str) -> Standing:
    return world.standings.get(people, "acquaintance")


def meet_new_people(turn: Turn) -> str:
    return turn.gain("neighbour", turn.tell("people_name")).id


def some_people(turn: Turn) -> str:
    """The more that the town knows, the likelier it is to be one of them."""
    known = turn.world.standing("neighbour")
    return (
        turn.random.choice(known).id if turn.random.random() < len(known) / USUAL_NEIGHBOURS else meet_new_people(turn)
    )


def regard(turn: Turn, people: str, standing: Standing) -> None:
    """A ban is for ever."""
    if standing_of(turn.world, people) not in (standing, "ban"):
        turn.emit(Regarded(people, standing))


def reaction_modifier(world: World, people: str, speaker: str) -> int:
    return len(personal_features(world, speaker, ["speak"])) + _MODIFIERS.get(standing_of(world, people), 0)


def bad_reaction(turn: Turn, people: str, speaker: str) -> tuple[str, str]:
    """Returns the row's id and the telling. What it costs depends on where they are."""
    row = roll_table(turn, "bad-reaction").row.id
    regard(turn, people, "ban" if row == "turned-back" else "grudge")
    return row, turn.tell(f"reaction_{row.replace('-', '_')}", people=people, person=speaker)


def take_in_friend(turn: Turn, people: str, speaker: str) -> tuple[str, str]:
    """One of theirs joins the lineage. Returns who, and the telling."""
    friend, knack = make_incomer(turn, (PAIRING_AGE, NEWCOMER_AGES[1]))
    return friend.id, turn.tell("reaction_friend", people=people, person=speaker, friend=friend.id, knack=knack)
