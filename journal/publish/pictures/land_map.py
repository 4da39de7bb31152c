"""The map."""

from journal.publish.pictures.hide import Picture, listing
from journal.world.marks import TOWN
from journal.world.state import World


def draw_map(world: World) -> Picture:
    return listing(f"The map of {world.name_of(TOWN)}", [world.name_of(one.id) for one in world.places()])
