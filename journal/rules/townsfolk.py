"""Making people: names, features, parents and partners."""

from typing import NamedTuple

from journal.rules.town import named_and_noted
from journal.rules.turn import Turn
from journal.story.family import PAIRING_AGE, birth_years, could_pair, parenting_years
from journal.world.facts import PersonAdded, Tied
from journal.world.kinship import ancestors, generation
from journal.world.lookup import folded
from journal.world.marks import mark
from journal.world.people import SKILLS, Origin, Person, Pronouns, Skill
from journal.world.state import World

NEWCOMER_AGES = (14, 30)
INCOMER_SHARE = 0.15
INHERITING_SHARE = 0.18
NAMESAKE_SHARE = 0.12
OLD_ENOUGH_FOR_A_SKILL = 7
MOST_CHILDREN = 4
BABY_FEATURE = "baby"  # the key of a feature that is outgrown
# Six people cannot cover thirteen skills, so a knack for one also helps with its nearest neighbour.
_KINDRED: dict[Skill, Skill] = {
    "hunt": "wild", "wild": "hunt", "craft": "build", "build": "craft", "farm": "herd", "herd": "farm", "heal": "lore",
    "lore": "speak", "speak": "lore", "art": "craft", "fight": "hardy", "hardy": "fight", "water": "wild",
}  # fmt: skip
_PRONOUN_SHARES: dict[Pronouns, int] = {"she": 9, "he": 9, "they": 2}


class Made(NamedTuple):
    person: Person
    knack: str  # their feature in the past tense, to follow "who"


def fresh_name(turn: Turn) -> str:
    taken = {folded(turn.world.name_of(id)) for id in turn.world.people}
    for _ in range(20):
        name = turn.tell("person_name")
        if folded(name) not in taken:
            return name
    return f"{name} {len(taken)}"


def add_person(
    turn: Turn, name: str, born: int, origin: Origin, pronouns: Pronouns | None = None, honours: str | None = None
) -> Person:
    id = f"p{len(turn.world.people) + 1}"
    pronouns = pronouns or turn.random.choices(list(_PRONOUN_SHARES), list(_PRONOUN_SHARES.values()))[0]
    turn.emit(PersonAdded(id, name, born, pronouns, origin, honours))
    return turn.world.people[id]


def wanted_skill(turn: Turn) -> Skill:
    """One of those that the living have least of."""
    living = {person.id for person in turn.world.living()}
    held = [tag for one in turn.world.standing("feature") if one.owner in living for tag in one.tags[:1]]
    return min(SKILLS, key=lambda skill: held.count(skill) + 1.5 * turn.random.random())


def give_skill(turn: Turn, person: Person, skill: Skill | None = None) -> str:
    """Returns the feature's past tense."""
    skill = skill or wanted_skill(turn)
    present, past = named_and_noted(turn, f"feature_{skill}")
    turn.gain("feature", present, tags=(skill, _KINDRED[skill]), owner=person.id, note=past)
    return past or present


def make_person(
    turn: Turn, born: int, origin: Origin, skill: Skill | None = None, parent: Person | None = None
) -> Made:
    honoured = _honoured(turn, parent, born) if parent else None
    name = turn.content.line("names.namesake", dead=mark(honoured)) if honoured else fresh_name(turn)
    person = add_person(turn, name, born, origin, honours=honoured)
    if parent:
        give_parents(turn, person, parent)
    if person.age(turn.world.year) >= OLD_ENOUGH_FOR_A_SKILL:
        return Made(person, give_skill(turn, person, skill))
    turn.gain("feature", turn.tell("feature_baby"), owner=person.id, key=BABY_FEATURE)
    return Made(person, "")


def give_parents(turn: Turn, child: Person, parent: Person) -> None:
    """The parent, and whoever was their partner at the time."""
    turn.emit(Tied("parent", parent.id, child.id))
    for id, since in parent.paired.items():
        other = turn.world.people[id]
        were_paired = since <= child.born or parent.origin == other.origin == "founder"
        if id in parent.partners and id != child.id and were_paired and child.born in parenting_years(other):
            turn.emit(Tied("parent", id, child.id))
            return


