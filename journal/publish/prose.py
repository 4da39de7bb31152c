"""Reading the player's prose. Emphasis, lists, quotations and web links are markup, and everything else is text."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from journal.publish.escaping import paragraphs_of
from journal.publish.prose_rules import end_of_quotation_rule, link_rule, text_rule

# Some punctuation takes the parser quadratic time, so it is given a long passage in pieces.
_LONGEST_PIECE = 10_000
# More than a novel holds. The rest of such a passage is shown as typed, so that it cannot hold up the game.
_MOST_MARKS = 30_000
# The parser drops what is nested past its own limit, and blog engines disagree well before that.
_DEEPEST_BLOCK = 9
_DEEPEST_EMPHASIS = 4


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"html": False, "breaks": True}).enable(["list", "blockquote", "emphasis", "newline"])
    parser.inline.ruler.at("text", text_rule)
    parser.inline.ruler.push("web_link", link_rule)
    parser.block.ruler.push("end_of_quotation", end_of_quotation_rule, {"alt": ["blockquote"]})
    return parser


def parse(prose: str) -> Iterator[Token]:
    marks = 0
    for piece in _pieces(prose):
        marks += sum(map(piece.count, "*_[<>\n"))
        if len(piece) > _LONGEST_PIECE or marks > _MOST_MARKS:
            yield from _unstructured(piece, _as_typed)
            continue
        lines = piece.split("\n")
        for block in _outer_blocks(_parser().parse(piece)):
            typed = "\n".join(lines[slice(*block[0].map or ())])
            for token in block if _keeps_every_word(block) else _unstructured(typed, _parse_inline):
                if any(child.level > _DEEPEST_EMPHASIS for child in token.children or ()):
                    token.children = _as_typed(token.content).children
                yield token


def as_html(prose: str) -> str:
    return str(_parser().renderer.render(list(parse(prose)), _parser().options, {}))


def _pieces(prose: str) -> Iterator[str]:
    """Cut between paragraphs, or failing that between lines. Only a single line can be too long."""
    start = 0
    while len(prose) - start > _LONGEST_PIECE:
        limit = start + _LONGEST_PIECE
        ends = (prose.rfind("\n\n", start, limit), prose.rfind("\n", start, limit), prose.find("\n", limit))
        end = next((end for end in ends if end >= 0), len(prose))
        yield prose[start:end]
        start = end + 1
    yield prose[start:]


def _outer_blocks(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for end, token in enumerate(tokens, 1):
        if token.level == 0 and token.nesting < 0:
            yield tokens[start:end]
            start = end


def _keeps_every_word(block: list[Token]) -> bool:
    """Not so for `* * *`, a lone `>` or "1984. What a year", whose number some engines would change to 1."""
    numbers: list[list[str]] = []
    for token, following in pairwise([*block, block[-1]]):
        is_bare_item = token.type == "list_item_open" and following.type != "paragraph_open"
        if is_bare_item or token.level > _DEEPEST_BLOCK or token.nesting > 0 > following.nesting:
            return False
        if token.type == "ordered_list_open":
            numbers.append([])
        elif token.type == "list_item_open" and token.info:
            numbers[-1].append(token.info)
        elif token.type == "ordered_list_close":
            typed = numbers.pop()
            if set(typed) != {"1"} and typed != [str(number + 1) for number in range(len(typed))]:
                return False
    return True


def _unstructured(text: str, read: Callable[[str], Token]) -> Iterator[Token]:
    """Paragraphs, with no lists or quotations."""
    for lines in paragraphs_of(text) if text.strip() else ():
        yield Token("paragraph_open", "p", 1, block=True)
        yield read("\n".join(lines))
        yield Token("paragraph_close", "p", -1, block=True)


def _parse_inline(text: str) -> Token:
    return _parser().parseInline(text)[0]


def _as_typed(text: str) -> Token:
    children = []
    for line in text.split("\n"):
        children += [Token("softbreak", "br", 0), Token("text", "", 0, content=line.strip())]
    return Token("inline", "", 0, content=text, children=children[1:])
