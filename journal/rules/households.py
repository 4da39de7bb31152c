"""The people that a town starts with."""

from journal.rules.townsfolk import make_person
from journal.rules.turn import Turn
from journal.world.facts import Tied
from journal.world.kinship import living_partner
from journal.world.lineage import outline
from journal.world.people import ADULT_AGE, Origin, Person


def make_households(turn: Turn) -> None:
    """Six people of mixed ages: three generations of one family, a couple, and a child of theirs or an incomer."""
    year, random = turn.world.year, turn.random

    def make(youngest: int, oldest: int, parent: Person | None = None, origin: Origin = "founder") -> Person:
        return make_person(turn, year - random.randint(youngest, oldest), origin, parent=parent).person

    elder = make(57, 63)
    make(16, 19, parent=make(37, 40, parent=elder))
    turn.gain("heirloom", turn.tell("heirloom_name"), tags=("lore",), owner=elder.id)
    has_grown_child = random.random() < 0.5
    one, other = (make(*((39, 47) if has_grown_child else (22, 34))) for _ in range(2))
    turn.emit(Tied("partner", one.id, other.id))
    if has_grown_child:
        make(18, 21, parent=one)
    else:
        make(20, 35, origin="incomer")


def introduce_households(turn: Turn) -> None:
    """As they stand once the player has had their say."""
    world = turn.world
    walkers = [person for person in world.living() if person.born < 1 and person.origin == "founder"]
    told, paired = [], set()
    for _, person in outline(world):
        if person not in world.adults():
            continue
        if walkers == [person] and person.age(1) <= ADULT_AGE:
            told.append(turn.tell("founder_elder", person=person.id))
        for heirloom in world.standing("heirloom", owner=person.id):
            told.append(turn.tell("founder_heirloom", person=person.id, heirloom=heirloom.id))
        if parent := next((id for id in person.parents if world.people[id].alive), None):
            told.append(turn.tell("founder_child", person=person.id, parent=parent))
        elif person.origin == "incomer":
            told.append(turn.tell("founder_incomer", person=person.id))
        if (partner := living_partner(world, person)) and partner.id not in paired:
            paired.add(person.id)
            told.append(turn.tell("founder_couple", one=person.id, other=partner.id))
    turn.narrate(*told)
