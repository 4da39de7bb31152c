"""The town as it stood at the close of each sitting."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from journal.world.facts import Narrated, Wrote
from journal.world.fold import Record, apply
from journal.world.state import World


class Sitting(NamedTuple):
    number: int  # among those that recorded something
    id: int  # as the log has it
    began: str  # the real date and time
    then: World  # good until the next sitting is asked for


def sittings(records: Sequence[Record], world: World) -> Iterator[Sitting]:
    """`world` is the fold of all the records. Its names and pronouns reach back into every sitting."""
    told = {
        beat.sitting for beat in world.story if isinstance(beat.fact, Narrated | Wrote) and world.texts[beat.fact.id]
    }
    then, number = World(), 0
    for id, group in groupby(records, lambda record: record.sitting):
        own = list(group)
        for record in own:
            apply(then, record.facts, id)
        if id in told:
            then.name = world.name
            for person in then.people.values():
                person.name, person.pronouns = world.people[person.id].name, world.people[person.id].pronouns
            for thing in then.things.values():
                thing.name = world.things[thing.id].name
            number += 1
            yield Sitting(number, id, own[0].at, then)
