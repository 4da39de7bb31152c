"""What is settled at the table and not by the program: real dice, and a friend's call on a tie.

A step rolls as usual. When it needs something that has not been given, it is abandoned, the question is asked, and
it is run again from its start with one more answer in hand. So no rule has to know who is rolling.
"""

import re
from random import Random
from typing import Any

from journal.errors import DoomsError
from journal.rules.dice import SeededDice
from journal.rules.friends import oracle_of
from journal.rules.question import Option, Question
from journal.rules.turn import Step
from journal.story.content import Content
from journal.world import facts as f
from journal.world.marks import literal
from journal.world.state import World

# Facts that leave an interrupted step's dice and choices as they were.
_HARMLESS = (f.Wrote, f.Revised, f.Renamed, f.Remarked, f.DiceRolled, f.FateRolled, f.PhrasesUsed)


class Interrupted(Step, kw_only=True):
    """A step that waits on the table. The engine resolves it, since that means running the step again."""

    purpose: str
    count: int = 0  # dice wanted; none for a tie
    sides: int = 0
    waiting: Any = None  # the step, as it is saved
    answer: str = ""  # what that step was answered
    given: tuple[str, ...] = ()  # the table's answers so far
    story_length: int = 0

    def is_stale(self, world: World) -> bool:
        return not all(isinstance(beat.fact, _HARMLESS) for beat in world.story[self.story_length :])

    def ask(self, world: World, content: Content) -> Question | None:
        if self.is_stale(world):
            return None
        if self.count:
            prompt = content.line("table.roll", dice=f"{self.count}d{self.sides}", purpose=self.purpose)
            return Question(
                "line", prompt, suggestions=(content.line("table.for_me"),), hint=content.line("table.hint")
            )
        options = tuple(
            Option(call, content.line(f"table.{call}", who=self.purpose)) for call in ("tie", "town", "oracle")
        )
        return Question("choice", content.line("table.call", oracle=literal(oracle_of(world))), options)

    def read(self, answer: str, content: Content, random: Random) -> str:
        """The answer as it is kept: a call, or faces with spaces between."""
        if not self.count:
            return answer
        if answer.lower() == content.line("table.for_me"):
            return " ".join(map(str, SeededDice(random).roll(self.count, self.sides, "")))
        faces = re.findall(r"[^\s,;+]+", answer)
        if self.sides < 10 and len(faces) == 1:
            faces = list(faces[0])
        if len(faces) != self.count or not all(face.isdecimal() and 1 <= int(face) <= self.sides for face in faces):
            raise DoomsError(
                f"Type {self.count} number{'s' * (self.count > 1)} from 1 to {self.sides}, one for each die."
            )
        return " ".join(faces)


class TableWanted(Exception):
    def __init__(self, step: Interrupted) -> None:
        self.step = step


class TableDice:
    """The seeded dice, except for what this town's settings leave to the table."""

    def __init__(self, world: World, seeded: SeededDice, given: tuple[str, ...]) -> None:
        self._settings, self._seeded, self._given = world.settings, seeded, list(given)

    def roll(self, count: int, sides: int, purpose: str) -> list[int]:
        if self._settings.dice != "real" or sides == 1:
            return self._seeded.roll(count, sides, purpose)
        return [int(face) for face in self._next(Interrupted(purpose=purpose, count=count, sides=sides)).split()]

    def call_tie(self, who: str) -> f.Winner:
        if not self._settings.players:
            return "tie"
        call = self._next(Interrupted(purpose=who))
        return "town" if call == "town" else "oracle" if call == "oracle" else "tie"

    def _next(self, question: Interrupted) -> str:
        if not self._given:
            raise TableWanted(question)
        return self._given.pop(0)
