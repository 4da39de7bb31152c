import pytest

from journal.cli.prompt import KINDS
from journal.rules.prompting import PROMPT_KINDS
from journal.story.content import built_in


def test_the_command_offers_every_kind():
    assert KINDS == PROMPT_KINDS


@pytest.mark.parametrize("kind", KINDS)
def test_a_prompt_is_complete_and_follows_its_seed(dooms, kind, home):
    prompts = dooms("prompt", "--kind", kind, "-n", 5, "--seed", 1, "--json").json_lines
    assert prompts == dooms("prompt", "--kind", kind, "-n", 5, "--seed", 1, "--json").json_lines
    assert all(one["kind"] == kind and one["title"] and one["text"] and one["questions"] for one in prompts)
    assert len({one["text"] for one in prompts}) == 5
    assert not home.exists()


@pytest.mark.parametrize("kind", ["discover", "challenge", "build", "doom", "complication"])
def test_every_card_of_a_kind_comes_before_any_repeats(dooms, kind):
    ids = sorted(card.id for card in built_in().cards_of(kind))
    prompts = dooms("prompt", "--kind", kind, "-n", len(ids) + 1, "--seed", 2, "--json").json_lines
    assert sorted(one["card"] for one in prompts[:-1]) == ids
    assert not any(mark in str(one["text"]) for one in prompts for mark in "#⟦_")


def test_markdown(dooms):
    out = dooms("prompt", "-n", 2, "--seed", 1).out
    assert (out.count("## "), out.count("**Who**"), out.count("**The choice**"), out.count("**Questions**")) == (2,) * 4


def test_a_towns_prompts_use_its_people_change_nothing_and_spoil_no_doom(dooms, home):
    dooms("play", "Twobend", "--seed", 1, typed="\n" * 25)
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    names = [person["name"] for person in dooms("export", "Twobend", "--to", "json").json["people"]]
    for kind in ("build", "person", "place"):
        prompts = dooms("prompt", "--town", "twobend", "--kind", kind, "-n", 4, "--json").json_lines
        assert all(any(name in one["text"] for name in names) for one in prompts)
    shown = dooms("prompt", "--town", "twobend", "--kind", "doom", "-n", 30, "--json").json_lines
    assert len({one["card"] for one in shown}) == len(built_in().cards_of("doom")) - 3
    assert "A spark: " in dooms("play", "Twobend", typed="/spark\n").out
    assert before[home / "twobend/log.jsonl"] == (home / "twobend/log.jsonl").read_bytes()
