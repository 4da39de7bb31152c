"""The four piles, and the dooms that are hidden in them."""

from itertools import cycle, islice, pairwise
from random import Random
from typing import get_args

from journal.errors import DoomsError
from journal.rules.staging import saved
from journal.rules.turn import Turn
from journal.story.cards import Card, EventKind
from journal.story.flags import allowed, holds
from journal.world.facts import DoomChosen, Narrated, Revised
from journal.world.state import World

USUAL_EVENTS = 20
DOOMS = 3
PILES = 4
OMENS = "omens"  # the id of the paragraph that holds the three warnings


def stack_piles(events: int, random: Random) -> tuple[str, ...]:
    """The order of kinds. The top pile has no doom, and no two dooms are adjacent."""
    kinds = list(islice(cycle(get_args(EventKind)), events))
    random.shuffle(kinds)
    while True:
        piles = [kinds[index::PILES] for index in range(PILES)]
        for pile in piles[1:]:
            pile.insert(random.randint(0, len(pile)), "doom")
        deck = [kind for pile in piles for kind in pile]
        if ("doom", "doom") not in pairwise(deck):
            return tuple(deck)


def next_kind(world: World) -> str:
    ahead = world.deck[len(world.chapters) :]
    return ahead[0] if "doom" in ahead else "doom"  # a repaired town's chapters may be out of step with its deck


def _can_be_played(card: Card, world: World) -> bool:
    return allowed(card.themes, world) and all(
        any(allowed(choice.themes, world) for choice in scene.choices) for scene in card.scenes
    )


def choose_dooms(turn: Turn) -> None:
    """Chooses those not chosen yet, and swaps any still to come that the player's limits now rule out."""
    world = turn.world
    for index in range(world.dooms_met, DOOMS):
        chosen = world.dooms.get(index)
        if chosen and allowed(chosen.card.get("themes", ()), world):
            continue
        taken = {doom.card["id"] for doom in world.dooms.values()}
        fitting = [
            card
            for card in turn.content.cards_of("doom")
            if card.id not in taken and holds(card.when, {world.land}) and _can_be_played(card, world)
        ]
        if not fitting:
            raise DoomsError("Too few dooms fit this land and these limits, so lift a limit or switch a doom back on.")
        card = min(fitting, key=lambda card: (card.id in world.seen_cards) + turn.random.random())
        turn.emit(DoomChosen(index, saved(card, turn.content), turn.teller.tell(card.omen)))
        if chosen and OMENS in world.texts:
            turn.emit(Revised(OMENS, world.texts[OMENS].replace(chosen.omen, world.dooms[index].omen)))
            turn.remark(turn.content.line("founding.omen_changed", omen=world.dooms[index].omen))


def foretell(turn: Turn) -> None:
    omens = (f"“{doom.omen}”" for doom in turn.world.dooms.values())
    turn.emit(Narrated(OMENS, " ".join([turn.tell("omens"), *omens])))
