"""Showing a question."""

from journal.repl.page import Page, width_of
from journal.repl.text_map import show_map
from journal.repl.views import show_people
from journal.rules.question import Question
from journal.world.state import World


def show_question(page: Page, world: World, question: Question) -> None:
    for view in question.views:
        page.gap()
        if view == "map":
            show_map(page, world, briefly=True)
        else:
            show_people(page, world)
    page.gap()
    for line in question.lines:
        page.text(line, lead=[("", "  ")])
    if not question.compact:
        page.table(
            [
                [("key", str(number)), ("", option.label), ("dice", option.odds), ("quiet", option.stake)]
                for number, option in enumerate(question.options, 1)
            ]
        )
    _show_prompt(page, question)


def show_question_again(page: Page, question: Question) -> None:
    """In few lines, so that what a command has just shown stays on the screen."""
    page.gap()
    page.text(question.prompt, "question")
    _show_compactly(page, [(option.label, option.odds.rpartition(", ")[2]) for option in question.options])


def _show_compactly(page: Page, options: list[tuple[str, str]]) -> None:
    page.flow(
        [
            [("key", f"{number} "), ("", label), ("quiet", f" ({detail})" if detail else "")]
            for number, (label, detail) in enumerate(options, 1)
        ],
        gap="  ",
    )


def _show_prompt(page: Page, question: Question) -> None:
    if question.options and not question.compact:
        page.gap()
    hint = _hint(question, page.is_plain)
    room = (page.width or 0) - width_of(question.prompt) - width_of(hint)
    page.text(question.prompt, "question")
    if question.compact:
        _show_compactly(page, [(option.label, option.stake) for option in question.options])
    if room > 2 and not question.compact:
        page.lines[-1].append(("quiet", " " * room + hint))
    else:
        page.text(hint, "quiet")


def _hint(question: Question, is_plain: bool) -> str:
    if question.kind == "writing":
        return "Write freely; an empty line ends it"
    if question.kind == "over":
        return "Enter leaves"
    if is_plain:
        parts = [f"Enter takes {question.suggestions[0]}", "/another offers another" * (len(question.suggestions) > 1)]
    else:
        parts = ["Enter takes it", "Tab offers another" * (len(question.suggestions) > 1)]
    return ("; " if is_plain else " · ").join(filter(None, [*parts, question.hint]))
