"""However a town is played, what is on disk is the town."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.errors import DoomsError
from journal.publish.town_files import write_town_files
from journal.repl.command_table import run_command
from journal.repl.desk import Desk
from journal.repl.drafts import Drafts
from journal.repl.page import Page
from journal.repl.telling import tell
from journal.story.content import built_in
from tests.support import narration, new_town, snapshot

ANSWERS = [
    "",
    "",
    "",
    "",
    "",
    "",
    "1",
    "2",
    "3",
    "4",
    "9",
    "12 years",
    "no",
    "Some words. ⟦p1⟧ #x# [y:z]",
    "{0}: limps",
]
COMMANDS = [
    *["/undo", "/undo", "/redo", "/skip", "/recast", "/recast {0} {1}", "/dice 1", "/note A note.", "/revise 1"],
    *[
        "/rename {0} Ёж⟦p2⟧#",
        "/rename town Ash",
        "/add",
        "/add Newt",
        "/death {0}",
        "/pronouns {1} they",
        "/age {0} 30",
    ],
    *[
        "/tie {0} rival {1}",
        "/tie {0} parent {1}",
        "/feature {0} swims #water",
        "/place The Weir; north 2",
        "/lose The",
    ],
    *["/thread Why?", "/close 1", "/fate {0} v {1}", "/roll complication", "/ask Is it?", "/limits avoid violence"],
    *["/set haven-die haven-short", "/map", "/people", "/lineage", "/history", "/threads", "/town", "/read all"],
]


@settings(max_examples=25)
@given(st.integers(0, 999), st.randoms(use_true_random=True), st.sampled_from([40, 80, None]))
def test_the_reloaded_town_is_the_live_one(seed, random, columns):
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        campaign = Campaign.found(built_in(), "Twobend", Shelf(home), seed=seed, events=8)
        for step in range(150):
            world = campaign.world
            names = (
                [world.name_of(person.id) for person in random.choices(world.living(), k=2)] if world.living() else "ab"
            )
            typed = random.choice(COMMANDS if random.random() < 0.3 else ANSWERS).format(*names)
            before = len(campaign.history.done), campaign.question
            try:
                if typed.startswith("/"):
                    run_command(Desk(campaign, Page(columns), Drafts(lambda: None)), typed)
                else:
                    tell(Page(columns), campaign.world, campaign.answer(typed))
            except DoomsError:
                assert (len(campaign.history.done), campaign.question) == before
            if random.random() < 0.06 or step == 149:
                live = campaign
                live.close()
                campaign = Campaign.resume(built_in(), Shelf(home, live.folder))
                assert snapshot(campaign.world) == snapshot(live.world)
                assert (campaign.question, campaign.notices) == (live.question, [])
        assert write_town_files(campaign.folder, campaign.history.done).notices == []
        campaign.close()


def test_the_same_seed_and_answers_give_the_same_game_over_any_number_of_sittings(home):
    whole, broken = new_town(3, 8), new_town(3, 8, Shelf(home))
    while not whole.world.ending:
        whole.answer("")
        broken.answer("")
        broken.close()
        broken = Campaign.resume(built_in(), Shelf(home, broken.folder))
    assert narration(broken.world) == narration(whole.world)


def test_undo_and_redo_have_no_limit_and_erase_nothing(home):
    campaign = new_town(1, 8, Shelf(home))
    for _ in range(30):
        campaign.answer("Words that were undone." if campaign.question.kind == "writing" else "")
    end = snapshot(campaign.world), campaign.question
    for _ in range(32):
        campaign.undo()
    assert not campaign.world.people
    assert "Words that were undone." in (campaign.folder / "log.jsonl").read_text("utf-8")
    for _ in range(32):
        campaign.redo()
    assert (snapshot(campaign.world), campaign.question) == end
