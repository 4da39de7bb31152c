"""The line under a picture that says what its signs mean."""

from journal.publish.pictures.hide import WIDTH, rule
from journal.publish.pictures.ink import ASH, xy
from journal.publish.pictures.lettering import ITALIC, lettered, measure, write

LEGEND_HEIGHT = 48
_SIZE = 12
_SIGN_WIDTH = 30


def legend(signs: dict[str, str], top: float) -> str:
    """`signs` are by meaning, each drawn about the origin and at most 22 wide."""
    widths = [_SIGN_WIDTH + measure(meaning, _SIZE) + 4 for meaning in signs]
    at = complex((WIDTH - sum(widths)) / 2 + _SIGN_WIDTH, top + 40)
    svg = rule(top + 18)
    for (meaning, sign), width in zip(signs.items(), widths, strict=True):
        svg += f'<g transform="translate({xy(at - 16 - 4j)})">{sign}</g>'
        svg += lettered(write(meaning, at), _SIZE, ASH, ITALIC)
        at += width
    return svg
