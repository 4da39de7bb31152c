"""The land as it really lies, seen or not."""

from collections.abc import Mapping
from functools import cache

from journal.story.content import Content
from journal.world.hexes import Hex, Terrain, distance, within
from journal.world.state import World

RADIUS = 4
NEARBY = 3
LAYOUTS = 12  # six turnings, each also mirrored
_LEGEND: dict[str, Terrain] = {
    ".": "plains", "^": "hills", "T": "forest", "~": "river", "=": "sea", '"': "marsh", "M": "mountains",
}  # fmt: skip


@cache
def _laid_out(drawing: str, layout: int) -> Mapping[Hex, Terrain]:
    terrain = {}
    for (q, r), letter in zip(within(RADIUS), drawing.split(), strict=True):
        if layout >= LAYOUTS // 2:
            q, r = r, q
        for _ in range(layout % 6):
            q, r = -r, q + r
        terrain[q, r] = _LEGEND[letter]
    return terrain


def true_terrain(world: World, content: Content) -> Mapping[Hex, Terrain]:
    """Every hex that can be reached. What the town has already seen stands, should a land be redrawn."""
    land = content.lands.get(world.land)
    return {**(_laid_out(land.map, world.layout) if land else {}), **world.terrain}


def unexplored(world: World, content: Content) -> dict[Hex, Terrain]:
    """Nearby hexes only."""
    terrain = true_terrain(world, content)
    return {at: kind for at, kind in terrain.items() if at not in world.terrain and distance(at) <= NEARBY}
