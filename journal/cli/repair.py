"""`dooms repair`."""

from pathlib import Path

import click

from journal.cli.options import complete_town, home_option, towns_folder


@click.command()
@click.argument("town", shell_complete=complete_town)
@home_option
def repair(town: str, home: Path | None) -> None:
    """Recover all that can be of a damaged TOWN, into a copy."""
    from journal.campaign.repair import RESCUED_NAME, repair_into_copy
    from journal.campaign.towns import load, require_town
    from journal.publish.town_files import write_town_files

    home = towns_folder(home)
    copy, damaged = repair_into_copy(home, require_town(home, town))
    write_town_files(copy, load(copy).history.done)
    numbers = ", ".join(map(str, damaged[:20])) + ", and more" * (len(damaged) > 20)
    click.echo(f"Lines damaged or out of sequence: {numbers or 'none'}.")
    if (copy / RESCUED_NAME).exists():
        click.echo(f"The damaged lines, and any writing that is not in the story, are kept in {RESCUED_NAME}.")
    click.echo(f"The original is untouched, and `dooms play {copy.name}` opens the copy, which is in\n{copy}")
