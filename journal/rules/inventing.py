"""Inventing a town with the past that a card needs, for story prompts outside any game."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from journal.rules.dice import SeededDice
from journal.rules.founding import FIRST_HEARTH, FIRST_STORES, FIRST_YEAR, settle
from journal.rules.households import make_households
from journal.rules.outcome import conclude
from journal.rules.staging import Staged, saved, stage
from journal.rules.survival import natural_cause
from journal.rules.town import named_and_noted, pass_days, room_for_site
from journal.rules.townsfolk import make_incomer, make_person
from journal.rules.turn import Turn
from journal.story.cards import Card, Role
from journal.story.casting import Cast, Casting
from journal.story.content import Content
from journal.story.flags import alternatives, holds
from journal.story.past import dating, outcome_flags
from journal.world.calendar import SEASONS, YEAR, days_until, first_day
from journal.world.facts import ChapterOpened, ChoiceMade, Lost, PersonDied, TownFounded
from journal.world.hexes import HOME
from journal.world.state import World

Flag = TypeVar("Flag", bound=str)
_MOST_TRIES = 60
_LONGEST_CHAIN = 6


def blank_turn(content: Content, random: Random, world: World | None = None) -> Turn:
    return Turn(world or World(), content, SeededDice(random), random)


def invent_town(content: Content, random: Random, when: list[str] | None = None) -> Turn:
    """On a land that the conditions allow."""
    turn = blank_turn(content, random)
    land = _fitting(random, list(content.lands), when or [])
    name = turn.teller.tell("#town_name#", Cast(flags=[land]))
    turn.emit(TownFounded(name, random.getrandbits(32), 0, first_day(FIRST_YEAR), FIRST_HEARTH, FIRST_STORES))
    settle(turn, land, landmarks=2)
    make_households(turn)
    return turn


def _fitting(random: Random, flags: Sequence[Flag], when: list[str]) -> Flag:
    """One of these exclusive flags, for which the conditions that speak only of them hold."""
    about = [condition for condition in when if all(flag in flags for flag, _ in alternatives(condition))]
    return random.choice([flag for flag in flags if holds(about, {flag})] or flags)


def invent_scene(content: Content, random: Random, card: Card) -> tuple[Turn, Staged] | None:
    for _ in range(_MOST_TRIES):
        turn = invent_town(content, random, card.when)
        if staged := _bring_about(turn, card, _LONGEST_CHAIN):
            return turn, staged
    return None


def _bring_about(turn: Turn, card: Card, depth: int) -> Staged | None:
    """Plays the card that it follows, or makes the relics that it names, and then opens it."""
    world, scene, past = turn.world, card.scene(0), None
    if card.follows:
        earlier = turn.content.cards.get(card.follows.card)
        if not (earlier and depth and (staged := _bring_about(turn, earlier, depth - 1))):
            return None
        choice = turn.random.choice(earlier.scene(0).choices)
        conclude(turn, staged, choice, turn.random.choice(("town", "oracle")) if choice.win else None)
        past = world.chapters[-1]
    relics = [role for role in scene.roles.values() if role.kind != "person" and not role.was]
    if relics:
        turn.emit(ChapterOpened({"id": "", "kind": "discover"}, ""))
        for role in relics:
            _make_relic(turn, role)
    years = max([card.follows.years if card.follows else 0, *(role.years for role in relics)])
    pass_days(turn, YEAR * (years + turn.random.randint(2, 5)) if card.is_recall or years else 0)
    pass_days(turn, days_until(scene.season or _fitting(turn.random, SEASONS, card.when), world.day))
    flags = outcome_flags(past) if past else []
    if not holds([condition for condition in card.when if "past_" in condition], flags):
        return None
    cast = Casting(world, scene, turn.random, recalled=card.recalls, past=past).cast(at_any_cost=True)
    if not cast or any(scene.roles[name].was for name in cast.lacking):
        return None
    # Whatever else the card asks of the town is simply taken to be so.
    cast.flags += flags + [
        flag for one in card.when for flag, wanted in alternatives(one) if wanted and " or " not in one
    ]
    cast.values.update({f"past.{facet}": text for facet, text in (dating(world, past) if past else {}).items()})
    turn.emit(ChapterOpened(saved(card), turn.teller.tell(card.title, cast, card.words)))
    return stage(turn, Staged(cast))


def _make_relic(turn: Turn, role: Role) -> None:
    world, tags = turn.world, (role.tag,) if role.tag else ()
    maker = make_incomer(turn, (20, 40)).person.id
    match role.kind:
        case "dead":
            elder = make_person(turn, world.year - turn.random.randint(60, 75), "founder").person
            turn.emit(PersonDied(elder.id, world.day, natural_cause(turn, elder)))
        case "defeat":
            turn.emit(ChoiceMade("", "lost", maker, turn.tell("invented_deed")))
        case "thread" | "custom":
            turn.gain(role.kind, turn.tell(f"invented_{role.kind}"), tags=tags)
        case "site" | "landmark":
            turn.gain(role.kind, turn.tell("place_name"), tags=tags, owner=maker, at=room_for_site(turn, None))
        case "heirloom" | "lost_heirloom":
            thing = turn.gain("heirloom", turn.tell("heirloom_name"), tags=tags, owner=maker)
        case _:
            thing = turn.gain("building", named_and_noted(turn, "first_building")[0], tags=tags, owner=maker, at=HOME)
    if role.kind in ("ruin", "lost_heirloom"):
        turn.emit(Lost(thing.id, turn.tell("invented_fate")))
