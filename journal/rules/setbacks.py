"""The haven's short scenes: complications, disasters, encounters, and the omens that foretell them."""

from msgspec.structs import replace

from journal.rules.rolls import open_rows, roll_table
from journal.rules.scene import Choose
from journal.rules.staging import Staged, saved, stage
from journal.rules.town import begin_condition, pass_days
from journal.rules.turn import Turn
from journal.story.cards import Card
from journal.story.casting import Casting
from journal.story.flags import allowed, holds
from journal.story.past import years_ago
from journal.world.calendar import days_until
from journal.world.facts import Lost, SetbackMet
from journal.world.things import Thing

OMEN_WAIT = (1, 2)  # haven turns
LONG_WAIT = 3  # years
REMEMBERED_SETBACKS = 10


def setback(turn: Turn) -> None:
    """The one that was foretold, if any was."""
    if omens := turn.world.standing("omen"):
        land_omen(turn, omens[0])
    else:
        turn.random.choices([complication, _disaster, _encounter], [3, 1, 2])[0](turn)


def complication(turn: Turn) -> None:
    _play(turn, _rolled_card(turn, "complication"))


def _disaster(turn: Turn) -> None:
    """Each disaster is also a complication, here at its worst."""
    if _fresh_rows(turn, "disaster"):
        _play(turn, _rolled_card(turn, "disaster"), against=(turn.content.line("haven.disaster"),))
    else:
        complication(turn)


def _encounter(turn: Turn) -> None:
    """A town meets each only once."""
    flags = turn.teller.flags()
    cards = [
        card
        for card in turn.content.cards_of("encounter")
        if card.id not in turn.world.setbacks and _is_open(turn, card) and holds(card.when, flags)
    ]
    _play(turn, turn.random.choice(cards) if cards else _rolled_card(turn, "complication"))


def _is_open(turn: Turn, card: Card | None) -> bool:
    return bool(card and allowed(card.themes, turn.world))


def _fresh_rows(turn: Turn, table: str) -> list[str]:
    """Those that the town has not met lately, is not suffering from, and has not been warned of."""
    world = turn.world
    pending = (thing.key.replace("_", "-") for thing in world.standing("omen", "condition"))
    stale = {*world.setbacks[-REMEMBERED_SETBACKS:], *pending}
    return [row.id for row in open_rows(turn, turn.content.tables[table]) if row.id not in stale]


def _rolled_card(turn: Turn, table: str) -> Card | None:
    """The row rolled, or the next that is fresh. None if a pack has switched that row's scene off."""
    ids, fresh = [row.id for row in turn.content.tables[table].rows], _fresh_rows(turn, table)
    rolled = roll_table(turn, table).row.id
    start = ids.index(rolled)
    played = next((id for id in ids[start:] + ids[:start] if id in fresh), rolled)
    if played != rolled:
        turn.remark(turn.content.line("haven.met_lately"))
    card = turn.content.cards.get(played)
    return card if _is_open(turn, card) else None


def foreshadow(turn: Turn) -> None:
    if card := _rolled_card(turn, "complication"):
        hint, _, sign = turn.teller.tell(card.omen).partition(" / ")
        due = len(turn.world.chapters) + turn.random.randint(*OMEN_WAIT)
        turn.gain("omen", hint, key=card.id, note=sign or turn.content.line("names.sign"), due=due)
        turn.report(turn.tell("omen_seen"), hint)


def land_omen(turn: Turn, omen: Thing) -> None:
    world, card = turn.world, turn.content.cards.get(omen.key)
    waited = world.year - omen.year
    symbol = "omen_landed_late" if waited >= LONG_WAIT else "omen_landed" if waited else "omen_landed_soon"
    if not _is_open(turn, card):  # by limits set since then
        card, symbol = _rolled_card(turn, "complication"), "omen_misread"
    turn.emit(Lost(omen.id))
    _play(turn, card, herald=turn.tell(symbol, sign=omen.note, span=years_ago(world, omen.year)))


def _play(turn: Turn, card: Card | None, *, against: tuple[str, ...] = (), herald: str | None = None) -> None:
    """`herald` recalls the omen, if there was one. Being warned is worth a die."""
    cast = Casting(turn.world, card, turn.random).cast(at_any_cost=True) if card else None
    if not (card and cast):
        return
    if card.season:
        pass_days(turn, days_until(card.season, turn.world.day))
    turn.emit(SetbackMet(card.id))
    # A complication that persists shares its id with a condition.
    begin_condition(turn, card.id.replace("-", "_"))
    staged = Staged(cast, haven_card=saved(card, turn.content), odds_against=against)
    if herald is not None:
        staged = replace(staged, odds_for=(turn.content.line("haven.warned"),), heralded=herald)
    turn.then(Choose(stage(turn, staged)))
