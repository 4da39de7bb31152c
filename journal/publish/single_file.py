"""Exports that are one document: Markdown, a web page or JSON."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from journal.errors import DoomsError
from journal.publish.chronicle import chronicle_of
from journal.publish.data import as_data
from journal.publish.illustrations import ALL_PICTURES, SITTING_PICTURES, illustrate
from journal.publish.options import Options
from journal.publish.own_files import fingerprint, replace_file
from journal.publish.sittings import find_sitting
from journal.world.fold import Record
from journal.world.state import World

# Kept in the town's folder, so that nothing is left beside an export.
EXPORTS_NAME = ".dooms-exported.json"


class Document(NamedTuple):
    text: bytes
    pictures: dict[Path, bytes] = {}


def document(format: str, world: World, records: Sequence[Record], options: Options, out: Path | None) -> Document:
    if format == "json":
        if options != Options():
            raise DoomsError("JSON is always the whole town, so it takes no option but --out.")
        return Document(msgspec.json.encode(as_data(world)) + b"\n")
    sitting = find_sitting(records, world, options.sitting) if options.sitting else None
    if format == "html":
        from journal.publish.web_page import web_page

        return Document(web_page(world, records, options, sitting))
    from journal.publish.escaping import GITHUB
    from journal.publish.markdown import markdown_templates

    chronicle, pictures = chronicle_of(world, options, sitting), {}
    if options.png:
        if not out:
            raise DoomsError("PNG pictures are saved beside the Markdown file, so name one with --out.")
        then, names = (sitting.then, SITTING_PICTURES) if sitting else (world, ALL_PICTURES)
        files = illustrate(chronicle, then, names, lambda name: quote(f"{out.stem}-{name}"), png=True)
        pictures = {out.parent / f"{out.stem}-{name}": data for name, data in files.items()}
    return Document(markdown_templates(GITHUB).fill(chronicle, options.template), pictures)


def save(document: Document, out: Path, town_folder: Path) -> None:
    """Replaces only what is empty or is an unedited export of this town's. Otherwise it writes nothing."""
    if out.is_char_device() or out.is_fifo():
        out.write_bytes(document.text)
        return
    files = {**document.pictures, out: document.text}
    exported: dict[str, str] = {}
    with suppress(OSError, msgspec.DecodeError):
        exported = msgspec.json.decode((town_folder / EXPORTS_NAME).read_bytes(), type=dict[str, str])
    for path, data in files.items():
        if path.is_dir():
            raise DoomsError(f"{path} is a folder, so name a file in it.")
        old = path.read_bytes() if path.exists() else b""
        if old.strip() and fingerprint(old) not in (fingerprint(data), *exported.values()):
            raise DoomsError(f"{path} is not an unedited export of this town, so move it or choose another file.")
    for path, data in files.items():
        replace_file(path.resolve(), data)
        exported[fingerprint(os.fsencode(path.resolve()))] = fingerprint(data)
    with suppress(OSError):  # a town on a read-only disk can still be exported
        replace_file(town_folder / EXPORTS_NAME, msgspec.json.encode(exported))
