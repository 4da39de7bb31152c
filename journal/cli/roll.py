"""`dooms roll`."""

from pathlib import Path

import click

from journal.cli.options import (
    complete_table,
    count_option,
    home_option,
    json_option,
    own_content,
    seed_option,
    towns_folder,
)
from journal.world.marks import clean


@click.command()
@click.argument("what", nargs=-1, shell_complete=complete_table)
@count_option
@seed_option
@click.option("--key", metavar="ROW", help="Look this row up instead of rolling.")
@json_option
@home_option
def roll(
    what: tuple[str, ...], count: int, seed: int | None, key: str | None, as_json: bool, home: Path | None
) -> None:
    """Roll a table, dice such as 2d6+1, or a Fate Roll such as 2v3. Alone, list the tables."""
    import json
    from random import Random

    from journal.repl.page import Page
    from journal.repl.plain import print_page
    from journal.repl.telling import show_roll
    from journal.rules.dice import SeededDice
    from journal.rules.rolls import free_roll
    from journal.rules.turn import Turn
    from journal.world.facts import FateRolled
    from journal.world.state import World

    content = own_content(towns_folder(home))
    if not what:
        for table in content.tables.values():
            print(clean(f"{table.name:<20} {table.dice or 'look-up':<8} {table.title}"))
        return
    random, world = Random(seed), World()
    dice = SeededDice(Random(random.random()))
    for _ in range(count):
        turn = Turn(world, content, dice, random)
        fact, total, text = free_roll(turn, " ".join(what), key)
        turn.finish()
        world.story.clear()
        if isinstance(fact, FateRolled) and not as_json:
            page = Page(None)
            show_roll(page, world, fact)
            print_page(page)
        elif isinstance(fact, FateRolled):
            print(json.dumps({"town": fact.town.dice, "oracle": fact.oracle.dice, "winner": fact.winner}))
        elif text is None:
            faces = " ".join(map(str, fact.dice))
            print(json.dumps({"roll": total, "dice": fact.dice}) if as_json else f"{total}  ({faces})")
        elif as_json:
            print(json.dumps({"roll": total, "result": fact.result, "text": world.say(text)}, ensure_ascii=False))
        else:
            print(clean(f"{fact.result if total is None else total}  {world.say(text)}"))
