"""The map, the family tree and the timeline."""

import itertools
import re
import struct
import subprocess
import sys
from functools import cache
from random import Random
from xml.etree import ElementTree

import pytest

from journal.publish.pictures import as_png, draw_lineage, draw_map, draw_timeline
from journal.publish.pictures.ink import Box
from journal.publish.pictures.lettering import measure, wrap
from journal.publish.pictures.projection import Projection
from journal.publish.pictures.rivers import reaches
from journal.world import facts as f
from journal.world.calendar import first_day
from journal.world.fold import apply
from journal.world.hexes import HOME, TERRAINS, within
from journal.world.marks import TOWN, literal
from journal.world.state import World
from journal.world.things import MAP_SYMBOLS
from tests.support import finished_town, new_town

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = [
    '<b>&"\\N{x}|',
    "🔥🦬 Ember",
    "Щука Широкая",
    "נהר הדגים",
    "石の家の長い名前",
    "W" * 200,
    "a b " * 50,
    "\x07",
]
each_picture = pytest.mark.parametrize("draw", [draw_map, draw_lineage, draw_timeline])


@cache
def played(seed):
    return finished_town(seed, 20, "random" if seed % 2 else "careful").world


def world_of(*facts, year=50):
    world = World()
    world.name, world.day = "Twobend", first_day(year)
    apply(world, facts, 1)
    return world


def place(id, name, at=HOME, symbol="house"):
    return f.Gained(id=id, kind="building" if at == HOME else "site", name=literal(name), at=at, symbol=symbol)


def person(id, name, born=20, origin="born"):
    return f.PersonAdded(id=id, name=literal(name), born=born, pronouns="they", origin=origin)


def tie(kind, who, to):
    return f.Tied(kind=kind, who=who, to=to)


def crowded(seed, places=150, people=300):
    """Any terrain beside any other, any name anywhere, and partners from any generation."""
    random = Random(seed)
    land = random.sample(within(4), random.choice((5, 20, 40, 61)))
    names = [*AWKWARD, *["Wren", "Otter-Laughs", "the Oak That Was Struck"] * 6]
    facts = [f.HexRevealed(at, random.choice(TERRAINS)) for at in land]
    facts += [
        place(f"t{n}", random.choice(names), random.choice((HOME, *random.sample(land, 2))), random.choice(MAP_SYMBOLS))
        for n in range(places)
    ]
    for n in range(people):
        facts.append(person(f"p{n}", random.choice(names), n * 2 - 20, random.choice(("born", "incomer"))))
        elders = [f"p{elder}" for elder in range(max(0, n - 14), n)]
        kinds = random.choice(((), ("parent",), ("parent",), ("parent", "parent"), ("parent", "partner"), ("partner",)))
        facts += map(tie, kinds, random.sample(elders, min(len(elders), 2)), [f"p{n}"] * 2)
    return world_of(*facts, f.Renamed(TOWN, literal(random.choice(names))), year=people * 2 + 1)


def lettering(picture):
    """Each line of text, with its box on the page and its size."""

    def walk(element, origin, scale, style):
        style = style | element.attrib
        if moved := re.match(r"translate\((\S+) (\S+)\)(?: scale\((\S+)\))?", element.get("transform", "")):
            origin, scale = origin + scale * complex(float(moved[1]), float(moved[2])), scale * float(moved[3] or 1)
        if element.tag == f"{SVG}text" and element.text:
            size = float(style["font-size"]) * scale
            width = measure(element.text, size)
            left = -width * {"middle": 0.5, "end": 1}.get(style.get("text-anchor"), 0)
            at = origin + scale * complex(float(style["x"]), float(style["y"]))
            yield element.text, Box(left, -0.75 * size, left + width, 0.25 * size).moved(at), size
        for child in element:
            yield from walk(child, origin, scale, style)

    return [*walk(ElementTree.fromstring(picture.svg), 0, 1, {})]


def words(picture):
    return [text for text, _, _ in lettering(picture)]


def stamped(picture, drawing):
    found = re.search(rf'd="M0 0 ([^"]*) 0 0" fill="none" marker-mid="url\(#{drawing}\)"', picture.svg)
    return re.findall(r"\S+ \S+", found[1]) if found else []


def assert_legible(picture):
    root = ElementTree.fromstring(picture.svg)
    page = Box(20, 20, int(root.get("width")) - 20, int(root.get("height")) - 20)
    lines = sorted(lettering(picture), key=lambda line: line[1].top)
    for index, (text, box, _) in enumerate(lines):
        assert page.holds(box), text
        for other, near, _ in itertools.takewhile(lambda line, box=box: line[1].top < box.bottom, lines[index + 1 :]):
            assert near.right <= box.left or box.right <= near.left, (text, other)


