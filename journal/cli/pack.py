"""`dooms pack`."""

from pathlib import Path

import click

from journal.cli.options import complete_town, home_option, towns_folder


@click.group()
def pack() -> None:
    """Your own cards, grammars and word lists."""


@pack.command()
@click.argument("name")
@click.option("--town", shell_complete=complete_town, help="For this town only. [default: every town]")
@home_option
def new(name: str, town: str | None, home: Path | None) -> None:
    """Write a small working pack to start from, and print where it is."""
    from journal.campaign.towns import require_town, slug
    from journal.story.example_pack import write_example_pack

    home = towns_folder(home)
    folder = (require_town(home, town) if town else home) / "packs" / slug(name)
    write_example_pack(folder)
    click.echo(folder)


@pack.command()
def schema() -> None:
    """Print the JSON Schema of a card file."""
    from journal.story.example_pack import card_schema

    click.echo(card_schema(), nl=False)
