"""What the country gives up: plants, things to carry home, and wonders."""

from collections.abc import Mapping
from typing import TypeVar

from journal.rules.expedition.journey import Weight
from journal.rules.expedition.trek import Trek, pick
from journal.rules.pools import charms
from journal.rules.town import add_site
from journal.rules.turn import Turn
from journal.story.wilds import Find, Native, Wonder, wilds
from journal.world.hexes import HOME, Hex
from journal.world.people import Skill
from journal.world.state import World

Kind = TypeVar("Kind", bound=Native)
HERB_SHARE = 0.25
DISCOVERY_SHARES = (1, 2, 2)  # finds, wonders and plants


def unclaimed(world: World, natives: Mapping[str, Kind]) -> dict[str, Kind]:
    names = {thing.name for thing in world.things.values()}
    return {id: one for id, one in natives.items() if one.name not in names}


def discover(trek: Trek) -> None:
    """One find or wonder by the way is enough for a journey. There is always something to eat."""
    (discovery,) = trek.turn.random.choices([_come_on_find, _come_on_wonder, None], DISCOVERY_SHARES)
    has_one = any(episode.topic in ("find", "wonder") for episode in trek.journey.episodes)
    if discovery and not has_one and discovery(trek):
        return
    if not charms(trek.world, "remedy") and trek.turn.random.random() < HERB_SHARE:
        trek.say("#trek_herb#")
        trek.turn.gain("charm", trek.line("names.remedy"), key="remedy")
    else:
        trek.say(f"#plant_{trek.habitat}#")
        trek.gain_rations(len(trek.members))


def keep(trek: Trek, name: str, tag: Skill, owner: str) -> bool:
    """A party can carry one thing of worth."""
    if trek.journey.has_find or any(thing.name == name for thing in trek.world.things.values()):
        return False
    trek.journey.has_find = True
    trek.turn.gain("heirloom", name, tags=(tag,), owner=owner)
    return True


def unfound(trek: Trek) -> Find | None:
    id = "" if trek.journey.has_find else pick(trek.turn, unclaimed(trek.world, wilds().finds), trek.habitat)
    return wilds().finds.get(id)


def _come_on_find(trek: Trek) -> bool:
    if not (find := unfound(trek)):
        return False
    finder = trek.turn.random.choice(trek.members)
    trek.begin("find", Weight.LASTING, find.text, one=finder)
    return keep(trek, find.name, find.tag, finder)


def rummage(trek: Trek) -> bool:
    """A search underground turns up a lead first, and something to keep only after that."""
    return bool(trek.journey.leads) and _come_on_find(trek)


def map_wonder(turn: Turn, wonder: Wonder, at: Hex, *, is_understood: bool = False) -> None:
    """It counts in rolls only if the party learnt its use."""
    tags = (wonder.tag,) if is_understood else ()
    add_site(turn, wonder.name, at, note=wonder.note, symbol=wonder.symbol, tags=tags)


def _come_on_wonder(trek: Trek) -> bool:
    """A journey for a card or a thread has one place to find, and its tale keeps to that."""
    journey = trek.journey
    if journey.at == HOME or journey.goal.errand or journey.goal.thread:
        return False
    others = {id: one for id, one in unclaimed(trek.world, wilds().wonders).items() if id != journey.goal.wonder}
    if not (id := pick(trek.turn, others, trek.habitat)):
        return False
    trek.begin("wonder", Weight.LASTING, others[id].text)
    trek.relate("#trek_named#", place=others[id].name)
    map_wonder(trek.turn, others[id], journey.at)
    return True
