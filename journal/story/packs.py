"""Reading a folder of cards, tables, grammars and word lists. The built-in content is such a folder too."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import rtoml

from journal.errors import DoomsError
from journal.story.cards import Card, Part
from journal.story.tables import Row, Table

LARGEST_FILE = 5_000_000
SUFFIXES = (".toml", ".json", ".txt")
_KEYWORDS = ("kind", "do", "skill", "tags", "pick", "themes", "terrain", "symbol", "season", "longest", "dice", "tag")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_TRACERY_SPECIAL = re.compile(r"[\\#\[\]]")


class Fault(NamedTuple):
    path: Path
    key: str
    cause: str

    def __str__(self) -> str:
        if self.cause.startswith(str(self.path)):
            return self.cause
        return f"{self.path}: {f'{self.key}: ' if self.key else ''}{self.cause}"


class CardFile(Part, kw_only=True):
    """A TOML file of cards and tables."""

    off: list[str] = []  # cards and grammar symbols to switch off
    replace: list[str] = []  # grammar symbols whose built-in rules give way to the pack's own
    card: list[Card] = []
    table: list[Table] = []


@dataclass
class Pack:
    path: Path
    card_files: dict[Path, CardFile] = field(default_factory=dict)
    grammars: dict[Path, dict[str, list[str]]] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)  # of the files that could not be read

    @property
    def cards(self) -> list[Card]:
        return [card for file in self.card_files.values() for card in file.card]

    @property
    def tables(self) -> list[Table]:
        return [table for file in self.card_files.values() for table in file.table]

    @property
    def off(self) -> list[str]:
        return [name for file in self.card_files.values() for name in file.off]

    @property
    def replaced(self) -> list[str]:
        return [name for file in self.card_files.values() for name in file.replace]


def content_files(path: Path) -> list[Path]:
    """Not hidden files, which editors and operating systems leave about, nor a pack's read-me or schema."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in SUFFIXES
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
        and file.stem.lower() not in ("readme", "license", "licence")
        and not file.name.endswith(".schema.json")
        and file.is_file()
    )


def packs_in(folder: Path) -> list[Pack]:
    """Each subfolder of `folder/packs` is a pack, and its loose files are one more."""
    root = folder / "packs"
    groups: dict[Path, list[Path]] = {}
    for file in content_files(root) if root.is_dir() else ():
        groups.setdefault(root if file.parent == root else root / file.relative_to(root).parts[0], []).append(file)
    return [read_pack(path, files) for path, files in groups.items()]


def read_pack(path: Path, files: Iterable[Path]) -> Pack:
    pack = Pack(path)
    for file in files:
        try:
            if file.suffix.lower() == ".toml":
                _read_cards(pack, file)
            elif file.suffix.lower() == ".txt":
                _read_list(pack, file)
            else:
                from journal.story.grammar import read_grammar

                pack.grammars[file] = read_grammar(file)
        except DoomsError as error:
            pack.faults.append(Fault(file, "", str(error)))
    return pack


def _text_of(file: Path) -> str:
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise DoomsError(f"It is larger than the {LARGEST_FILE:,} bytes that a file may be.")
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise DoomsError("It is not UTF-8 text, so save it again with that encoding.") from None
    except OSError as error:
        raise DoomsError(f"It could not be read ({error.strerror}).") from None


def _read_cards(pack: Pack, file: Path) -> None:
    try:
        data = rtoml.loads(_text_of(file))
    except rtoml.TomlParsingError as error:
        raise DoomsError(f"This is not valid TOML: {' '.join(str(error).split())}.") from None
    with suppress(msgspec.ValidationError):
        pack.card_files[file] = msgspec.convert(data, CardFile)
        return
    data = _with_plain_keywords(data)
    try:
        pack.card_files[file] = msgspec.convert(data, CardFile)
    except msgspec.ValidationError as error:
        from journal.story.checking.shapes import explain

        pack.faults.append(Fault(file, *explain(error, data, CardFile)))


def _with_plain_keywords(data: Any, key: str = "") -> Any:
    """So that `kind = "Discover "` means what it says."""
    if isinstance(data, dict):
        names_are_own = key in ("roles", "words", "numbers")
        return {
            name if names_are_own else name.lower(): _with_plain_keywords(value, "" if names_are_own else name.lower())
            for name, value in data.items()
        }
    if isinstance(data, list):
        return [_with_plain_keywords(item, key) for item in data]
    return data.strip().lower() if isinstance(data, str) and key in _KEYWORDS else data


def _read_list(pack: Pack, file: Path) -> None:
    """One entry a line, taken as typed. It is both a grammar symbol and a table, named after the file."""
    lines = [line.strip() for line in _text_of(file).splitlines() if line.strip()]
    if not lines:
        return
    if all(map(_BULLET.match, lines)):
        lines = [_BULLET.sub("", line) for line in lines]
    entries = [_TRACERY_SPECIAL.sub(r"\\\g<0>", line) for line in lines]
    name = re.sub(r"[\s_-]+", "_", file.stem.strip().lower())
    rows = [Row(id=str(number), text=entry, range=(number, number)) for number, entry in enumerate(entries, 1)]
    # The game asks for one #person_name#, and a list of them is as likely to be called person_names.txt.
    pack.grammars[file] = {name: entries, re.sub("_names$", "_name", name): entries}
    table = Table(name=name.replace("_", "-"), title=file.name, dice=f"1d{len(rows)}", rows=rows)
    pack.card_files[file] = CardFile(table=[table])
