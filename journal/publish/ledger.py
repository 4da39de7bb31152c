"""The line under a story that says what it left behind."""

from collections.abc import Iterator

from journal.world import facts as f
from journal.world.marks import mark, marked_ids
from journal.world.state import Beat, World
from journal.world.things import PLACE_KINDS

_LABELS = ("On the map", "Learnt", "Kept", "Left with", "Lost", "Died")


def ledger_of(world: World, beats: list[Beat]) -> str:
    """Marked text, for an event or for the time after one."""
    entries = list(_entries(world, beats))
    lists = {label: "; ".join(text for own, text in entries if own == label) for label in _LABELS}
    return " ".join(f"{label}: {names}." for label, names in lists.items() if names)


def _entries(world: World, beats: list[Beat]) -> Iterator[tuple[str, str]]:
    """An event's places, losses and deaths, and whatever else a later chapter might name before the story has."""
    told = (world.texts[beat.fact.id] for beat in beats if isinstance(beat.fact, f.Narrated))
    named = {id for text in told for id in marked_ids(text)}
    for beat in beats:
        fact, in_event = beat.fact, beat.stage == "event"
        if beat.stage not in ("event", "haven"):
            continue
        if isinstance(fact, f.Gained):
            if fact.kind in PLACE_KINDS and (fact.note or not fact.owner) and (in_event or fact.id not in named):
                yield "On the map", mark(fact.id)
            elif fact.kind in ("custom", "heirloom") and fact.id not in named:
                # A custom that helps with nothing is a misfortune.
                yield "Kept" if fact.kind == "heirloom" else "Learnt" if fact.tags else "Left with", mark(fact.id)
            elif fact.kind == "condition" and in_event:  # its end will be told, though a card may not name it
                yield "Left with", mark(fact.id)
        elif isinstance(fact, f.Lost):
            kind = world.things[fact.id].kind
            if kind in PLACE_KINDS or (in_event and kind in ("heirloom", "custom")):
                yield "Lost", mark(fact.id)
        elif isinstance(fact, f.PersonDied) and in_event:
            yield "Died", f"{mark(fact.id)}, aged {world.people[fact.id].age(world.year)}"
