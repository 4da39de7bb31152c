"""`dooms check`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from journal.cli.options import home_option, towns_folder
from journal.errors import DoomsError
from journal.world.marks import clean

if TYPE_CHECKING:
    from journal.story.packs import Fault

_OTHER_FORMATS = (".csv", ".tsv", ".xlsx", ".ods", ".rtf", ".doc", ".docx", ".odt", ".yaml", ".yml")


@click.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@home_option
def check(path: Path | None, home: Path | None) -> None:
    """Check cards and grammars: those at PATH, or else the built-in ones and all of yours."""
    faults = _faults_at(path.resolve(), towns_folder(home).resolve()) if path else _all_faults(towns_folder(home))
    for file in _unread(path or towns_folder(home) / "packs"):
        click.echo(clean(f"{file} is not read, as only .toml, .json and .txt files are."), err=True)
    for fault in faults:
        click.echo(clean(str(fault)))
    if faults:
        raise DoomsError(f"{len(faults)} fault{'s' * (len(faults) > 1)} found.")
    click.echo("No faults found.")


def _unread(folder: Path) -> list[Path]:
    """What looks like content, but was saved in another format."""
    return sorted(file for file in folder.rglob("*") if file.suffix.lower() in _OTHER_FORMATS)


def _all_faults(home: Path) -> "list[Fault]":
    from journal.story.checking.packs import built_in_faults

    return built_in_faults() or _faults_in_home(home)


def _faults_in_home(home: Path) -> "list[Fault]":
    from journal.campaign.towns import town_folders
    from journal.story.checking.packs import pack_faults
    from journal.story.packs import packs_in

    shared = packs_in(home)
    faults = []
    for packs in [shared, *(shared + own for folder in town_folders(home) if (own := packs_in(folder)))]:
        faults += [fault for index, pack in enumerate(packs) for fault in pack_faults(pack, packs[:index])]
    return list(dict.fromkeys(faults))


def _faults_at(path: Path, home: Path) -> "list[Fault]":
    from journal.story.checking.packs import built_in_faults, lone_grammar_faults, pack_faults
    from journal.story.content import GRAMMARS, PROMPTS
    from journal.story.packs import content_files, packs_in, read_pack

    def under_path(faults: "list[Fault]") -> "list[Fault]":
        return [fault for fault in faults if fault.path.resolve().is_relative_to(path)]

    if any(path.is_relative_to(folder.resolve()) for folder in (PROMPTS, GRAMMARS)):
        return under_path(built_in_faults())
    if (path / "packs").is_dir() and not (path / "log.jsonl").exists():
        return _faults_in_home(path)
    # A file in a pack is read with the rest of its pack.
    root = next((folder for folder in (path, *path.parents) if folder.parent.name == "packs" and folder.is_dir()), path)
    files = content_files(root / "packs" if (root / "packs").is_dir() else root)
    if not files:
        raise DoomsError(f"There are no .toml, .json or .txt files in {path}.")
    if "packs" not in path.parts and all(file.suffix.lower() not in (".toml", ".txt") for file in files):
        return [fault for file in files for fault in lone_grammar_faults(file)]
    return under_path(pack_faults(read_pack(root, files), [pack for pack in packs_in(home) if pack.path != root]))
