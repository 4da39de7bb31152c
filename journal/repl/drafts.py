"""Half-written passages, kept on disk as they are typed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from journal.publish.own_files import replace_file

DRAFTS_NAME = "drafts.json"


class Drafts:
    """By the question that each answers. They are held in memory too, for when the disk refuses them."""

    def __init__(self, folder: Callable[[], Path | None]) -> None:
        self._folder = folder  # a new town has none until it is named
        self.texts: dict[str, str] = {}
        if path := self._path():
            with suppress(OSError, ValueError):
                self.texts = msgspec.json.decode(path.read_bytes(), type=dict[str, str])

    def keep(self, prompt: str, text: str) -> None:
        """Empty text forgets the draft."""
        if self.texts.get(prompt, "") == text:
            return
        self.texts[prompt] = text
        self.texts = {key: draft for key, draft in self.texts.items() if draft}
        if path := self._path():
            with suppress(OSError):  # the player hears of a full disk when they finish the passage
                if self.texts:
                    replace_file(path, msgspec.json.encode(self.texts))
                else:
                    path.unlink(missing_ok=True)

    def _path(self) -> Path | None:
        folder = self._folder()
        return folder / DRAFTS_NAME if folder else None
