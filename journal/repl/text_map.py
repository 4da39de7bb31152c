"""The map, in characters."""

from string import ascii_lowercase, ascii_uppercase

from journal.repl.page import Line, Page, Span, width_of
from journal.world.gazetteer import history, whereabouts
from journal.world.hexes import HOME, Hex, Terrain
from journal.world.marks import TOWN, capitalised
from journal.world.state import World
from journal.world.things import Thing

GLYPHS: dict[Terrain, str] = {
    "plains": ".", "hills": "^", "forest": "T", "river": "~", "sea": "=", "marsh": '"', "mountains": "M",
}  # fmt: skip
_KEYS = (ascii_lowercase + ascii_uppercase).replace("T", "").replace("M", "")


def _drawing(world: World, keys: dict[Hex, str]) -> list[Line]:
    """Each hex is four columns wide, and each row sits half a hex along from the last."""
    columns = {at: 4 * at[0] + 2 * at[1] for at in world.terrain}
    left = min(columns.values())
    lines = []
    for row in range(min(r for _, r in columns), max(r for _, r in columns) + 1):
        line: Line = [("", "  ")]
        reached = left
        for at in sorted(at for at in columns if at[1] == row):
            terrain, key = world.terrain[at], keys.get(at)
            glyph = GLYPHS[terrain]
            line += [("", " " * (columns[at] - reached)), (terrain, glyph), ("key", key) if key else (terrain, glyph)]
            line.append((terrain, glyph))
            reached = columns[at] + 3
        lines.append(line)
    return lines


def _row(world: World, place: Thing, key: str) -> list[Span]:
    is_lost = place.lost is not None
    name = capitalised(world.name_of(place.id)) + " (lost)" * is_lost
    where = "" if place.at == HOME else f"{capitalised(whereabouts(place))}. "
    return [("key", key), ("struck" if is_lost else "name", name), ("quiet", where + history(world, place))]


def show_map(page: Page, world: World, *, briefly: bool = False) -> None:
    if not world.terrain:
        page.text("There is no map until the town has its land.")
        return
    places = sorted(world.places(), key=lambda place: place.at != HOME)
    outside = dict.fromkeys(place.at for place in places if place.at and place.at != HOME)
    keys = {HOME: "@", **dict(zip(outside, _KEYS, strict=False))}
    if page.is_plain:
        page.table([_row(world, place, "") for place in places])
    elif briefly:
        names = [(keys.get(p.at or HOME, ""), world.name_of(p.id)) for p in places if p.at != HOME]
        _side_by_side(page, _drawing(world, keys), [("@", world.name_of(TOWN)), *names])
    else:
        page.lines += _drawing(world, keys)
        page.gap()
        legend = [
            [(terrain, f"{GLYPHS[terrain]} "), ("quiet", terrain)] for terrain in dict.fromkeys(world.terrain.values())
        ]
        page.flow([[("key", "@ "), ("quiet", world.name_of(TOWN))], *legend], gap="  ")
        page.gap()
        page.table([_row(world, place, keys.get(place.at or HOME, "")) for place in places])


def _side_by_side(page: Page, drawing: list[Line], names: list[tuple[str, str]]) -> None:
    sizes = [sum(width_of(text) for _, text in line) for line in drawing]
    margin = max(sizes) + 4
    top = max(0, (len(names) - len(drawing)) // 2)
    for index in range(max(len(names), len(drawing))):
        inside = 0 <= index - top < len(drawing)
        lead = [*drawing[index - top], ("", " " * (margin - sizes[index - top]))] if inside else [("", " " * margin)]
        key, name = names[index] if index < len(names) else ("", "")
        page.text(name, lead=[*lead, ("key", f"{key} ")])
