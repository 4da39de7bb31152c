"""The stretched hide that every picture is drawn on, with its title."""

import math
from html import escape
from itertools import pairwise
from random import Random
from typing import NamedTuple

from journal.publish.pictures.ink import ASH, CHARCOAL, HIDE, RED, Point, curve, drawing, stamps, stroke
from journal.publish.pictures.lettering import CENTRED, FONTS, ITALIC, lettered, measure, one_line, wrap, write
from journal.world.marks import TOWN
from journal.world.state import World

WIDTH = 760
MARGIN = 40
INNER_WIDTH = WIDTH - 2 * MARGIN
TOP = 122  # where a picture starts, under its title
_TITLE_WIDTH = 500

# The grain is a small tile, because turbulence over a whole picture takes seconds to render.
_SURFACE = """
<radialGradient id="tan" r=".72"><stop offset=".5" stop-color="#f1e1bc"/><stop offset="1" stop-color="#d8b174"/>
</radialGradient>
<filter id="noise" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">
<feTurbulence type="fractalNoise" baseFrequency=".06" numOctaves="4" stitchTiles="stitch"/>
<feColorMatrix values="0 0 0 0 .5 0 0 0 0 .3 0 0 0 0 .1 .17 0 0 0 -.055"/></filter>
<pattern id="grain" width="200" height="200" patternUnits="userSpaceOnUse">
<rect width="200" height="200" filter="url(#noise)"/></pattern>
<use href="#hide" fill="url(#tan)"/><use href="#hide" fill="url(#grain)"/>
<use href="#hide" fill="none" stroke="#80552b" stroke-width="2.2"/>
""".replace("\n", "")
HALO = f'stroke="{HIDE}" stroke-width="3" stroke-opacity=".8" paint-order="stroke"'


class Picture(NamedTuple):
    svg: str
    alt: str


def town_name(world: World) -> str:
    return one_line(world.name_of(TOWN)) or "The town"


def on_hide(world: World, caption: str, body: str, bottom: float, alt: str) -> Picture:
    """`body` lies between TOP and `bottom`, inside the margins."""
    height = math.ceil(bottom) + MARGIN
    edge, pegs = _edge(height)
    alt = one_line(alt)
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}" '
        f'role="img" font-family="{FONTS}" stroke-linecap="round" stroke-linejoin="round">'
        f'<title>{escape(alt)}</title><defs><path id="hide" d="{curve(edge, closed=True)}"/></defs>'
        f"{_SURFACE}{stamps('peg', pegs)}{_title(town_name(world), caption)}{body}</svg>\n",
        alt,
    )


def rule(y: float) -> str:
    """A zigzag, as on a pot, between the parts of a picture."""
    teeth = INNER_WIDTH // 10 - 2
    return stroke(f"M{MARGIN + 10} {y + 2:.0f}l{'5-4 5 4 ' * teeth}", RED, 1, 'opacity=".55"')


def _edge(height: int) -> tuple[list[Point], list[Point]]:
    """The outline, which sags between its pegs, and the pegs."""
    random = Random(0)
    corners = [4 + 4j, WIDTH - 4 + 4j, complex(WIDTH - 4, height - 4), complex(4, height - 4), 4 + 4j]
    edge: list[Point] = []
    pegs: list[Point] = []
    for start, end in pairwise(corners):
        along = (end - start) / abs(end - start)
        spans = max(2, round(abs(end - start) / 150))
        stops = [0, *((span + random.uniform(-0.18, 0.18)) / spans for span in range(1, spans)), 1]
        for one, other in pairwise(start + (end - start) * stop for stop in stops):
            pegs.append(one + along * (13 + 13j if one == start else 12j))
            sag = random.uniform(10, 17)
            edge.append(one)
            edge += [
                one + (other - one) * part + 1j * along * (sag * depth + random.uniform(-1.5, 1.5))
                for part, depth in ((0.05, 0.2), (0.15, 0.7), (0.38, 1), (0.62, 1), (0.85, 0.7), (0.95, 0.2))
            ]
    return edge, pegs


def _title(name: str, caption: str) -> str:
    size = max(18, min(40, int(_TITLE_WIDTH / max(1, measure(name, 1)))))
    [line] = wrap(name, size, _TITLE_WIDTH + 1, 1)
    reach = max(measure(line, size), measure(caption, 15)) / 2 + 36
    hands = (
        drawing("hand", f'transform="translate({WIDTH / 2 + side * reach:.0f} 70) scale({side} 1) rotate(14)"')
        for side in (-1, 1)
    )
    return (
        "".join(hands)
        + lettered(write(line, WIDTH / 2 + 72j), size, CHARCOAL, CENTRED)
        + lettered(write(caption, WIDTH / 2 + 100j), 15, ASH, CENTRED, ITALIC)
    )
