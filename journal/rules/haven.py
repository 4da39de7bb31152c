"""The haven turn: hazard, upkeep, one action and a rumour."""

from collections.abc import Callable
from itertools import combinations

from journal.rules.deck import DOOMS, next_kind
from journal.rules.ending import DOOM_SCENES
from journal.rules.expedition.setting_out import ThreadCalls
from journal.rules.haven_actions import HavenAction
from journal.rules.rolls import roll_table
from journal.rules.setbacks import complication, foreshadow, land_omen, setback
from journal.rules.survival import heal, may_be_harmed, roll_to_survive
from journal.rules.town import begin_condition, change_hearth, change_stores, clear_conditions, standing_condition
from journal.rules.townsfolk import MOST_CHILDREN, make_child, pair
from journal.rules.turn import Step, Turn
from journal.story.family import could_pair, parenting_years
from journal.story.land import unexplored
from journal.story.past import is_due
from journal.world.facts import StageReached
from journal.world.hexes import bearing
from journal.world.kinship import living_partner
from journal.world.marks import mark
from journal.world.state import World
from journal.world.things import Thing

OMEN_RUMOUR_SHARE = 0.4  # of the turns in which it is even a candidate, since there are only three to repeat
SHORTAGE_CONDITIONS = {"medicine": "no_medicine", "drought": "drought", "famine": "famine", "trust": "distrust"}


class HavenTurn(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        turn.emit(StageReached("haven"))
        turn.then(RollHazard(), LandOmen(), PayUpkeep(), ThreadCalls(), HavenAction(), HearRumour())


class RollHazard(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        row = roll_table(turn, turn.world.settings.haven_die).row
        if hazard := _HAZARDS.get(row.id):
            hazard(turn)


def _shortage(turn: Turn) -> None:
    world, row = turn.world, roll_table(turn, "shortage").row
    key = SHORTAGE_CONDITIONS[row.id]
    earlier = [thing for thing in world.things.values() if thing.kind == "condition" and thing.key == key]
    if omen := next((one for one in world.standing("omen") if one.key == key), None):
        land_omen(turn, omen)
    elif condition := standing_condition(turn, key):
        turn.report(turn.tell("shortage_worse", condition=condition.id))
    else:
        begin_condition(turn, key)
        has_just_ended = earlier and earlier[-1].lost_chapter == len(world.chapters)
        turn.report(
            turn.tell("shortage_again", condition=earlier[-1].id) if has_just_ended else turn.tell(f"shortage_{row.id}")
        )


def _conditions_clear(turn: Turn) -> None:
    turn.report(*clear_conditions(turn) or _domestic_scene(turn))


def _domestic_scene(turn: Turn) -> list[str]:
    adults = sorted(turn.world.adults(), key=lambda person: person.scenes + turn.random.random())
    return [turn.tell("domestic", one=adults[0].id, other=adults[1].id)] if len(adults) > 1 else []


def _local_change(turn: Turn) -> None:
    changes = [_birth, _birth, _pairing, _pairing, _land_moves]
    turn.random.shuffle(changes)
    turn.report(next(filter(None, (change(turn) for change in changes)), ""))


def _birth(turn: Turn) -> str:
    world = turn.world
    couples = [
        (parent, other)
        for parent in world.adults()
        if (other := living_partner(world, parent))
        and len(parent.children) < MOST_CHILDREN
        and all(world.year in parenting_years(one) for one in (parent, other))
        and all(world.people[child].born < world.year - 1 for child in parent.children)
    ]
    if not couples:
        return ""
    parent, other = turn.random.choice(couples)
    baby = make_child(turn, (0, 0), parent=parent).person
    told = turn.tell("birth", baby=baby.id, parent=parent.id, other=other.id)
    return f"{told} {turn.tell('namesake', person=baby.id, dead=baby.honours)}" if baby.honours else told


def _pairing(turn: Turn) -> str:
    couples = [couple for couple in combinations(turn.world.adults(), 2) if could_pair(turn.world, *couple)]
    return pair(turn, *turn.random.choice(couples)) if couples else ""


def _land_moves(turn: Turn) -> str:
    landmarks = turn.world.standing("landmark")
    return turn.tell("land_change", landmark=turn.random.choice(landmarks).id) if landmarks else ""


def _full_recovery(turn: Turn) -> None:
    heal(turn)
    change_hearth(turn, 1)
    turn.report(turn.tell("full_recovery"))


def _foreshadow(turn: Turn) -> None:
    """An omen that is due lands first, so that the new sign is not taken for its cause."""
    if _due_omen(turn.world):
        turn.then(LandOmen(), Foreshadow())
    else:
        foreshadow(turn)


# By row id, for both printings of the die.
_HAZARDS: dict[str, Callable[[Turn], None]] = {
    "setback": setback,
    "shortage": _shortage,
    "conditions-clear": _conditions_clear,
    "local-change": _local_change,
    "foreshadowing": _foreshadow,
    "full-recovery": _full_recovery,
    "complication": complication,
    "clue": _foreshadow,
    "abatement": _conditions_clear,
}


class Foreshadow(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        foreshadow(turn)


def _due_omen(world: World) -> Thing | None:
    """An omen never outwaits a doom that could be the end."""
    may_end = next_kind(world) == "doom" and (world.dooms_met == DOOMS - 1 or world.hearth <= DOOM_SCENES)
    return next((one for one in world.standing("omen") if may_end or (one.due or 0) <= len(world.chapters)), None)


class LandOmen(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        if omen := _due_omen(turn.world):
            land_omen(turn, omen)
            turn.then(LandOmen())


class PayUpkeep(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        world, conditions = turn.world, turn.content.conditions
        wants = [
            one for one in world.standing("condition") if one.key in conditions and conditions[one.key].eats_stores
        ]
        if not wants:
            return
        may_tell, fate = "hunger" not in world.settings.limits, []
        if world.stores:
            change_stores(turn, -1)
            told = turn.tell("upkeep_paid")
        elif mortal := [person for person in world.living() if may_be_harmed(world, person)]:
            fate = roll_to_survive(turn, min(mortal, key=lambda person: person.born), "cause_hunger" * may_tell)
            told = turn.tell("upkeep_unpaid") if may_tell else ""
        else:
            return
        # A want that drags on would be in every chapter, so the chronicle has only its start and its victims.
        if fate or max(want.chapter for want in wants) == len(world.chapters):
            turn.report(told, *fate)
        elif told:
            turn.remark(told)


class HearRumour(Step):
    """Talk, for the screen. What comes of it goes in the chronicle."""

    def resolve(self, turn: Turn, answer: str) -> None:
        world, random = turn.world, turn.random
        threads = [thread for thread in world.standing("thread") if thread.chapter < len(world.chapters)]
        due = [thread for thread in threads if is_due(world, thread)]
        rumours = [("rumour_thread", {"thread": mark(random.choice(pile).id)}) for pile in (threads, due) if pile]
        if (doom := world.dooms.get(world.dooms_met)) and random.random() < OMEN_RUMOUR_SHARE:
            rumours.append(("rumour_omen", {"omen": doom.omen}))
        if hexes := list(unexplored(world, turn.content)):
            rumours.append(("rumour_land", {"direction": bearing(random.choice(hexes))}))
        if rumours:
            symbol, bindings = random.choice(rumours)
            turn.remark(turn.tell(symbol, **bindings))
