"""Casting: filling a scene's roles from the town's own people and past."""

from collections.abc import Callable, Collection, Mapping
from random import Random

from msgspec import Struct

from journal.story.cards import Role, Scene, changes_of
from journal.story.changes import AddPerson
from journal.story.family import birth_years, could_pair, is_single
from journal.story.past import Relic, relics
from journal.world.kinship import are_family, siblings
from journal.world.people import Person
from journal.world.state import Chapter, World

USUAL_AGES = (16, 90)
PAST_PRIME = 65
_MOST_TRIES = 2000  # a cast that takes more searching than this does not fit the town

# Whether a person is so tied to the person in an earlier role.
TIES: dict[str, Callable[[World, Person, Person], bool]] = {
    "child_of": lambda _, person, other: other.id in person.parents,
    "parent_of": lambda _, person, other: other.id in person.children,
    "partner_of": lambda _, person, other: other.id in person.partners,
    "sibling_of": lambda world, person, other: other.id in siblings(world, person),
    "rival_of": lambda _, person, other: other.id in person.above.get("rival", []),
    "pupil_of": lambda _, person, other: other.id in person.above.get("teacher", []),
    "kin_of": are_family,
    "match_for": could_pair,
}


class Cast(Struct, omit_defaults=True):
    """What a scene's text can name."""

    roles: dict[str, str] = {}  # ids
    values: dict[str, str] = {}  # marked text, by symbol or "symbol.facet"
    flags: list[str] = []
    recalls: list[int] = []
    lacking: list[str] = []  # roles that someone or something must be made for


