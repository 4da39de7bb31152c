"""The one table that drives dispatch, `/help` and completion."""

from collections.abc import Callable
from typing import NamedTuple

from journal.campaign.campaign import Campaign
from journal.errors import DoomsError, did_you_mean
from journal.repl import commands, views
from journal.repl.commands import Handler, changing, looking, looking_up
from journal.repl.desk import Desk
from journal.repl.text_map import show_map
from journal.repl.vocabulary import names, nothing, people, places, tables
from journal.rules import edits, overrule
from journal.rules.oracle import LIKELIHOODS, Consult
from journal.rules.prompting import PROMPT_KINDS
from journal.rules.turn import Turn
from journal.world.people import PRONOUNS, TIE_KINDS
from journal.world.settings import THEMES
from journal.world.things import MAP_SYMBOLS

Words = Callable[[Campaign], list[str]]
KEYS = (
    "Enter takes the suggestion, and Tab offers another. In writing, an empty line ends it, Alt-Enter starts a "
    "paragraph, @ completes a name and Ctrl-O opens your editor."
)


class Command(NamedTuple):
    name: str
    usage: str
    summary: str
    handle: Handler
    words: Words = nothing


def _change(
    name: str, usage: str, summary: str, change: Callable[[Turn, str], None], words: Words = nothing
) -> Command:
    return Command(name, usage, summary, changing(name, change), words)


def _also(words: Words, *more: str) -> Words:
    return lambda campaign: [*words(campaign), *more]


def _help(desk: Desk, typed: str) -> None:
    page = desk.page
    if typed and typed.lower() != "all":
        command = _find(typed.lstrip("/"))
        page.table([[("key", f"/{command.name} {command.usage}".strip()), ("", command.summary)]])
    elif typed or page.is_plain:
        for group, members in GROUPS.items():
            page.paragraph(group, "name")
            page.table([[("key", f"/{one.name} {one.usage}".strip()), ("", one.summary)] for one in members])
    else:
        page.gap()
        page.table([[("name", group), ("", "  ".join(f"/{one.name}" for one in own))] for group, own in GROUPS.items()])
        page.paragraph(f"/help NAME explains one, and /help all explains them all. {KEYS}", "quiet")


GROUPS = {
    "Look": [
        Command("people", "", "Who is living", looking(views.show_people)),
        Command("person", "NAME", "One life", looking_up(views.show_person), people),
        Command("lineage", "", "The family tree", looking(views.show_lineage)),
        Command("map", "", "The map and its places", looking(show_map)),
        Command("town", "", "What the town has, and suffers", looking(views.show_town)),
        Command("history", "", "The chapters so far", looking(views.show_history)),
        Command("threads", "", "Open questions and omens", looking(views.show_threads)),
        Command("read", "[NUMBER|all]", "Read a chapter", looking_up(views.show_chapter)),
        Command("find", "TEXT", "Search the story", looking_up(views.show_found), names),
        Command("rules", "[TOPIC]", "How the game works", commands.rules, commands.rule_topics),
    ],
    "Write": [
        Command("note", "[TEXT]", "Write freely; alone, it opens the writer", commands.note),
        Command("revise", "[NUMBER|WORDS|last]", "Rewrite any passage, yours or the game's", commands.revise),
    ],
    "Ask": [
        _change("fate", "[2v3|NAME v NAME]", "A free Fate Roll", lambda t, text: t.then(Consult("fate", text)), people),
        Command("roll", "[TABLE|3d6]", "Roll dice or a table; alone, it lists the tables", commands.roll, tables),
        _change(
            "ask",
            "[ODDS] QUESTION",
            f"Yes or no, at odds of {', '.join(LIKELIHOODS)}",
            lambda turn, text: turn.then(Consult("ask", text)),
            _also(nothing, *LIKELIHOODS),
        ),
        Command("spark", "[KIND]", "A story prompt from this town", commands.spark, _also(nothing, *PROMPT_KINDS)),
    ],
    "Overrule": [
        Command("undo", "", "Take back your last action", commands.undo),
        Command("redo", "", "Bring it back", commands.redo),
        Command("another", "", "Offer another suggestion, as Tab does", commands.another),
        Command("skip", "", "Draw another card, or pass over a question", commands.skip),
        _change("recast", "[NAME [OTHER]]", "Give the scene's parts to others", overrule.recast, people),
        _change("dice", "[CHOICE]", "See or change what counts in a roll", overrule.pick_features),
        _change("rename", "OLD NEW", "Rename a person, place or thing, or the town", edits.rename, names),
    ],
    "People": [
        _change("add", "[NAME]", "Add a person", edits.add_person),
        _change("pronouns", "NAME she|he|they", "Change pronouns", edits.set_pronouns, _also(people, *PRONOUNS)),
        _change("age", "NAME YEARS", "Change an age", edits.set_age, people),
        _change(
            "feature",
            "NAME|town TEXT #skill",
            "Gain one; -TEXT loses it; OLD > NEW changes it",
            edits.change_feature,
            people,
        ),
        _change(
            "tie",
            "NAME KIND NAME",
            f"Relate two people: child, {', '.join(TIE_KINDS)}",
            edits.tie,
            _also(people, *TIE_KINDS),
        ),
        _change("untie", "NAME KIND NAME", "End a relationship", edits.untie, _also(people, *TIE_KINDS)),
        _change("death", "NAME [CAUSE]", "Record a death: /death Moth of the cold", edits.record_a_death, people),
    ],
    "Places": [
        _change("place", "NAME[; WHERE[; NOTE]]", "Add a place: /place Eel Weir #water; north 2", edits.add_place),
        _change("move", "PLACE WHERE", "Move a place: town, or a walk such as ne 2", edits.move_place, places),
        _change("symbol", "PLACE SYMBOL", "Choose how a place is drawn", edits.set_symbol, _also(places, *MAP_SYMBOLS)),
        _change("lose", "PLACE [FATE]", "Strike out a place or thing", edits.lose, places),
        _change("thread", "QUESTION", "Open a thread", edits.open_thread),
        _change("close", "NUMBER", "Close a thread", edits.close_thread),
    ],
    "Game": [
        Command(
            "limits",
            "[avoid|allow THEME]",
            "Keep themes out of the story",
            commands.limits,
            _also(nothing, *overrule.IS_ALLOWED, *THEMES),
        ),
        Command(
            "set",
            "[NAME VALUE]",
            "The title, the author and the dice",
            commands.settings,
            _also(nothing, *overrule.SETTINGS),
        ),
        _change("end", "", "Retire the town, and go to its Memory", overrule.retire),
        Command("help", "[NAME|all]", "These commands", _help, lambda _: list(COMMANDS)),
        Command("quit", "", "Leave; everything is saved", commands.leave),
    ],
}
COMMANDS: dict[str, Command] = {command.name: command for group in GROUPS.values() for command in group}


def _find(name: str) -> Command:
    if command := COMMANDS.get(name.lower() or "help"):
        return command
    raise DoomsError(
        f"There is no command /{name[:40]}.{did_you_mean(f'/{name}', (f'/{known}' for known in COMMANDS))}"
    )


def run_command(desk: Desk, line: str) -> None:
    name, *rest = line[1:].split(maxsplit=1) or [""]
    _find(name).handle(desk, "".join(rest).strip())
