"""The lineage."""

from journal.publish.pictures.hide import Picture, listing
from journal.world.marks import TOWN
from journal.world.state import World


def draw_lineage(world: World) -> Picture:
    return listing(f"The lineage of {world.name_of(TOWN)}", [world.name_of(one.id) for one in world.people.values()])
