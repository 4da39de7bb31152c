"""What the wilds die and the camp die bring."""

from journal.rules.expedition.encounters import change_weather, meet_in_wilds, notice_spoor
from journal.rules.expedition.finds import discover
from journal.rules.expedition.journey import Weight
from journal.rules.expedition.trek import Trek
from journal.rules.survival import heal
from journal.world.people import ADULT_AGE

OMEN_SHARE = 0.4  # of dreams


def befall(trek: Trek, row: str, *, in_camp: bool) -> None:
    journey = trek.journey
    match row:
        case "encounter":
            meet_in_wilds(trek, in_camp=in_camp)
        case "environment" if in_camp or (not journey.weather and trek.turn.random.random() < 0.5):
            change_weather(trek)
        case "environment":
            _meet_obstacle(trek)
        case "signs":
            notice_spoor(trek)
        case "discovery":
            discover(trek)
        case "exhaustion":
            trek.tire()
            trek.say("#trek_tired#")
        case "lost" if journey.found_on or journey.is_lost or trek.is_known_way(journey.at):
            trek.say("#trek_no_further_astray#")
        case "lost":
            trek.stray()
            trek.say("#trek_lost#")
        case "sanctuary":
            _find_sanctuary(trek)
        case "dreams":
            _dream(trek)
        case _:
            trek.say("#trek_night_company#" if trek.members[1:] else "#trek_night_alone#")
    journey.watch_ends = True


def _meet_obstacle(trek: Trek) -> None:
    trek.say(f"#obstacle_{trek.habitat}#")
    roll = trek.wildcraft("hardy")
    if trek.wins(roll):
        trek.say("#trek_got_by#", one=roll.who)
    else:
        trek.spend_rations(len(trek.members))
        trek.tire()
        trek.say("#trek_held_up#")


def _find_sanctuary(trek: Trek) -> None:
    if trek.hurt:
        trek.begin("night", Weight.LASTING, "#trek_sanctuary# #trek_healed#", in_camp=True)
    else:
        trek.say("#trek_sanctuary#")
    for id in trek.members:
        heal(trek.turn, id)
    trek.journey.weariness, trek.journey.spoor = 0, ""
    trek.gain_rations(len(trek.members))


def _dream(trek: Trek) -> None:
    world, random = trek.world, trek.turn.random
    dreamer = world.people[random.choice(trek.members)]
    known = [
        one
        for one in world.people.values()
        if one.died is not None and one.died > dreamer.born and one.age(world.year) >= ADULT_AGE
    ]
    doom = world.dooms.get(world.dooms_met)
    if known and not (doom and random.random() < OMEN_SHARE):
        dead = max(known, key=lambda one: (one.id in dreamer.parents + dreamer.partners, one.died))
        trek.begin("night", Weight.NOTABLE, "#dream_dead#", in_camp=True, one=dreamer.id, dead=dead.id)
        trek.weigh(Weight.NOTABLE, "dream")
    elif doom:
        trek.begin("night", Weight.SLIGHT, "#dream_omen#", in_camp=True, one=dreamer.id, omen=doom.omen)
        trek.weigh(Weight.SLIGHT, "omen")
    trek.learn("dream")
