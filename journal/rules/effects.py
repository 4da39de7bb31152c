"""Making a card's Changes, and weighing them beforehand."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from journal.rules.passage import URGENT
from journal.rules.survival import afflict, may_be_harmed, record_death
from journal.rules.town import (
    add_site,
    begin_condition,
    change_hearth,
    change_stores,
    raise_again,
    room_for_site,
    standing_condition,
)
from journal.rules.townsfolk import give_parents, make_child, make_incomer, make_person
from journal.rules.turn import Turn
from journal.story import changes as c
from journal.story.cards import Text
from journal.story.casting import Cast
from journal.story.english import distinct
from journal.story.family import could_pair, parenting_years
from journal.story.flags import LOW_HEARTH, MOST_HEARTH, holds
from journal.world.facts import Handed, Lost, Tied, Untied
from journal.world.hexes import HOME, Hex
from journal.world.people import Person
from journal.world.state import World
from journal.world.things import Thing


class Proposal(Struct, frozen=True):
    """A feature that waits for the player's word."""

    who: str
    text: str
    tags: tuple[str, ...] = ()


class Effects:
    """Makes the changes of one outcome. A change whose subject has died or gone meanwhile is passed over."""

    def __init__(
        self, turn: Turn, cast: Cast, words: Mapping[str, Text], *, hearth_floor: int = 0, found_at: Hex | None = None
    ) -> None:
        self.turn, self.world, self.cast, self.words = turn, turn.world, cast, words
        self.hearth_floor = hearth_floor
        self.found_at = found_at  # where an expedition got to, which is where its site goes
        self.proposals: list[Proposal] = []
        self.bequests: list[str] = []
        self.took_a_name = False

    def make(self, changes: Iterable[c.Change]) -> None:
        for change in changes:
            if not change.when or holds(change.when, self.turn.teller.flags(self.cast)):
                self._make(change)

    def _make(self, change: c.Change) -> None:
        turn = self.turn
        match change:
            case c.Making():
                made = self._make_thing(change)
                if made and change.role:
                    self.cast.roles[change.role] = made.id
            case c.AddFeature() if person := self._living(change.who):
                self.proposals.append(Proposal(person.id, self._tell(change.text), tuple(change.tags)))
            case c.AddThread():
                key, due = URGENT if change.urgent else "", self.world.year + change.due
                turn.gain("thread", self._tell(change.text), tags=(change.tag,), key=key, due=due)
            case c.AddPerson():
                self.cast.roles[change.role] = self._make_person(change).id
            case c.AddTie() if (one := self._living(change.who)) and (other := self._person(change.to)):
                if change.kind != "partner" or could_pair(self.world, one, other):
                    turn.emit(Tied(change.kind, one.id, other.id))
            case c.Reconcile() if (one := self._person(change.who)) and (other := self._person(change.to)):
                if other.id in one.above.get("rival", []):
                    turn.emit(Untied("rival", one.id, other.id))
            case c.Give() if (thing := self._thing(change.what)) and (person := self._living(change.to)):
                if thing.kind == "heirloom" and (thing.owner != person.id or thing.lost is not None):
                    turn.emit(Handed(thing.id, person.id))
            case c.Lose() if (thing := self._thing(change.what)) and thing.lost is None:
                turn.emit(Lost(thing.id, self._tell(change.fate)))
                self.took_a_name = True
            case c.Close() if (thing := self._thing(change.what)) and thing.lost is None:
                turn.emit(Lost(thing.id))
            case c.Restore() if (thing := self._thing(change.what)) and thing.lost is not None:
                raise_again(turn, thing)
            case c.Hurt() if person := self._living(change.who):
                afflict(turn, person, "ill" if isinstance(change, c.Ill) else "hurt", self._tell(change.cause))
            case c.Die() if (person := self._living(change.who)) and may_be_harmed(self.world, person):
                self.bequests += record_death(turn, person, self._tell(change.cause))
                self.took_a_name = True
            case c.Hearth():
                change_hearth(turn, change.by, floor=self.hearth_floor)
            case c.Stores():
                change_stores(turn, change.by)
            case c.Clear():
                if condition := standing_condition(turn, change.id):
                    turn.emit(Lost(condition.id))
            case c.Begin():
                begin_condition(turn, change.id)

    def _make_thing(self, change: c.Making) -> Thing | None:
        turn, tags, key = self.turn, tuple(change.tags), change.flag or ""
        name = self._tell(change.name)
        if isinstance(change, c.AddBuilding):  # `gain` sees to heirlooms and sites
            name = distinct(name, {thing.name for thing in self.world.things.values()})
        if isinstance(change, c.AddBuilding | c.AddSite):
            note, symbol, maker = self._tell(change.note), change.symbol, self.cast.roles.get(change.by or "")
            if isinstance(change, c.AddBuilding):
                return turn.gain("building", name, tags=tags, owner=maker, key=key, note=note, at=HOME, symbol=symbol)
            at = self.found_at or room_for_site(turn, change.terrain)
            return add_site(turn, name, at, tags=tags, owner=maker, key=key, note=note, symbol=symbol)
        if isinstance(change, c.AddHeirloom):
            holder = self._living(change.who) or next(iter(self.world.adults()), None)
            return turn.gain("heirloom", name, tags=tags, owner=holder.id, key=key) if holder else None
        return turn.gain("custom", name, tags=tags, key=key)

    def _make_person(self, change: c.AddPerson) -> Person:
        turn = self.turn
        if parent := self._person(change.child_of):
            person = make_child(turn, change.age, change.skill, parent).person
            if not person.parents:  # a command has changed their age since they were cast
                turn.emit(Tied("foster", parent.id, person.id))
            return person
        if sibling := self._person(change.sibling_of):
            born = max(sibling.born + turn.random.randint(1, 6), self.world.year - 80)
            person = make_person(turn, min(born, self.world.year), "incomer", change.skill).person
            parents = [self.world.people[id] for id in sibling.parents]
            if parents and person.born in parenting_years(parents[0]):
                give_parents(turn, person, parents[0])
            else:
                turn.emit(Tied("sibling", sibling.id, person.id))
            return person
        return make_incomer(turn, change.age, change.skill).person

    def _tell(self, text: str) -> str:
        return self.turn.teller.tell(text, self.cast, self.words)

    def _person(self, role: str | None) -> Person | None:
        return self.world.people.get(self.cast.roles.get(role or "", ""))

    def _living(self, role: str) -> Person | None:
        person = self._person(role)
        return person if person and person.alive else None

    def _thing(self, role: str) -> Thing | None:
        return self.world.things.get(self.cast.roles.get(role, ""))


def cost_of(what: type[c.Hearth | c.Stores], changes: Iterable[c.Change]) -> int:
    return -sum(change.by for change in changes if isinstance(change, what) and change.by < 0)


def worth(world: World, changes: Iterable[c.Change]) -> float:
    """Roughly what the changes would do for the town's chances."""
    return sum(_worth(world, change) for change in changes)


def _worth(world: World, change: c.Change) -> float:
    match change:
        case c.Hearth() if world.hearth + change.by <= 0:
            return -100
        case c.Hearth():
            return min(change.by, MOST_HEARTH - world.hearth) * (5 if world.hearth <= LOW_HEARTH else 3)
        case c.Stores():
            return change.by * 0.8
        case c.Making():
            return 0.5 + len(change.tags)
        case c.AddFeature():
            return 0.5 * len(change.tags)
        case c.Restore() | c.Clear() | c.AddPerson():
            return 1
        case c.Hurt() | c.Begin():
            return -1
        case c.Lose() | c.Die():
            return -2
    return 0
