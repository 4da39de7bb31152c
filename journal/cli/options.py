"""Options that several commands share."""

import os
from pathlib import Path

import click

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


def towns_folder(given: Path | None) -> Path:
    """`--home` after the command, or before it, or DOOMS_HOME, or the default."""
    if home := given or click.get_current_context().find_root().params.get("home") or os.environ.get("DOOMS_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_documents_path

    return user_documents_path() / "Three Dooms"
