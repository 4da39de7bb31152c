"""Writing files without ever overwriting one that someone has edited, or that is not ours."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

import msgspec

MANIFEST_NAME = ".dooms-written.json"


def _fingerprint(data: bytes) -> str:
    """Blind to line ends, which git and editors change unasked."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:20]


def replace_file(path: Path, data: bytes) -> None:
    """A reader, or a crash, sees the old file or the new one and never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class OwnFiles:
    """The files that we wrote under one folder, known by their fingerprints."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._written: dict[str, list[str]] = {}
        with suppress(FileNotFoundError, msgspec.DecodeError):  # then every file counts as edited, which is safe
            self._written = msgspec.json.decode((root / MANIFEST_NAME).read_bytes(), type=dict[str, list[str]])

    def update(self, files: Mapping[str, bytes]) -> list[str]:
        """Makes these the files that we keep, by path from the root. Returns a notice for each edited one."""
        notices, wanted = [], {}
        for name, data in files.items():
            target = self._free_name(name, data)
            wanted[target] = data
            if target != name:
                notices.append(
                    f"You have edited {self.root / name}, so it is kept, and the new one is {Path(target).name}."
                )
        stale = [name for name in self._written if name not in wanted and self._is_ours(name)]
        changed = {name: data for name, data in wanted.items() if self._on_disk(name) != _fingerprint(data)}
        # The manifest goes first and knows both versions, so a crash part-way makes no file look edited.
        for name, data in wanted.items():
            self._written[name] = list(filter(None, dict.fromkeys([self._on_disk(name), _fingerprint(data)])))
        replace_file(self.root / MANIFEST_NAME, msgspec.json.format(msgspec.json.encode(self._written)))
        for name, data in changed.items():
            replace_file(self.root / name, data)
        for name in stale:
            (self.root / name).unlink()
        return notices

    def _on_disk(self, name: str) -> str | None:
        path = self.root / name
        return _fingerprint(path.read_bytes()) if path.exists() else None

    def _is_ours(self, name: str) -> bool:
        is_inside = (self.root / name).resolve().is_relative_to(self.root.resolve())
        return is_inside and self._on_disk(name) in self._written.get(name, ())

    def _free_name(self, name: str, data: bytes) -> str:
        stem, _, suffix = name.rpartition(".")
        names = (name if not n else f"{stem}.new{n if n > 1 else ''}.{suffix}" for n in count())
        return next(one for one in names if self._on_disk(one) in (None, _fingerprint(data)) or self._is_ours(one))
