"""The haven's short scenes: complications, disasters, encounters, and the omens that foretell them."""

from msgspec.structs import replace

from journal.rules.rolls import roll_table
from journal.rules.scene import Choose
from journal.rules.staging import Staged, saved, stage
from journal.rules.town import begin_condition, pass_days
from journal.rules.turn import Turn
from journal.story.cards import Card
from journal.story.casting import Casting
from journal.story.flags import allowed, holds
from journal.world.calendar import days_until
from journal.world.facts import Lost
from journal.world.things import Thing

OMEN_WAIT = (1, 2)  # haven turns


def setback(turn: Turn) -> None:
    turn.random.choices([complication, _disaster, _encounter], [3, 1, 2])[0](turn)


def complication(turn: Turn) -> None:
    _play(turn, _rolled_card(turn, "complication"))


def _disaster(turn: Turn) -> None:
    """Each disaster is also a complication, here at its worst."""
    _play(turn, _rolled_card(turn, "disaster"), against=(turn.content.line("haven.disaster"),))


def _encounter(turn: Turn) -> None:
    flags = turn.teller.flags()
    cards = [card for card in turn.content.cards_of("encounter") if _is_open(turn, card) and holds(card.when, flags)]
    _play(turn, turn.content.cards[turn.teller.freshest([card.id for card in cards])] if cards else None)


def _is_open(turn: Turn, card: Card | None) -> bool:
    return bool(card and allowed(card.themes, turn.world))


def _rolled_card(turn: Turn, table: str) -> Card | None:
    """None if a pack has switched that row's scene off."""
    card = turn.content.cards.get(roll_table(turn, table).row.id)
    return card if _is_open(turn, card) else None


def foreshadow(turn: Turn) -> None:
    if card := _rolled_card(turn, "complication"):
        hint = turn.teller.tell(card.omen)
        turn.gain("omen", hint, key=card.id, due=len(turn.world.chapters) + turn.random.randint(*OMEN_WAIT))
        turn.narrate(turn.tell("omen_seen"), hint)


def land_omen(turn: Turn, omen: Thing) -> None:
    turn.emit(Lost(omen.id))
    card = turn.content.cards.get(omen.key)
    if not _is_open(turn, card):  # limits set since then: the signs were misread
        card = _rolled_card(turn, "complication")
    _play(turn, card, warned=True)


def _play(turn: Turn, card: Card | None, *, against: tuple[str, ...] = (), warned: bool = False) -> None:
    cast = Casting(turn.world, card, turn.random).cast(at_any_cost=True) if card else None
    if not (card and cast):
        return
    if card.season:
        pass_days(turn, days_until(card.season, turn.world.day))
    # A complication that persists shares its id with a condition.
    begin_condition(turn, card.id.replace("-", "_"))
    staged = Staged(cast, haven_card=saved(card), odds_against=against)
    if warned:
        staged = replace(staged, odds_for=(turn.content.line("haven.warned"),), foretold=turn.tell("omen_landed"))
    turn.then(Choose(stage(turn, staged)))
