"""A sitting: the loop of question, answer and telling, from opening a town to leaving it."""

from contextlib import suppress

from msgspec.structs import replace

from journal.campaign.campaign import Campaign
from journal.errors import DoomsError, SaveError
from journal.repl.asking import show_question, show_question_again
from journal.repl.command_table import run_command
from journal.repl.console import Console, Reply
from journal.repl.desk import NOTE, Desk
from journal.repl.drafts import Drafts
from journal.repl.scribe import Scribe
from journal.repl.telling import tell, tell_founding
from journal.repl.views import show_recap
from journal.rules.question import LONGEST_LINE, Question
from journal.world.facts import Wrote

_MOST_UNATTENDED_FAILURES = 5


def _key(question: Question) -> str:
    """What a draft is kept under. Every revision has the same prompt, so its passage tells them apart."""
    return question.prompt + question.draft[:80]


class Sitting:
    def __init__(self, campaign: Campaign, console: Console) -> None:
        self.campaign, self.console = campaign, console
        self.drafts = Drafts(lambda: campaign.folder)
        self.desk = Desk(campaign, console.page(), self.drafts)
        self.scribe = Scribe()
        self._published = self._progress()
        self._failures = 0
        self._shown: Question | None = None

    def play(self, *, is_new: bool) -> None:
        try:
            if not is_new:
                show_recap(self.desk.page, self.campaign.world)
                self._offer_drafts()
            while not self.desk.is_leaving:
                self._ask()
        finally:
            self._close()

    def _progress(self) -> tuple[int, bool]:
        return len(self.campaign.world.chapters), self.campaign.question.kind == "over"

    def _question(self) -> Question:
        question = NOTE if self.desk.is_noting else self.campaign.question
        offered = self.desk.offered % max(1, len(question.suggestions))
        return replace(question, suggestions=question.suggestions[offered:] + question.suggestions[:offered])

    def _offer_drafts(self) -> None:
        """A draft whose question has gone comes back as a note."""
        world, texts = self.campaign.world, self.drafts.texts
        last = next((beat.fact.text for beat in reversed(world.story) if isinstance(beat.fact, Wrote)), "")
        for prompt, text in list(texts.items()):
            if text.strip() == last.strip():  # it was saved an instant before the program stopped
                self.drafts.keep(prompt, "")
        question = self.campaign.question
        own = _key(question) if question.kind == "writing" else None
        strays = {prompt: text for prompt, text in self.drafts.texts.items() if prompt != own}
        page = self.desk.page
        if self.drafts.texts:
            page.paragraph("You left something half written. Here it is.", "aside")
        for prompt in strays.keys() - {NOTE.prompt, question.prompt}:
            page.text(f"Its question has passed, so it is offered as a note, which /skip drops: {prompt}", "aside")
        if strays and own in self.drafts.texts:
            page.text("The answer that you were in the middle of comes after it.", "aside")
        if strays:
            self.drafts.keep(NOTE.prompt, "\n\n".join(strays.values()))
            for prompt in strays.keys() - {NOTE.prompt}:
                self.drafts.keep(prompt, "")
            self.desk.is_noting = True

    def _ask(self) -> None:
        desk, question = self.desk, self._question()
        self._show_notices()
        if desk.is_repeat and question == self._shown and not desk.page.is_plain:
            show_question_again(desk.page, question)
        else:
            show_question(desk.page, self.campaign.world, replace(question, views=()) if desk.is_repeat else question)
        self._shown = question
        self._flush()
        draft = (self.drafts.texts.get(_key(question)) or question.draft) if question.kind == "writing" else ""

        def keep_draft(text: str) -> None:
            self.drafts.keep(_key(question), "" if text.rstrip("\n") == question.draft else text)

        reply = self.console.read(question, draft, keep_draft)
        desk.page, desk.is_repeat = self.console.page(), True
        if question.kind == "writing" or reply.is_leaving:
            keep_draft(reply.text)
        try:
            self._take(question, reply)
            self._failures = 0
        except DoomsError as error:
            self._report(error)
        if self._progress() != self._published and self.campaign.folder:
            self._published = self._progress()
            self.scribe.write_soon(self.campaign.folder, self.campaign.history.done)

    def _take(self, question: Question, reply: Reply) -> None:
        desk, text = self.desk, reply.text
        if reply.is_leaving or (question.kind == "over" and not text.strip() and not reply.command):
            desk.is_leaving = True
            return
        if reply.command:
            run_command(desk, reply.command)
            if question.kind == "writing":
                if _key(question) in self.drafts.texts and _key(question) != _key(self._question()):
                    desk.page.text("Your unfinished words are kept, and will be offered back.", "quiet")
                return
        elif desk.is_noting or question.kind == "over":
            desk.note(text)
            desk.is_noting = False
        elif question.kind != "writing" and ("\n" in text.strip() or len(text) > LONGEST_LINE):
            desk.note(text)
            desk.page.text(
                "That was too long for an answer here, so it is kept as a note. /undo takes it back.", "quiet"
            )
        else:
            self._answer(text if text.strip() or not question.suggestions else question.suggestions[0])
        self.drafts.keep(_key(question), "")

    def _answer(self, text: str) -> None:
        had_land = bool(self.campaign.world.land)
        beats = self.campaign.answer(text)
        (tell if had_land else tell_founding)(self.desk.page, self.campaign.world, beats)
        self.desk.moved_on()

    def _report(self, error: DoomsError) -> None:
        self.desk.page.text(str(error), "error")
        if not isinstance(error, SaveError):
            return
        self._failures += 1
        self.desk.page.text("Nothing has changed, and your words are still here. Put the disk right and try again.")
        if not self.console.is_attended and self._failures >= _MOST_UNATTENDED_FAILURES:
            raise error

    def _show_notices(self) -> None:
        for notice in self.campaign.notices + self.scribe.news():
            self.desk.page.paragraph(notice, "aside")
        self.campaign.notices.clear()

    def _flush(self) -> None:
        page, self.desk.page = self.desk.page, self.console.page()
        self.console.show(page)

    def _close(self) -> None:
        if folder := self.campaign.folder:
            self.scribe.write_now(folder, self.campaign.history.done)
            self._show_notices()
            if self.drafts.texts:
                self.desk.page.paragraph("What you were writing will be offered back when you return.", "aside")
            if self.scribe.chronicle:
                self.desk.page.paragraph("Saved. The chronicle is in")
                self.desk.page.lines.append([("name", str(self.scribe.chronicle))])
        with suppress(OSError):  # the terminal or pipe may be what has gone
            self._flush()
