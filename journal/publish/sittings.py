"""The town as it stood at the close of each sitting, and of each chapter. Present names reach back into both."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from journal.errors import DoomsError
from journal.world.facts import ChapterOpened, Narrated, Wrote
from journal.world.fold import Record, apply
from journal.world.state import Beat, World


class Sitting(NamedTuple):
    number: int  # among those that recorded something
    id: int  # as the log has it
    began: str  # the real date and time
    beats: list[Beat]
    records: Sequence[Record]  # from the founding to its close
    then: World  # good until the next sitting is asked for


def sittings(records: Sequence[Record], world: World) -> Iterator[Sitting]:
    """`world` is the fold of all the records."""
    beats: dict[int, list[Beat]] = defaultdict(list)
    for beat in world.story:
        beats[beat.sitting].append(beat)
    then, number, folded = World(), 0, 0
    for id, group in groupby(records, lambda record: record.sitting):
        own = list(group)
        folded += len(own)
        for record in own:
            apply(then, record.facts, id)
        if any(isinstance(beat.fact, Narrated | Wrote) and world.texts[beat.fact.id] for beat in beats[id]):
            number += 1
            yield Sitting(number, id, own[0].at, beats[id], records[:folded], _renamed(then, world))


def find_sitting(records: Sequence[Record], world: World, number: int) -> Sitting:
    count = 0
    for sitting in sittings(records, world):
        if sitting.number == number:
            return sitting
        count += 1
    raise DoomsError(f"There is no sitting {number}, as this town has had {count or 'none'}.")


def chapter_closes(records: Sequence[Record], world: World) -> Iterator[World]:
    """From the founding on. Each is good until the next is asked for."""
    unskipped = {id(beat.fact) for beat in world.story if isinstance(beat.fact, ChapterOpened)}
    then = World()
    for record in records:
        for fact in record.facts:
            if id(fact) in unskipped:
                yield _renamed(then, world)
            apply(then, [fact], record.sitting)
    yield _renamed(then, world)


def _renamed(then: World, now: World) -> World:
    then.name = now.name
    for person in then.people.values():
        person.name, person.pronouns = now.people[person.id].name, now.people[person.id].pronouns
    for thing in then.things.values():
        thing.name = now.things[thing.id].name
    return then
