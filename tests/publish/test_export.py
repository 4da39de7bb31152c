"""The options of `dooms export`, and its care with --out."""

import pytest

from tests.publish.awkward import FRIEND, MARKED_UP, write


@pytest.fixture
def export(dooms, playing):
    return lambda *arguments: dooms("export", "Twobend", *arguments)


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out/my story.txt"


@pytest.mark.parametrize("format", ["md", "html", "json"])
def test_out_replaces_only_an_empty_file_or_an_unedited_export(export, playing, out, format):
    out.touch()
    for note in ("Once.", "Twice."):
        write(playing, note)
        assert export("--to", format, "--out", out).status == 0
        assert out.read_text("utf-8") == export("--to", format).out
    out.write_text(edited := out.read_text("utf-8") + "Mine.", "utf-8")
    assert "not an unedited export" in export("--to", format, "--out", out).err
    assert out.read_text("utf-8") == edited
    assert list(out.parent.iterdir()) == [out]


def test_out_never_replaces_a_log(export, playing, out):
    log = playing.folder / "log.jsonl"
    before = log.read_bytes()
    out.symlink_to(log)
    assert [export("--to", "json", "--out", path).status for path in (log, out)] == [1, 1]
    assert log.read_bytes() == before


def test_markdown_links_only_to_pictures_that_it_saves(export, out):
    assert "![" not in export().out
    export("--png", "--sitting", 1, "--out", out)
    assert "](my%20story-map.png)" in out.read_text("utf-8")
    assert [path.read_bytes()[1:4] for path in out.parent.glob("my story-*.png")] == [b"PNG", b"PNG"]


@pytest.mark.parametrize("format", ["md", "html"])
def test_one_sitting(export, format):
    text = export("--to", format, "--sitting", 2).out
    assert [words in text for words in ("First words.", "Second words.", "part 2", "Map log")] == [False, *[True] * 3]


def test_own_words_keeps_only_headings_and_writing(export, playing):
    write(playing, "Third words.", lead="What was said", by="Kit")
    lines = [line for line in export("--own-words").out.splitlines() if line and not line.startswith("#")]
    assert lines == ["> First words.", "> Second words.", "*What was said:*", "> Third words.", ">", "> — Kit"]
    assert "<img" not in export("--own-words", "--to", "html").out


def test_dice_are_hidden_unless_asked_for(export_awkward):
    assert "Dice:" not in export_awkward()
    assert ") against " in export_awkward("--dice")


def test_json_credits_a_friend(dooms, awkward_home):
    data = dooms("export", "twobend", "--home", awkward_home, "--to", "json").json
    assert data["credits"] == [{"by": FRIEND, "text": MARKED_UP}]


def test_a_template_of_ones_own(export, playing, out, tmp_path):
    write(playing, "<b> *soft*")
    out.write_text("{{ town }}: {{ sections[-1].blocks[-1].text | prose }}")
    assert export("--template", out).out == "Twobend: &lt;b> *soft*"
    assert export("--template", out, "--to", "html").out == "Twobend: <p>&lt;b&gt; <em>soft</em></p>\n"
    export("--template", out, "--to", "hugo", "--out", tmp_path)
    assert (tmp_path / "content/posts/twobend-02/index.md").read_text().endswith("---\n\nTwobend: &lt;b> *soft*")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("{% for %}", "Expected an expression"),
        ("{{ titel }}", "'titel' is undefined"),
        ("{{ title | shout }}", "No filter named 'shout'"),
        ("{{ title.__class__.__mro__ }}", "may not use"),
        ("{{ sections.clear() }}", "may not use"),
        ("{% include '../options.py' %}", "cannot include"),
        ("{{ 1 / 0 }}", "division by zero"),
    ],
)
def test_a_faulty_template_is_one_sentence_that_names_the_line(export, out, tmp_path, source, said):
    out.write_text(f"Fine.\n{{{{ title }}}}\n{source}\n")
    ran = export("--template", out, "--to", "hugo", "--out", tmp_path / "site")
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert "line 3" in ran.err
    assert said in ran.err
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--sitting", 3], "has had 2"),
        (["--to", "hugo"], "--out"),
        (["--png"], "--out"),
        (["--to", "json", "--dice"], "no option"),
        (["--out", "."], "is a folder"),
        (["--to", "hugo", "--out", __file__], "is a file"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(export, arguments, said):
    ran = export(*arguments)
    assert (ran.status, ran.out) == (1, "")
    assert said in ran.err
