"""Writing files, and knowing afterwards which are still as we left them."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

import msgspec


def fingerprint(data: bytes | BinaryIO) -> str:
    """Blind to line ends, which git and editors change unasked. A file is read a line at a time."""
    digest = sha256()
    for piece in [data] if isinstance(data, bytes) else data:
        digest.update(piece.replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:20]


def replace_file(path: Path, data: bytes) -> None:
    """A reader, or a crash, sees the old file or the new one and never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}-{fingerprint(os.fsencode(path.name))}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


class Written(msgspec.Struct, omit_defaults=True):
    fingerprints: list[str]
    source: str = ""  # what the file was made from
    note: str = ""  # whatever else its maker will need to know of it


class OwnFiles:
    """The files that we wrote, by path from the manifest's folder. Nothing changes on disk until `save`."""

    def __init__(self, manifest: Path) -> None:
        self.root, self._manifest = manifest.parent, manifest
        self.written: dict[str, Written] = {}
        with suppress(FileNotFoundError, msgspec.DecodeError):  # then every file counts as edited, which is safe
            self.written = msgspec.json.decode(manifest.read_bytes(), type=dict[str, Written])
        self._new: dict[str, tuple[bytes, Written]] = {}
        self._dropped: list[str] = []

    def is_ours(self, name: str) -> bool:
        """Whether it is there, and unedited."""
        return name in self.written and self._on_disk(name) in self.written[name].fingerprints

    def may_write(self, name: str, data: bytes) -> bool:
        return not os.path.lexists(self.root / name) or self.is_ours(name) or self._on_disk(name) == fingerprint(data)

    def write(self, name: str, data: bytes, source: str = "", note: str = "") -> None:
        self._new[name] = data, Written([fingerprint(data)], source, note)

    def remove(self, name: str) -> None:
        """Unless it has been edited, or the manifest points outside its folder."""
        path = self.root / name
        if path.resolve().is_relative_to(self.root.resolve()) and (self.is_ours(name) or not os.path.lexists(path)):
            self._dropped.append(name)

    def save(self) -> None:
        if not (self._new or self._dropped):
            return
        # The manifest goes first and knows both versions, so a crash part-way makes no file look edited.
        for name, (_, new) in self._new.items():
            old = self.written.get(name)
            self.written[name] = (
                msgspec.structs.replace(old, fingerprints=old.fingerprints + new.fingerprints) if old else new
            )
        self._save_manifest()
        for name, (data, new) in self._new.items():
            if self._on_disk(name) not in new.fingerprints:
                replace_file(self.root / name, data)
            self.written[name] = new
        for name in self._dropped:
            (self.root / name).unlink(missing_ok=True)
            del self.written[name]
            with suppress(OSError):  # its folder goes only if that leaves it empty
                (self.root / name).parent.rmdir()
        self._save_manifest()
        self._new, self._dropped = {}, []

    def _save_manifest(self) -> None:
        replace_file(self._manifest, msgspec.json.format(msgspec.json.encode(self.written)))

    def _on_disk(self, name: str) -> str | None:
        path = self.root / name
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return fingerprint(file)
