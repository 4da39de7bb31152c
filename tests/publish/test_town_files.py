import pytest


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
