"""Reading what can still be read of a damaged line of a log."""

import json
import re
from contextlib import suppress

import msgspec

from journal.campaign.entry import FORMAT, Entry
from journal.world.facts import Fact, Wrote
from journal.world.marks import clean

_FACT_START = re.compile(r'(?=\{\s*"fact"\s*:)')
_TEXT_START = re.compile(r'"text"\s*:\s*"')
_WRITING_END = re.compile(r'"\s*,\s*"kind"\s*:\s*"(?:answer|note|epitaph)"')
_ESCAPE = re.compile(r'(?:\\u[0-9a-fA-F]{4})+|\\["\\/nt]')


def salvaged_entry(line: bytes, number: int, before: Entry | None) -> Entry:
    """Its whole facts, and whatever is left of any writing. Its steps are dropped, to be derived afresh."""
    text = line.decode("utf-8", "replace").partition('"agenda":')[0]
    entry = Entry(format=FORMAT, sitting=before.sitting if before else 1, tick=before.tick if before else 0, agenda=[])
    if before:
        entry.at = before.at
    if found := re.search(r'"kind"\s*:\s*"(undo|redo)"', text):
        entry.kind = "undo" if found[1] == "undo" else "redo"
    for index, piece in enumerate(_FACT_START.split(text)):
        if fact := _whole_fact(piece):
            entry.facts.append(fact)
            piece = piece[json.JSONDecoder().raw_decode(piece)[1] :]
        if words := _words_in(piece):
            entry.facts.append(Wrote(f"r{number}_{index}", words, "note"))
    return entry


def _whole_fact(piece: str) -> Fact | None:
    with suppress(ValueError, RecursionError):
        return msgspec.convert([json.JSONDecoder().raw_decode(piece)[0]], list[Fact])[0]
    return None


def _words_in(piece: str) -> str:
    """The text of a `Wrote` that has lost its start, its end or its middle."""
    start, end = _TEXT_START.search(piece), _WRITING_END.search(piece)
    if not (end or (start and '"Wrote"' in piece[: start.start()])):
        return ""
    words = piece[start.end() if start else 0 : end.start() if end else None]
    return clean(_ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), words)).strip()
