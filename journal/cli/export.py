"""`dooms export`."""

import sys
from pathlib import Path

import click

from journal.cli.options import home_option, towns_folder
from journal.errors import DoomsError


@click.command()
@click.argument("town")
@click.option("--to", "format", type=click.Choice(["md", "json"], case_sensitive=False), default="md")
@click.option("--out", type=click.Path(path_type=Path), help="A file. [default: standard output]")
@home_option
def export(town: str, format: str, out: Path | None, home: Path | None) -> None:
    """Write TOWN's chronicle. This works while the town is being played."""
    from journal.campaign.towns import load, require_town

    folder = require_town(towns_folder(home), town)
    world = load(folder).world
    if format == "json":
        import json

        from journal.publish.data import as_data

        text = json.dumps(as_data(world), ensure_ascii=False) + "\n"
    else:
        from journal.publish.chronicle import whole_chronicle
        from journal.publish.markdown import as_markdown

        text = as_markdown(whole_chronicle(world))
    if not out:
        sys.stdout.write(text)
    elif out.suffix == ".jsonl" and out.exists():
        raise DoomsError(f"{out} looks like a town's log, so choose another file.")
    else:
        from journal.publish.own_files import replace_file

        replace_file(out, text.encode())
