"""Flags: what is true of a town now, in the words that cards and grammars test."""

from collections.abc import Callable, Collection, Iterable
from functools import cache

from journal.world.settings import THEMES, Theme
from journal.world.state import World

LOW_HEARTH = 2
MOST_HEARTH = 5
MOST_STORES = 3
MEASURES: dict[str, Callable[[World], bool]] = {
    "stores": lambda world: world.stores > 0,
    "full_stores": lambda world: world.stores >= MOST_STORES,
    "low_hearth": lambda world: world.hearth <= LOW_HEARTH,
    "after_doom": lambda world: any(len(chapter.choices) > 2 for chapter in world.chapters),
}


def town_flags(world: World) -> set[str]:
    """Everything but the unexplored land, which takes the land's map."""
    flags = {world.season, world.land, *(theme for theme in THEMES if theme not in world.settings.limits)}
    flags.update(thing.key for thing in world.standing("condition", "custom", "building", "site", "heirloom"))
    return flags | {flag for flag, is_true in MEASURES.items() if is_true(world)}


@cache
def alternatives(condition: str) -> tuple[tuple[str, bool], ...]:
    """Each flag in "a or not b", and whether it is wanted."""
    options = " ".join(condition.lower().split()).split(" or ")
    return tuple((option.removeprefix("not "), not option.startswith("not ")) for option in options)


def holds(conditions: Iterable[str], flags: Collection[str]) -> bool:
    return all(any((flag in flags) == wanted for flag, wanted in alternatives(one)) for one in conditions)


def allowed(themes: Iterable[Theme], world: World) -> bool:
    return not any(theme in world.settings.limits for theme in themes)
