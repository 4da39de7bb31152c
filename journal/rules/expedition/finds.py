"""What the country gives up: plants, things to carry home, and wonders."""

from collections.abc import Mapping
from typing import TypeVar

from journal.rules.expedition.trek import Trek
from journal.rules.pools import charms
from journal.rules.town import add_site
from journal.story.wilds import Native, Wonder, wilds
from journal.world.hexes import HOME, Hex
from journal.world.people import Skill

Kind = TypeVar("Kind", bound=Native)
HERB_SHARE = 0.25


def _unclaimed(trek: Trek, natives: Mapping[str, Kind]) -> dict[str, Kind]:
    names = {thing.name for thing in trek.world.things.values()}
    return {id: one for id, one in natives.items() if one.name not in names and id != trek.journey.wonder}


def gather(trek: Trek) -> None:
    if not charms(trek.world, "remedy") and trek.turn.random.random() < HERB_SHARE:
        trek.turn.gain("charm", trek.line("names.remedy"), key="remedy")
        trek.story_once("trek_herb", "food")
    else:
        trek.journey.rations += len(trek.members)
        trek.story_once(f"plant_{trek.habitat}", "food")


def keep(trek: Trek, name: str, tag: Skill, owner: str) -> bool:
    """A party can carry one thing of worth."""
    if trek.journey.has_find or any(thing.name == name for thing in trek.world.things.values()):
        return False
    trek.journey.has_find = True
    trek.turn.gain("heirloom", name, tags=(tag,), owner=owner)
    return True


def find_something(trek: Trek) -> bool:
    if trek.journey.has_find or not (id := trek.pick(_unclaimed(trek, wilds().finds))):
        return False
    find, finder = wilds().finds[id], trek.turn.random.choice(trek.members)
    keep(trek, find.name, find.tag, finder)
    trek.story(find.text, one=finder)
    return True


def unseen_wonder(trek: Trek) -> str:
    return trek.pick(_unclaimed(trek, wilds().wonders))


def map_wonder(trek: Trek, wonder: Wonder, at: Hex, *, is_understood: bool = False) -> None:
    """It counts in rolls only if the party learnt its use."""
    tags = (wonder.tag,) if is_understood else ()
    add_site(trek.turn, wonder.name, at, note=wonder.note, symbol=wonder.symbol, tags=tags)


def come_on_wonder(trek: Trek) -> bool:
    """One by the way is enough for a journey."""
    if trek.journey.at == HOME or "wonder" in trek.journey.told or not (id := unseen_wonder(trek)):
        return False
    trek.journey.told.append("wonder")
    map_wonder(trek, wilds().wonders[id], trek.journey.at)
    trek.story(wilds().wonders[id].text)
    return True


def reach_goal(trek: Trek) -> None:
    """A card says what is there. Otherwise the country does."""
    journey = trek.journey
    if not (journey.goal.errand or journey.goal.site) and (id := unseen_wonder(trek)):
        journey.wonder = id
        trek.story(wilds().wonders[id].text)
    else:
        trek.story(
            "#trek_arrived_again#" if journey.goal.site else "#cave_arrived#" if journey.cave else "#trek_arrived#"
        )
