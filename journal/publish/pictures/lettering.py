"""Measuring, wrapping and writing text. The reader's font is unknown, so every measure errs on the wide side."""

import unicodedata
from functools import cache
from html import escape

from journal.publish.pictures.ink import Point
from journal.world.marks import clean

FONT = "Source Serif Pro"
FONTS = f"'{FONT}','Iowan Old Style',Palatino,'Palatino Linotype',P052,Georgia,'Times New Roman',serif"
LEADING = 1.2
ITALIC = 'font-style="italic"'
CENTRED = 'text-anchor="middle"'
_EMS = {" ": 0.28, "ijl.,:;'’!|": 0.34, "frt-()": 0.43, "acesz": 0.52, "mw": 0.9, "MW@%&—…": 1.05, "IJ": 0.52}


@cache
def _ems(letter: str) -> float:
    plain = unicodedata.normalize("NFD", letter)[0]
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if known := next((ems for letters, ems in _EMS.items() if plain in letters), 0):
        return known
    if plain.isascii() or plain == "–":
        return 0.62 if plain.islower() or plain.isdigit() else 0.82
    if letter < "\u0900":  # the other alphabets of Europe and the Near East
        return 0.85 if letter.islower() else 1.15
    return 1.05 if unicodedata.east_asian_width(letter) == "W" and letter.isalpha() else 1.5


def measure(text: str, size: float) -> float:
    return sum(map(_ems, text)) * size


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _fitting(text: str, size: float, width: float) -> str:
    """As much of its start as fits, and at least one letter."""
    for index, letter in enumerate(text):
        width -= _ems(letter) * size
        if width < 0 and index:
            return text[:index]
    return text


def wrap(text: str, size: float, width: float, most: int) -> list[str]:
    """At most `most` lines, the last ending in an ellipsis if there was more."""
    lines: list[str] = []
    rest = one_line(text)
    while (line := _fitting(rest, size, width)) != rest:
        if len(lines) == most - 1:
            return [*lines, _fitting(rest, size, width - measure("…", size)).rstrip() + "…"]
        if rest[len(line)] != " ":
            line = line[: max(line.rfind(" "), line.rfind("-")) + 1] or line
        lines.append(line.rstrip())
        rest = rest[len(line) :].lstrip()
    return [*lines, rest]


def write(text: str, at: Point, *styles: str) -> str:
    """`at` is on the baseline."""
    attributes = " ".join((f'x="{round(at.real)}" y="{round(at.imag)}"', *filter(None, styles)))
    return f"<text {attributes}>{escape(text, quote=False)}</text>"


def write_lines(lines: list[str], top: Point, size: float, *styles: str) -> str:
    """They fill `size * LEADING` each, from `top` down. The size itself is inherited."""
    return "".join(write(line, top + 1j * size * (0.9 + LEADING * row), *styles) for row, line in enumerate(lines))


def lettered(content: str, size: float, colour: str, *styles: str) -> str:
    return f'<g font-size="{size:.3g}" fill="{colour}" {" ".join(styles)}>{content}</g>' if content else ""


def counted(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
