import re
import sys

import pytest

from journal.campaign.shelf import Shelf
from tests.support import at_writing, new_town, play_until
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def writer(home):
    """A town left at a writing question."""
    campaign = play_until(new_town(shelf=Shelf(home)), at_writing)
    campaign.close()
    return campaign


def written(dooms):
    return dooms("export", "Twobend", "--to", "json").json["chapters"][0]["writing"]


def test_a_newcomer_reaches_the_first_card(home):
    with Terminal() as terminal:
        terminal.wait_for("What do they call the place?")
        terminal.wait_until(lambda: re.search(r"^> \w", terminal.text, re.MULTILINE))
        first = terminal.text
        terminal.send("\t")
        terminal.wait_until(lambda: terminal.text != first)
        terminal.send("Ёлка\r")
        terminal.wait_for("Where does Ёлка stand?")
        terminal.send("\r")
        terminal.wait_for("Begin")
        terminal.send("\r")
        terminal.wait_for("What do they do?")
        assert "Hearth ●●●●○" in terminal.status_bar
        terminal.send("\x04")
        assert terminal.finish() == 0
    assert (home / "elka/chronicle.md").exists()


def test_the_writer_with_a_command_a_name_and_a_paragraph(writer, dooms):
    name = writer.world.name_of("p1")
    with Terminal() as terminal:
        terminal.wait_for("Write freely")
        terminal.send(f"Ask @{name[:-1]}\t.\r/hist\t\r")
        terminal.wait_for("is founded")
        terminal.send("More.\x1b\rA new paragraph.\r\r/quit\r")
        assert terminal.finish() == 0
    assert written(dooms) == [f"Ask {name}.\nMore.\n\nA new paragraph."]


def test_the_writer_wraps_between_words_and_keeps_the_line_as_typed(writer, dooms):
    typed = "Neighbouring households disagreed. " * 4 + "Still."
    with Terminal(columns=40) as terminal:
        terminal.wait_for("Write freely")
        terminal.send(typed)
        terminal.wait_for("Still.")
        assert [row[2:] for row in terminal.text.splitlines() if row.startswith("│")][:3] == [typed[:34]] * 3
        terminal.send("\r\r/quit\r")
        assert terminal.finish() == 0
    assert written(dooms) == [typed]


def test_a_paste_is_always_prose(writer, dooms):
    with Terminal() as terminal:
        terminal.wait_for("Write freely")
        terminal.paste("/quit")
        terminal.send("\r\r\x04")
        assert terminal.finish() == 0
    assert written(dooms) == ["/quit"]


def test_the_editor_key(writer, dooms, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text("import sys; open(sys.argv[1], 'a').write('From the editor.\\n\\n/not a command')")
    with Terminal(VISUAL=f"{sys.executable} {editor}") as terminal:
        terminal.wait_for("Write freely")
        terminal.send("\x0f")
        terminal.wait_for("/not a command")
        terminal.send("\r\r\x04")
        assert terminal.finish() == 0
    assert written(dooms) == ["From the editor.\n\n/not a command"]


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_no_color(home, no_colour):
    new_town(shelf=Shelf(home)).close()
    with Terminal(NO_COLOR=no_colour) as terminal:
        terminal.wait_for("What do they do?")
        cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
    assert any((cell.fg, cell.bg) != ("default", "default") for cell in cells) != bool(no_colour)


def test_the_chronicle_is_written_after_a_chapter_while_play_goes_on(home):
    campaign = play_until(new_town(shelf=Shelf(home)), lambda town: len(town.world.chapters) == 2)
    campaign.undo()
    campaign.close()
    with Terminal() as terminal:
        terminal.wait_for("Enter takes it")
        terminal.send("\r")
        terminal.wait_until((home / "twobend/chronicle.md").exists)
        assert terminal.child.isalive()
