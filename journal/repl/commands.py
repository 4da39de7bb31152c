"""What the slash commands do. command_table.py lists them."""

from collections.abc import Callable
from random import Random

from journal.campaign.campaign import Campaign
from journal.errors import DoomsError
from journal.repl.desk import NOTE, Desk
from journal.repl.page import Page
from journal.repl.telling import tell
from journal.repl.views import excerpt, passage_row
from journal.rules import overrule
from journal.rules.edits import one_of
from journal.rules.oracle import Consult
from journal.rules.prompting import PROMPT_KINDS, Prompter
from journal.rules.question import line_of
from journal.rules.revising import Revise, passages, reads_as
from journal.rules.turn import Turn
from journal.world.facts import Narrated, Wrote
from journal.world.lookup import folded
from journal.world.settings import THEMES
from journal.world.state import World

_PASSAGES_LISTED = 8


Handler = Callable[[Desk, str], None]


def changing(name: str, change: Callable[[Turn, str], None]) -> Handler:
    def handle(desk: Desk, typed: str) -> None:
        argument = line_of(typed)
        desk.act(f"/{name} {argument}".strip(), lambda turn: change(turn, argument))

    return handle


def looking(show: Callable[[Page, World], None]) -> Handler:
    return lambda desk, _: show(desk.page, desk.world)


def looking_up(show: Callable[[Page, World, str], None]) -> Handler:
    return lambda desk, typed: show(desk.page, desk.world, line_of(typed))


def note(desk: Desk, typed: str) -> None:
    if typed:
        desk.note(typed)
    else:
        desk.is_noting = True


def leave(desk: Desk, _: str) -> None:
    desk.is_leaving = True


def another(desk: Desk, _: str) -> None:
    desk.offered += 1


def skip(desk: Desk, _: str) -> None:
    if desk.is_noting:
        desk.is_noting = False
        desk.drafts.keep(NOTE.prompt, "")
    elif desk.campaign.question.kind == "writing":
        tell(desk.page, desk.world, desk.campaign.answer(""))
    else:
        changing("skip", overrule.skip)(desk, "")
    desk.moved_on()


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "”")) else f"{text}."


def undo(desk: Desk, _: str) -> None:
    entry = desk.campaign.undo()
    desk.moved_on()
    desk.page.text(f"Undid {_as_sentence(entry.label)} /redo brings it back.", "quiet")
    for fact in entry.facts:
        if isinstance(fact, Wrote):
            desk.page.quotation(excerpt(fact.text))
    if desk.campaign.question.options and not desk.campaign.question.compact:
        narration = [passage for _, passage in passages(desk.world) if isinstance(passage, Narrated)]
        if narration:
            desk.page.paragraph(reads_as(desk.world, narration[-1]))


def redo(desk: Desk, _: str) -> None:
    entry = desk.campaign.redo()
    desk.moved_on()
    desk.page.text(f"Redid {_as_sentence(entry.label)}", "quiet")
    tell(desk.page, desk.world, desk.campaign.beats_of(entry), with_writing=True)


def revise(desk: Desk, typed: str) -> None:
    """By number, or by some of its words."""
    world, typed = desk.world, line_of(typed)
    numbered = list(enumerate(passages(world), 1))
    if typed.isdecimal():
        found = numbered[int(typed) - 1 : int(typed)] if int(typed) else []
    elif typed.lower() == "last":
        found = [one for one in numbered if isinstance(one[1][1], Wrote)][-1:]
    else:
        found = [one for one in numbered if folded(typed) in folded(reads_as(world, one[1][1]))] if typed else numbered
    if not found:
        raise DoomsError("There is no such passage; /revise alone lists the latest, and /find searches them all.")
    if len(found) == 1 and typed:
        passage = found[0][1][1]
        desk.is_noting = False
        desk.act("/revise", lambda turn: turn.then(Revise(passage.id, isinstance(passage, Narrated))))
        return
    latest = found[-_PASSAGES_LISTED:]
    desk.page.table([passage_row(number, beat, excerpt(reads_as(world, one), 60)) for number, (beat, one) in latest])
    desk.page.text("/revise NUMBER opens one.", "quiet")


def roll(desk: Desk, typed: str) -> None:
    if typed:
        changing("roll", lambda turn, text: turn.then(Consult("roll", text)))(desk, typed)
    else:
        desk.page.table(
            [[("key", t.name), ("dice", t.dice or ""), ("", t.title)] for t in desk.campaign.content.tables.values()]
        )


def spark(desk: Desk, typed: str) -> None:
    campaign, page = desk.campaign, desk.page
    desk.prompter = desk.prompter or Prompter(campaign.content, Random(), campaign.refold)
    prompt = desk.prompter.next(one_of(typed, PROMPT_KINDS, "kinds") if typed else None)
    page.heading(f"A spark: {prompt.title}")
    page.text(prompt.situation)
    for line in prompt.choices or prompt.cast:
        page.text(line, "quiet", lead=[("", "  - ")])
    page.paragraph(" ".join(prompt.questions), "aside")
    page.text("It changes nothing. /note keeps what you make of it.", "quiet")


def limits(desk: Desk, typed: str) -> None:
    if typed:
        changing("limits", overrule.change_limit)(desk, typed)
    off = desk.world.settings.limits
    desk.page.table([[("name", theme), ("", "avoided" if theme in off else "allowed")] for theme in THEMES])


def settings(desk: Desk, typed: str) -> None:
    if typed:
        changing("set", overrule.change_setting)(desk, typed)
    values = {name: getattr(desk.world.settings, name.replace("-", "_")) for name in overrule.SETTINGS}
    values["players"] = ", ".join(values["players"]) or "none"
    desk.page.table(
        [
            [("name", name), ("", str(values[name])), ("quiet", " or ".join(known))]
            for name, known in overrule.SETTINGS.items()
        ]
    )


def rule_topics(campaign: Campaign) -> list[str]:
    return [key.removeprefix("rules.") for key in campaign.content.wording if key.startswith("rules.")]


def rules(desk: Desk, typed: str) -> None:
    topics = rule_topics(desk.campaign)
    begun = [topic for topic in topics if topic.startswith(folded(typed).rstrip("s"))]
    for paragraph in desk.campaign.content.wording[
        f"rules.{begun[0] if begun else one_of(typed, topics, 'topics')}"
    ].split("\n\n"):
        desk.page.paragraph(" ".join(paragraph.split()))
    if not typed:
        desk.page.paragraph(f"/rules TOPIC: {', '.join(topics)}.", "quiet")
