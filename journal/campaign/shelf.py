"""A town's place on disk, held by one player at a time."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from journal.campaign.entry import Entry
from journal.campaign.log import Loaded, Log
from journal.campaign.towns import LOCK_NAME, claim_folder, find_town
from journal.errors import DoomsError, SaveError


class Shelf:
    """Without a folder, it claims one when the first entry is saved."""

    def __init__(self, home: Path, folder: Path | None = None) -> None:
        self.home, self.folder = home, folder
        self._log = Log(folder) if folder else None
        self._is_new = folder is None
        self._lock: ExitStack | None = None

    @property
    def was_torn(self) -> bool:
        return bool(self._log and self._log.was_torn)

    def load(self) -> Loaded:
        assert self._log
        self._hold()
        try:
            return self._log.load()
        except DoomsError:
            self.release()
            raise

    def append(self, entry: Entry, town_name: str, earlier: Sequence[Entry]) -> None:
        """`earlier` entries are saved first if the town was waiting for its name."""
        if not self._log:
            try:
                self.folder = claim_folder(self.home, town_name)
            except OSError as error:
                raise SaveError(f"A folder could not be made in {self.home} ({error.strerror}).") from error
            self._log = Log(self.folder)
        self._hold()
        if self._is_new:
            if find_town(self.home, town_name):
                raise DoomsError(f"{town_name} has just been founded in another window.")
            for waiting in earlier:
                self._log.append(waiting)
            self._is_new = False
        self._log.append(entry)

    def require_own_name(self, name: str) -> None:
        if find_town(self.home, name) not in (None, self.folder):
            raise DoomsError(f"You already have a town called {name}.")

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def _hold(self) -> None:
        if self._lock or not self.folder:
            return
        from filelock import FileLock, Timeout

        held = ExitStack()
        try:
            held.enter_context(FileLock(self.folder / LOCK_NAME, timeout=0))
        except Timeout:
            raise DoomsError(f"The town in {self.folder} is already being played in another window.") from None
        except OSError as error:
            raise SaveError(f"The town in {self.folder} cannot be written to ({error.strerror}).") from error
        self._lock = held
