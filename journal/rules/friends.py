"""A table of friends at one keyboard: whose turn it is, who wrote what, and who won."""

from journal.errors import DoomsError
from journal.rules.question import line_of
from journal.world.facts import Ending, Wrote
from journal.world.lookup import folded, loosely
from journal.world.state import World

PLAYERS = range(2, 9)
_LONGEST_NAME = 40


def read_players(typed: str) -> tuple[str, ...]:
    names = tuple(filter(None, (name.strip() for name in line_of(typed).split(","))))
    if len(names) not in PLAYERS or len(set(map(folded, names))) < len(names) or max(map(len, names)) > _LONGEST_NAME:
        raise DoomsError(
            f"Give from {PLAYERS[0]} to {PLAYERS[-1]} different names of up to {_LONGEST_NAME} characters, "
            "oldest player first, as in Ana,Bo,Cy."
        )
    return names


def oracle_of(world: World) -> str:
    """The role starts with the first player, and passes on with each chapter. Alone, it is nobody's."""
    players = world.settings.players
    return players[max(0, len(world.chapters) - 1) % len(players)] if players else ""


def next_writer(world: World) -> str:
    """A chapter's questions go round everyone but its Oracle."""
    players = world.settings.players
    if not players:
        return ""
    start = world.chapters[-1].first_beat if world.chapters else 0
    answered = sum(isinstance(beat.fact, Wrote) and beat.fact.kind != "note" for beat in world.story[start:])
    return players[(players.index(oracle_of(world)) + 1 + answered % (len(players) - 1)) % len(players)]


def credited(world: World, text: str, usual: str = "") -> tuple[str, str]:
    """The writer and the words. Starting with "Ana:" claims them for Ana."""
    name, colon, rest = text.partition(":")
    if colon and rest.strip() and len(name) <= 2 * _LONGEST_NAME:
        players = world.settings.players
        named = [one for one in players if folded(one) == folded(name)] or [
            one for one in players if f"{loosely(one)} ".startswith(f"{loosely(name)} ")
        ]
        if len(named) == 1:
            return named[0], rest.lstrip()
    return usual, text


def winners(world: World, ending: Ending) -> tuple[str, ...]:
    if ending == "fell" and world.settings.players:
        return (oracle_of(world),)
    return world.settings.players if ending == "endured" else ()
