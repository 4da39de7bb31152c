"""Numbers, spans and lists as a storyteller says them."""

import re
from collections.abc import Collection

from journal.world.calendar import DAYS_IN

_SMALL = (
    "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = _SMALL.split()
NUMBER_WORDS = _UNITS + [f"{ten}-{_UNITS[unit]}" if unit else ten for ten in _TENS.split() for unit in range(10)]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_SENTENCE = re.compile(r"""\S.*?(?:[.!?…]+["”’)*_]*(?=\s|\Z)|\Z)""")
_SENTENCE_START = re.compile(r"(?:^|(?<!\.\.)[.!?] |\.” )[a-z]")


def sentence_case(text: str) -> str:
    """For a sentence that starts on a word filled in by a grammar."""
    return _SENTENCE_START.sub(lambda found: found[0].upper(), text)


def number(count: int) -> str:
    return NUMBER_WORDS[count] if 0 <= count < len(NUMBER_WORDS) else str(count)


def ordinal(count: int) -> str:
    return _ORDINALS[min(count, len(_ORDINALS)) - 1]


def distinct(name: str, taken: Collection[str]) -> str:
    """The name itself if it is free, or else "the Second Great Tooth"."""
    others = (f"the {word.title()} {name.removeprefix('the ')}" for word in _ORDINALS[1:])
    return next((one for one in (name, *others) if one not in taken), name)


def counted(count: int, units: str) -> str:
    """`units` is a regular plural: "a day", "five months"."""
    return f"a {units[:-1]}" if count == 1 else f"{number(count)} {units}"


def rough_span(days: int) -> str:
    units = next((units for units in ("years", "months", "weeks") if days >= DAYS_IN[units]), "days")
    return counted(max(1, round(days / DAYS_IN[units])), units)


def sentences(text: str) -> list[str]:
    return [
        found for paragraph in re.split(r"\n\s*\n", text) for found in _SENTENCE.findall(" ".join(paragraph.split()))
    ]
