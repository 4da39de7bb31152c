"""A small working pack for a player to start from, and the JSON Schema of a card file."""

import json
from pathlib import Path

import msgspec

from journal.errors import DoomsError
from journal.story.content import PROMPTS
from journal.story.packs import CardFile, content_files

SCHEMA = PROMPTS / "card.schema.json"


def card_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(CardFile)}
    return json.dumps(schema, indent=1) + "\n"


def write_example_pack(folder: Path) -> None:
    """Its ids start with the folder's name, so that two packs made this way do not replace each other's cards."""
    if folder.exists():
        raise DoomsError(f"There is already a pack at {folder}.")
    folder.mkdir(parents=True)
    for file in (*content_files(PROMPTS / "example-pack"), SCHEMA):
        (folder / file.name).write_text(file.read_text("utf-8").replace("PACK", folder.name), "utf-8")
