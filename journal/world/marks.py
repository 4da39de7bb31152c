"""Marked text names people and things by id, so that a rename or new pronouns reach what was already told.

`⟦p3⟧` is a name, `⟦p3.their⟧` a word that follows pronouns, and `⟦⟧` a literal `⟦`.
"""

import re
from collections.abc import Sequence

TOWN = "town"
MARK = re.compile(r"⟦(?:(\w+)(?:\.(\w+))?)?⟧")
# The words for she, he and they.
PRONOUN_WORDS = {
    "they": ("she", "he", "they"),
    "them": ("her", "him", "them"),
    "their": ("her", "his", "their"),
    "theirs": ("hers", "his", "theirs"),
    "themself": ("herself", "himself", "themself"),
    "was": ("was", "was", "were"),
    "is": ("is", "is", "are"),
    "has": ("has", "has", "have"),
    "does": ("does", "does", "do"),
    "woman": ("woman", "man", "person"),
    "girl": ("girl", "boy", "child"),
    "mother": ("mother", "father", "parent"),
    "daughter": ("daughter", "son", "child"),
    "sister": ("sister", "brother", "sibling"),
}
_SENTENCE_START = re.compile(r"""(?:\A|[.!?]\s+|\.["”’]\s+|\n|(?:\A|\s)["“])\Z""")
# Control characters but tab and newline, lone surrogates, and what XML forbids. Whole colour sequences go too.
_UNSAFE = re.compile("\x1b\\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def mark(id: str, word: str = "") -> str:
    return f"⟦{id}.{word}⟧" if word else f"⟦{id}⟧"


def literal(text: str) -> str:
    """Marked text that reads exactly as `text`."""
    return text.replace("⟦", "⟦⟧")


def marked_ids(text: str) -> list[str]:
    return [id for id, _ in MARK.findall(text) if id]


def starts_sentence(text: str, position: int) -> bool:
    return bool(_SENTENCE_START.search(text, max(0, position - 4), position))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def clean(text: str) -> str:
    """Text with plain line ends and nothing that a terminal would obey."""
    if text.isprintable():
        return text
    return _UNSAFE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
