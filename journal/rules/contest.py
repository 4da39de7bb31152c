"""The two sides of a scene's Fate Roll, and the rolling of it."""

from collections.abc import Sequence
from typing import NamedTuple

from journal.rules.fate import Side, fate_roll
from journal.rules.pools import credited, hindrances, personal_features, suggested_features
from journal.rules.staging import Staged
from journal.rules.turn import Turn
from journal.story.cards import Choice
from journal.story.content import Content
from journal.world.facts import Lost, Winner
from journal.world.marks import mark
from journal.world.state import World
from journal.world.things import Thing

FIRST_DOOM_DICE = 3
USUAL_DICE = {"discover": 2, "build": 2}
HARD_DICE = 3


class Contest(NamedTuple):
    who: str
    features: list[Thing]
    town: Side
    oracle: Side

    def roll(self, turn: Turn) -> Winner:
        roll = fate_roll(turn.dice, self.town, self.oracle)
        turn.emit(roll, *(Lost(thing.id) for thing in self.features if thing.kind == "charm"))
        return roll.winner


def oracle_dice(world: World, kind: str) -> int:
    """Before conditions: 3, 4 and 5 for the dooms in turn, and one fewer just after a scene that was won."""
    if kind != "doom":
        return USUAL_DICE.get(kind, HARD_DICE)
    has_just_won = any(choice.result == "won" for choice in world.chapters[-1].choices[-1:])
    return FIRST_DOOM_DICE + world.dooms_met - 1 - has_just_won


def contest(
    world: World, content: Content, staged: Staged, kind: str, choice: Choice, picked: Sequence[str] | None = None
) -> Contest:
    """`picked` is the player's own list of features, in place of the suggested one."""
    roles = staged.cast.roles
    who = roles[choice.who or ""]
    if picked is None:
        helpers = [roles[choice.helper]] if choice.helper in roles and choice.helper else []
        if not (choice.versus or choice.expedition):  # anyone else in the scene may lend a hand
            helpers += staged.people(world)
        helpers = [id for id in helpers if id in world.people and world.people[id].alive]
        features = suggested_features(world, who, helpers, choice.tags, in_doom=kind == "doom")
    else:
        features = [world.things[id] for id in picked if world.things[id].lost is None]
    town = Side(mark(who), [*(credited(thing, who) for thing in features), *staged.odds_for])
    if choice.versus:
        rival = roles[choice.versus]
        oracle = Side(mark(rival), [mark(thing.id) for thing in personal_features(world, rival, choice.tags)])
        return Contest(who, features, town, oracle)
    against = list(staged.offers[choice.id].against if choice.id in staged.offers else choice.against)
    if kind == "doom":
        against = against[: oracle_dice(world, kind) - 1]
    against += [*staged.odds_against, *hindrances(world, choice.tags)]
    return Contest(who, features, town, Side(content.line("fate.oracle"), against))
