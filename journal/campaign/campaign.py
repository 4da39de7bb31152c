"""A town in play. The REPL, the autopilot and the tests all play through this."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Self

import msgspec

from journal.campaign.entry import FORMAT, Entry
from journal.campaign.history import History
from journal.campaign.shelf import Shelf
from journal.errors import DoomsError
from journal.rules.agenda import read_step
from journal.rules.deck import USUAL_EVENTS
from journal.rules.engine import Action, Engine
from journal.rules.founding import found
from journal.rules.question import Question
from journal.rules.turn import Step
from journal.story.content import Content
from journal.world.facts import Renamed
from journal.world.fold import fold
from journal.world.marks import TOWN
from journal.world.state import Beat, World


class Campaign:
    """Each method that changes the town either saves one entry, or raises and changes nothing."""

    question: Question

    def __init__(self, content: Content, history: History, world: World, shelf: Shelf | None) -> None:
        self.content, self.history = content, history
        self.shelf = shelf  # None for a town that lives in memory only
        self.sitting = history.sittings + 1
        self.notices: list[str] = []
        self._engine = self._new_engine(world, [], 0)

    @classmethod
    def found(
        cls,
        content: Content,
        name: str | None,
        shelf: Shelf | None = None,
        *,
        seed: int | None = None,
        events: int | None = None,
        seen_cards: tuple[str, ...] = (),
        players: tuple[str, ...] = (),
    ) -> Self:
        """A town without a name is not saved until its first answer, which names its folder."""
        campaign = cls(content, History(), World(), shelf)
        number = secrets.randbelow(10**9) if seed is None else seed
        engine = campaign._engine
        campaign.question = engine.act(
            lambda turn: found(turn, name, number, events or USUAL_EVENTS, seen_cards, players),
            stream=f"{number}:founding",
        )
        entry = campaign._entry("the founding")
        if name is not None:
            campaign._save(entry)
        campaign.history.add(entry)
        engine.facts = []
        return campaign

    @classmethod
    def resume(cls, content: Content, shelf: Shelf) -> Self:
        history, world = shelf.load()
        campaign = cls(content, history, world, shelf)
        if shelf.was_torn:
            campaign.notices.append("The last entry was cut short as it was being saved, so it has been set aside.")
        campaign._restart(world)
        return campaign

    @property
    def world(self) -> World:
        return self._engine.world

    @property
    def folder(self) -> Path | None:
        return self.shelf.folder if self.shelf else None

    def refold(self) -> World:
        """A world of its own, from what has been saved."""
        return fold(self.history.done)

    def close(self) -> None:
        if self.shelf:
            self.shelf.release()

    def answer(self, typed: str) -> list[Beat]:
        """Returns what followed, as far as the next question."""
        answer = self.question.read(typed)
        return self._commit(f"your answer to “{self.question.prompt}”", lambda: self._engine.answer(answer))

    def act(self, label: str, action: Action) -> list[Beat]:
        """Runs a command."""
        return self._commit(label, lambda: self._engine.act(action))

    def undo(self) -> Entry:
        """Returns the entry that was undone."""
        if len(self.history.done) < 2:
            raise DoomsError("There is nothing to undo.")
        self._turn_back("undo")
        return self.history.undone[-1]

    def redo(self) -> Entry:
        if not self.history.undone:
            raise DoomsError("There is nothing to redo.")
        self._turn_back("redo")
        return self.history.done[-1]

    def _turn_back(self, kind: Literal["undo", "redo"]) -> None:
        entry = Entry(format=FORMAT, sitting=self.sitting, kind=kind)
        self._save(entry)
        self.history.add(entry)
        self._restart(self.refold())

    def _commit(self, label: str, play: Callable[[], Question]) -> list[Beat]:
        try:
            question = play()
            facts = self._engine.facts
            if self.shelf and any(isinstance(fact, Renamed) and fact.id == TOWN for fact in facts):
                self.shelf.require_own_name(self.world.name_of(TOWN))
            entry = self._entry(label)
            self._save(entry)
        except Exception:
            self._restart(self.refold())
            raise
        self.history.add(entry)
        self.question, self._engine.facts = question, []
        return self.beats_of(entry)

    def beats_of(self, entry: Entry) -> list[Beat]:
        """Of the latest entry."""
        own = {id(fact) for fact in entry.facts}
        return [beat for beat in self.world.story[-len(own) :] if id(beat.fact) in own]

    def _entry(self, label: str) -> Entry:
        engine = self._engine
        agenda: list[Any] = msgspec.json.decode(msgspec.json.encode(engine.agenda))
        changed = None if agenda == self.history.agenda() else agenda
        return Entry(
            format=FORMAT, sitting=self.sitting, label=label, facts=engine.facts, agenda=changed, tick=engine.tick
        )

    def _save(self, entry: Entry) -> None:
        if self.shelf:
            self.shelf.append(entry, self.world.name_of(TOWN), self.history.done)

    def _new_engine(self, world: World, agenda: list[Step], tick: int) -> Engine:
        return Engine(world, self.content, agenda, tick, self.sitting, self.refold)

    def _restart(self, world: World) -> None:
        """Takes up the saved steps. Any facts that it takes to reach a question are saved with the next action."""
        saved, tick = self.history.agenda(), self.history.done[-1].tick
        steps = [step for step in map(read_step, saved) if step]
        self._engine = self._new_engine(world, list(steps), tick)
        try:
            self.question = self._engine.advance()
        except (LookupError, msgspec.ValidationError):  # a step that reads, but is about something that has gone
            steps = []
            self._engine = self._new_engine(self.refold(), [], tick)
            self.question = self._engine.advance()
        if len(steps) < len(saved):
            self.notices.append("This version cannot take up the question you left at, so the story moves on from it.")
