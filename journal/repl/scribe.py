"""Keeping the chronicle up to date without holding up the prompt."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock, Timer

from journal.world.fold import Record

# Python runs one thread at a time, so the scribe waits until the next prompt is up and the player is reading.
PAUSE = 0.4


class Scribe:
    def __init__(self) -> None:
        self._writing = Lock()
        self._timer: Timer | None = None
        self._notices: list[str] = []
        self._said: set[str] = set()
        self.chronicle: Path | None = None  # if it is up to date

    def write_soon(self, folder: Path, records: Sequence[Record]) -> None:
        self._cancel()
        self._timer = Timer(PAUSE, self._write, (folder, tuple(records)))
        self._timer.start()

    def write_now(self, folder: Path, records: Sequence[Record]) -> None:
        self._cancel()
        if self._timer:
            self._timer.join()
        self._write(folder, records)

    def news(self) -> list[str]:
        """Each notice once a sitting."""
        fresh = [notice for notice in self._notices if notice not in self._said]
        self._said.update(fresh)
        return fresh

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _write(self, folder: Path, records: Sequence[Record]) -> None:
        from journal.publish.town_files import write_town_files

        with self._writing:
            try:
                self.chronicle, self._notices = write_town_files(folder, records)
            except Exception as error:  # the log is safe, and play must go on whatever has gone wrong here
                cause = error.strerror if isinstance(error, OSError) else repr(error)
                self._notices = [f"The chronicle could not be written ({cause}); your story is safe in the town's log."]
                self.chronicle = None
