"""The real program, when the terminal, the disk or the input turns on it."""

import os
import signal
import subprocess
import sys

import pytest

from journal.campaign.shelf import Shelf
from tests.support import DOOMS, at_writing, new_town, play_until, run_dooms
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and signals")


@pytest.fixture
def folder(home):
    """Of a town left at a writing question."""
    campaign = play_until(new_town(shelf=Shelf(home)), at_writing)
    campaign.close()
    return campaign.folder


@pytest.fixture
def data(dooms):
    return lambda: dooms("export", "Twobend", "--to", "json").json


STOPS = {
    "Ctrl-C": lambda terminal: terminal.send("\x03\x03"),
    "Ctrl-D": lambda terminal: terminal.send("\x04"),
    "closed terminal": lambda terminal: terminal.child.ptyproc.fileobj.close(),
    "SIGHUP": lambda terminal: terminal.child.kill(signal.SIGHUP),
    "SIGTERM": lambda terminal: terminal.child.kill(signal.SIGTERM),
    "crash": lambda terminal: terminal.child.kill(signal.SIGKILL),
}


@pytest.mark.parametrize("stop", STOPS)
def test_a_half_written_passage_is_offered_back(folder, data, stop):
    with Terminal() as terminal:
        terminal.wait_for("Write freely")
        terminal.send("One line.\rAnd half a")
        terminal.wait_for("And half a")
        STOPS[stop](terminal)
        if stop == "closed terminal":
            terminal.child.wait()
        else:
            terminal.finish()
            assert "Traceback" not in terminal.raw
    assert (folder / "chronicle.md").exists() == (stop != "crash")
    with Terminal() as terminal:
        terminal.wait_for("And half a")
        terminal.send("nother.\r\r\x04")
        terminal.finish()
    assert data()["chapters"][0]["writing"] == ["One line.\nAnd half another."]
    assert not (folder / "drafts.json").exists()


def test_a_half_typed_note_comes_back_too(home, dooms, data):
    new_town(shelf=Shelf(home)).close()
    with Terminal() as terminal:
        terminal.wait_for("What do they do?")
        terminal.send("/note A thought")
        terminal.wait_for("A thought")
    dooms("play", "Twobend", typed="\n")
    assert data()["notes"] == ["A thought"]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_a_full_disk_keeps_the_text_on_screen_for_another_try(folder, data):
    import resource

    log = (folder / "log.jsonl").read_bytes()
    with Terminal() as terminal:
        terminal.wait_for("Write freely")
        resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, (len(log) + 20, resource.RLIM_INFINITY))
        terminal.send("Precious words.\r\r")
        terminal.wait_for("Precious words.", times=2)
        assert "could not be saved" in terminal.text
        assert (folder / "log.jsonl").read_bytes() == log
        resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        terminal.send("\r\x04")
        assert terminal.finish() == 0
    assert data()["chapters"][0]["writing"] == ["Precious words."]


def test_a_log_that_cannot_be_opened_for_writing(folder, data):
    """The superuser can write to any file, so a folder stands in for the read-only one."""
    log, aside = folder / "log.jsonl", folder / "aside"
    with Terminal() as terminal:
        terminal.wait_for("Write freely")
        log.rename(aside)
        log.mkdir()
        terminal.send("/note Precious words.\r")
        terminal.wait_for("Precious words.", times=2)
        log.rmdir()
        aside.rename(log)
        terminal.send("\r\r")
        terminal.wait_for("Noted.")
    assert data()["notes"] == ["Precious words."]


@pytest.mark.parametrize("where", ["the writer", "/note", "a choice"])
def test_a_ten_thousand_word_paste_is_kept_whole(folder, data, dooms, where):
    paste = "\n\n".join(f"/quit {number} " + "word " * 47 + "end\n//two slashes" for number in range(200))
    if where == "a choice":
        dooms("play", "Twobend", typed="/undo\n")
    with Terminal() as terminal:
        terminal.wait_until(lambda: terminal.status_bar)
        terminal.send("/note " * (where == "/note"))
        terminal.paste(paste)
        terminal.send("\r\r\x04" if where == "the writer" else "\r\x04")
        assert terminal.finish() == 0
    assert data()["chapters"][0]["writing"] + data()["notes"] == [paste]


def test_escape_codes_never_reach_the_terminal(folder, home):
    log = folder / "log.jsonl"
    log.write_bytes(log.read_bytes().replace(b'"name":"Twobend"', rb'"name":"Two\u001b]0;owned\u0007\u009b2Jbend"'))
    shown = [
        run_dooms(home, *command).stdout
        for command in (["list"], ["export", "twobend"], ["prompt", "--town", "twobend", "--kind", "town"])
    ]
    assert not any(code in text for text in shown for code in "\x1b\x07\x9b")
    with Terminal() as terminal:
        terminal.wait_for("Write freely")
        terminal.paste("\x1b]0;owned\x07")
        terminal.send("\r\r/read all\r/map\r/quit\r")
        terminal.finish()
    assert not any(code in terminal.raw for code in ("\x1b]0;owned", "\x07", "\x9b"))


def test_input_past_the_limits_is_refused_and_the_town_is_unharmed(folder, home, data):
    ran = run_dooms(home, "play", "Twobend", typed="/note " + "x" * 1_000_001 + "\n/rename town " + "y" * 300 + "\n")
    assert "1,000,000 characters at most" in ran.stdout
    assert "from 1 to 200 characters" in ran.stdout
    assert (data()["town"], data()["notes"]) == ("Twobend", [])


def test_lang_c(home, data):
    ran = run_dooms(
        home,
        "play",
        "Twobend",
        typed="\n\n/note Ёж 🔥\n",
        LANG="C",
        LC_ALL="C",
        PYTHONUTF8="0",
        PYTHONCOERCECLOCALE="0",
    )
    assert (ran.returncode, ran.stderr, data()["notes"]) == (0, "", ["Ёж 🔥"])


def test_forty_columns_and_a_resize(home):
    with Terminal("play", "Twobend", "--seed", 1, columns=40) as terminal:
        terminal.wait_for("Where does")
        terminal.send("\r\r")
        terminal.wait_for("What do they do?")
        assert terminal.status_bar.endswith("/help")
        assert max(map(len, terminal.text.splitlines())) < 40
        terminal.screen.resize(24, 100)
        terminal.child.setwinsize(24, 100)
        terminal.wait_until(lambda: "dooms 0/3" in terminal.status_bar)
        terminal.send("/read\r\x04")
        assert terminal.finish() == 0
        assert max(map(len, terminal.text.splitlines())) > 80


@pytest.mark.parametrize("command", [["play", "Twobend"], ["export", "Twobend"], ["roll", "d6", "-n", "99999"]])
def test_a_closed_pipe(folder, command):
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*DOOMS, *command], input=b"\n" * 50, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert ran.stderr == b""
