"""The map log in words, for the screen and the chronicle alike."""

from journal.world.hexes import HOME, bearing, distance
from journal.world.marks import capitalised, marked_ids
from journal.world.state import World
from journal.world.things import Thing

_WALKS = {1: "", 2: "a day ", 3: "a long day ", 4: "two days "}


def whereabouts(place: Thing) -> str:
    if not place.at or place.at == HOME:
        return "in the town"
    return f"{_WALKS.get(distance(place.at), 'far ')}{'to the ' * (distance(place.at) == 1)}{bearing(place.at)}"


def history(world: World, place: Thing) -> str:
    """Its note, its maker and what became of it, as sentences."""
    parts = [world.say(place.note)]
    if place.owner and place.owner not in marked_ids(place.name + place.note):
        parts.append(f"{'Raised' if place.kind == 'building' else 'Named'} by {world.name_of(place.owner)}")
    if place.lost is not None:
        fate = world.phrase(place.fate) or "lost"
        parts.append(f"{fate}{',' * (',' in fate)} in {place.lost}")
    return " ".join(capitalised(part) + ("" if part[-1] in ".?!”" else ".") for part in parts if part)
