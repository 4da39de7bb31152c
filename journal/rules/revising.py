"""Revising an earlier passage, the game's own included."""

import re

from journal.rules.question import Question
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.facts import Narrated, Revised, Wrote
from journal.world.marks import TOWN, capitalised, literal, mark, marked_ids
from journal.world.state import Beat, World

ERASE = "-"


def passages(world: World) -> list[tuple[Beat, Narrated | Wrote]]:
    """Everything that is in the story now, in order."""
    return [
        (beat, beat.fact)
        for beat in world.story
        if isinstance(beat.fact, Narrated | Wrote) and world.texts[beat.fact.id]
    ]


def reads_as(world: World, passage: Narrated | Wrote) -> str:
    text = world.texts[passage.id]
    return text if isinstance(passage, Wrote) else world.say(text)


class Revise(Step):
    aside = True
    id: str
    is_narration: bool

    def _text(self, world: World) -> str:
        return world.say(world.texts[self.id]) if self.is_narration else world.texts[self.id]

    def ask(self, world: World, content: Content) -> Question:
        return Question("writing", content.line("revise.ask"), draft=self._text(world))

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        if answer and answer != self._text(world):
            text = "" if answer == ERASE else self._marked(world, answer) if self.is_narration else answer
            turn.emit(Revised(self.id, text))
            turn.remark(turn.content.line("revise.done" if text else "revise.erased"))

    def _marked(self, world: World, text: str) -> str:
        """Marks the names that the passage held, so that a later rename still reaches it."""
        ids = {literal(world.name_of(id)): id for id in [TOWN, *marked_ids(world.texts[self.id])]}
        ids |= {capitalised(name): id for name, id in ids.items() if id in world.things}
        names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
        return re.sub(rf"(?<![\w-])(?:{names})(?![\w-])", lambda found: mark(ids[found[0]]), literal(text))
