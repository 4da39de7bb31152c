"""A TinyDB storage and table that only ever append.

TinyDB's own storage rewrites its whole file on every insert, which a kill or a full disk can leave unreadable.
"""

import os
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from journal.errors import DoomsError, SaveError

TABLE = "log"
LARGEST_LOG = 500_000_000
_DECODER = msgspec.json.Decoder(dict[str, Any])


class DamagedLog(DoomsError):
    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(f"Line {line} of {path} {cause}; the file is untouched, and `dooms repair` can rescue a copy.")


def read_lines(path: Path) -> Iterator[bytes]:
    if path.stat().st_size > LARGEST_LOG:
        raise DoomsError(f"{path} is larger than the {LARGEST_LOG // 10**6} MB that a log can be.")
    with path.open("rb") as file:
        for line in file:
            yield from line.splitlines(keepends=True) if b"\r" in line else (line,)


def decode_line(line: bytes) -> dict[str, Any] | None:
    try:
        return _DECODER.decode(line.removeprefix(BOM_UTF8))
    except (ValueError, RecursionError):
        return None


class JsonLinesStorage(Storage):
    """A document a line, with its line number as its id."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.torn = b""  # a last line that was cut short
        self._line_count = 0
        self._sound_size = 0  # of the file without the torn line
        self._lacks_line_end = False

    def read(self) -> dict[str, dict[str, Any]]:
        lines = read_lines(self.path) if self.path.exists() else iter(())
        documents = {}
        self._sound_size = 0
        for number, line in enumerate(lines, 1):
            if (document := decode_line(line)) is not None:
                documents[str(number)] = document
            elif line.strip():
                if any(later.strip() for later in lines):
                    raise DamagedLog(self.path, number, "is damaged")
                self.torn = line
                break
            self._line_count, self._lacks_line_end = number, not line.endswith(b"\n")
            self._sound_size += len(line)
        return {TABLE: documents}

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        raise NotImplementedError("A log is only appended to.")

    def append(self, document: Mapping[str, Any]) -> int:
        """Returns once the line is on the disk. If it cannot be put there, the file is as it was."""
        line = b"\n" * self._lacks_line_end + msgspec.json.encode(document) + b"\n"
        try:
            if self.torn:
                _append_synced(self.path.with_suffix(".torn"), self.torn + b"\n")
                os.truncate(self.path, self._sound_size)
                self.torn = b""
            _append_synced(self.path, line)
        except OSError as error:
            raise SaveError(f"That could not be saved in {self.path.parent} ({error.strerror}).") from error
        self._lacks_line_end = False
        self._line_count += 1
        return self._line_count


def _append_synced(path: Path, data: bytes) -> None:
    size = path.stat().st_size if path.exists() else 0
    try:
        with path.open("ab") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with suppress(OSError):
            os.truncate(path, size)
        raise
    if not size and os.name == "posix":  # a new file is only safe once its folder is
        folder = os.open(path.parent, os.O_RDONLY)
        with suppress(OSError):
            os.fsync(folder)
        os.close(folder)


class AppendOnlyTable(Table):
    def insert(self, document: Mapping[str, Any]) -> int:
        assert isinstance(self.storage, JsonLinesStorage)
        return self.storage.append(document)


class LogDatabase(TinyDB):
    table_class = AppendOnlyTable
    default_storage_class = JsonLinesStorage  # type: ignore[assignment]
    default_table_name = TABLE
