"""Changes to the town as a whole: Hearth, Stores, conditions and the map."""

from journal.rules.turn import Turn
from journal.story.flags import MOST_HEARTH, MOST_STORES, allowed
from journal.story.land import true_terrain
from journal.world.facts import HearthChanged, HexRevealed, Lost, StoresChanged, TimePassed
from journal.world.hexes import HOME, Hex, Terrain, distance, neighbours, route
from journal.world.marks import mark
from journal.world.things import MapSymbol, Thing

LANDMARK_SYMBOLS: dict[Terrain, MapSymbol] = {
    "plains": "stone", "hills": "hill", "forest": "tree", "river": "water",
    "sea": "water", "marsh": "water", "mountains": "hill",
}  # fmt: skip


def change_hearth(turn: Turn, by: int, *, floor: int = 0) -> None:
    if by := max(floor, min(MOST_HEARTH, turn.world.hearth + by)) - turn.world.hearth:
        turn.emit(HearthChanged(by))


def change_stores(turn: Turn, by: int) -> None:
    if by := max(0, min(MOST_STORES, turn.world.stores + by)) - turn.world.stores:
        turn.emit(StoresChanged(by))


def pass_days(turn: Turn, days: int) -> None:
    if days > 0:
        turn.emit(TimePassed(days))


def standing_condition(turn: Turn, key: str) -> Thing | None:
    return next((thing for thing in turn.world.standing("condition") if thing.key == key), None)


def begin_condition(turn: Turn, key: str) -> None:
    condition = turn.content.conditions.get(key)
    if condition and allowed(condition.themes, turn.world) and not standing_condition(turn, key):
        turn.gain("condition", condition.name, tags=tuple(condition.hinders), key=key)


def clear_conditions(turn: Turn, *, only_seasonal: bool = False) -> list[str]:
    """Ends them all, or those that this season ends, and returns the sentences that say so."""
    ended = [key for key, one in turn.content.conditions.items() if turn.world.season in one.ends_in]
    conditions = [one for one in turn.world.standing("condition") if not only_seasonal or one.key in ended]
    turn.emit(*(Lost(condition.id) for condition in conditions))
    return [turn.tell(f"cleared_{condition.key}") for condition in conditions]


def reveal(turn: Turn, *hexes: Hex) -> None:
    terrain = true_terrain(turn.world, turn.content)
    turn.emit(*(HexRevealed(at, terrain[at]) for at in hexes if at in terrain and at not in turn.world.terrain))


def room_for_site(turn: Turn, terrain: Terrain | None) -> Hex:
    """A near hex of that terrain, with few places in it yet. Fields and the like make do with any dry land nearby."""
    land = {at: kind for at, kind in true_terrain(turn.world, turn.content).items() if at != HOME}
    wanted = [at for at, kind in land.items() if kind == terrain != "plains"]
    hexes = wanted or [at for at, kind in land.items() if kind not in ("sea", "mountains")]
    taken = [place.at for place in turn.world.places()]

    def cost(at: Hex) -> float:
        return 2.5 * distance(at) + 0.8 * taken.count(at) + 1.5 * (land[at] != terrain) + turn.random.random()

    return min(hexes, key=cost)


def add_site(
    turn: Turn,
    name: str,
    at: Hex,
    *,
    note: str = "",
    symbol: MapSymbol = "stone",
    owner: str | None = None,
    tags: tuple[str, ...] = (),
    key: str = "",
) -> Thing:
    """The way there is known from now on."""
    if at not in turn.world.terrain:
        reveal(turn, *route(HOME, at))
    return turn.gain("site", name, tags=tags, owner=owner, key=key, note=note, at=at, symbol=symbol)


def named_and_noted(turn: Turn, symbol: str) -> tuple[str, str]:
    """Both halves of a grammar rule of the form "name / note"."""
    name, _, note = turn.tell(symbol).partition(" / ")
    return name, note


def room_for_landmark(turn: Turn) -> Hex:
    """Beside the town, in a hex and a terrain with few landmarks yet."""
    terrain = turn.world.terrain
    taken = [landmark.at or HOME for landmark in turn.world.standing("landmark")]
    kinds = [terrain[at] for at in taken]
    return min(neighbours(HOME), key=lambda at: 3 * taken.count(at) + kinds.count(terrain[at]) + turn.random.random())


def add_landmark(turn: Turn) -> Thing:
    at = room_for_landmark(turn)
    name, note = named_and_noted(turn, f"landmark_{turn.world.terrain[at]}")
    return turn.gain("landmark", name, note=note, at=at, symbol=LANDMARK_SYMBOLS[turn.world.terrain[at]])


def add_house(turn: Turn) -> Thing:
    """Someone's house, for a scene that needs a building when every named one is gone."""
    housed = {place.owner for place in turn.world.places() if place.symbol == "house"}
    people = sorted(turn.world.adults(), key=lambda person: (person.id in housed, -person.scenes))
    owner = (people or list(turn.world.people.values()))[0].id
    name = turn.content.line("names.new_house" if owner in housed else "names.house", person=mark(owner))
    return turn.gain("building", name, owner=owner, at=HOME, symbol="house")


def raise_again(turn: Turn, ruin: Thing, by: str | None = None) -> Thing:
    """The ruin stays struck through on the map, and the new building takes its name."""
    note = turn.content.line("names.raised_again")
    return turn.gain(
        ruin.kind, mark(ruin.id), tags=ruin.tags, owner=by, key=ruin.key, note=note, at=ruin.at, symbol=ruin.symbol
    )
