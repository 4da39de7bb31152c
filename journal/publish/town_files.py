"""The files that are kept beside a town's log."""

from collections.abc import Sequence
from pathlib import Path

from journal.publish.chronicle import sitting_chronicle, whole_chronicle
from journal.publish.markdown import as_markdown
from journal.publish.own_files import OwnFiles
from journal.publish.sittings import sittings
from journal.world.fold import Record, fold

CHRONICLE_NAME = "chronicle.md"


def write_town_files(folder: Path, records: Sequence[Record]) -> list[str]:
    """Brings the chronicle and every sitting's file up to date. Returns notices for the player."""
    world = fold(records)
    files = {CHRONICLE_NAME: as_markdown(whole_chronicle(world))}
    for sitting in sittings(records, world):
        chronicle = sitting_chronicle(world, sitting.then, sitting.id, sitting.number)
        files[f"sessions/{sitting.number:02}.md"] = as_markdown(chronicle)
    return OwnFiles(folder).update({name: text.encode() for name, text in files.items()})
