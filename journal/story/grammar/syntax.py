"""Turns what pytracery's parser finds in a rule into parts that are quick to expand."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from sys import intern
from typing import Any

import tracery

from journal.story.grammar.limits import MAX_NESTING

Call = tuple[str, tuple[str, ...]]  # a modifier's name and arguments


@dataclass(slots=True, eq=False)
class Chain:
    """A tag's modifiers, as written and as calls."""

    written: tuple[str, ...]
    calls: tuple[Call, ...]


@dataclass(slots=True)
class Tag:
    symbol: str
    chain: Chain | None


@dataclass(slots=True)
class Push:
    """With no symbol, as in `[#setup#]`, the text is dropped."""

    symbol: str | None
    options: list["Rule"]
    count: int = 1  # of options
    ready: "Offer | None" = None  # if the options are all finished text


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


Action = Push | Pop | Fault | Spoilt
Part = Tag | Action


@dataclass(slots=True, eq=False, repr=False)
class Link:
    """A tag or an action, and the text after it. Following links is quicker than looping over a list."""

    symbol: str
    chain: Chain | None
    action: Action | None
    following: str
    next: "Link | None"


@dataclass(slots=True)
class Template:
    opening: str
    first: Link | None
    count: int  # of links


Rule = str | Template  # a bare string is finished text
# What a symbol offers: its only rule and None, or its rules and their count; then whether they are all finished text.
Offer = tuple[Any, float | None, bool]
NOTHING: Offer = None, None, False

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


def weight(rules: list[str], most: float) -> float:
    """How slow a symbol is to parse, at worst. Counting stops once it passes `most`."""
    total = 2 + len(rules) / 16
    for rule in filter(_SPECIAL.search, rules):
        if total > most:
            break
        readings = 1 + 2 * min(rule.count("["), MAX_NESTING)  # the parser reads nested text again at each level
        total += sum(map(rule.count, "#[]")) + sum(map(rule.count, ",.\\")) / 2 + len(rule) * readings / 64
    return total


def offer(rules: Sequence[Rule]) -> Offer:
    if len(rules) > 1:  # Python multiplies a random float by a float sooner than by an int
        return rules, float(len(rules)), Template not in map(type, rules)
    return (rules[0], None, type(rules[0]) is str) if rules else NOTHING


@lru_cache(maxsize=1024)
def chain_of(modifiers: tuple[str, ...]) -> Chain | None:
    calls = tuple(
        (call[1], tuple(map(_unmasked, call[2].split(",")))) if (call := _CALL.match(modifier)) else (modifier, ())
        for modifier in modifiers
    )
    return Chain(modifiers, calls) if calls else None


@lru_cache(maxsize=4096)
def _parse_special(rule: str) -> Rule:
    masked = _ESCAPE.sub(lambda escape: _MASKS.get(escape[1], escape[1]), rule) if "\\" in rule else rule
    return _joined(_pieces(masked, 0))


def _unmasked(text: str) -> str:
    return text if text.isascii() else text.translate(_UNMASK)


def _name(text: str) -> str:
    return intern(_unmasked(text))  # so that looking it up compares no characters


def _joined(pieces: Iterable[str | Part]) -> Rule:
    texts, parts = [""], []
    for piece in pieces:
        if isinstance(piece, str):
            texts[-1] += _unmasked(piece)
        else:
            parts.append(piece)
            texts.append("")
    link = None
    for part in reversed(parts):
        if isinstance(part, Tag):
            link = Link(part.symbol, part.chain, None, texts.pop(), link)
        else:
            link = Link("", None, part, texts.pop(), link)
    return Template(texts[0], link, len(parts)) if parts else texts[0]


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
    symbol, chain = tag["symbol"], chain_of(tuple(tag["modifiers"]))
    actions = [_action(action["raw"], nesting) for action in tag["preactions"]]
    if chain and any(name == "replace" and len(arguments) < 2 for name, arguments in chain.calls):
        actions.append(Fault("a replace without its two arguments, as in replace(old,new)"))
    return (
        *actions,
        Tag(_name(symbol), chain) if symbol else Fault("a tag that names no symbol"),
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
        return Pop(_name(symbol))
    options: list[list[str | Part]] = [[]]
    for piece in _pieces(rule, nesting + 1):
        first, *others = piece.split(",") if isinstance(piece, str) else (piece,)
        options[-1].append(first)
        options += [[other] for other in others]
    rules = list(map(_joined, options))
    return Push(_name(symbol), rules, len(rules), None if Template in map(type, rules) else offer(rules))
