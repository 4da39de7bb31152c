"""A town's log: reading it as entries, and adding to it."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from journal.campaign.entry import FORMAT, Entry
from journal.campaign.history import History
from journal.campaign.storage import TABLE, DamagedLog, JsonLinesStorage, LogDatabase
from journal.errors import DoomsError
from journal.world.facts import TownFounded
from journal.world.fold import apply
from journal.world.state import World

LOG_NAME = "log.jsonl"


class Loaded(NamedTuple):
    history: History
    world: World


def require_known_format(document: dict[str, Any], path: Path) -> None:
    if isinstance(format := document.get("format"), int) and format > FORMAT:
        raise DoomsError(f"{path} is in save format {format}, newer than this version's {FORMAT}; upgrade to open it.")


class Log:
    """Reading takes no lock, so a town can be listed and exported while it is played."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / LOG_NAME
        self._table = LogDatabase(self.path).table(TABLE)
        self._count = 0

    @property
    def was_torn(self) -> bool:
        assert isinstance(self._table.storage, JsonLinesStorage)
        return bool(self._table.storage.torn)

    def append(self, entry: Entry) -> None:
        """To a new log, or one that has been loaded."""
        self._table.insert(msgspec.to_builtins(msgspec.structs.replace(entry, number=self._count + 1)))
        self._count += 1

    def load(self) -> Loaded:
        history, world, lines = History(), World(), {}
        for number, document in enumerate(self._table, 1):
            require_known_format(document, self.path)
            try:
                entry = msgspec.convert(document, Entry)
                if entry.number != number:
                    cause = "follows a line that is missing" if entry.number > number else "is repeated or out of order"
                    raise DamagedLog(self.path, document.doc_id, cause)
                history.add(entry)
            except msgspec.ValidationError as error:
                cause = f"holds something that this version does not know ({error})"
                raise DamagedLog(self.path, document.doc_id, cause) from None
            except IndexError:
                raise DamagedLog(self.path, document.doc_id, "undoes or redoes a line that is missing") from None
            lines[id(entry)], self._count = document.doc_id, number
        if not history.done:
            raise DoomsError(f"{self.path} holds no town.")
        if not any(isinstance(fact, TownFounded) for fact in history.done[0].facts):
            raise DamagedLog(self.path, 1, "should found the town and does not")
        for entry in history.done:
            try:
                apply(world, entry.facts, entry.sitting)
            except (LookupError, ValueError):
                raise DamagedLog(self.path, lines[id(entry)], "depends on a line that is missing") from None
        return Loaded(history, world)
