"""Turns what pytracery's parser finds in a rule into parts that are quick to expand."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import tracery

from journal.story.grammar.limits import MAX_NESTING

Call = tuple[str, tuple[str, ...]]  # a modifier's name and arguments


@dataclass(slots=True)
class Tag:
    symbol: str
    modifiers: tuple[str, ...]
    calls: tuple[Call, ...]


@dataclass(slots=True)
class Push:
    """With no symbol, as in `[#setup#]`, the text is dropped."""

    symbol: str | None
    options: list["Rule"]


@dataclass(slots=True)
class Pop:
    symbol: str


@dataclass(slots=True)
class Fault:
    phrase: str
    stops: bool = True


@dataclass(slots=True)
class Spoilt:
    """Stands for a pushed option that could not be expanded. Wording an error is slow, so it is put off."""

    sentence: Callable[[], str]


Part = Tag | Push | Pop | Fault | Spoilt


@dataclass(slots=True)
class Template:
    """The opening text of a rule, then each part with the text that follows it."""

    opening: str
    parts: list[tuple[Part, str]]


Rule = str | Template  # a bare string is finished text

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
def calls_of(modifiers: tuple[str, ...]) -> tuple[Call, ...]:
    return tuple(
        (call[1], tuple(map(_unmasked, call[2].split(",")))) if (call := _CALL.match(modifier)) else (modifier, ())
        for modifier in modifiers
    )


@lru_cache(maxsize=4096)
def _parse_special(rule: str) -> Rule:
    masked = _ESCAPE.sub(lambda escape: _MASKS.get(escape[1], escape[1]), rule) if "\\" in rule else rule
    return _joined(_pieces(masked, 0))


def _unmasked(text: str) -> str:
    return text if text.isascii() else text.translate(_UNMASK)


def _joined(pieces: Iterable[str | Part]) -> Rule:
    texts, parts = [""], []
    for piece in pieces:
        if isinstance(piece, str):
            texts[-1] += _unmasked(piece)
        else:
            parts.append(piece)
            texts.append("")
    return Template(texts[0], list(zip(parts, texts[1:], strict=True))) if parts else texts[0]


def _pieces(rule: str, nesting: int) -> list[str | Part]:
    sections, errors = tracery.parse(rule)
    pieces: list[str | Part] = [Fault(_PHRASES[error]) for error in errors if error in _PHRASES]
    for section in sections:
        kind, raw = section["type"], section["raw"]
        if kind == _TAG:
            pieces += _tag(raw, nesting)
        else:
            pieces.append(raw if kind == _TEXT else _action(raw, nesting))
    return pieces


@lru_cache(maxsize=4096)
def _tag(raw: str, nesting: int) -> tuple[Part, ...]:
    """A tag's actions, then its symbol, then a pop for each of its pushes."""
    try:
        tag = tracery.parse_tag(raw)
    except Exception:  # it raises nothing narrower
        return (Fault("an action in the middle of a symbol's name"),)
    symbol, modifiers = tag["symbol"], tuple(tag["modifiers"])
    calls = calls_of(modifiers)
    actions = [_action(action["raw"], nesting) for action in tag["preactions"]]
    if any(name == "replace" and len(arguments) < 2 for name, arguments in calls):
        actions.append(Fault("a replace without its two arguments, as in replace(old,new)"))
    return (
        *actions,
        Tag(_unmasked(symbol), modifiers, calls) if symbol else Fault("a tag that names no symbol"),
        *(Pop(action.symbol) for action in actions if isinstance(action, Push) and action.symbol is not None),
    )


def _action(raw: str, nesting: int) -> Part:
    if nesting >= MAX_NESTING:
        return Fault(f"actions nested more than {MAX_NESTING} deep")
    symbol, colon, rule = raw.partition(":")
    if not colon:
        return Push(None, [_joined(_pieces(raw, nesting + 1))])
    if "[" in symbol:
        return Fault("a [ before the colon of an action, which then does nothing", stops=False)
    if rule == "POP":
        return Pop(_unmasked(symbol))
    options: list[list[str | Part]] = [[]]
    for piece in _pieces(rule, nesting + 1):
        first, *others = piece.split(",") if isinstance(piece, str) else (piece,)
        options[-1].append(first)
        options += [[other] for other in others]
    return Push(_unmasked(symbol), list(map(_joined, options)))
