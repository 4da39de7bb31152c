"""Names that the player types."""

from collections.abc import Iterable

from journal.errors import DoomsError
from journal.rules.question import line_of
from journal.world.lookup import folded
from journal.world.marks import literal
from journal.world.state import World

LONGEST_NAME = 200


def checked_name(typed: str) -> str:
    """As marked text."""
    name = line_of(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise DoomsError(f"A name needs from 1 to {LONGEST_NAME} characters.")
    return literal(name)


def unused_name(world: World, typed: str, others: Iterable[str]) -> str:
    """Refuses a name that one of the others has, since commands could not tell them apart."""
    name = checked_name(typed)
    if any(folded(world.name_of(id)) == folded(world.phrase(name)) for id in others):
        raise DoomsError(f"The name {world.phrase(name)} is taken, so add something to tell the two apart.")
    return name
