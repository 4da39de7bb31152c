"""Who could be whose child or partner."""

from journal.world.kinship import are_close_kin, living_partner
from journal.world.people import Person
from journal.world.state import World

YOUNGEST_PARENT = 17
OLDEST_PARENT = 44
PAIRING_AGE = 18
WIDEST_AGE_GAP = 14


def parenting_years(parent: Person) -> range:
    """The years in which they were alive, in the town, and of an age to have a child."""
    first, last = parent.born + YOUNGEST_PARENT, parent.born + OLDEST_PARENT
    if parent.origin == "incomer" and parent.chapter:
        first = max(first, parent.entered)
    if parent.died is not None:
        last = min(last, parent.died - 1)
    return range(first, last + 1)


def birth_years(world: World, parent: Person, ages: tuple[int, int]) -> range:
    """When a child of theirs who is now of these ages could have been born."""
    years = parenting_years(parent)
    return range(max(years.start, world.year - ages[1]), min(years.stop, world.year - ages[0] + 1))


def is_single(world: World, person: Person) -> bool:
    return person.alive and person.age(world.year) >= PAIRING_AGE and not living_partner(world, person)


def could_pair(world: World, one: Person, other: Person) -> bool:
    return (
        is_single(world, one)
        and is_single(world, other)
        and abs(one.born - other.born) <= WIDEST_AGE_GAP
        and not are_close_kin(world, one, other)
    )
