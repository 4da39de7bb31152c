"""`dooms prompt`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from journal.cli.options import (
    complete_town,
    count_option,
    home_option,
    json_option,
    own_content,
    seed_option,
    towns_folder,
)

if TYPE_CHECKING:
    from journal.rules.prompting import PromptKind, StoryPrompt

KINDS = ("discover", "challenge", "build", "doom", "complication", "person", "place", "name", "town")


@click.command()
@count_option
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="[default: any event]")
@click.option("--town", shell_complete=complete_town, help="Use this town's people and past. It is not changed.")
@seed_option
@json_option
@home_option
def prompt(
    count: int, kind: "PromptKind | None", town: str | None, seed: int | None, as_json: bool, home: Path | None
) -> None:
    """Print story prompts, as Markdown. No town is needed."""
    from random import Random

    from journal.rules.prompting import Prompter
    from journal.world.fold import fold

    home = towns_folder(home)
    if town is None:
        prompter = Prompter(own_content(home), Random(seed))
    else:
        from journal.campaign.towns import load, require_town

        folder = require_town(home, town)
        entries = load(folder).history.done
        prompter = Prompter(own_content(home, folder), Random(seed), lambda: fold(entries))
    for number in range(count):
        found = prompter.next(kind)
        print(_as_json(found) if as_json else "\n" * bool(number) + _as_markdown(found))


def _as_json(prompt: "StoryPrompt") -> str:
    import msgspec

    lists = [
        f"{label}: {'; '.join(items)}."
        for label, items in (("Who", prompt.cast), ("The choice", prompt.choices))
        if items
    ]
    return msgspec.json.encode(
        {**msgspec.to_builtins(prompt), "text": "\n\n".join([prompt.situation, *lists])}
    ).decode()


def _as_markdown(prompt: "StoryPrompt") -> str:
    from journal.publish.escaping import GITHUB

    text = GITHUB.text
    blocks = [f"## {text(prompt.title)}", *(text(one) for one in prompt.situation.split("\n\n") if one != prompt.title)]
    for label, items in (("Who", prompt.cast), ("The choice", prompt.choices), ("Questions", prompt.questions)):
        if items:
            blocks += [f"**{label}**", "\n".join(f"- {text(item)}" for item in items)]
    return "\n\n".join(blocks)
