"""Which features count in a Fate Roll."""

from collections.abc import Collection, Iterable

from journal.world.marks import mark
from journal.world.state import World
from journal.world.things import Thing

MOST_PERSONAL = 2
MOST_CONDITIONS = 2


def _helpful(things: Iterable[Thing], tags: Collection[str]) -> list[Thing]:
    """Newest first, so that what the town has just gained is seen to count."""
    return [thing for thing in things if any(tag in tags for tag in thing.tags)][::-1]


def personal_features(world: World, who: str, tags: Collection[str]) -> list[Thing]:
    return _helpful(world.standing("feature", "heirloom", owner=who), tags)[:MOST_PERSONAL]


def town_features(world: World, tags: Collection[str]) -> list[Thing]:
    return _helpful(sorted(world.standing("custom", "site", "building"), key=lambda thing: thing.chapter), tags)


def suggested_features(
    world: World, who: str, helpers: Iterable[str], tags: Collection[str], *, in_doom: bool = False
) -> list[Thing]:
    """Two personal, a helper's and the town's. In a doom, a second of the town's too, and a rite is spent."""
    lent = [thing for helper in helpers if helper != who for thing in personal_features(world, helper, tags)]
    found = personal_features(world, who, tags) + lent[:1] + town_features(world, tags)[: 1 + in_doom]
    return found + (charms(world, "rite")[:1] if in_doom else [])


def available_features(world: World, who: str, others: Iterable[str]) -> list[Thing]:
    """Everything that a player might argue for."""
    people = dict.fromkeys([who, *others])
    personal = [thing for id in people for thing in world.standing("feature", "heirloom", owner=id)]
    return personal + world.standing("custom", "building", "site") + charms(world, "rite")


def charms(world: World, key: str) -> list[Thing]:
    return [charm for charm in world.standing("charm") if charm.key == key]


def hindrances(world: World, tags: Collection[str]) -> list[str]:
    """The conditions that give the Oracle a die."""
    return [mark(condition.id) for condition in _helpful(world.standing("condition"), tags)][:MOST_CONDITIONS]


def credited(thing: Thing, who: str) -> str:
    """A feature as it is listed for `who`'s roll: someone else's says whose."""
    lent = thing.kind in ("feature", "heirloom") and thing.owner and thing.owner != who
    return f"{mark(thing.id)} ({mark(thing.owner or '')})" if lent else mark(thing.id)
