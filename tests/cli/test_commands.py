import os
import shutil

import pytest

from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.errors import DoomsError
from journal.story.content import built_in
from tests.support import new_town, run_dooms

AWKWARD = ['"Q" it\'s', "a/b", "a-b", "../up", "#[x]", "Ёлка", "🔥", "🌊", "CON", "..", "⟦p1⟧", "x" * 200, "packs"]


def test_enter_alone_plays_a_whole_game(home):
    ran = run_dooms(home, "play", "Twobend", "--seed", 1, typed="\n" * 1000)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "\x1b" not in ran.stdout
    assert "─" not in ran.stdout
    for name in ("chronicle.md", "sessions/01.md"):
        text = (home / "twobend" / name).read_text("utf-8")
        assert all(heading in text for heading in ("## Memory", "## Lineage", "## Map log"))


def test_dooms_alone_founds_a_town_and_then_resumes_it(dooms, home):
    assert dooms(typed="Otter's Rest\n\n\n/note Hello.\n").status == 0
    assert [folder.name for folder in home.iterdir()] == ["otter-s-rest"]
    again = dooms().out
    assert "Otter's Rest: spring, year 50" in again
    assert "> Hello." in again


def test_any_name_has_a_folder_of_its_own(dooms, home):
    for name in AWKWARD:
        assert dooms("play", name, typed=f"/note in {name}\n").status == 0
    assert [path.name for path in home.parent.iterdir()] == ["towns"]
    assert len(list(home.glob("*/log.jsonl"))) == len(AWKWARD)
    for name in AWKWARD:
        data = dooms("export", name, "--to", "json").json
        assert (data["town"], data["notes"]) == (name, [f"in {name}"])


def test_a_town_is_found_however_its_name_is_typed_and_after_a_rename(dooms):
    dooms("play", "Two Bend", typed="/rename town Ashford\n")
    for name in ("  ASHFORD ", "two  bend", "two-bend"):
        assert dooms("export", name, "--to", "json").json["town"] == "Ashford"
    assert "already have" in dooms("play", "Other", typed="/rename town ashford\n").out


def test_auto_never_touches_an_existing_town(dooms, home):
    assert dooms("auto", "Ash", "--events", 8).status == 0
    log = (home / "ash/log.jsonl").read_bytes()
    assert dooms("auto", "ash").status == 1
    assert (home / "ash/log.jsonl").read_bytes() == log
    assert str(home / "ash") in dooms("list").out


def test_home_goes_before_or_after_the_command(dooms, tmp_path):
    dooms("--home", tmp_path / "elsewhere", "play", "Ash")
    assert "Ash" in dooms("list", "--home", tmp_path / "elsewhere").out
    assert "Ash" not in dooms("list").out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["play", "Twobend", "--seed", 2], "--seed 1"),
        (["play", "Twobend", "--events", 9], "--events 20"),
        (["play", "Ash", "--events", 7], "8<=x<=40"),
        (["play", " "], "A name needs"),
        (["export", "Twobnd"], "Did you mean Twobend?"),
        (["plya"], "play"),
        (["roll", "havn"], "Did you mean haven?"),
        (["roll", "9999999d6"], "from 1 to 100"),
        (["roll", "0v3"], "from 1 to 100"),
    ],
)
def test_an_error_is_one_sentence(dooms, arguments, said):
    dooms("play", "Twobend", "--seed", 1)
    ran = dooms(*arguments)
    assert ran.status
    assert said in ran.err
    assert ran.err.count("\n") == 1


def test_a_second_instance_is_refused_but_may_export(home):
    playing = new_town(shelf=Shelf(home))
    second = run_dooms(home, "play", "Twobend")
    assert second.returncode == 1
    assert "already being played" in second.stderr
    assert "## Lineage" in run_dooms(home, "export", "Twobend", "--to", "md").stdout
    playing.close()


def test_roll(dooms):
    dice = dooms("roll", "2D6 + 1", "-n", 50, "--seed", 1, "--json").json_lines
    assert [roll["roll"] for roll in dice] == [sum(roll["dice"]) + 1 for roll in dice]
    assert dice == dooms("roll", "2d6+1", "-n", 50, "--seed", 1, "--json").json_lines
    fate = dooms("roll", "2v3", "--json").json
    assert (len(fate["town"]), len(fate["oracle"]), fate["winner"] != "tie") == (2, 3, True)
    rows = dooms("roll", "Complication", "-n", 300, "--seed", 1, "--json").json_lines
    assert {row["roll"] for row in rows} == set(range(1, 21))
    assert {row["result"] for row in rows if row["roll"] == 8} == {"fire"}
    assert not any("#" in row["text"] or "_" in row["text"] for row in rows)


def test_the_json_export(dooms):
    dooms("auto", "Ash", "--seed", 2, "--events", 8)
    data = dooms("export", "Ash", "--to", "json").json
    assert data["ending"] in ("endured", "fell", "dwindled")
    assert {"id", "name", "born", "died", "parents", "features"} <= data["people"][0].keys()
    assert {"id", "name", "year", "lost"} <= data["places"][0].keys()
    assert [chapter["number"] for chapter in data["chapters"]] == list(range(1, len(data["chapters"]) + 1))
    people = {person["id"] for person in data["people"]}
    assert all(chapter["narration"] and set(chapter["cast"]) <= people for chapter in data["chapters"])
    assert not any(chapter["writing"] for chapter in data["chapters"])


def test_two_who_found_one_town_at_once_do_not_both_succeed(home):
    first, second = (Campaign.found(built_in(), None, Shelf(home)) for _ in range(2))
    first.answer("Ash")
    with pytest.raises(DoomsError):
        second.answer("Ash")
    first.close()
    assert [folder.name for folder in home.iterdir()] == ["ash"]


def test_a_row_is_looked_up_by_its_number(dooms):
    assert dooms("roll", "haven", "--key", 2, "--json").json["result"] == "shortage"
    assert "shortage" in dooms("roll", "haven", "--key", 9).err


def test_an_export_takes_its_format_from_the_file_and_its_town_without_accents(dooms, tmp_path):
    dooms("play", "Île d'Été", typed="\n\n")
    dooms("export", "ile d'ete", "--out", tmp_path / "page.HTML")
    assert (tmp_path / "page.HTML").read_text("utf-8").lower().startswith("<!doctype html>")


def test_leaving_names_the_current_chronicle_when_the_usual_one_was_edited(dooms, home):
    dooms("play", "Twobend", typed="\n\n")
    (home / "twobend/chronicle.md").write_text("Mine.")
    assert dooms("play", "Twobend", typed="/note More.\n").out.endswith("chronicle.new.md\n")


def test_dooms_alone_resumes_the_town_last_played_and_never_a_backup(dooms, home):
    for town in ("Old", "Twobend"):
        dooms("play", town, typed="\n\n")
    old = home / "old/log.jsonl"
    old.write_bytes(old.read_bytes().replace(b'"at":"20', b'"at":"19'))
    for town in ("twobend", "old"):
        shutil.copytree(home / town, home / f"backup-of-{town}", copy_function=shutil.copy)
        os.utime(home / f"backup-of-{town}/log.jsonl", (2**32, 2**32))
    assert dooms().out.endswith(f"{home / 'twobend' / 'chronicle.md'}\n")