@each_picture
@pytest.mark.parametrize("seed", range(4))
def test_no_label_overlaps_another_or_leaves_the_hide(draw, seed):
    for world in (new_town(seed).world, played(seed), crowded(seed, 30, 40)):
        assert_legible(draw(world))


@each_picture
def test_a_very_large_town_is_legible(draw):
    assert_legible(draw(crowded(9)))


@each_picture
def test_a_town_can_be_drawn_at_any_moment(draw):
    world = World()
    assert "The town" in draw(world).alt
    for index, beat in enumerate(played(1).story):
        apply(world, [beat.fact], beat.sitting)
        if index < 12 or index % 60 == 0:
            assert f"year {world.year}" in draw(world).alt


@each_picture
def test_a_picture_stands_alone(draw):
    svg = draw(played(0)).svg
    root = ElementTree.fromstring(svg)
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"
    ids = [element.get("id") for element in root.iter() if element.get("id")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()([^")]*)', svg)) <= {f"#{id}" for id in ids}


def test_pictures_are_the_same_in_any_process_and_print_nothing():
    script = (
        "import zlib; from journal.publish.pictures import *; from tests.support import finished_town;"
        "world = finished_town(2, 6).world;"
        "print([zlib.crc32(draw(world).svg.encode()) for draw in (draw_map, draw_lineage, draw_timeline)])"
    )
    one, other = (subprocess.run([sys.executable, "-c", script], capture_output=True, check=True) for _ in range(2))
    assert (one.stdout, one.stderr) == (other.stdout, b"")


@each_picture
@pytest.mark.parametrize("name", AWKWARD[:4])
def test_a_players_text_stays_text(draw, name):
    typed = f"\x1b[31m{name}\x00"
    people = [person("p1", typed), person("p2", "Wren", 40), tie("parent", "p1", "p2")]
    picture = draw(world_of(f.Renamed(TOWN, typed), place("t1", typed), *people))
    assert " ".join(words(picture)).count(name) == 2
    assert name in picture.alt


def test_wrapping_breaks_at_spaces_and_hyphens_and_owns_up_to_a_cut():
    assert wrap("Otter-Laughs the\nBold", 10, 45, 3) == ["Otter-", "Laughs", "the Bold"]
    assert wrap("W" * 200, 10, 45, 2) == ["WWWW", "WWW…"]


def test_every_hex_is_found_where_it_was_put():
    projection = Projection(7)
    assert [projection.hex_at(projection.middle(at)) for at in within(5)] == within(5)


def test_every_symbol_has_a_drawing_of_its_own():
    picture = draw_map(world_of(*(place(symbol, symbol, symbol=symbol) for symbol in MAP_SYMBOLS)))
    assert [len(stamped(picture, symbol)) for symbol in MAP_SYMBOLS] == [1] * len(MAP_SYMBOLS)


def test_only_known_terrain_is_drawn():
    marks = {"plains": "grass", "hills": "knoll", "forest": "oak", "sea": "wave", "marsh": "reeds", "mountains": "peak"}
    for kind, mark in marks.items():
        picture = draw_map(world_of(f.HexRevealed((1, 0), kind)))
        assert [one for one in marks.values() if stamped(picture, one)] == [mark]


def test_every_place_is_named_on_the_map_or_in_its_key():
    names = [f"Hut{number}" for number in range(40)]
    shown = words(draw_map(world_of(*(place(name, name) for name in names))))
    assert set(names) <= set(shown)
    assert shown.count("40") == 2


def test_a_lost_place_is_crossed_out_and_kept():
    picture = draw_map(world_of(place("t1", "the Granary", symbol="store"), place("t2", "Hut"), f.Lost("t1", "burnt")))
    assert stamped(picture, "lost") == stamped(picture, "store") != []
    assert re.findall(r"line-through[^>]*>([^<]*)", picture.svg) == ["The Granary"]
    assert "1 lost place is crossed out" in picture.alt


def test_new_places_and_new_land_move_nothing():
    world = world_of(*(place(f"t{n}", "Hut", at) for n, at in enumerate([HOME, HOME, (1, 0), (1, 0)])))
    before = stamped(draw_map(world), "house")
    apply(world, [f.HexRevealed((-4, 0), "hills"), *(place(f"u{n}", "Hut") for n in range(20))], 1)
    assert stamped(draw_map(world), "house")[:4] == before


def test_a_trail_is_dotted_once_however_often_it_is_walked():
    walk = f.TrailWalked((HOME, (1, 0), (2, 0)))
    never, once, twice = (draw_map(world_of(*[walk] * times)).svg for times in range(3))
    assert once.count("h0") > never.count("h0") + 20
    assert twice == once


def test_a_river_joins_up_reaches_the_sea_and_trails_off():
    terrain = {(-1, 0): "river", HOME: "river", (0, 1): "river", (1, 1): "sea"}
    assert [*reaches(terrain)] == [[(-2, 0), (-1, 0), HOME, (0, 1), (1, 1)]]


def test_two_stretches_of_river_trail_off_towards_each_other():
    one, other = reaches({HOME: "river", (1, 0): "river", (2, -2): "river"})
    assert (2, -1) in (one[0], one[-1]) or (1, -1) in (one[0], one[-1])
    assert {other[0], other[-1]} & {one[0], one[-1]}


def test_a_forked_river_leaves_no_branch_apart():
    trunk, branch = reaches(dict.fromkeys([HOME, (1, 0), (-1, 1), (0, -1)], "river"))
    assert HOME in trunk
    assert HOME in (branch[0], branch[-1])


def test_a_map_is_small():
    assert len(draw_map(finished_town(3, 40).world).svg) < 35_000


@pytest.mark.parametrize("draw", [draw_lineage, draw_timeline])
def test_everyone_is_shown_in_letters_that_can_be_read_at_700_px(draw):
    world = crowded(3, 0, 100)
    apply(world, [f.Renamed(id, id) for id in world.people], 1)
    picture = draw(world)
    assert set(world.people) <= set(words(picture))
    assert min(size for _, _, size in lettering(picture)) * 700 / 760 >= 10


def test_a_family_runs_left_to_right_with_couples_together():
    people = [person("p1", "Moth", 2), person("p2", "Heron", 4, "incomer"), person("p3", "Wren", 30)]
    ties = [tie("partner", "p1", "p2"), tie("parent", "p1", "p3"), tie("parent", "p2", "p3")]
    picture = draw_lineage(world_of(*people, *ties, f.PersonDied(id="p1", day=first_day(45), cause="of a cough")))
    across = {text: round((box.left + box.right) / 2) for text, box, _ in lettering(picture)}
    assert across["Moth"] == across["Heron"] == across["2–45"] < across["Wren"] == across["born 30"]
    assert "2 living, 1 dead, and 1 who came from elsewhere" in picture.alt


def test_a_long_line_of_descent_goes_on_lower_down():
    people = [person(f"p{n}", f"Heir{n}", n * 20 + 1) for n in range(10)]
    picture = draw_lineage(world_of(*people, *(tie("parent", f"p{n}", f"p{n + 1}") for n in range(9)), year=200))
    assert [word for word in words(picture) if word.startswith("Heir")] == [
        f"Heir{n}" for n in (*range(6), *range(5, 10))
    ]


def test_a_long_name_is_not_broken_in_a_narrow_column():
    people = [person(f"p{n}", "Meadowsweet", n * 20 + 1) for n in range(8)]
    picture = draw_lineage(world_of(*people, *(tie("parent", f"p{n}", f"p{n + 1}") for n in range(7)), year=200))
    assert words(picture).count("Meadowsweet") == 8


def test_the_timeline_shows_a_doom_only_once_it_has_come():
    world, young = played(0), new_town(0).world
    dooms = [chapter for chapter in world.chapters if chapter.kind == "doom"]
    assert dooms
    assert {f"{world.say(doom.title)}, {doom.year}" for doom in dooms} <= set(words(draw_timeline(world)))
    shown = "".join(draw(young).svg for draw in (draw_map, draw_lineage, draw_timeline))
    assert [doom.card["title"] in shown for doom in young.dooms.values()] == [False] * 3


def test_a_png_has_its_text_even_with_no_system_fonts(monkeypatch):
    import resvg_py

    render = resvg_py.svg_to_bytes
    monkeypatch.setattr(resvg_py, "svg_to_bytes", lambda *svg, **rest: render(*svg, **rest, skip_system_fonts=True))
    one, other = (as_png(draw_lineage(world_of(f.Renamed(TOWN, name)))) for name in ("Щука", "Щуки"))
    assert one.startswith(b"\x89PNG")
    assert struct.unpack(">I", one[16:20]) == (1140,)
    assert one != other
