"""The lineage as an outline, for the screen and the chronicle alike."""

from collections.abc import Iterator

from journal.world.calendar import year_in_words
from journal.world.marks import listed
from journal.world.people import Person, TieKind
from journal.world.state import World

_FROM_ABOVE: dict[TieKind, str] = {
    "partner": "partner of",
    "sibling": "sibling of",
    "foster": "fostered by",
    "teacher": "taught by",
    "rival": "rival of",
}


def outline(world: World) -> Iterator[tuple[int, Person]]:
    """Everyone once, with their depth: children in order of birth under their first parent."""

    def branch(person: Person, depth: int) -> Iterator[tuple[int, Person]]:
        yield depth, person
        for child in sorted((world.people[id] for id in person.children), key=lambda child: child.born):
            if child.parents[0] == person.id:
                yield from branch(child, depth + 1)

    for root in sorted((person for person in world.people.values() if not person.parents), key=lambda one: one.born):
        yield from branch(root, 0)


def lifespan(person: Person) -> str:
    if person.died is None:
        return f"born {year_in_words(person.born)}"
    if person.born > 0:
        return f"{person.born}–{person.died}"
    return f"born {year_in_words(person.born)}, died {person.died}"


def features(world: World, person: Person) -> list[str]:
    return [world.name_of(feature.id) for feature in world.standing("feature", owner=person.id)]


def connections(world: World, person: Person, *, with_parents: bool = True) -> list[str]:
    """Phrases such as "child of Moth and Heron"."""

    def names(ids: list[str]) -> str:
        return listed([world.name_of(id) for id in ids])

    found = [f"child of {names(person.parents)}"] if person.parents and with_parents else []
    found += [f"{phrase} {names(ids)}" for kind, phrase in _FROM_ABOVE.items() if (ids := person.above.get(kind))]
    if person.honours:
        found.append(f"named for {world.name_of(person.honours)}")
    if person.origin == "incomer":
        found.append("came from elsewhere")
    if person.alive and (heirlooms := world.standing("heirloom", owner=person.id)):
        found.append(f"keeps {names([heirloom.id for heirloom in heirlooms])}")
    return found
