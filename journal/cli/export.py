"""`dooms export`."""

import sys
from pathlib import Path
from typing import Any

import click

from journal.cli.options import complete_town, home_option, towns_folder
from journal.errors import DoomsError

_DOCUMENTS = ("md", "html", "json")
_BY_SUFFIX = {".html": "html", ".htm": "html", ".json": "json"}
_BLOGS = ("hugo", "jekyll", "pelican", "eleventy")


@click.command()
@click.argument("town", shell_complete=complete_town)
@click.option(
    "--to",
    "format",
    type=click.Choice(_DOCUMENTS + _BLOGS, case_sensitive=False),
    help="[default: as --out ends, or else md]",
)
@click.option(
    "--out", type=click.Path(path_type=Path), help="A file, or for a blog the site's root. [default: standard output]"
)
@click.option("--sitting", type=click.IntRange(1), metavar="N", help="Only this sitting, as numbered in sessions/.")
@click.option("--dice", is_flag=True, help="Show the rolls.")
@click.option("--own-words", is_flag=True, help="Only what you wrote, under its headings.")
@click.option("--png", is_flag=True, help="PNG pictures, for hosts that refuse SVG.")
@click.option(
    "--template", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Your own Jinja template."
)
@home_option
def export(town: str, format: str | None, out: Path | None, home: Path | None, **chosen: Any) -> None:
    """Write TOWN's chronicle as a file, a web page or blog posts. This works while the town is being played."""
    from journal.campaign.towns import load, require_town
    from journal.publish.options import Options

    folder = require_town(towns_folder(home), town)
    history, world = load(folder)
    options, out = Options(**chosen), out and out.expanduser()
    format = format or _BY_SUFFIX.get(out.suffix.lower() if out else "", "md")
    if format in _BLOGS:
        from journal.publish.blog import publish
        from journal.publish.engines import ENGINES

        if not out:
            raise DoomsError(f"Name the folder that holds your {format.capitalize()} site with --out.")
        click.echo("\n".join(publish(ENGINES[format], out, world, history.done, history.ever, options)))
        return
    from journal.publish.single_file import document, save

    made = document(format, world, history.done, options, out)
    if out:
        save(made, out, folder)
    else:
        sys.stdout.buffer.write(made.text)
