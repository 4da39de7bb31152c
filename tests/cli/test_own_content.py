import json
import shutil
from pathlib import Path

import jsonschema
import pytest
import rtoml

from journal.story.content import CARD_FOLDERS, built_in
from journal.story.example_pack import SCHEMA, card_schema
from tests.support import run_dooms

WHOLE_GAME = "\n" * 400


@pytest.fixture
def pack(dooms):
    return Path(dooms("pack", "new", "My Pack").out.strip())


def played(dooms, town="Ash", typed=WHOLE_GAME):
    ran = dooms("play", town, "--seed", 1, "--events", 8, typed=typed)
    return ran.out, dooms("export", town, "--to", "json").json


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_our_own_content_has_no_faults(dooms):
    assert dooms("check") == (0, "No faults found.\n", "")


def test_the_example_pack_is_sound_and_is_seen_in_play(dooms, pack, home):
    assert pack == home / "packs/my-pack"
    assert dooms("check", pack).status == dooms("check", pack / "cards.toml").status == 0
    _, town = played(dooms)
    assert "my-pack-heron" in [chapter["card"] for chapter in town["chapters"]]
    assert {"Puddle", "Nine Toes", "Late Frost"} <= {person["name"] for person in town["people"][:6]}
    assert dooms("roll", "signs", "--json").json["text"] in (pack / "signs.txt").read_text("utf-8")
    assert dooms("pack", "new", "my pack").status == 1


def test_a_towns_own_pack_is_for_it_alone(dooms):
    dooms("play", "Ash")
    dooms("pack", "new", "mine", "--town", "Ash")
    assert "signs (" in dooms("play", "Ash", typed="/roll signs\n").out
    assert "is not a table" in dooms("play", "Elm", typed="/roll signs\n").out


def test_replacing_and_switching_off(dooms, pack):
    (pack / "person_name.txt").write_text("\n".join(f"Name #{number} [x]" for number in range(200)))
    off = [card.id for card in built_in().cards_of("build")]
    (pack / "more.toml").write_text(f'off = {json.dumps(off)}\nreplace = ["person_name"]')
    _, town = played(dooms)
    assert "build" not in {chapter["kind"] for chapter in town["chapters"]}
    assert all("Name #" in person["name"] and "[x]" in person["name"] for person in town["people"])


def test_a_word_list_as_people_save_it(dooms, home):
    (home / "packs").mkdir(parents=True)
    (home / "packs/Bad Signs.TXT").write_bytes("\ufeff  Ёж \r\n\r\nowl\x1b[31m\r\n".encode())
    assert {row["text"] for row in dooms("roll", "bad signs", "-n", 30, "--json").json_lines} == {"Ёж", "owl"}


def test_removing_a_pack_in_mid_scene_does_not_stop_the_town(dooms, pack):
    cards = (pack / "cards.toml").read_text("utf-8")
    cards = cards.replace("Towards evening", "#supper#").replace("like a plank", "#supper#")
    (pack / "cards.toml").write_text(cards, "utf-8")
    (pack / "more.json").write_text('{"supper": "After #fish#", "fish": "the roach"}')
    while "Heron's Lesson" not in played(dooms, typed="\n")[0]:
        pass
    shutil.rmtree(pack)
    out, town = played(dooms)
    assert "After the roach" in out
    assert town["ending"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("#watcher# had", "#wacher# had", "text: #wacher# is not a role or symbol. Did you mean watcher?"),
        ("#watcher.them#", "#watcher.thm#", "has no modifier “thm”. Did you mean them?"),
        ("#doubter# waded", "[#doubter# waded", "choice fetch, changes: The text has"),
        ('who = "watcher"', 'who = "watchr"', "choice stay, who: There is no role “watchr”. Did you mean watcher?"),
        ("title =", "titel =", "card my-pack-heron: There is no key “titel”. Did you mean title?"),
        ('do = "custom"', 'do = "custon"', "There is no change “custon”. Did you mean custom?"),
        ('skill = "water"', 'skill = "watr"', "roles.watcher, skill: “watr” is not allowed here. Did you mean water?"),
        ('kind = "discover"', 'kind = "discover"\nwhen = ["not wintr"]', "no flag “wintr”. Did you mean winter?"),
        ('label = "Let #watcher# stay"\n', "", "choice stay: The key “label” is missing."),
        ('kind = "discover"', "kind = discover", "line 10"),
        ("roles.doubter = {}", 'roles.doubter = {}\nwords.loop = "#loop#"', "can never finish"),
        ("# off = [", 'off = ["seed-baskett"]\n#', "Did you mean seed-basket?"),
    ],
)
def test_check_names_the_file_the_key_and_the_nearest_name(dooms, pack, old, new, said):
    edit(pack / "cards.toml", old, new)
    ran = dooms("check")
    assert ran.status == 1
    assert any(line.startswith(str(pack / "cards.toml")) and said in line for line in ran.out.splitlines()), ran.out
    out, town = played(dooms, typed="\n\n")
    assert out.index("is left out until it is mended") < out.index("Where does Ash stand?")
    assert town["chapters"]


