"""Reads a grammar from a JSON file."""

import json
import re
from pathlib import Path

from journal.errors import DoomsError
from journal.story.grammar.limits import MAX_FILE_BYTES, MAX_WEIGHT
from journal.story.grammar.syntax import weight


def read_grammar(path: Path) -> dict[str, list[str]]:
    data = _read(path)
    try:
        grammar = json.loads(data)
    except json.JSONDecodeError as error:
        raise DoomsError(f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}).") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DoomsError(f"{path}, line {line}: this is not Unicode text, so save the file as UTF-8.") from None
    except (RecursionError, ValueError):  # lists nested, or a number written, beyond what Python reads
        grammar = None
    if not isinstance(grammar, dict):
        raise DoomsError(f'{path}, line 1: a grammar is a JSON object, such as {{"origin": ["one", "two"]}}.')
    rules: dict[str, list[str]] = {}
    total = 0.0
    for key, value in grammar.items():
        rules[key] = options = value if isinstance(value, list) else [value]
        if not all(isinstance(rule, str) for rule in options):
            raise DoomsError(f"{path}{_line_of(key, data)}: #{key}# must be text in quotes, or a list of such texts.")
        total += weight(options, MAX_WEIGHT - total)
        if total > MAX_WEIGHT:
            raise DoomsError(
                f"{path}{_line_of(key, data)}: by #{key}#, this has more symbols, tags and actions than a grammar may."
            )
    return rules


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise DoomsError(f"{path} could not be read ({error.strerror}).") from None
    if len(data) > MAX_FILE_BYTES:
        raise DoomsError(f"{path} is larger than the {MAX_FILE_BYTES:,} bytes that a grammar may be.")
    return data


def _line_of(key: str, data: bytes) -> str:
    text = data.decode(json.detect_encoding(data), "replace")
    spellings = "|".join(re.escape(json.dumps(key, ensure_ascii=escaped)) for escaped in (False, True))
    found = re.search(rf"(?:{spellings})\s*:", text)
    line = found and text.count("\n", 0, found.start()) + 1
    return f", line {line}" if line else ""
