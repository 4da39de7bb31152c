"""The player's own words."""

from typing import Literal

from journal.rules.question import Question
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.facts import Wrote
from journal.world.state import World


class Write(Step):
    """An empty answer skips it: the program never writes in the player's name."""

    prompt: str
    lead: str = ""
    kind: Literal["answer", "note", "epitaph"] = "answer"
    about: str | None = None

    def ask(self, world: World, content: Content) -> Question:
        return Question("writing", self.prompt)

    def resolve(self, turn: Turn, answer: str) -> None:
        if answer:
            turn.emit(Wrote(turn.text_id(), answer, self.kind, self.lead, self.about))


def note(turn: Turn, text: str) -> None:
    turn.emit(Wrote(turn.text_id(), text, "note"))
