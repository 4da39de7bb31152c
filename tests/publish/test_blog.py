import re
import shutil
from datetime import UTC, datetime

import pytest

from journal.publish.engines import ENGINES
from journal.world.facts import Renamed
from tests.publish.awkward import emit, write


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def publish(dooms, site, playing):
    def export(engine, *options, town="twobend"):
        ran = dooms("export", town, "--to", engine, "--out", site, *options)
        assert ran.status == 0, ran.err
        return ran.out

    return export


def posts(site):
    return sorted(site.rglob("*.md"))


def contents(site):
    return {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}


def test_a_copy_that_was_played_differently_leaves_the_originals_posts_alone(publish, site, playing, dooms, home):
    shutil.copytree(playing.folder, home / "copy")
    dooms("play", "copy", typed="/note In the copy.\n")
    write(playing, "In the original.")
    publish("hugo")
    before = contents(site)
    assert "not in this copy of the town" in dooms("export", "copy", "--to", "hugo", "--out", site).err
    assert contents(site) == before


def test_exporting_again_updates_posts_in_place_even_after_a_rename(publish, site, playing, engine):
    assert "2 posts are up to date" in publish(engine)
    before = contents(site)
    emit(playing, Renamed("town", "Ashford"))
    publish(engine)
    assert contents(site).keys() == before.keys()
    assert ["Chronicle of Ashford" in post.read_text("utf-8") for post in posts(site)] == [True, True]


def test_an_edited_or_moved_post_is_kept_and_not_posted_twice(publish, site, playing, engine):
    publish(engine)
    first, second = posts(site)
    first.write_text("Mine.")
    second.rename(second.with_name("moved.md"))
    before = contents(site)
    write(playing, "Later.")
    assert publish(engine).count("You have edited") == 2
    assert contents(site) == before


def test_towns_whose_names_slug_alike_share_a_site(publish, site, dooms, engine):
    dooms("play", "Twobend!", "--seed", 1, typed="\n\n/note The other town.\n")
    publish(engine)
    first_town = {path: data for path, data in contents(site).items() if path.suffix != ".json"}
    for _ in range(2):
        publish(engine, town="Twobend!")
    assert len(posts(site)) == 3
    assert first_town.items() <= contents(site).items()


def test_other_peoples_files_are_left_alone(publish, site):
    theirs = [site / "content/twobend-01.md", site / "content/images/twobend-02/map.svg"]
    for path in theirs:
        path.parent.mkdir(parents=True)
        path.write_text("Theirs.")
    publish("pelican")
    assert [path.read_text() for path in theirs] == ["Theirs.", "Theirs."]
    assert [post.stem for post in posts(site)] == ["twobend-01-2", "twobend-01", "twobend-02-2"]


def test_an_edited_picture_is_kept(publish, site):
    publish("hugo")
    picture = site / "content/posts/twobend-01/map.svg"
    picture.write_text("<svg/>")
    assert "keeps your picture" in publish("hugo")
    publish("hugo", "--png", "--sitting", 1)
    assert sorted(path.name for path in picture.parent.iterdir()) == ["index.md", "lineage.png", "map.png", "map.svg"]
    assert picture.read_text() == "<svg/>"


def test_only_a_whole_export_withdraws_an_undone_sitting(publish, site, playing):
    publish("hugo")
    playing.undo()
    publish("hugo", "--sitting", 1)
    assert len(posts(site)) == 2
    assert "is removed" in publish("hugo")
    assert [path.name for path in (site / "content/posts").iterdir()] == ["twobend-01"]


def test_an_edited_post_outlives_its_sitting(publish, site, playing):
    publish("hugo")
    posts(site)[1].write_text("Mine.")
    playing.undo()
    assert "so it stays" in publish("hugo")
    assert posts(site)[1].read_text() == "Mine."


def test_losing_the_manifest_makes_no_duplicates(publish, site):
    publish("jekyll")
    before = contents(site)
    (site / ".dooms-posts.json").unlink()
    assert "2 posts are up to date" in publish("jekyll")
    assert contents(site) == before


def test_a_post_has_the_sittings_real_date_and_never_a_future_one(publish, site, playing):
    log = playing.folder / "log.jsonl"
    dates = {"1": "2021-03-04T23:30:00-08:00", "2": "2999-01-01T00:00:00+14:00"}
    dated = re.sub(
        r'"sitting":(\d),"at":"[^"]*', lambda at: f'"sitting":{at[1]},"at":"{dates[at[1]]}', log.read_text("utf-8")
    )
    log.write_text(dated, "utf-8")
    publish("jekyll")
    first, second = (post.read_text("utf-8") for post in posts(site))
    assert posts(site)[0].name == "2021-03-04-twobend-01.md"
    assert f"date: {dates['1']}\n" in first
    assert re.search(r'story_date: "\w+, year 50', first)
    assert datetime.fromisoformat(re.search("^date: (.*)", second, re.MULTILINE)[1]) <= datetime.now(UTC)


def test_nothing_gives_away_an_undrawn_doom(publish, site, playing, dooms):
    publish("hugo", "--dice")
    published = b"".join(contents(site).values()).decode() + dooms("export", "Twobend", "--to", "html").out
    secrets = [doom.card[key] for doom in playing.world.dooms.values() for key in ("id", "title")]
    assert len(secrets) == 6
    assert [secret for secret in secrets if secret in published] == []
