import re

import pytest

from journal.publish import town_files
from journal.publish.town_files import write_town_files
from journal.world import facts as f
from tests.publish.awkward import emit, write


@pytest.fixture
def sit(dooms):
    return lambda typed: dooms("play", "Twobend", "--seed", 1, typed=typed).out


def read(home, name):
    return (home / "twobend" / name).read_text("utf-8")


def test_each_sitting_has_its_own_story_and_the_map_as_it_stood(sit, home):
    sit("\n\n/place The Weir\n/note First sitting.\n")
    sit("/people\n")
    sit("/lose The Weir taken by otters\n/note Second sitting.\n")
    assert sorted(path.name for path in (home / "twobend/sessions").glob("*.md")) == ["01.md", "02.md"]
    first, second, whole = (read(home, name) for name in ("sessions/01.md", "sessions/02.md", "chronicle.md"))
    assert ["First sitting." in text for text in (first, second, whole)] == [True, False, True]
    assert ["~~The Weir~~" in text for text in (first, second, whole)] == [False, True, True]
    assert "Taken by otters in 50." in whole


def test_an_edited_file_is_kept_and_the_new_one_goes_beside_it(sit, home):
    sit("\n\n")
    (home / "twobend/chronicle.md").write_text("Mine.")
    assert "chronicle.new.md" in sit("/note Later.\n")
    assert read(home, "chronicle.md") == "Mine."
    assert "Later." in read(home, "chronicle.new.md")
    (home / "twobend/chronicle.new.md").write_text("Mine too.")
    sit("/note Later still.\n")
    assert read(home, "chronicle.new.md") == "Mine too."
    assert "Later still." in read(home, "chronicle.new2.md")


def test_new_line_ends_are_not_an_edit(sit, home):
    sit("\n\n")
    chronicle = home / "twobend/chronicle.md"
    chronicle.write_bytes(chronicle.read_bytes().replace(b"\n", b"\r\n"))
    sit("/note Later.\n")
    assert "Later." in read(home, "chronicle.md")


def test_a_sitting_that_is_undone_loses_its_file(sit, home):
    sit("\n\n")
    sit("/note Oops.\n")
    assert (home / "twobend/sessions/02.md").exists()
    sit("/undo\n")
    assert not (home / "twobend/sessions/02.md").exists()


def test_every_file_shows_the_pictures_beside_it(playing):
    write_town_files(playing.folder, playing.history.done)
    shown = [
        (path.parent / source).relative_to(playing.folder).as_posix()
        for path in playing.folder.rglob("*.md")
        for source in re.findall(r"^!\[.+\]\((.+)\)$", path.read_text("utf-8"), re.MULTILINE)
    ]
    assert len(shown) == 7
    assert sorted(shown) == sorted(
        path.relative_to(playing.folder).as_posix() for path in playing.folder.rglob("*.svg")
    )


def test_an_earlier_sitting_is_redrawn_only_when_something_reaches_it(playing, monkeypatch, home):
    drawn, draw = [], town_files.draw
    monkeypatch.setattr(town_files, "draw", lambda name, world: drawn.append(name) or draw(name, world))

    def maps_drawn():
        drawn.clear()
        write_town_files(playing.folder, playing.history.done)
        return drawn.count("map")

    assert maps_drawn() == 1
    write(playing, "Only words.")
    assert maps_drawn() == 0
    emit(playing, f.Gained("t900", "site", "Weir", at=(1, 0), symbol="water"))
    assert maps_drawn() == 1
    assert ["Weir" in read(home, f"sessions/0{number}-map.svg") for number in (1, 2)] == [False, True]
    emit(playing, f.Renamed(next(iter(playing.world.people)), "Zed"))
    assert maps_drawn() == 2
    assert all("Zed" in read(home, f"sessions/{name}") for name in ("01.md", "01-lineage.svg"))


def test_a_revision_reaches_an_earlier_sitting_and_a_deleted_file_comes_back(playing, home):
    write_town_files(playing.folder, playing.history.done)
    (playing.folder / "sessions/01-map.svg").unlink()
    emit(playing, f.Revised(next(iter(playing.world.texts)), "Told anew."))
    write_town_files(playing.folder, playing.history.done)
    assert "Told anew." in read(home, "sessions/01.md")
    assert "<svg" in read(home, "sessions/01-map.svg")


def test_an_edited_picture_is_kept_like_an_edited_chronicle(sit, home):
    sit("\n\n")
    (home / "twobend/map.svg").write_text("<svg>Mine.</svg>")
    assert "map.new.svg" in sit("/place Weir\n")
    assert read(home, "map.svg") == "<svg>Mine.</svg>"
    assert "Weir" in read(home, "map.new.svg")
