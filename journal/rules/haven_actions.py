"""The one thing that the town does with its quiet weeks."""

from collections.abc import Callable
from typing import NamedTuple

from journal.rules.barter import ChooseNeighbours
from journal.rules.expedition.muster import fit_to_go
from journal.rules.expedition.setting_out import set_out, wanderlust
from journal.rules.pools import charms, personal_features, town_features
from journal.rules.question import Option, Question
from journal.rules.survival import heal
from journal.rules.town import change_hearth, change_stores, named_and_noted, raise_again
from journal.rules.townsfolk import pass_on_feature, teachable, welcome_incomer
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.story.flags import MOST_HEARTH, MOST_STORES
from journal.story.past import first_ruins
from journal.world.facts import Tied, Untied
from journal.world.hexes import HOME
from journal.world.people import Person, Skill
from journal.world.state import World
from journal.world.things import MapSymbol

FEAST_STORES = 2
CROWDED = 14
MOST_FEATURES_TO_BE_TAUGHT = 2
YEARS_BETWEEN_PAINTINGS = 15
PAINTING = "painting"
BUILDINGS: dict[Skill, MapSymbol] = {
    "farm": "field", "craft": "kiln", "build": "hall", "heal": "house",
    "lore": "shrine", "fight": "wall", "water": "well", "hunt": "store",
}  # fmt: skip


class Action(NamedTuple):
    is_open: Callable[[World], object]
    take: Callable[[Turn], None]
    worth: Callable[[World], float]


def _best_at(turn: Turn, *skills: Skill) -> str:
    world = turn.world
    return max(world.adults(), key=lambda one: len(personal_features(world, one.id, skills)) + turn.random.random()).id


def _feast(turn: Turn) -> None:
    adults = turn.world.adults()
    rivals = [(one, other) for one in adults for other in adults if other.id in one.above.get("rival", [])]
    one, other = rivals[0] if rivals else turn.random.sample(adults, 2)
    change_stores(turn, -FEAST_STORES)
    change_hearth(turn, 1)
    if rivals:
        turn.emit(Untied("rival", one.id, other.id))
    turn.report(turn.tell("action_feast_of_rivals" if rivals else "action_feast", one=one.id, other=other.id))


def _lesson(world: World) -> tuple[Person, Person] | None:
    """The oldest with something to teach, and the youngest with room to learn it."""
    by_age = sorted(world.adults(), key=lambda person: person.born)
    for pupil in reversed(by_age):
        if (
            len(world.standing("feature", owner=pupil.id)) <= MOST_FEATURES_TO_BE_TAUGHT
            and "teacher" not in pupil.above
        ):
            for teacher in by_age:
                if teacher.born < pupil.born - 5 and teachable(world, teacher.id, pupil.id):
                    return teacher, pupil
    return None


def _teach(turn: Turn) -> None:
    lesson = _lesson(turn.world)
    assert lesson
    teacher, pupil = lesson
    knack = pass_on_feature(turn, teacher.id, pupil.id) or turn.tell("some_knack")
    turn.emit(Tied("teacher", teacher.id, pupil.id))
    turn.report(turn.tell("action_teach", teacher=teacher.id, pupil=pupil.id, knack=knack))


def _has_wall_to_paint(world: World) -> bool:
    paintings = [thing for thing in world.standing("custom") if thing.key == PAINTING]
    return all(world.year - painting.year >= YEARS_BETWEEN_PAINTINGS for painting in paintings)


def _paint(turn: Turn) -> None:
    painting = turn.gain("custom", turn.tell("painting"), tags=("art",), key=PAINTING)
    turn.report(turn.tell("action_paint", person=_best_at(turn, "art"), painting=painting.id))


def _prepare(charm: str, skill: Skill) -> Callable[[Turn], None]:
    def take(turn: Turn) -> None:
        turn.gain("charm", turn.content.line(f"names.{charm}"), key=charm)
        turn.report(turn.tell(f"action_{charm}", person=_best_at(turn, skill)))

    return take


def _build(turn: Turn) -> None:
    """What the town most lacks."""
    skill = min(BUILDINGS, key=lambda skill: len(town_features(turn.world, [skill])) + turn.random.random())
    name, note = named_and_noted(turn, f"building_{skill}")
    maker = _best_at(turn, "build", skill)
    change_stores(turn, -1)
    building = turn.gain("building", name, tags=(skill,), owner=maker, note=note, at=HOME, symbol=BUILDINGS[skill])
    turn.report(turn.tell("action_build", person=maker, building=building.id))


def _repair(turn: Turn) -> None:
    ruin = max(first_ruins(turn.world), key=lambda ruin: (len(ruin.tags), ruin.lost or 0))
    maker = _best_at(turn, "build")
    change_stores(turn, -1)
    turn.report(turn.tell("action_repair", person=maker, building=raise_again(turn, ruin, maker).id))


def _lay_in_stores(turn: Turn) -> None:
    change_stores(turn, 1)
    turn.report(turn.tell("action_stores", person=_best_at(turn, "farm", "hunt")))


def _welcome(turn: Turn) -> None:
    turn.report(*welcome_incomer(turn))


ACTIONS = {
    "rest": Action(lambda _: True, heal, lambda world: 1 + 2 * len(world.standing("ailment"))),
    "feast": Action(
        lambda world: world.stores >= FEAST_STORES and len(world.adults()) > 1,
        _feast,
        lambda world: 3 * (MOST_HEARTH - world.hearth),
    ),
    "teach": Action(_lesson, _teach, lambda _: 1.5),
    "paint": Action(_has_wall_to_paint, _paint, lambda _: 1.6),
    "remedy": Action(lambda world: not charms(world, "remedy"), _prepare("remedy", "heal"), lambda _: 1.2),
    "build": Action(lambda world: world.stores, _build, lambda world: 2.2 * (world.hearth == MOST_HEARTH)),
    "repair": Action(
        lambda world: world.stores and first_ruins(world), _repair, lambda world: 2.3 * (world.hearth == MOST_HEARTH)
    ),
    "stores": Action(
        lambda world: world.stores < MOST_STORES and world.season in ("summer", "autumn"), _lay_in_stores, lambda _: 2
    ),
    "welcome": Action(lambda world: len(world.living()) < CROWDED, _welcome, lambda world: 7 - len(world.adults())),
    "rite": Action(lambda world: not charms(world, "rite"), _prepare("rite", "lore"), lambda _: 2.5),
    "barter": Action(
        lambda world: world.stores or world.standing("heirloom"),
        lambda turn: turn.then(ChooseNeighbours()),
        lambda world: 0.8 * world.stores,
    ),
    "set_out": Action(fit_to_go, set_out, wanderlust),
}


class HavenAction(Step):
    def ask(self, world: World, content: Content) -> Question | None:
        if not world.adults():
            return None
        options = tuple(
            Option(key, content.line(f"action.{key}"), content.line(f"action.{key}_stake"), worth=action.worth(world))
            for key, action in ACTIONS.items()
            if action.is_open(world)
        )
        return Question("choice", content.line("action.ask"), options, suggestions=("rest",), compact=True)

    def resolve(self, turn: Turn, answer: str) -> None:
        if answer:
            ACTIONS[answer].take(turn)
