"""Keeping text as text in Markdown."""

import re

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~${}#]|&(?=#?\w+;)|^[-+=]|(?<=^\d)[.)]")
_SPECIAL_IN_PROSE = re.compile(r"[<|{$]|\](?=\((?!https?://))|^\s*(?:#|---|===|```|~~~)", re.MULTILINE)


def _entities(found: re.Match[str]) -> str:
    return "".join(character if character.isspace() else f"&#{ord(character)};" for character in found[0])


def text(plain: str) -> str:
    """A name or a line of narration, in which nothing is markup."""
    return _SPECIAL.sub(_entities, " ".join(plain.split()))


def quoted_prose(prose: str) -> str:
    """The player's words as a quotation, with their emphasis, lists and web links working."""
    return "\n".join(f"> {line}".rstrip() for line in _SPECIAL_IN_PROSE.sub(_entities, prose).split("\n"))
