"""`dooms expand`."""

from pathlib import Path

import click

from journal.cli.options import count_option, home_option, json_option, seed_option
from journal.errors import DoomsError, did_you_mean
from journal.world.marks import clean


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--start", default="origin", metavar="SYMBOL", show_default=True)
@count_option
@seed_option
@json_option
@home_option
def expand(file: Path, start: str, count: int, seed: int | None, as_json: bool, home: Path | None) -> None:
    """Expand any Tracery grammar."""
    import json
    import sys
    from random import Random

    from journal.story.grammar import Grammar, read_grammar

    rules = read_grammar(file)
    if "#" not in start and start not in rules:
        raise DoomsError(
            f"{file} has no symbol “{start}” to start from; give one with --start.{did_you_mean(start, rules)}"
        )
    grammar, random, rule = Grammar(rules), Random(seed), start if "#" in start else f"#{start}#"
    for _ in range(count):
        text = grammar.generate(rule, random)
        sys.stdout.write((json.dumps(text) if as_json else clean(text)) + "\n")