def _honoured(turn: Turn, parent: Person, born: int) -> str | None:
    people = turn.world.people
    honoured = {person.honours for person in people.values()}
    dead = [
        id
        for id in sorted(ancestors(turn.world, parent) - honoured)
        if (died := people[id].died) is not None and died <= born and " " not in turn.world.name_of(id)
    ]
    return turn.random.choice(dead) if dead and turn.random.random() < NAMESAKE_SHARE else None


def possible_parents(world: World, ages: tuple[int, int]) -> list[Person]:
    return [person for person in world.people.values() if birth_years(world, person, ages)]


def make_child(turn: Turn, ages: tuple[int, int], skill: Skill | None = None, parent: Person | None = None) -> Made:
    """Somebody's child if anybody could have had one, favouring the latest generation, and else an incomer."""
    world, random = turn.world, turn.random
    if not parent:
        parents = [one for one in possible_parents(world, ages) if len(one.children) < MOST_CHILDREN]
        parent = max(
            parents,
            key=lambda one: generation(world, one) / 2 + one.alive - len(one.children) + 2 * random.random(),
            default=None,
        )
    if parent and (years := birth_years(world, parent, ages)):
        # Brothers and sisters are born in different years when there is room.
        free = [year for year in years if all(world.people[id].born != year for id in parent.children)]
        return make_person(turn, random.choice(free or years), "born", skill, parent)
    return make_incomer(turn, ages, skill)


def make_incomer(turn: Turn, ages: tuple[int, int], skill: Skill | None = None) -> Made:
    return make_person(turn, turn.world.year - turn.random.randint(*sorted(ages)), "incomer", skill)


def ages_to_match(world: World, person: Person) -> tuple[int, int]:
    age = person.age(world.year)
    return max(PAIRING_AGE, age - 5), max(PAIRING_AGE, min(age + 5, 80))


def welcome_incomer(turn: Turn) -> list[str]:
    """Someone arrives, and often pairs with someone here. Returns the telling."""
    person, knack = make_incomer(turn, (PAIRING_AGE, NEWCOMER_AGES[1]))
    told = [turn.tell("new_incomer", person=person.id, knack=knack)]
    matches = [other for other in turn.world.living() if could_pair(turn.world, person, other)]
    if matches and turn.random.random() < 0.6:
        told.append(pair(turn, person, turn.random.choice(matches)))
    return told


def pair(turn: Turn, one: Person, other: Person) -> str:
    turn.emit(Tied("partner", one.id, other.id))
    return turn.tell("pairing", one=one.id, other=other.id)


def bring_in_newcomer(turn: Turn) -> list[str]:
    """The new person of a passage. Returns the telling."""
    if turn.random.random() < INCOMER_SHARE:
        return welcome_incomer(turn)
    person, knack = make_child(turn, NEWCOMER_AGES)
    if not person.parents:
        return [turn.tell("new_incomer", person=person.id, knack=knack)]
    parent = person.parents[0]
    inherited = pass_on_feature(turn, parent, person.id) if turn.random.random() < INHERITING_SHARE else ""
    symbol = "new_child_inheriting" if inherited else "new_child"
    told = [turn.tell(symbol, person=person.id, parent=parent, knack=inherited or knack)]
    if person.honours:
        told.append(turn.tell("namesake", person=person.id, dead=person.honours))
    return told


def teachable(world: World, elder: str, younger: str) -> list[str]:
    """The elder's skills that the younger lacks. What a card gave is about one life, and is not passed on."""
    known = {feature.name for feature in world.standing("feature", owner=younger)}
    skills = world.standing("feature", owner=elder)
    return [feature.id for feature in skills if feature.tags and not feature.key and feature.name not in known]


def pass_on_feature(turn: Turn, elder: str, younger: str) -> str:
    """Returns its past tense, if there was one to pass on and the game knows it."""
    if not (skills := teachable(turn.world, elder, younger)):
        return ""
    feature = turn.world.things[turn.random.choice(skills)]
    return turn.gain("feature", feature.name, tags=feature.tags, owner=younger, note=feature.note).note
