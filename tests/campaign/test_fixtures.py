"""Towns saved by released versions. Never regenerate one: a later version has to open them as they are."""

import json
import shutil
from pathlib import Path

import pytest

from journal.campaign.entry import FORMAT

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_a_town_of_each_format_opens_whole_and_plays_to_its_end(dooms, home, format):
    folder = shutil.copytree(ROOT / f"tests/fixtures/format-{format}", home / "old")
    told = json.loads((folder / "export.json").read_text("utf-8"))
    opened = dooms("export", "old", "--to", "json").json
    assert {key: opened[key] for key in told} == told
    assert "cannot take up" not in dooms("play", "old", typed="\n" * 2000).out
    ended = dooms("export", "old", "--to", "json").json
    assert ended["ending"]
    assert ended["chapters"][0] == told["chapters"][0]


def test_the_example_town_opens_and_its_chronicle_is_current(dooms, home):
    shutil.copytree(ROOT / "campaigns", home)
    (chronicle,) = home.glob("*/chronicle.md")
    kept = chronicle.read_text("utf-8")
    for made in (*home.rglob("*.md"), *home.rglob("*.svg")):
        made.unlink()
    assert dooms(typed="\n").status == 0
    assert chronicle.read_text("utf-8") == kept
    assert "played by the program" in kept
