"""Keeping text as text in Markdown, by escaping only what some reader would take for markup."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

# Each case looks back at a mark already matched, because a pattern that opens with a set scans ten times as fast.
_MISREAD = r"""
    (?<=[`\[|~${])
  | (?<=\\) (?![^\W_])
  | (?<=\*) (?: (?<![ ].) | (?![ ]) )               # but not 2 * 3
  | (?<=_) (?: (?<![A-Za-z].) | (?![A-Za-z]) )      # but not snake_case
  | (?<=<) (?![ ])
  | (?<=&) (?=\#?\w+;)
  | (?<=\#) (?: (?<!\w.) | $ )                      # a heading, its closing mark, or Obsidian's tag
  | (?<=%%) | (?<=%) (?=%) | (?<===) | (?<==) (?==) # Obsidian's comment and highlight
  | (?<=\^) (?=[\w\[])                              # its block id and footnote
  | (?<=:) (?: (?=//) | (?<!\w.) (?=[\w+-]+:) )     # an address, and an :emoji:
  | (?<=www\.) (?=[\w.-]{1,80}/)                    # an address would show the escapes in its path
"""
# A blog would set these as a dash and a guillemet.
_TYPESET = r"(?<=--) | (?<=-) (?=-) | (?<=>>)"
_OPENS_A_BLOCK = re.compile(r"[>:=^]|[-+](?!\w)|\d+[.)](?!\S)")
_NAMED_ENTITIES = {"<": "&lt;", "&": "&amp;"}
_BLANK_LINES = re.compile(r"\n\s*\n")
_NOT_FOR_ALT = re.compile(r"""[^\w\s.,;:!?()’“”–-]|_|-{2,}|\.{2,}""")
LINE_BREAK = "  \n"  # the only kind that every engine knows


@cache
def _misread(cases: str, stress: str) -> re.Pattern[str]:
    """Most full stops are passed over before any case is tried."""
    return re.compile(rf"[{stress}`\[|~${{\\<&#%=^:.>-](?<![^w]\.)(?:{cases})", re.VERBOSE)


def _backslashed(character: str) -> str:
    return _NAMED_ENTITIES.get(character) or f"\\{character}"


def _entity(character: str) -> str:
    return _NAMED_ENTITIES.get(character) or f"&#{ord(character)};"


def one_line(text: str) -> str:
    return " ".join(text.split())


def paragraphs_of(text: str) -> list[list[str]]:
    """Each as its lines."""
    return [[line.strip() for line in part.split("\n")] for part in _BLANK_LINES.split(text.strip())]


def alt_text(plain: str) -> str:
    """Engines disagree about escapes in an image's description, so it has nothing that needs one."""
    return one_line(_NOT_FOR_ALT.sub(" ", plain.replace("'", "’")))


class Dialect(NamedTuple):
    misread: str  # the cases in which a mark is escaped
    escape: Callable[[str], str]
    struck: str = "~~{}~~"
    divider: str = ""  # goes between two quotations or lists that would otherwise run together
    stress: str = "*_"  # empty where those marks are known to be meant

    def words(self, plain: str) -> str:
        """For the middle of a line."""
        return _misread(self.misread, self.stress).sub(lambda found: self.escape(found[0]), plain)

    def line(self, markdown: str) -> str:
        """Keeps a line from opening a list, a quotation or the like."""
        if not (found := _OPENS_A_BLOCK.match(markdown)):
            return markdown
        return found[0][:-1] + self.escape(found[0][-1]) + markdown[found.end() :]

    def text(self, plain: str) -> str:
        """A name, title or table cell."""
        return self.line(self.words(one_line(plain)))

    def paragraphs(self, plain: str) -> str:
        if "\n" not in plain:
            return self.line(self.words(plain.strip()))
        return "\n\n".join(
            LINE_BREAK.join(self.line(self.words(line)) for line in lines) for lines in paragraphs_of(plain)
        )


# Backslashes read best as source. Entities are what all blog engines agree on.
GITHUB = Dialect(_MISREAD, _backslashed)
BLOG = Dialect(f"{_MISREAD}|{_TYPESET}", _entity)
PYTHON_MARKDOWN = BLOG._replace(struck="<del>{}</del>", divider="<!-- -->")
