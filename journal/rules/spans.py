"""Spans of time, as a player types them."""

import re

from journal.errors import DoomsError
from journal.story.english import NUMBER_WORDS
from journal.world.calendar import DAYS_IN

# Each word for a length of time, as so many of the time table's own units.
_UNITS = {units[:-1]: (1, units) for units in DAYS_IN} | {
    "night": (1, "days"),
    "fortnight": (2, "weeks"),
    "moon": (1, "months"),
    "winter": (1, "years"),
    "summer": (1, "years"),
    "decade": (10, "years"),
}
_AMOUNTS = {"a": 1, "a couple of": 2, "a few": 3, "several": 4} | {word: n for n, word in enumerate(NUMBER_WORDS)}
_SPAN = rf"(?i)(\d+|{'|'.join(_AMOUNTS)}) ?({'|'.join(_UNITS)})s?(?![\w-])[ ,;:.]*(.*)"
_MEANT_AS_A_SPAN = rf"(?i)^[\d-]|\b(?:a half|half an?|{'|'.join(DAYS_IN)}|a (?:{'|'.join(_UNITS)}))\b"


def read_span(typed: str) -> tuple[int, str, str] | None:
    """A count, its units and the rest of the text. None if it does not start with a span."""
    found = re.fullmatch(_SPAN, typed)
    if re.search(_MEANT_AS_A_SPAN, found[3] if found else typed):
        raise DoomsError("Give one span, in whole days, weeks, months, seasons or years, such as 18 months.")
    if not found:
        return None
    times, units = _UNITS[found[2].lower()]
    return times * (int(found[1]) if found[1].isdecimal() else _AMOUNTS[found[1].lower()]), units, found[3]
