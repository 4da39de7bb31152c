"""Options that several commands share."""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from journal.world.marks import clean

if TYPE_CHECKING:
    from journal.story.content import Content

home_option = click.option(
    "--home",
    type=click.Path(file_okay=False, path_type=Path),
    help="The towns folder. [default: DOOMS_HOME, or Three Dooms in your documents]",
)
seed_option = click.option(
    "--seed", type=click.IntRange(-(2**63), 2**63 - 1), metavar="N", help="The same seed gives the same result."
)
count_option = click.option(
    "-n", "count", type=click.IntRange(1, 1_000_000), default=1, metavar="N", help="How many, up to a million."
)
json_option = click.option("--json", "as_json", is_flag=True, help="One JSON value a line.")


def towns_folder(given: Path | None, context: click.Context | None = None) -> Path:
    """`--home` after the command, or before it, or DOOMS_HOME, or the default."""
    before = (context or click.get_current_context()).find_root().params.get("home")
    if home := given or before or os.environ.get("DOOMS_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_documents_path

    return user_documents_path() / "Three Dooms"


def own_content(home: Path, town_folder: Path | None = None) -> "Content":
    """For a command that has no screen of its own to report a broken pack on."""
    from journal.campaign.own_content import content_for

    content, notices = content_for(home, town_folder)
    for notice in notices:
        click.echo(clean(notice), err=True)
    return content


def _completions(begun: str, names: Iterable[str]) -> list[str]:
    found = [clean(name) for name in names if name.casefold().startswith(begun.casefold())]
    # bash puts a completion on the command line just as it is given. zsh and fish quote it themselves.
    return list(map(shlex.quote, found)) if os.environ.get("_DOOMS_COMPLETE", "").startswith("bash") else found


def complete_town(context: click.Context, _: click.Parameter, begun: str) -> list[str]:
    from journal.campaign.towns import present_name, town_folders

    return _completions(begun, map(present_name, town_folders(towns_folder(context.params.get("home"), context))))


def complete_table(context: click.Context, _: click.Parameter, begun: str) -> list[str]:
    from journal.campaign.own_content import content_for

    return _completions(begun, content_for(towns_folder(context.params.get("home"), context))[0].tables)
