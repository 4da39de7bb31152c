"""Every step that can be saved, and what comes next when none is waiting."""

from typing import Any

import msgspec

from journal.rules import describing, ending, event, features, founding, haven, haven_actions, own_plan, passage, scene
from journal.rules.barter import Barter, ChooseNeighbours
from journal.rules.expedition.homecoming import Homecoming
from journal.rules.expedition.muster import Muster
from journal.rules.expedition.onward import Onward
from journal.rules.expedition.setting_out import ChooseGoal, ThreadCalls
from journal.rules.oracle import Consult
from journal.rules.picking import PickFeatures
from journal.rules.revising import Revise
from journal.rules.table_calls import Interrupted
from journal.rules.turn import Step
from journal.rules.writing import Write
from journal.world.state import World

STEPS: tuple[type[Step], ...] = (
    founding.NameTown,
    founding.ChooseLand,
    founding.Contribute,
    founding.MeetTownsfolk,
    describing.DescribePerson,
    describing.OfferInheritance,
    describing.DescribeLandmark,
    event.OpenChapter,
    event.OpenDoomScene,
    event.CloseEvent,
    scene.Choose,
    PickFeatures,
    scene.NameOpposition,
    own_plan.TryOwnPlan,
    features.ConfirmFeatures,
    Write,
    passage.RollTime,
    passage.PassTime,
    passage.MeetNewPeople,
    haven.HavenTurn,
    haven.RollHazard,
    haven.Foreshadow,
    haven.LandOmen,
    haven.PayUpkeep,
    haven_actions.HavenAction,
    haven.HearRumour,
    ThreadCalls,
    ChooseGoal,
    Muster,
    Onward,
    Homecoming,
    ChooseNeighbours,
    Barter,
    ending.End,
    ending.Remember,
    ending.CloseStory,
    ending.Afterword,
    Consult,
    Interrupted,
    Revise,
)
_BY_NAME = {step.__name__: step for step in STEPS}


def read_step(saved: Any) -> Step | None:
    """None for a step that this version does not have, or has in another shape."""
    try:
        return msgspec.convert(saved, _BY_NAME[saved["step"]])
    except (KeyError, TypeError, msgspec.ValidationError):
        return None


def next_steps(world: World) -> list[Step]:
    """Derived from the facts alone, so that a town plays on even when its saved steps cannot be read."""
    if world.ending:
        return [ending.Remember() if world.stage == "memory" else ending.Afterword()]
    if not world.land:
        return [founding.ChooseLand()]
    if not world.deck:
        return [founding.MeetTownsfolk()]
    if due := ending.ending_due(world):
        return [ending.End(due)]
    if world.stage == "event":
        chapter = world.chapters[-1]
        if chapter.kind == "doom" and len(chapter.choices) < ending.DOOM_SCENES:
            return [event.OpenDoomScene()]
        return [event.CloseEvent(), passage.RollTime()]
    return [haven.HavenTurn() if world.stage == "passage" else event.OpenChapter()]
