"""The engine: runs one action of the player's, and every step after it, as far as the next question."""

from collections.abc import Callable
from random import Random

import msgspec

from journal.rules.agenda import next_steps, read_step
from journal.rules.dice import SeededDice
from journal.rules.question import Question
from journal.rules.table_calls import Interrupted, TableDice, TableWanted
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.facts import Fact
from journal.world.fold import apply
from journal.world.state import World

Action = Callable[[Turn], None]


class Engine:
    """Changes its world in place. After an exception, fold the world afresh and start another engine."""

    def __init__(
        self, world: World, content: Content, agenda: list[Step], tick: int, sitting: int, refold: Callable[[], World]
    ) -> None:
        self.world, self.content, self.agenda = world, content, agenda
        self.tick = tick  # how many of the game's own steps have resolved; with the seed, it fixes the next dice
        self.sitting = sitting
        self.facts: list[Fact] = []  # not saved yet
        self._refold = refold  # gives the world as it is without them

    def answer(self, answer: str) -> Question:
        self._resolve(answer)
        return self.advance()

    def act(self, action: Action, stream: str | None = None) -> Question:
        """Runs a command. One that needs dice leaves them to a step."""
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
        if not isinstance(step, Interrupted):
            self._try(step, answer, ())
        elif waiting := read_step(step.waiting):
            if step.is_stale(self.world):  # a command has changed things, so its question is asked afresh
                self.agenda.insert(0, waiting)
            else:
                random = Random(f"{self._aside_stream()}:{len(step.given)}")
                self._try(waiting, step.answer, (*step.given, step.read(answer, self.content, random)))

    def _try(self, step: Step, answer: str, given: tuple[str, ...]) -> None:
        stream = self._aside_stream() if step.aside else f"{self.world.seed}:{self.tick}"
        try:
            self._run(lambda turn: step.resolve(turn, answer), stream, given)
        except TableWanted as wanted:
            self.world = self._refold()
            apply(self.world, self.facts, self.sitting)
            waiting, length = msgspec.to_builtins(step), len(self.world.story)
            self.agenda.insert(
                0,
                msgspec.structs.replace(wanted.step, waiting=waiting, answer=answer, given=given, story_length=length),
            )
        else:
            self.tick += not step.aside

    def _aside_stream(self) -> str:
        return f"{self.world.seed}:aside:{len(self.world.story)}"

    def _run(self, action: Action, stream: str, given: tuple[str, ...] = ()) -> None:
        dice = TableDice(self.world, SeededDice(Random(f"{stream}:dice")), given)
        turn = Turn(self.world, self.content, dice, Random(f"{stream}:story"), self.sitting)
        turn.agenda = list(self.agenda)
        action(turn)
        turn.finish()
        self.facts += turn.facts
        self.agenda = turn.next_steps + turn.agenda
