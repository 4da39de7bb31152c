"""The words that commands take, for completion."""

from journal.campaign.campaign import Campaign
from journal.world.marks import TOWN


def nothing(_: Campaign) -> list[str]:
    return []


def people(campaign: Campaign) -> list[str]:
    world = campaign.world
    return [world.name_of(person.id) for person in sorted(world.people.values(), key=lambda person: not person.alive)]


def places(campaign: Campaign) -> list[str]:
    world = campaign.world
    return [world.name_of(thing.id) for thing in (*world.places(), *world.standing("heirloom", "custom"))]


def names(campaign: Campaign) -> list[str]:
    return [*people(campaign), *places(campaign), campaign.world.name_of(TOWN)]


def tables(campaign: Campaign) -> list[str]:
    return list(campaign.content.tables)
