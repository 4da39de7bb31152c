"""Each export, built by the real program on stock settings."""

import os
import subprocess
import zipfile
from pathlib import Path
from shlex import split
from urllib.parse import unquote, urljoin

import pytest

from tests.publish.awkward import AUTHOR, TITLE, Page, assert_arrived_whole, plain, require

# The least that makes a site, and the arguments that build it into out/.
SITES = {
    "hugo": (
        {
            "config.toml": 'baseURL = "/"',
            "layouts/_default/single.html": "<h1>{{ .Title }}</h1>{{ .Params.author }}{{ .Content }}",
        },
        "--destination out",
    ),
    "jekyll": ({"_config.yml": "theme: minima"}, "build --destination out --strict_front_matter"),
    "pelican": ({}, "content --output out --fatal errors"),
    "eleventy": (
        {
            "posts/posts.json": '{"layout": "post.njk"}',
            "_includes/post.njk": "<h1>{{ title }}</h1>{{ author }}{{ content | safe }}",
        },
        "--formats=md,svg,png --output=out",
    ),
}
MANUAL = Path(__file__).parents[2] / "docs/publishing.md"


def run(folder, program, *arguments):
    # The last place on earth to reach any date.
    environment = {**os.environ, "TZ": "Etc/GMT+12", "LC_ALL": "C.UTF-8"}
    ran = subprocess.run(
        [require(program), *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=300
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.mark.parametrize("engine", SITES)
def test_a_stock_site_shows_every_passage_and_picture(engine, export_awkward, tmp_path):
    require(engine)
    files, arguments = SITES[engine]
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    export_awkward("--to", engine, "--out", tmp_path)
    export_awkward("--to", engine, "--out", tmp_path, "--sitting", 2, "--png", "--dice")
    run(tmp_path, engine, *split(arguments))

    built = tmp_path / "out"
    posts = sorted(path for path in built.rglob("*.html") if "o-hare" in str(path.relative_to(built)))
    pages = [Page(post.read_text("utf-8")) for post in posts]
    assert len(pages) == 2
    assert_arrived_whole(pages[0])
    for number, (post, page) in enumerate(zip(posts, pages, strict=True), 1):
        assert plain(f"{TITLE}, part {number}") in page.all("h1") + page.all("h2")
        assert AUTHOR in page.text
        sources = [urljoin(f"/{post.relative_to(built).as_posix()}", source) for source in page.all("img", "src")]
        assert [(built / unquote(source[1:])).is_file() for source in sources] == [True, True]
        assert {source[-3:] for source in sources} == {"svg" if number == 1 else "png"}
        assert all(alt and "&" not in alt for alt in page.all("img", "alt"))


def test_the_manuals_commands_make_a_valid_epub(export_awkward, tmp_path):
    checker = Path(require("epubcheck")).resolve()
    # Debian puts the jar itself on PATH.
    check = ["java", "-XX:TieredStopAtLevel=1", "-jar", checker] if checker.suffix == ".jar" else [checker]
    export_awkward("--png", "--out", tmp_path / "twobend.md")
    run(tmp_path, *split(next(line for line in MANUAL.read_text("utf-8").splitlines() if line.startswith("pandoc"))))
    assert "0 errors / 0 warnings" in run(tmp_path, *check, "twobend.epub")
    with zipfile.ZipFile(tmp_path / "twobend.epub") as book:
        names = book.namelist()
        assert_arrived_whole(Page("".join(book.read(name).decode() for name in names if "/text/" in name)))
    assert sum(name.endswith(".png") for name in names) == 3


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail.Exception), ("", pytest.skip.Exception)])
def test_a_missing_program_is_a_skip_except_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", "")
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception), match="hugo is not installed") as raised:
        require("hugo")
    assert raised.type is outcome
