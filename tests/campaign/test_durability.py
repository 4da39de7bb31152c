import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.campaign.towns import load
from journal.rules import writing
from journal.story.content import built_in
from tests.support import at_scene, new_town, snapshot

WHOLE_GAME = "\n" * 600


@pytest.fixture
def log(home):
    """Of a town in mid-game, with a passage at every chance."""
    campaign = new_town(events=8, shelf=Shelf(home))
    for number in range(40):
        campaign.answer(f'Passage {number}, “é” "q".' if campaign.question.kind == "writing" else "")
    while not at_scene(campaign):
        campaign.answer("")
    campaign.act("note", lambda turn: writing.note(turn, "Последнее слово."))
    campaign.close()
    return campaign.folder / "log.jsonl"


def writing_of(dooms, town):
    data = dooms("export", town, "--to", "json").json
    parts = [data["founding"], *data["chapters"], data["memory"]]
    return data["notes"] + [text for part in parts for text in part["writing"]]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_two_hundred_kills_lose_no_acknowledged_answer(home):
    ran = subprocess.run(
        [sys.executable, Path(__file__).with_name("killing.py"), home, "200"], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    assert int(ran.stdout) > 100


def test_a_cut_at_any_byte_of_the_last_entry_loses_only_that_entry(log, home):
    whole = log.read_bytes()
    start = whole.rindex(b"\n", 0, -1) + 1
    log.write_bytes(whole[:start])
    before = snapshot(load(log.parent).world)
    for cut in range(start, len(whole) - 1):
        log.write_bytes(whole[:cut])
        campaign = Campaign.resume(built_in(), Shelf(home, log.parent))
        assert snapshot(campaign.world) == before
        assert bool(campaign.notices) == (cut > start)
        campaign.act("note", lambda turn: writing.note(turn, "After."))
        campaign.close()
        assert json.loads(log.read_bytes().removeprefix(whole[:start]))["facts"][0]["text"] == "After."
    assert whole[start:-2] in log.with_suffix(".torn").read_bytes()


def test_a_last_entry_without_its_line_end_is_whole(log, dooms):
    log.write_bytes(log.read_bytes().rstrip())
    dooms("play", "Twobend", typed="/note After.\n")
    assert writing_of(dooms, "Twobend")[:2] == ["Последнее слово.", "After."]


DAMAGE = {
    "cut short": lambda line: line[: line.rfind(b'","kind"') if b"Wrote" in line else len(line) // 2] + b"\n",
    "start lost": lambda line: b"\0\xff" + line[20:],
    "unknown fact": lambda line: line.replace(b'"facts":[', b'"facts":[{"fact":"Dragons"},', 1),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(
    "holding", [b"TownFounded", b"LandChosen", b"DeckStacked", b"Wrote", b"PersonDied", b"ChoiceMade"]
)
def test_damage_is_refused_by_line_and_repair_keeps_every_passage(log, dooms, damage, holding):
    written, lines = writing_of(dooms, "Twobend"), log.read_bytes().splitlines(keepends=True)
    index = next(index for index, line in enumerate(lines) if holding in line)
    lines[index] = DAMAGE[damage](lines[index])
    log.write_bytes(b"".join(lines))
    ran = dooms("play", "Twobend", typed="\n")
    assert (ran.status, f"Line {index + 1} of {log}" in ran.err) == (1, True)
    assert f"sequence: {index + 1}." in dooms("repair", "Twobend").out
    assert log.read_bytes() == b"".join(lines)
    assert sorted(writing_of(dooms, "twobend-repaired")) == sorted(written)
    assert "The story of" in dooms("play", "twobend-repaired", typed=WHOLE_GAME).out


def test_a_missing_line_is_named_and_repaired(log, dooms):
    written, lines = writing_of(dooms, "Twobend"), log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(lines[:1] + lines[2:]))
    assert "follows a line that is missing" in dooms("play", "Twobend").err
    assert "out of sequence: 2." in dooms("repair", "Twobend").out
    assert writing_of(dooms, "twobend-repaired") == written


def test_no_line_but_the_last_can_go_missing_unnoticed(log, dooms):
    lines = log.read_bytes().splitlines(keepends=True)
    for index in range(len(lines) - 1):
        log.write_bytes(b"".join(lines[:index] + lines[index + 1 :]))
        assert dooms("export", "Twobend").err.startswith(f"Line {index + 1} of")


def test_a_repeated_line_is_named_and_left_out_of_the_repair(log, dooms):
    written, lines = writing_of(dooms, "Twobend"), log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(lines + lines[-1:]))
    assert "is repeated" in dooms("play", "Twobend").err
    dooms("repair", "Twobend")
    assert writing_of(dooms, "twobend-repaired") == written


def test_a_log_with_bare_carriage_returns_opens(log, dooms):
    written = writing_of(dooms, "Twobend")
    log.write_bytes(log.read_bytes().replace(b"\n", b"\r"))
    dooms("play", "Twobend", typed="/note One more.\n")
    assert sorted(writing_of(dooms, "Twobend")) == sorted([*written, "One more."])


def test_a_copied_renamed_or_crlf_town_opens(log, dooms, home):
    before = dooms("export", "Twobend", "--to", "json").json
    copy = shutil.copytree(log.parent, home / "Twobend (copy)")
    (copy / "log.jsonl").write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    dooms("play", "Twobend (copy)", typed="/note Only in the copy.\n")
    assert "Only in the copy." in writing_of(dooms, "Twobend (copy)")
    assert dooms("export", "Twobend", "--to", "json").json == before
    shutil.rmtree(copy)
    log.parent.rename(home / "moved")
    assert dooms("export", "Twobend", "--to", "json").json == dooms("export", "moved", "--to", "json").json == before


@pytest.mark.parametrize("command", ["play", "export", "repair"])
def test_a_newer_format_is_refused(log, dooms, command):
    newer = log.read_bytes() + b'{"format":99,"anything":"at all"}\n'
    log.write_bytes(newer)
    assert "save format 99" in dooms(command, "Twobend").err
    assert log.read_bytes() == newer


@pytest.mark.parametrize(
    ("old", "new"), [(b'"step":"Choose"', b'"step":"Gone"'), (b'"staged":{', b'"staged_before":{')]
)
def test_a_town_plays_on_when_its_step_has_changed_or_gone(log, dooms, old, new):
    log.write_bytes(log.read_bytes().replace(old, new))
    out = dooms("play", "Twobend", typed=WHOLE_GAME).out
    assert "the story moves on from it" in out
    assert "The story of Twobend is told" in out
