"""Rolling on tables, and the free rolls that `dooms roll` and `/roll` make."""

import re
from collections.abc import Collection
from typing import NamedTuple

from journal.errors import DoomsError, did_you_mean
from journal.rules.dice import MOST_DICE, parse_dice
from journal.rules.fate import Side, fate_roll
from journal.rules.turn import Turn
from journal.story.flags import allowed, holds
from journal.story.tables import Row, Table
from journal.world.facts import DiceRolled, FateRolled
from journal.world.lookup import folded

_POOLS = re.compile(r"(\d{1,9}) ?vs?\.? ?(\d{1,9})")
_MOST_REROLLS = 100
_ROWS_LISTED = 20


class TableRoll(NamedTuple):
    row: Row
    total: int | None  # None for a look-up


class FreeRoll(NamedTuple):
    fact: DiceRolled | FateRolled
    total: int | None = None
    text: str | None = None  # marked; only a table has one


def open_rows(turn: Turn, table: Table) -> list[Row]:
    """The rows that fit the season and the player's limits. With no town, they all do."""
    world = turn.world
    if not world.name:
        return table.rows
    flags = turn.teller.flags() if any(row.when for row in table.rows) else set()
    # A row that is played as a scene has that scene's themes.
    scenes = {card.id: card.themes for card in turn.content.cards_of("complication")} if table.scenes else {}
    return [row for row in table.rows if allowed(row.themes + scenes.get(row.id, []), world) and holds(row.when, flags)]


def roll_table(
    turn: Turn, name: str, *, modifier: int = 0, key: str | None = None, among: Collection[str] = ()
) -> TableRoll:
    """Rolls again past a row that is not open, or not `among` those given.

    A table without dice is looked up by `key`, or at random.
    """
    table = turn.content.tables[name]
    rows = [row for row in open_rows(turn, table) if not among or row.id in among] or table.rows
    dice = parse_dice(table.dice or "")
    if key or not dice:
        row = _looked_up(table, key) if key else turn.random.choice(rows)
        turn.emit(DiceRolled(name, (), row.id))
        return TableRoll(row, None)
    for attempt in range(_MOST_REROLLS):
        purpose = turn.content.line("table.again", purpose=table.title) if attempt else table.title
        faces = turn.dice.roll(dice.number, dice.sides, purpose)
        row = table.row_for(sum(faces) + modifier)
        if row in rows:
            break
    else:
        row = rows[0]
    turn.emit(DiceRolled(name, tuple(faces), row.id))
    return TableRoll(row, sum(faces) + modifier)


def _looked_up(table: Table, key: str) -> Row:
    rows = {row.id: row for row in table.rows}
    if row := rows.get(_as_id(key)):
        return row
    if key.strip().isdecimal() and len(key) < 10:
        row = table.row_for(int(key))
        if row.range and row.range[0] <= int(key) <= row.range[1]:
            return row
    some = ", ".join(list(rows)[:_ROWS_LISTED]) + ", and more" * (len(rows) > _ROWS_LISTED)
    raise DoomsError(f"The rows of {table.name} are {some}.{did_you_mean(key, rows, likeness=0.6)}")


def _as_id(typed: str) -> str:
    return folded(typed).replace(" ", "-").replace("_", "-")


def parse_pools(text: str) -> tuple[int, int] | None:
    """The two pools of "2v3"."""
    if not (found := _POOLS.fullmatch(folded(text))):
        return None
    if not all(1 <= int(pool) <= MOST_DICE for pool in found.groups()):
        raise DoomsError(f"Each side of a Fate Roll has from 1 to {MOST_DICE} dice.")
    return int(found[1]), int(found[2])


def plain_fate_roll(turn: Turn, town: int, oracle: int) -> FateRolled:
    line = turn.content.line
    fact = fate_roll(
        turn.dice, Side(line("fate.town"), [""] * (town - 1)), Side(line("fate.oracle"), [""] * (oracle - 1))
    )
    turn.emit(fact)
    return fact


def free_roll(turn: Turn, what: str, key: str | None = None) -> FreeRoll:
    """A table, dice such as 2d6+1, or a Fate Roll such as 2v3."""
    if pools := parse_pools(what):
        return FreeRoll(plain_fate_roll(turn, *pools))
    if dice := parse_dice(what):
        name = "".join(what.lower().split())
        faces = turn.dice.roll(dice.number, dice.sides, name)
        fact = DiceRolled(name, tuple(faces), str(sum(faces) + dice.bonus))
        turn.emit(fact)
        return FreeRoll(fact, sum(faces) + dice.bonus)
    names = {_as_id(name): name for name in turn.content.tables}
    if _as_id(what) not in names:
        raise DoomsError(
            f"“{what[:80]}” is not a table, dice such as 2d6+1, or a Fate Roll such as 2v3.{did_you_mean(what, names)}"
        )
    row, total = roll_table(turn, names[_as_id(what)], key=key)
    rolled = turn.facts[-1]
    assert isinstance(rolled, DiceRolled)
    return FreeRoll(rolled, total, turn.tell_text(row.text))
