"""The modifiers. Each leaves marks such as `⟦p3⟧` whole, since those are ids and not words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from journal.errors import did_you_mean
from journal.story.grammar.limits import MAX_LENGTH, TOO_LONG, Runaway
from journal.world.marks import MARK, capitalised

Modifier = Callable[..., str]

_LONGEST_PHRASE = 60  # inflex is slow on long text
_LONGEST_REMEMBERED = 200
_WORD = re.compile(rf"(?:{MARK.pattern}|[^\W_])(?:{MARK.pattern}|['’]?[^\W_]|[\u0300-\u036f])*")
_LAST_PHRASE = re.compile(r"(?:[^\W_]+[ '’-])*[^\W_]+\Z")
_VOWEL_NUMBER = re.compile(r"8|1[18](?:,?\d{3})*(?!,?\d)")
_FIRST_WORD = re.compile(r"\s*\S*")


def _outside_marks(text: str, change: Callable[[str], str]) -> str:
    pieces, start = [], 0
    for mark in MARK.finditer(text):
        pieces += [change(text[start : mark.start()]), mark[0]]
        start = mark.end()
    return "".join(pieces) + change(text[start:])


def _remembered(change: Callable[[str], str]) -> Modifier:
    cached = lru_cache(maxsize=4096)(change)
    return lambda text, *_: cached(text) if len(text) <= _LONGEST_REMEMBERED else change(text)


def _article(opening: str) -> str:
    from inflex import Noun

    sound = unicodedata.normalize("NFD", opening).lstrip(" \"'“‘(*_")
    return "an" if _VOWEL_NUMBER.match(sound) else str(Noun(sound).indef_article())


def _plural(phrase: str) -> str:
    from inflex import Noun

    # Grammars put .s on verbs too, and this one is far likelier than the noun.
    return phrase + "s" if phrase.lower().split()[-1] == "die" else str(Noun(phrase).plural())


def _past(phrase: str) -> str:
    from inflex import Verb

    try:
        return str(Verb(phrase).past())
    except IndexError:  # inflex can strip a word such as "s" down to nothing
        return phrase + "ed"


def _inflected(text: str, inflect: Callable[[str], str], ending: str) -> str:
    body = text.rstrip()
    phrase = _LAST_PHRASE.search(body[-_LONGEST_PHRASE:])
    if not phrase:
        return body + ending + text[len(body) :] if body else text
    return body[: -len(phrase[0])] + inflect(phrase[0]) + text[len(body) :]


def _a(text: str) -> str:
    return f"{_article(text.lstrip()[:12])} {text}" if text else text


def _s(text: str) -> str:
    return _inflected(text, _plural, "s")


def _first_s(text: str) -> str:
    return _FIRST_WORD.sub(lambda word: _s(word[0]), text, count=1)


def _comma(text: str, *_: str) -> str:
    return text if not text or text[-1] in ",.?!" else text + ","


def _replace(text: str, old: str = "", new: str = "", *_: str) -> str:
    if text.count(old) * len(new) > MAX_LENGTH:
        raise Runaway(TOO_LONG)
    return _outside_marks(text, lambda piece: piece.replace(old, new))


MODIFIERS: Mapping[str, Modifier] = {
    "a": _remembered(_a),
    "s": _remembered(_s),
    "firstS": _remembered(_first_s),
    "ed": _remembered(lambda text: _inflected(text, _past, "ed")),
    "capitalize": lambda text, *_: capitalised(text),
    "capitalizeAll": _remembered(lambda text: _WORD.sub(lambda word: capitalised(word[0]), text)),
    "uppercase": lambda text, *_: _outside_marks(text, str.upper),
    "lowercase": lambda text, *_: _outside_marks(text, str.lower),
    "inQuotes": lambda text, *_: f'"{text}"',
    "comma": _comma,
    "replace": _replace,
}


def unknown_modifier(symbol: str, name: str, known: Iterable[str]) -> str:
    return f"#{symbol}# has the unknown modifier .{name}.{did_you_mean(name, known)}"
