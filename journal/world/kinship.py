"""Questions about the lineage."""

from journal.world.people import Person
from journal.world.state import World


def ancestors(world: World, person: Person, generations: int | None = None) -> set[str]:
    found: set[str] = set()
    layer = set(person.parents)
    while layer and generations != 0:
        found |= layer
        layer = {id for parent in layer for id in world.people[parent].parents} - found
        generations = None if generations is None else generations - 1
    return found


def siblings(world: World, person: Person) -> list[str]:
    by_parent = [child for parent in person.parents for child in world.people[parent].children]
    return [id for id in dict.fromkeys(by_parent + person.above.get("sibling", [])) if id != person.id]


def are_close_kin(world: World, one: Person, other: Person) -> bool:
    """First cousins or nearer, a direct line of any length, or fostered."""

    def near(person: Person) -> set[str]:
        line = {person.id, *person.above.get("foster", []), *ancestors(world, person, 2)}
        return line.union(*(world.people[id].above.get("sibling", []) for id in line))

    return bool(near(one) & near(other)) or one.id in ancestors(world, other) or other.id in ancestors(world, one)


def are_family(world: World, one: Person, other: Person) -> bool:
    return (
        other.id in one.partners
        or other.id in siblings(world, one)
        or other.id in ancestors(world, one)
        or one.id in ancestors(world, other)
    )


def living_partner(world: World, person: Person) -> Person | None:
    return next((world.people[id] for id in person.partners if world.people[id].alive), None)


def generation(world: World, person: Person) -> int:
    """1 for someone with no parent in the lineage."""
    return 1 + max((generation(world, world.people[id]) for id in person.parents), default=0)
