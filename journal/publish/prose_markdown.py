"""Writing the player's prose back out as Markdown that every engine reads alike."""

import re
from collections.abc import Iterator
from functools import cache
from textwrap import indent
from typing import TYPE_CHECKING

from journal.publish.escaping import LINE_BREAK, Dialect

if TYPE_CHECKING:
    from markdown_it.token import Token

_LIST_OR_QUOTATION = re.compile(r"\n[ \t]*(?:[-+>]|\d+[.)])")
# Words between like marks, with a space or ordinary punctuation outside them.
_SIMPLE_EMPHASIS = re.compile(
    r"""([*_])(?<![^ \n("“].)(\1?)[^\W_][^*_\n\\]*+(?:(?<=\w)|(?<=[.,!?]))\1\2(?![^ \n.,;:!?)"”])"""
)
_PLAIN_ADDRESS = re.compile(r"(?!.*--)https?://[A-Za-z0-9./?=#%:+-]+")
_ENDS_AN_ADDRESS = re.compile(r"[()']|&(?=#?\w+;)")


def as_markdown(prose: str, dialect: Dialect) -> str:
    """Most prose holds no markup but a stressed word or two, and need not wait for the parser."""
    if "://" not in prose and not _LIST_OR_QUOTATION.search("\n" + prose):
        marks = prose.count("*") + prose.count("_")
        if not marks or marks == 2 * sum(len(first + more) for first, more in _SIMPLE_EMPHASIS.findall(prose)):
            return _sparing_emphasis(dialect).paragraphs(prose)
    from journal.publish.prose import parse

    return _blocks(parse(prose), dialect)


def quoted(markdown: str) -> str:
    return "> " + markdown.replace("\n", "\n> ").replace("\n> \n", "\n>\n")


@cache
def _sparing_emphasis(dialect: Dialect) -> Dialect:
    return dialect._replace(stress="")


def _blocks(tokens: Iterator["Token"], dialect: Dialect) -> str:
    """Reads as far as the end of whatever holds these blocks."""
    parts, last = [], None
    for token in tokens:
        if token.nesting < 0:
            break
        if last:
            if dialect.divider and "paragraph_open" not in (last.type, token.type):
                parts.append(f"\n\n{dialect.divider}")
            parts.append("\n" if last.hidden and token.tag in ("ul", "ol") else "\n\n")
        if token.type == "paragraph_open":
            parts.append(_paragraph(next(tokens).children or [], dialect))
            next(tokens)
        elif token.type == "blockquote_open":
            parts.append(quoted(_blocks(tokens, dialect)))
        else:
            parts.append(_list(tokens, dialect, is_numbered=token.tag == "ol"))
        last = token
    return "".join(parts)


def _list(tokens: Iterator["Token"], dialect: Dialect, *, is_numbered: bool) -> str:
    items: list[str] = []
    while next(tokens).nesting > 0:
        marker = f"{len(items) + 1}. " if is_numbered else "- "
        items.append(marker + indent(_blocks(tokens, dialect), " " * max(4, len(marker))).lstrip(" "))
    return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)


def _paragraph(tokens: list["Token"], dialect: Dialect) -> str:
    parts: list[str] = []
    link_start, address = 0, ""
    for token in tokens:
        if token.type == "text":
            parts.append(dialect.words(token.content))
        elif token.type == "link_open":
            if parts and parts[-1].endswith("!"):  # which would make it an image, and load it
                parts[-1] = parts[-1][:-1] + dialect.escape("!")
            link_start, address = len(parts), str(token.attrs["href"])
        elif token.type == "link_close":
            parts[link_start:] = [_link("".join(parts[link_start:]), address, dialect)]
        else:
            parts.append("\n" if token.tag == "br" else token.markup)
    return LINE_BREAK.join(dialect.line(line.strip()) for line in "".join(parts).split("\n"))


def _link(label: str, address: str, dialect: Dialect) -> str:
    if label == dialect.words(address) and _PLAIN_ADDRESS.fullmatch(address):
        return f"<{address}>"
    safe = _ENDS_AN_ADDRESS.sub(lambda found: "&amp;" if found[0] == "&" else f"%{ord(found[0]):X}", address)
    return f"[{label.replace(']', dialect.escape(']'))}]({safe})"
