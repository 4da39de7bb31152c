"""Turns what pytracery's parser finds in a rule into a flat run of instructions."""

import re
from dataclasses import dataclass
from functools import lru_cache

import tracery

from journal.story.grammar.limits import MAX_NESTING


@dataclass(slots=True)
class Tag:
    symbol: str
    modifiers: tuple[str, ...]


class Option:
    """The text from here on is one option of the next Push."""


@dataclass(slots=True)
class Push:
    """Gives the last `count` options to `symbol`. With no symbol, as in `[#setup#]`, the text is dropped."""

    symbol: str | None
    count: int


@dataclass(slots=True)
class Pop:
    symbol: str


@dataclass(slots=True)
class Fault:
    phrase: str
    stops: bool = True


Part = str | Tag | Option | Push | Pop | Fault
Rule = str | tuple[Part, ...]  # a bare string is finished text

_TEXT, _TAG = 0, 1  # pytracery's kinds of section; the third is an action
_PHRASES = {
    "unclosed tag": "a # that is never closed",
    "too many [": "a [ that is never closed",
    "too many ]": "a ] that was never opened",
}
_SPECIAL = re.compile(r"[#\[\]\\]")
_ESCAPE = re.compile(r"\\(.?)", re.DOTALL)
_CALL = re.compile(r"([^(]+)\(([^)]+)\)")
# The parser loses all but the last backslash of a section, so escaped characters pass through it as
# noncharacters, which Unicode sets aside for such use.
_MASKS = {character: chr(0xFDD0 + index) for index, character in enumerate("#[]\\,:.()")}
_UNMASK = str.maketrans({mask: character for character, mask in _MASKS.items()})


def parse(rule: str) -> Rule:
    return _parse_special(rule) if _SPECIAL.search(rule) else rule


@lru_cache(maxsize=1024)
def split_modifier(modifier: str) -> tuple[str, tuple[str, ...]]:
    """The name and the arguments of a modifier such as `replace(a,b)`."""
    call = _CALL.match(modifier)
    return (call[1], tuple(map(_unmasked, call[2].split(",")))) if call else (modifier, ())


@lru_cache(maxsize=4096)
def _parse_special(rule: str) -> Rule:
    return tuple(_parts(_ESCAPE.sub(lambda escape: _MASKS.get(escape[1], escape[1]), rule), 0))


def _unmasked(text: str) -> str:
    return text if text.isascii() else text.translate(_UNMASK)


def _parts(rule: str, nesting: int, *, options: bool = False) -> list[Part]:
    """With `options`, each comma outside a tag or action starts another option."""
    sections, errors = tracery.parse(rule)
    parts: list[Part] = [Fault(_PHRASES[error], stops=not nesting) for error in errors if error in _PHRASES]
    for section in sections:
        kind, raw = section["type"], section["raw"]
        if kind == _TEXT:
            first, *others = raw.split(",") if options else (raw,)
            parts.append(_unmasked(first))
            for other in others:
                parts += Option(), _unmasked(other)
        elif kind == _TAG:
            parts += _tag(raw, nesting)
        else:
            parts += _action(raw, nesting)
    return parts


@lru_cache(maxsize=4096)
def _tag(raw: str, nesting: int) -> tuple[Part, ...]:
    try:
        tag = tracery.parse_tag(raw)
    except Exception:  # it raises nothing narrower
        return (Fault("an action in the middle of a symbol's name"),)
    actions = [_action(action["raw"], nesting) for action in tag["preactions"]]
    symbol = tag["symbol"]
    return (
        *(part for action in actions for part in action),
        Tag(_unmasked(symbol), tuple(tag["modifiers"])) if symbol else Fault("a tag that names no symbol"),
        *(Pop(last.symbol) for *_, last in actions if isinstance(last, Push) and last.symbol is not None),
    )


def _action(raw: str, nesting: int) -> list[Part]:
    if nesting >= MAX_NESTING:
        return [Fault(f"actions nested more than {MAX_NESTING} deep")]
    symbol, colon, rule = raw.partition(":")
    if "[" in symbol and colon:
        return [Fault("an action wrapped in a second pair of brackets, where it does nothing", stops=False)]
    if rule == "POP":
        return [Pop(_unmasked(symbol))]
    if not colon:
        return [Option(), *_parts(raw, nesting + 1), Push(None, 1)]
    parts = [Option(), *_parts(rule, nesting + 1, options=True)]
    # The options of an inner action are used up by its own Push.
    count = sum(-part.count if isinstance(part, Push) else isinstance(part, Option) for part in parts)
    return [*parts, Push(_unmasked(symbol), count)]
