"""The player's own words."""

from typing import Literal

from journal.rules.friends import credited, next_writer
from journal.rules.question import Question
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.facts import Wrote
from journal.world.marks import literal
from journal.world.state import World


class Write(Step):
    """An empty answer skips it: the program never writes in the player's name."""

    prompt: str
    lead: str = ""
    kind: Literal["answer", "note", "epitaph"] = "answer"
    about: str | None = None

    def ask(self, world: World, content: Content) -> Question:
        writer = next_writer(world)
        return Question(
            "writing", content.line("table.for", player=literal(writer), ask=self.prompt) if writer else self.prompt
        )

    def resolve(self, turn: Turn, answer: str) -> None:
        if answer:
            by, text = credited(turn.world, answer, next_writer(turn.world))
            turn.emit(Wrote(turn.text_id(), text, self.kind, self.lead, self.about, by))


def drop_questions(turn: Turn) -> None:
    """Those that a card has just put. Epitaphs stay."""
    turn.next_steps = [step for step in turn.next_steps if not (isinstance(step, Write) and step.kind == "answer")]


def note(turn: Turn, text: str) -> None:
    by, words = credited(turn.world, text)
    turn.emit(Wrote(turn.text_id(), words, "note", by=by))
