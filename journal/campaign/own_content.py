"""The content that a town plays with: the built-in, then the packs for every town, then its own."""

from pathlib import Path

from journal.story.content import Content, built_in
from journal.story.packs import packs_in


def content_for(home: Path, town_folder: Path | None = None) -> tuple[Content, list[str]]:
    """Packs are checked now, and a broken one is left out with a notice, so that none can fail in mid-scene."""
    packs = packs_in(home) + (packs_in(town_folder) if town_folder else [])
    if not packs:
        return built_in(), []
    from journal.story.checking.packs import sound_content

    return sound_content(packs)
