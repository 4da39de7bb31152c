"""Hurts, survival rolls, death and inheritance."""

from typing import Literal

from journal.rules.fate import Side, fate_roll
from journal.rules.pools import MOST_CONDITIONS, charms, personal_features, town_features
from journal.rules.turn import Turn
from journal.rules.writing import Write
from journal.story.content import Content
from journal.world.facts import Handed, Lost, PersonDied, Winner
from journal.world.kinship import are_family, living_partner
from journal.world.marks import listed, mark
from journal.world.people import ADULT_AGE, Person
from journal.world.state import World

YOUNG = range(10, 26)
OLD = range(50, 71)
OLD_AGE_CAUSES_FROM = 56
STORY_FEATURE = "story"  # the key of a feature that belongs to one life
SCAR = "scar"  # and of one that a narrow escape left


def may_be_harmed(world: World, person: Person) -> bool:
    return person.alive and (person.age(world.year) >= ADULT_AGE or "child_harm" not in world.settings.limits)


def afflict(turn: Turn, person: Person, how: Literal["hurt", "ill"], cause: str = "") -> None:
    if may_be_harmed(turn.world, person) and (how == "hurt" or "sickness" not in turn.world.settings.limits):
        turn.gain("ailment", turn.content.line(f"survival.{how}"), owner=person.id, key=how, note=cause)


def heal(turn: Turn, owner: str | None = None) -> None:
    """One person, or everyone."""
    turn.emit(*(Lost(ailment.id) for ailment in turn.world.standing("ailment", owner=owner)))


def survival_sides(world: World, content: Content, person: Person) -> tuple[Side, Side]:
    age = person.age(world.year)
    ours = [mark(feature.id) for feature in world.standing("feature", owner=person.id) if "hardy" in feature.tags]
    if age in YOUNG:
        ours.append(content.line("survival.young"))
    healers = [
        other for other in world.adults() if other is not person and personal_features(world, other.id, ["heal"])
    ]
    if healers:
        ours.append(content.line("survival.healer", healer=mark(healers[0].id)))
    else:
        ours += [mark(thing.id) for thing in town_features(world, ["heal"])[:1]]
    theirs = [mark(ailment.id) for ailment in world.standing("ailment", owner=person.id)]
    theirs += [content.line("survival.old")] * (age >= OLD.start) + [content.line("survival.very_old")] * (
        age >= OLD.stop
    )
    deadly = [
        mark(thing.id)
        for thing in world.standing("condition")
        if thing.key in content.conditions and content.conditions[thing.key].deadly
    ]
    name = content.line("survival.side", person=mark(person.id), age=age)
    return Side(name, ours), Side(content.line("fate.oracle"), theirs + deadly[:MOST_CONDITIONS])


def survival_roll(turn: Turn, person: Person) -> Winner:
    """Someone who is ailing takes the town's remedy, if it has one."""
    world = turn.world
    ours, theirs = survival_sides(world, turn.content, person)
    remedy = charms(world, "remedy")[:1] if world.standing("ailment", owner=person.id) else []
    roll = fate_roll(turn.dice, Side(ours.name, [*ours.features, *(mark(r.id) for r in remedy)]), theirs, survival=True)
    turn.emit(roll, *(Lost(charm.id) for charm in remedy))
    return roll.winner


def roll_to_survive(turn: Turn, person: Person, cause_symbol: str = "") -> list[str]:
    """Rolls today. Returns the telling, which is empty when someone merely goes on living."""
    ailments = turn.world.standing("ailment", owner=person.id)
    winner = survival_roll(turn, person)
    if winner == "oracle":
        if ailments:
            return die(turn, person, ailments[-1].note or turn.tell(f"cause_{ailments[-1].key}"))
        return die(turn, person, turn.tell(cause_symbol) if cause_symbol else natural_cause(turn, person))
    heal(turn, person.id)
    if winner == "tie":
        features = turn.world.standing("feature", owner=person.id)
        is_news = not any(one.key == SCAR and one.chapter == len(turn.world.chapters) for one in features)
        turn.gain("feature", turn.tell("feature_scar"), owner=person.id, key=SCAR)
        # Two narrow escapes in one chapter read as the same one told twice.
        return [turn.tell("scarred", person=person.id)] if is_news else []
    return [turn.tell("recovered", person=person.id)] if ailments else []


def natural_cause(turn: Turn, person: Person) -> str:
    age = person.age(turn.world.year)
    return turn.tell("cause_child" if age < ADULT_AGE else "cause_adult" if age < OLD_AGE_CAUSES_FROM else "cause_old")


def die(turn: Turn, person: Person, cause: str) -> list[str]:
    """A death that no card tells. Returns the telling."""
    heir = heir_of(turn.world, person)
    bequests = record_death(turn, person, cause, "heirloom_passes")
    told = [turn.tell("death", dead=person.id, cause=cause)]
    if not bequests and person.age(turn.world.year) >= ADULT_AGE:
        if heir and are_family(turn.world, person, heir) and turn.random.random() < 0.4:
            told.append(turn.tell("mourning_kin", dead=person.id, heir=heir.id))
        elif person.scenes:
            told.append(turn.tell("mourning", dead=person.id))
    return told + bequests


def record_death(turn: Turn, person: Person, cause: str, symbol: str = "heirloom_left") -> list[str]:
    """Hands on their heirlooms and offers an epitaph. Returns the telling of the bequest, a sober one by default."""
    world = turn.world
    heir = heir_of(world, person)
    turn.emit(PersonDied(person.id, world.day, cause))
    heal(turn, person.id)
    turn.then(Write(turn.content.line("survival.epitaph", person=mark(person.id)), kind="epitaph", about=person.id))
    heirlooms = world.standing("heirloom", owner=person.id)
    if not heir:
        turn.emit(*(Lost(thing.id, turn.content.line("names.buried", person=mark(person.id))) for thing in heirlooms))
        return []
    turn.emit(*(Handed(thing.id, heir.id) for thing in heirlooms))
    names = listed([mark(thing.id) for thing in heirlooms])
    return [turn.tell(symbol, heirloom=names, dead=person.id, heir=heir.id)] if heirlooms else []


def heir_of(world: World, person: Person) -> Person | None:
    """A child, then a pupil or fosterling, a partner, other family, and last the youngest adult."""
    brought_up = person.below.get("foster", []) + person.below.get("teacher", [])
    return max(
        (other for other in world.adults() if other is not person),
        key=lambda other: (
            other.id in person.children,
            other.id in brought_up,
            other is living_partner(world, person),
            are_family(world, person, other),
            other.born,
        ),
        default=None,
    )
