"""Which pictures go with a chronicle, and their bytes. The drawing code is loaded only when one is drawn."""

from collections.abc import Callable
from typing import NamedTuple

from journal.publish.chronicle import Chronicle, Image
from journal.world.state import World

SITTING_PICTURES = ("map", "lineage")
ALL_PICTURES = (*SITTING_PICTURES, "timeline")


class Illustration(NamedTuple):
    data: bytes
    suffix: str
    alt: str


def draw(name: str, world: World, *, png: bool = False) -> Illustration:
    from journal.publish import pictures

    artists = {"map": pictures.draw_map, "lineage": pictures.draw_lineage, "timeline": pictures.draw_timeline}
    picture = artists[name](world)
    if png:
        return Illustration(pictures.as_png(picture), "png", picture.alt)
    return Illustration(picture.svg.encode(), "svg", picture.alt)


def illustrate(
    chronicle: Chronicle, world: World, names: tuple[str, ...], address: Callable[[str], str], *, png: bool
) -> dict[str, bytes]:
    """Links the chronicle to its pictures, and returns them by file name. `address` is given that name."""
    files = {}
    for name in names if chronicle.lineage else ():
        picture = draw(name, world, png=png)
        files[f"{name}.{picture.suffix}"] = picture.data
        chronicle.pictures[name] = Image(address(f"{name}.{picture.suffix}"), picture.alt)
    return files
