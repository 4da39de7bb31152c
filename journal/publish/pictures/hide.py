"""The hide that every picture is drawn on."""

from html import escape
from typing import NamedTuple

from journal.world.marks import clean


class Picture(NamedTuple):
    svg: str
    alt: str


def listing(title: str, lines: list[str]) -> Picture:
    height = 80 + 20 * len(lines)
    texts = "".join(
        f'<text x="30" y="{40 + 20 * row}">{escape(clean(line))}</text>' for row, line in enumerate([title, *lines])
    )
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 {height}" width="700" height="{height}" '
        f'font-family="serif"><rect width="700" height="{height}" fill="#ecd9b0"/>{texts}</svg>',
        clean(title),
    )
