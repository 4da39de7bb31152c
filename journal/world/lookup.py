"""Finding a person or thing by a name as someone typed it."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from journal.errors import DoomsError, did_you_mean
from journal.world.state import World

_ACCENT = re.compile("[\u0300-\u036f]")


def folded(name: str) -> str:
    """The same for two spellings that differ only in case, spacing, apostrophes or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def loosely(text: str) -> str:
    """As `folded`, and blind to accents and hyphens too."""
    text = folded(text).replace("-", " ")
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text))


def _key(name: str, spelt: Callable[[str], str] = folded) -> str:
    return spelt(name).removeprefix("@").removeprefix("the ")


def find(world: World, typed: str, ids: Iterable[str], what: str) -> str:
    """The id of that name, or of the only name that starts so."""
    names = {id: world.name_of(id) for id in ids}
    wanted = _key(typed)
    if not wanted:
        raise DoomsError(f"Name the {what}.")
    if exact := [id for id, name in names.items() if _key(name) == wanted]:
        return exact[-1]  # a ruin and its rebuilding share a name, and the later is meant
    loose, near = {id: _key(name, loosely) for id, name in names.items()}, _key(typed, loosely)
    alike = [id for id in names if loose[id] == near] or [id for id in names if loose[id].startswith(near)]
    begun = {names[id]: id for id in alike}
    if len(begun) > 1:
        raise DoomsError(f"“{typed.strip()}” could be {' or '.join(list(begun)[:5])}.")
    if not begun:
        raise DoomsError(f"There is no {what} called “{typed.strip()[:80]}”.{did_you_mean(typed, names.values())}")
    return next(iter(begun.values()))


def split_name(world: World, typed: str, ids: Iterable[str], what: str) -> tuple[str, str]:
    """The id of the name that the text starts with, and the rest of the text. Names may hold spaces."""
    ids = list(ids)
    by_key = {_key(world.name_of(id)): id for id in ids}
    loose = {_key(key, loosely) for key in by_key}
    words = typed.split()
    for length in range(min(len(words), 40), 0, -1):
        start, rest = " ".join(words[:length]), " ".join(words[length:])
        bare = start.rstrip(":,=").strip('"')
        if id := by_key.get(_key(start)) or by_key.get(_key(bare)):
            return id, rest
        if _key(bare, loosely) in loose:
            return find(world, bare, ids, what), rest
    length = 2 if words[:1] in (["the"], ["The"]) else 1
    return find(world, " ".join(words[:length]).rstrip(":,="), ids, what), " ".join(words[length:])
