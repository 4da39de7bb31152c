"""What a command has to work with, and how it tells the sitting what to do next."""

from collections.abc import Callable
from dataclasses import dataclass

from journal.campaign.campaign import Campaign
from journal.errors import SaveError
from journal.repl.drafts import Drafts
from journal.repl.page import Page
from journal.repl.telling import tell
from journal.rules import writing
from journal.rules.prompting import Prompter
from journal.rules.question import Question, passage_of
from journal.rules.turn import Turn
from journal.world.state import World

NOTE = Question("writing", "A note for the chronicle.")


@dataclass
class Desk:
    campaign: Campaign
    page: Page
    drafts: Drafts
    is_leaving: bool = False
    is_noting: bool = False  # the next question is the note writer
    is_repeat: bool = False  # the question has been shown before
    offered: int = 0  # how many suggestions have been passed over
    prompter: Prompter | None = None

    @property
    def world(self) -> World:
        return self.campaign.world

    def moved_on(self) -> None:
        self.offered, self.is_repeat = 0, False

    def note(self, typed: str) -> None:
        """A note that the disk refuses goes to the note writer, to be tried again."""
        if not (text := passage_of(typed)):
            return
        try:
            self.campaign.act("your note", lambda turn: writing.note(turn, text))
        except SaveError:
            held = self.drafts.texts.get(NOTE.prompt, "")
            self.drafts.keep(NOTE.prompt, held if text in held else f"{held}\n\n{text}".lstrip())
            self.is_noting = True
            raise
        self.page.text("Noted.", "quiet")

    def act(self, label: str, action: Callable[[Turn], None]) -> None:
        beats = self.campaign.act(label, action)
        shown = len(self.page.lines)
        tell(self.page, self.world, beats)
        if len(self.page.lines) == shown and beats:
            self.page.text("Done.", "quiet")
