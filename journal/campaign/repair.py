"""Rebuilding a damaged town in a new folder."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from journal.campaign.entry import Entry
from journal.campaign.history import History
from journal.campaign.log import LOG_NAME, Log, require_known_format
from journal.campaign.salvage import salvaged_entry
from journal.campaign.storage import decode_line, read_lines
from journal.campaign.towns import claim_folder, present_name
from journal.errors import DoomsError
from journal.rules.deck import USUAL_EVENTS
from journal.rules.founding import FIRST_HEARTH, FIRST_STORES, FIRST_YEAR
from journal.world import facts as f
from journal.world.calendar import first_day
from journal.world.fold import apply
from journal.world.hexes import within
from journal.world.marks import literal
from journal.world.state import World

RESCUED_NAME = "rescued.txt"
_ID = re.compile(r'["⟦]([pt])(\d{1,4})["⟧.]')


def repair_into_copy(home: Path, folder: Path) -> tuple[Path, list[int]]:
    """Returns the copy's folder, and the numbers of the damaged lines."""
    history, damaged, written = _read(folder / LOG_NAME)
    if not history.done:
        raise DoomsError(f"Nothing in {folder / LOG_NAME} can be read.")
    world, copy = World(), claim_folder(home, f"{folder.name[:36]} repaired")
    log, name = Log(copy), present_name(folder)
    for entry in history.done:
        facts = list(_mended(world, entry, name))
        log.append(msgspec.structs.replace(entry, facts=facts))
    in_story = {beat.fact.text for beat in world.story if isinstance(beat.fact, f.Wrote | f.Revised)}
    rescued = [text.encode() for text in written if text not in in_story] + list(filter(None, damaged.values()))
    if rescued:
        (copy / RESCUED_NAME).write_bytes(b"\n\n".join(rescued))
    for name in ("packs", "drafts.json"):
        if (folder / name).exists():
            (shutil.copytree if (folder / name).is_dir() else shutil.copy)(folder / name, copy / name)
    return copy, list(damaged)


def _read(path: Path) -> tuple[History, dict[int, bytes], list[str]]:
    """The history, the damaged lines by number (empty if only out of sequence), and all that was ever written."""
    history, damaged = History(), {}
    written: list[str] = []
    seen: set[bytes] = set()
    expected = 1
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        if line.strip() in seen:
            damaged[number] = line
            continue
        seen.add(line.strip())
        document = decode_line(line) or {}
        require_known_format(document, path)
        try:
            entry = msgspec.convert(document, Entry)
        except msgspec.ValidationError:
            damaged[number] = line
            entry = salvaged_entry(line, number, history.done[-1] if history.done else None)
        if entry.number not in (0, expected):
            damaged[number] = b""
        expected = (entry.number or expected) + 1
        written += [fact.text for fact in entry.facts if isinstance(fact, f.Wrote)]
        if entry.kind != "undo" or len(history.done) > 1:
            with suppress(IndexError):
                history.add(entry)
    return history, damaged, written


def _mended(world: World, entry: Entry, name: str) -> Iterator[f.Fact]:
    """The entry's facts, each after stand-ins for whatever it depends on that is missing. Applies them as it goes."""
    for fact in entry.facts or [f.PhrasesUsed(())]:  # even an emptied first entry must found the town
        for one in [*_stand_ins(world, fact, name), fact]:
            with suppress(LookupError, ValueError):
                apply(world, [one], entry.sitting)
                yield one


def _stand_ins(world: World, fact: f.Fact, name: str) -> Iterator[f.Fact]:
    if not world.name and not isinstance(fact, f.TownFounded):
        yield f.TownFounded(literal(name), 0, USUAL_EVENTS, first_day(FIRST_YEAR), FIRST_HEARTH, FIRST_STORES)
    if not world.land and isinstance(fact, f.DeckStacked | f.ChapterOpened):
        yield f.LandChosen("river", 0)
    if isinstance(fact, f.ChapterOpened):
        yield from (f.HexRevealed(at, "plains") for at in within(1) if at not in world.terrain)
    if isinstance(fact, f.ChoiceMade) and world.stage != "event":
        yield f.ChapterOpened({"id": "lost", "kind": "discover", "title": ""}, "A Lost Page")
    if isinstance(fact, f.Wrote | f.DoomChosen):
        return
    # Ids are given out in order, so every id up to one that is mentioned must have been someone or something.
    last = {"p": 0, "t": 0}
    for letter, digits in _ID.findall(msgspec.json.encode(fact).decode()):
        is_own = isinstance(fact, f.PersonAdded | f.Gained) and fact.id == letter + digits
        last[letter] = max(last[letter], int(digits) - is_own)
    for number in range(len(world.people) + 1, last["p"] + 1):
        yield f.PersonAdded(f"p{number}", f"Someone {number}", world.year - 20, "they", "incomer")
    for number in range(len(world.things) + 1, last["t"] + 1):
        yield f.Gained(f"t{number}", "charm", "something forgotten")
