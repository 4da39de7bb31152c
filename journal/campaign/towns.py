"""The towns folder: which towns there are, and which folder is whose."""

import filecmp
import re
from collections import deque
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from journal.campaign.log import LOG_NAME, Loaded, Log
from journal.campaign.storage import decode_line, read_lines
from journal.errors import DoomsError, did_you_mean
from journal.world.lookup import folded, loosely
from journal.world.marks import TOWN, clean

LOCK_NAME = ".lock"
_LONGEST_FOLDER_NAME = 48
# What Windows keeps for devices, and what the towns folder keeps for itself.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|packs")
_TOWNS_REMEMBERED = 4


def town_folders(home: Path) -> list[Path]:
    """Most recently changed first. A log that was cut off inside its first line holds no town."""
    logs = [log for log in home.glob(f"*/{LOG_NAME}") if _has_first_line(log)]
    return [log.parent for log in sorted(logs, key=lambda log: (-log.stat().st_mtime, log))]


def latest_town(home: Path) -> Path | None:
    """By when it was played, since a fresh backup has the newer file. Of two exact copies, it is the original."""
    folders = town_folders(home)
    if len(folders) < 2:
        return next(iter(folders), None)
    latest, when = folders[0], _last_played(folders[0])
    for folder in folders[1:]:
        if (folder / LOG_NAME).stat().st_mtime < when:  # so it, and all after it, were played earlier
            break
        if (played := _last_played(folder)) > when:
            latest, when = folder, played
    log = latest / LOG_NAME
    return next(one for one in reversed(folders) if one == latest or filecmp.cmp(one / LOG_NAME, log, shallow=False))


def _last_played(folder: Path) -> float:
    with suppress(DoomsError, KeyError, TypeError, ValueError):
        (line,) = deque(filter(bytes.strip, read_lines(folder / LOG_NAME)), 1)
        return datetime.fromisoformat((decode_line(line) or {})["at"]).timestamp()
    return (folder / LOG_NAME).stat().st_mtime  # its last line is torn, as a crash in play leaves it


def _has_first_line(log: Path) -> bool:
    with log.open("rb") as file:
        line = file.readline(1_000_000)
    return b"\n" in line or b"\r" in line or decode_line(line) is not None


def load(folder: Path) -> Loaded:
    return Log(folder).load()


def slug(name: str) -> str:
    from slugify import slugify

    text = slugify(name, max_length=_LONGEST_FOLDER_NAME) or "town"
    return f"{text}-town" if _RESERVED.fullmatch(text) else text


def claim_folder(home: Path, name: str) -> Path:
    """A folder with nothing in it. Two who found one town at one moment get the same, and its lock parts them."""
    home.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        folder = home / (slug(name) if number == 1 else f"{slug(name)}-{number}")
        with suppress(FileExistsError):
            folder.mkdir()
        if folder.is_dir() and not folder.is_symlink() and all(file.name == LOCK_NAME for file in folder.iterdir()):
            return folder
    raise AssertionError


def _names_ever(folder: Path) -> list[str]:
    """Read without folding, and past any damage, so that finding a town is quick and finds a damaged one too."""
    lines = [line for line in read_lines(folder / LOG_NAME) if b'"TownFounded"' in line or b'"Renamed"' in line]
    facts = [fact for line in lines for fact in (decode_line(line) or {}).get("facts", ())]
    named = [fact for fact in facts if fact.get("fact") == "TownFounded" or fact.get("id") == TOWN]
    return [str(fact.get("name")).replace("⟦⟧", "⟦") for fact in named]


def present_name(folder: Path) -> str:
    names = _names_ever(folder)
    if len(set(names)) > 1 and b'"undo"' in (folder / LOG_NAME).read_bytes():  # a rename may have been undone
        with suppress(DoomsError):
            return load(folder).world.name_of(TOWN)
    return clean(names[-1]) if names else folder.name


def find_town(home: Path, name: str) -> Path | None:
    """By its name, or by its folder's when that is not merely its name made safe (as "a-b" is for "a/b")."""
    wanted = folded(name)
    folders = town_folders(home)
    own_folder = [folder for folder in folders if folded(folder.name) == wanted]
    if own_folder and folded(present_name(own_folder[0])) == wanted:
        return own_folder[0]
    names = {folder: present_name(folder) for folder in folders}
    if named := [folder for folder in folders if folded(names[folder]) == wanted]:
        return min(named, key=lambda folder: folder.name != slug(name))  # a copy is reached by its folder's name
    for folder in folders:
        is_first_name = folder.name == slug(name) and wanted in map(folded, _names_ever(folder))
        if is_first_name or (folder in own_folder and folder.name != slug(names[folder])):
            return folder
    return None


def require_town(home: Path, name: str) -> Path:
    folders = town_folders(home)
    if folder := find_town(home, name) or next((one for one in folders if folded(one.name) == folded(name)), None):
        return folder
    if len(alike := [one for one in folders if loosely(present_name(one)) == loosely(name)]) == 1:
        return alike[0]
    raise DoomsError(
        f"There is no town called “{name[:80]}” in {home}.{did_you_mean(name, map(present_name, folders))}"
    )


def cards_seen(home: Path) -> tuple[str, ...]:
    """The cards that the player's latest towns drew."""
    seen: dict[str, None] = {}
    for folder in town_folders(home)[:_TOWNS_REMEMBERED]:
        try:
            seen.update(dict.fromkeys(chapter.id for chapter in load(folder).world.chapters))
        except DoomsError:
            continue
    return tuple(seen)
