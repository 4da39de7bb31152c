"""The modifiers. Each leaves marks such as `⟦p3⟧` whole, since those are ids and not words."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from journal.errors import did_you_mean
from journal.story.grammar.limits import MAX_LENGTH, TOO_LONG, Runaway
from journal.story.grammar.syntax import split_modifier
from journal.world.marks import MARK, capitalised

Modifier = Callable[..., str]

_LONGEST_PHRASE = 60  # inflex is slow on long text
_WORD = re.compile(rf"(?:{MARK.pattern}|[^\W_])(?:{MARK.pattern}|['’]?[^\W_]|[\u0300-\u036f])*")
_LAST_PHRASE = re.compile(r"(?:[^\W_]+[ '’-])*[^\W_]+\Z")
_FIRST_WORD = re.compile(r"\s*\S*")


def _outside_marks(text: str, change: Callable[[str], str]) -> str:
    pieces, start = [], 0
    for mark in MARK.finditer(text):
        pieces += [change(text[start : mark.start()]), mark[0]]
        start = mark.end()
    return "".join(pieces) + change(text[start:])


@lru_cache(maxsize=4096)
def _article(opening: str) -> str:
    from inflex import Noun

    return str(Noun(opening).indef_article())


@lru_cache(maxsize=4096)
def _plural(phrase: str) -> str:
    from inflex import Noun

    return str(Noun(phrase).plural())


@lru_cache(maxsize=4096)
def _past(phrase: str) -> str:
    from inflex import Verb

    return str(Verb(phrase).past())


def _inflected(text: str, inflect: Callable[[str], str], ending: str) -> str:
    body = text.rstrip()
    phrase = _LAST_PHRASE.search(body[-_LONGEST_PHRASE:])
    if not phrase:
        return body + ending + text[len(body) :] if body else text
    return body[: -len(phrase[0])] + inflect(phrase[0]) + text[len(body) :]


def _a(text: str, *_: str) -> str:
    return f"{_article(text.lstrip()[:12])} {text}" if text else text


def _s(text: str, *_: str) -> str:
    return _inflected(text, _plural, "s")


def _first_s(text: str, *_: str) -> str:
    return _FIRST_WORD.sub(lambda word: _s(word[0]), text, count=1)


def _comma(text: str, *_: str) -> str:
    return text if not text or text[-1] in ",.?!" else text + ","


def _replace(text: str, old: str, new: str, *_: str) -> str:
    if text.count(old) * len(new) > MAX_LENGTH:
        raise Runaway(TOO_LONG)
    return _outside_marks(text, lambda piece: piece.replace(old, new))


MODIFIERS: Mapping[str, Modifier] = {
    "a": _a,
    "s": _s,
    "firstS": _first_s,
    "ed": lambda text, *_: _inflected(text, _past, "ed"),
    "capitalize": lambda text, *_: capitalised(text),
    "capitalizeAll": lambda text, *_: _WORD.sub(lambda word: capitalised(word[0]), text),
    "uppercase": lambda text, *_: _outside_marks(text, str.upper),
    "lowercase": lambda text, *_: _outside_marks(text, str.lower),
    "inQuotes": lambda text, *_: f'"{text}"',
    "comma": _comma,
    "replace": _replace,
}


def usable(modifier: str, modifiers: Mapping[str, Modifier]) -> bool:
    name, arguments = split_modifier(modifier)
    return name in modifiers and (name != "replace" or len(arguments) > 1)


def unusable(symbol: str, modifier: str, modifiers: Mapping[str, Modifier]) -> str:
    """The sentence that says why a modifier is not `usable`."""
    name, _ = split_modifier(modifier)
    if name in modifiers:
        return f"#{symbol}.{name}# needs two arguments, as in replace(old,new)."
    return f"#{symbol}# has the unknown modifier .{name}.{did_you_mean(name, modifiers)}"
