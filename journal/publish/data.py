"""The town as JSON. Scripts rely on these field names: add to them, and rename none."""

from typing import Any

from journal.world.facts import Narrated, Wrote
from journal.world.lineage import features
from journal.world.marks import TOWN
from journal.world.state import World


def as_data(world: World) -> dict[str, Any]:
    # Index 0 is the founding, and the last is the Memory.
    parts: list[dict[str, list[str]]] = [{"narration": [], "writing": []} for _ in range(len(world.chapters) + 2)]
    notes: list[str] = []
    credits: list[dict[str, str]] = []
    for beat in world.story:
        fact = beat.fact
        if not (isinstance(fact, Narrated | Wrote) and (text := world.texts[fact.id])):
            continue
        part = parts[-1 if beat.stage in ("memory", "afterword") else beat.chapter]
        if isinstance(fact, Narrated):
            part["narration"].append(world.say(text))
        else:
            (notes if fact.kind == "note" else part["writing"]).append(text)
            if fact.by:
                credits.append({"by": fact.by, "text": text})
    return {
        "town": world.name_of(TOWN),
        "year": world.year,
        "ending": world.ending,
        "seed": world.seed,
        "hearth": world.hearth,
        "stores": world.stores,
        "players": world.settings.players,
        "winners": world.winners,
        "notes": notes,
        "credits": credits,
        "people": [
            {
                "id": person.id,
                "name": world.name_of(person.id),
                "pronouns": person.pronouns,
                "born": person.born,
                "died": person.died,
                "parents": person.parents,
                "partners": person.partners,
                "features": features(world, person),
            }
            for person in world.people.values()
        ],
        "places": [
            {"id": place.id, "name": world.name_of(place.id), "year": place.year, "lost": place.lost}
            for place in world.places()
        ],
        "founding": parts[0],
        "chapters": [
            {
                "number": chapter.number,
                "card": chapter.id,
                "kind": chapter.kind,
                "title": world.say(chapter.title),
                "year": chapter.year,
                "cast": [id for id in chapter.cast if id in chapter.roles.values()],
                "recalls": list(chapter.recalls),
                **parts[chapter.number],
            }
            for chapter in world.chapters
        ],
        "memory": parts[-1],
    }