def test_keywords_in_any_case_and_an_emptied_list(dooms, pack):
    edit(pack / "cards.toml", 'kind = "discover"', 'Kind = "Discover "')
    edit(pack / "cards.toml", '["water", "hardy"]', '["Water", "HARDY"]')
    (pack / "person_name.txt").write_text("\n")
    assert "my-pack-heron" in [chapter["card"] for chapter in played(dooms)[1]["chapters"]]


def test_a_duplicate_id(dooms, pack):
    shutil.copy(pack / "cards.toml", pack / "copy.toml")
    assert "copy.toml: card my-pack-heron: This id is a duplicate of one in cards.toml." in dooms("check", pack).out


def test_a_pack_grammar_may_use_only_what_its_symbol_is_given(dooms, pack):
    (pack / "grammar.json").write_text('{"my-pack_gift": "a cake", "domestic if winter": "#one# woke #dead#."}')
    assert "domestic if winter: #dead# is not a role or symbol" in dooms("check").out


def test_the_schema_is_current_and_fits_our_cards(pack):
    assert SCHEMA.read_text("utf-8") == card_schema(), "run: dooms pack schema > prompts/card.schema.json"
    validator = jsonschema.Draft202012Validator(json.loads(card_schema()))
    for path in (pack / "cards.toml", CARD_FOLDERS[0] / "first-recalls.toml", CARD_FOLDERS[1] / "red-wind.toml"):
        validator.validate(rtoml.load(path))
    assert not validator.is_valid({"card": [{"id": "x", "kind": "quest", "title": "X"}]})


def test_expand_and_check_a_lone_grammar(dooms, tmp_path):
    path = tmp_path / "G.JSON"
    path.write_bytes('\ufeff{"origin": "#[x:#y#]z#",\r\n"y": ["ёж", "hour"], "z": "#x.a# #x#"}'.encode())
    assert set(dooms("expand", path, "-n", 20, "--seed", 1, "--json").json_lines) == {"a ёж ёж", "an hour hour"}
    assert dooms("expand", path, "--start", "y", "--seed", 1).out in ("ёж\n", "hour\n")
    assert "Did you mean origin?" in dooms("expand", path, "--start", "orign").err
    assert dooms("check", path).status == 0
    path.write_text('{"origin": "#animl#", "animal": "ox"}')
    assert f"{path}: origin: #animl# is not defined. Did you mean animal?" in dooms("check", path).out


@pytest.mark.parametrize(
    ("words", "offered"),
    [("dooms pl", "play"), ("dooms play Ot", "'Otter $(Rest)'"), ("dooms roll compl", "complication")],
)
def test_shell_completion(dooms, home, words, offered):
    dooms("play", "Otter $(Rest)")
    assert "_DOOMS_COMPLETE" in dooms("completion", "bash").out
    ran = run_dooms(home, _DOOMS_COMPLETE="bash_complete", COMP_WORDS=words, COMP_CWORD=str(words.count(" ")))
    assert ran.stdout == f"plain,{offered}\n"


def test_a_numbered_list_with_a_plural_name_and_a_spreadsheet(dooms, home):
    (home / "packs").mkdir(parents=True)
    (home / "packs/Person Names.txt").write_text("1. Aud\n2) Bex\n")
    (home / "packs/names.csv").write_text("Cy,Di")
    dooms("play", "Twobend", typed="\n")
    assert {"Aud", "Bex"} <= {person["name"] for person in dooms("export", "Twobend", "--to", "json").json["people"]}
    assert "names.csv is not read" in dooms("check").err
