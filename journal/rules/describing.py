"""The questions by which a player adds a person or landmark of their own."""

from msgspec.structs import replace

from journal.errors import DoomsError
from journal.rules.features import split_tags
from journal.rules.naming import unused_name
from journal.rules.passage import LAST_AGES
from journal.rules.question import Option, Question
from journal.rules.town import LANDMARK_SYMBOLS, named_and_noted, room_for_landmark
from journal.rules.townsfolk import (
    add_person,
    fresh_name,
    give_parents,
    pass_on_feature,
    possible_parents,
    teachable,
    wanted_skill,
)
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.hexes import Hex, bearing
from journal.world.marks import mark
from journal.world.people import PRONOUNS, Origin, Pronouns
from journal.world.state import World

_OFFERED = 6
_NOBODY = "nobody"


def checked_age(typed: str) -> int:
    if not (typed.isdecimal() and int(typed) < LAST_AGES[1]):
        raise DoomsError(f"Give an age from 0 to {LAST_AGES[1] - 1}.")
    return int(typed)


def describe_person(turn: Turn, name: str = "") -> "DescribePerson":
    skills = [wanted_skill(turn) for _ in range(_OFFERED)]
    return DescribePerson(
        names=tuple(fresh_name(turn) for _ in range(_OFFERED)),
        ages=tuple(map(str, turn.random.sample(range(16, 56), _OFFERED))),
        features=tuple(f"{named_and_noted(turn, f'feature_{skill}')[0]} #{skill}" for skill in skills),
        usual_pronouns=turn.random.choice(PRONOUNS),
        name=unused_name(turn.world, name, turn.world.people) if name else "",
    )


class DescribePerson(Step):
    """Asks for the first thing that it does not know yet."""

    aside = True
    names: tuple[str, ...]
    ages: tuple[str, ...]
    features: tuple[str, ...]
    usual_pronouns: Pronouns
    name: str = ""
    pronouns: Pronouns | None = None
    age: int | None = None
    feature: str = ""

    def ask(self, world: World, content: Content) -> Question | None:
        def prompt(key: str) -> str:
            return content.line(f"person.{key}", name=self.name)

        if not self.name:
            return Question("line", prompt("name"), suggestions=self.names)
        if not self.pronouns:
            options = tuple(Option(one, one) for one in PRONOUNS)
            return Question("choice", prompt("pronouns"), options, (self.usual_pronouns,), compact=True)
        if self.age is None:
            return Question("line", prompt("age"), suggestions=self.ages)
        if not self.feature:
            return Question("line", prompt("feature"), suggestions=self.features, hint=prompt("feature_hint"))
        parents = [Option(one.id, mark(one.id)) for one in possible_parents(world, (self.age, self.age))]
        if not parents:
            return None
        return Question("choice", prompt("parent"), (Option(_NOBODY, prompt("no_parent")), *parents), compact=True)

    def resolve(self, turn: Turn, answer: str) -> None:
        if not self.name:
            turn.then(replace(self, name=unused_name(turn.world, answer, turn.world.people)))
        elif not self.pronouns:
            turn.then(replace(self, pronouns=answer))
        elif self.age is None:
            turn.then(replace(self, age=checked_age(answer)))
        elif not self.feature:
            split_tags(answer)  # an unknown skill is refused while it can still be retyped
            turn.then(replace(self, feature=answer))
        else:
            self._add(turn, self.age, answer)

    def _add(self, turn: Turn, age: int, parent_id: str) -> None:
        world = turn.world
        parent = world.people.get(parent_id)
        origin: Origin = "founder" if not world.chapters else "born" if parent else "incomer"
        person = add_person(turn, self.name, world.year - age, origin, self.pronouns)
        text, tags = split_tags(self.feature)
        if text:
            turn.gain("feature", text, tags=tags, owner=person.id)
        if parent:
            give_parents(turn, person, parent)
            turn.then(OfferInheritance(parent.id, person.id))


class OfferInheritance(Step):
    aside = True
    parent: str
    child: str

    def ask(self, world: World, content: Content) -> Question | None:
        if not teachable(world, self.parent, self.child):
            return None
        prompt = content.line("person.inherit", name=mark(self.child), parent=mark(self.parent))
        options = tuple(Option(key, content.line(f"answers.{key}")) for key in ("no", "yes"))
        return Question("choice", prompt, options, compact=True)

    def resolve(self, turn: Turn, answer: str) -> None:
        if answer == "yes":
            pass_on_feature(turn, self.parent, self.child)


def describe_landmark(turn: Turn) -> "DescribeLandmark":
    at = room_for_landmark(turn)
    offered = (named_and_noted(turn, f"landmark_{turn.world.terrain[at]}") for _ in range(_OFFERED))
    return DescribeLandmark(at, dict(offered))


class DescribeLandmark(Step):
    aside = True
    at: Hex
    notes: dict[str, str]  # by suggested name

    def ask(self, world: World, content: Content) -> Question:
        prompt = content.line("founding.landmark", direction=bearing(self.at), terrain=world.terrain[self.at])
        return Question("line", prompt, suggestions=tuple(self.notes))

    def resolve(self, turn: Turn, answer: str) -> None:
        name = unused_name(turn.world, answer, (place.id for place in turn.world.places()))
        symbol = LANDMARK_SYMBOLS[turn.world.terrain[self.at]]
        turn.gain("landmark", name, note=self.notes.get(answer, ""), at=self.at, symbol=symbol)
