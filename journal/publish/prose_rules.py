"""markdown-it rules of our own. Its link rule hides a title, and accepts more than web addresses."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_ADDRESS = r"(?i:https?)://\w(?:[^\s<>()\[\]\"]|\([^\s<>()\[\]\"]*+\))*+"
_LABELLED = re.compile(rf'\[(?=[ ]*+[^\s\]])([^\[\]\n]++)\]\( *+<?({_ADDRESS})>?( ++"[^"\n]*+")? *+\)')
_BRACKETED = re.compile(rf"<({_ADDRESS})>")
_BARE = re.compile(_ADDRESS)
_SENTENCE_PUNCTUATION = ".,;:!?*_'’”…"
# A backslash keeps the next mark from being markup, and both are shown: ¯\_(ツ)_/¯
_TEXT = re.compile(r"(?:\\[*_\[<\\]|(?!(?i:https?)://)[^\n*_\[<])++")


def end_of_quotation_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Any line without a `>` ends a quotation. Looking further ahead would take quadratic time."""
    return silent


def text_rule(state: StateInline, silent: bool) -> bool:
    if not (found := _TEXT.match(state.src, state.pos, state.posMax)):
        return False
    state.pending += found[0]
    state.pos = found.end()
    return True


def link_rule(state: StateInline, silent: bool) -> bool:
    if state.linkLevel:
        return False
    here = state.src, state.pos, state.posMax
    if found := _LABELLED.match(*here):
        _open_link(state, found[2])
        state.pos, state.posMax = found.span(1)
        state.linkLevel += 1
        state.md.inline.tokenize(state)
        state.linkLevel -= 1
        state.push("link_close", "a", -1)
        state.pending += found[3] or ""
        state.pos, state.posMax = found.end(), here[2]
    elif found := _BRACKETED.match(*here):
        _show_address(state, found[1])
        state.pos = found.end()
    elif found := _BARE.match(*here):
        address = found[0].rstrip(_SENTENCE_PUNCTUATION)
        _show_address(state, address)
        state.pos += len(address)
    return bool(found)


def _open_link(state: StateInline, address: str) -> None:
    state.push("link_open", "a", 1).attrSet("href", state.md.normalizeLink(address))


def _show_address(state: StateInline, address: str) -> None:
    _open_link(state, address)
    state.pending = address
    state.push("link_close", "a", -1)