class Casting:
    """One search for a cast."""

    def __init__(
        self,
        world: World,
        scene: Scene,
        random: Random,
        *,
        recalled: str | None = None,
        past: Chapter | None = None,
        keep: Mapping[str, str] | None = None,
        avoid: Collection[str] = (),
    ) -> None:
        self.world, self.roles, self.choices, self.random = world, scene.roles, scene.choices, random
        self.recalled, self.past, self.keep, self.avoid = recalled, past, keep or {}, avoid
        self.births = [one for choice in scene.choices for one in changes_of(choice) if isinstance(one, AddPerson)]
        self._tries = 0

    def cast(self, *, at_any_cost: bool = False) -> Cast | None:
        """Prefers those who are there to making anyone. At any cost, it makes whoever is missing."""
        candidates = {name: self._candidates(name, role) for name, role in self.roles.items()}
        makeable = {name for name in self.roles if self._can_make(name, at_any_cost)}
        if not all(found or name in makeable for name, found in candidates.items()):
            return None
        for may_make in (set(), makeable) if makeable else (makeable,):
            self._tries = 0
            if (filled := self._fill({}, candidates, may_make, at_any_cost)) is not None:
                return self._as_cast(filled)
        return None

    def _can_make(self, name: str, at_any_cost: bool) -> bool:
        role = self.roles[name]
        if role.kind == "building":
            return at_any_cost or not (role.tag or role.was or role.years or name == self.recalled)
        return role.kind == "person" and (role.make or at_any_cost)

    def _fill(
        self, filled: dict[str, Relic | None], candidates: dict[str, list[Relic]], may_make: set[str], force: bool
    ) -> dict[str, Relic | None] | None:
        if len(filled) == len(self.roles):
            return filled
        name = list(self.roles)[len(filled)]
        role = self.roles[name]
        taken = {relic.id for relic in filled.values() if relic}
        # Cards set households against each other, so a couple share a scene only when it asks for them or must.
        partners = {id for one in taken if one in self.world.people for id in self.world.people[one].partners}
        fitting = (one for one in candidates[name] if one.id not in taken and self._is_tied(one.id, role, filled))
        options: list[Relic | None] = [*sorted(fitting, key=lambda one: one.id in partners and not role.pick)]
        if name in may_make and (force or self._could_exist(role, filled)):
            options.append(None)
        for option in options:
            self._tries += 1
            if self._tries > _MOST_TRIES and not force:
                return None
            if done := self._fill({**filled, name: option}, candidates, may_make, force):
                return done
        return None

    def _is_tied(self, id: str, role: Role, filled: dict[str, Relic | None]) -> bool:
        people, things = self.world.people, self.world.things
        for key, is_tied in TIES.items():
            if other_role := getattr(role, key):
                other = filled.get(other_role)
                if not (other and id in people and other.id in people):
                    return False
                if not is_tied(self.world, people[id], people[other.id]):
                    return False
        if role.owner_of:
            owned = filled.get(role.owner_of)
            return bool(owned and owned.id in things and things[owned.id].owner == id)
        return True

    def _could_exist(self, role: Role, filled: dict[str, Relic | None]) -> bool:
        other = filled.get(role.child_of or role.match_for or "")
        person = self.world.people.get(other.id) if other else None
        if role.child_of:
            return bool(person and birth_years(self.world, person, role.age or USUAL_AGES))
        return not role.match_for or bool(person and is_single(self.world, person))

    def _candidates(self, name: str, role: Role) -> list[Relic]:
        """Best first."""
        if name in self.keep:
            return [Relic(self.keep[name])]
        if role.was:
            id = self.past.roles.get(role.was) if self.past else None
            if not id or (id in self.world.people and not self._could_bear(self.world.people[id], name)):
                return []
            return [Relic(id)] if self._can_return(id, role) else []
        if role.kind == "person":
            people = [one for one in self.world.living() if self._fits(one, role) and self._could_bear(one, name)]
            useful = {tag for choice in self.choices if choice.who == name for tag in choice.tags}
            found = [Relic(one.id) for one in sorted(people, key=lambda one: self._rank(one, role, useful))]
        else:
            found = relics(self.world, role, self.random, recalled=name == self.recalled)
        kept = set(self.keep.values())
        return sorted((relic for relic in found if relic.id not in kept), key=lambda relic: relic.id in self.avoid)

    def _can_return(self, id: str, role: Role) -> bool:
        if person := self.world.people.get(id):
            if not person.alive:
                return role.dead_too or role.kind == "dead"
            return role.kind != "dead" and self._fits(person, role)
        if role.kind in ("ruin", "lost_heirloom"):
            return self.world.things[id].lost is not None
        return role.dead_too or self.world.things[id].lost is None

    def _fits(self, person: Person, role: Role) -> bool:
        youngest, oldest = role.age or USUAL_AGES
        return youngest <= person.age(self.world.year) <= oldest and (not role.single or is_single(self.world, person))

    def _could_bear(self, person: Person, name: str) -> bool:
        """Whether they could be the parent of every child that the scene's changes may give to this role."""
        return all(birth_years(self.world, person, change.age) for change in self.births if change.child_of == name)

    def _rank(self, person: Person, role: Role, useful: Collection[str]) -> float:
        """Lowest is best. `useful` are the skills that the role may have to roll with."""
        if role.pick:
            return person.born if role.pick == "oldest" else -person.born
        age = person.age(self.world.year)
        skills = {tag for feature in self.world.standing("feature", owner=person.id) for tag in feature.tags}
        suited = 3.5 * (role.skill in skills) + 2.5 * (not skills.isdisjoint(useful))
        # The old die first, so among those still waiting for a scene they go first.
        waiting = 2 + age / 30 if not person.scenes else 0
        frail = 3 * (age >= PAST_PRIME and not role.age)
        return min(person.scenes, 4) / 2 + frail - waiting - suited + self.random.random()

    def _as_cast(self, filled: dict[str, Relic | None]) -> Cast:
        cast = Cast(lacking=[name for name, relic in filled.items() if not relic])
        for name, relic in filled.items():
            if relic:
                cast.roles[name] = relic.id
                cast.values.update({f"{name}.{facet}": text for facet, text in relic.facets.items()})
                if name == self.recalled and relic.chapter:
                    cast.recalls.append(relic.chapter)
        return cast


def is_gone(world: World, id: str) -> bool:
    return not world.people[id].alive if id in world.people else world.things[id].lost is not None
