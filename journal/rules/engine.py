"""The engine: runs one action of the player's, and every step after it, as far as the next question."""

from collections.abc import Callable
from random import Random

from journal.rules.agenda import next_steps
from journal.rules.dice import Dice, SeededDice
from journal.rules.question import Question
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.facts import Fact
from journal.world.state import World

Action = Callable[[Turn], None]


class Engine:
    """Changes its world in place. After an exception, fold the world afresh and start another engine."""

    def __init__(self, world: World, content: Content, agenda: list[Step], tick: int, sitting: int) -> None:
        self.world, self.content, self.agenda = world, content, agenda
        self.tick = tick  # how many of the game's own steps have resolved; with the seed, it fixes the next dice
        self.sitting = sitting
        self.facts: list[Fact] = []
        self.forced_dice: Dice | None = None

    def answer(self, answer: str) -> Question:
        self._resolve(answer)
        return self.advance()

    def act(self, action: Action, stream: str | None = None) -> Question:
        """Runs a command."""
        self._run(action, stream or self._aside_stream())
        return self.advance()

    def advance(self) -> Question:
        while True:
            self.agenda = self.agenda or next_steps(self.world)
            if question := self.agenda[0].ask(self.world, self.content):
                return question.ready(self.world)
            self._resolve("")

    def _resolve(self, answer: str) -> None:
        step = self.agenda.pop(0)
        stream = self._aside_stream() if step.aside else f"{self.world.seed}:{self.tick}"
        self._run(lambda turn: step.resolve(turn, answer), stream)
        self.tick += not step.aside

    def _aside_stream(self) -> str:
        return f"{self.world.seed}:aside:{len(self.world.story)}"

    def _run(self, action: Action, stream: str) -> None:
        dice = self.forced_dice or SeededDice(Random(f"{stream}:dice"))
        turn = Turn(self.world, self.content, dice, Random(f"{stream}:story"), self.sitting)
        turn.agenda = self.agenda
        try:
            action(turn)
            turn.finish()
        finally:
            self.facts += turn.facts
        self.agenda = turn.next_steps + turn.agenda
