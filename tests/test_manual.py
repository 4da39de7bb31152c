import re
from pathlib import Path

import pytest

from journal.cli.main import dooms as command_line
from journal.repl.command_table import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    wanted = [*(f"`/{name}" for name in COMMANDS), *(f"`dooms {name}" for name in command_line.commands)]
    assert [command for command in wanted if command not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", ["cards.md", "packs.md"])
def test_the_example_in_the_manual_is_sound(dooms, tmp_path, name):
    example = tmp_path / "example.toml"
    example.write_text(
        re.search(r"```toml\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.DOTALL)[1], "utf-8"
    )
    assert dooms("check", example).out == "No faults found.\n"


def test_the_readme_quotes_the_example_town():
    quoted = re.findall(r"^> (?:###)?(.*)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    chronicle = (ROOT / "campaigns/whalebone/chronicle.md").read_text("utf-8")
    assert " ".join(" ".join(quoted).split()) in " ".join(chronicle.split())
    assert quoted
