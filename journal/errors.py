"""The errors that a player is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class DoomsError(Exception):
    """One plain sentence for the player. Nothing has been changed."""


class SaveError(DoomsError):
    """The disk refused a write. The same action can be tried again."""


def did_you_mean(word: str, known: Iterable[str], *, likeness: float = 0) -> str:
    """A sentence that names the nearest known word, with a space before it, or nothing if none is so like it."""
    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=likeness)
    return f" Did you mean {by_folded[nearest[0]].rstrip('?')}?" if nearest else ""
