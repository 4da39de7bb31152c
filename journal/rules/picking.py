"""The player's own list of the features that count in a roll."""

import re

from journal.errors import DoomsError
from journal.rules.contest import Contest
from journal.rules.pools import available_features, credited
from journal.rules.question import Question
from journal.rules.scene import Choose
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.state import World

MOST_PICKED = 6


class PickFeatures(Step):
    """The player changes the list of features that count for one choice."""

    aside = True
    choosing: Choose
    choice: str

    def _features(self, world: World, content: Content) -> tuple[Contest, list[str]] | None:
        if not (choice := self.choosing.open_choice(world, self.choice)):
            return None
        sides = self.choosing.contest(world, content, choice)
        available = available_features(world, sides.who, self.choosing.staged.people(world))
        return sides, list(dict.fromkeys(thing.id for thing in sides.features + available))

    def ask(self, world: World, content: Content) -> Question | None:
        if not (found := self._features(world, content)):
            return None
        sides, ids = found
        lines = [f"{number:>2}  {credited(world.things[id], sides.who)}" for number, id in enumerate(ids, 1)]
        against = ", ".join(sides.oracle.features) or content.line("scene.nothing")
        nothing = content.line("scene.none")
        return Question(
            "line",
            content.line("scene.pick_features", who=sides.town.name, against=against),
            suggestions=(" ".join(str(number) for number in range(1, len(sides.features) + 1)) or nothing, nothing),
            lines=tuple(lines),
            hint=content.line("scene.pick_hint"),
        )

    def resolve(self, turn: Turn, answer: str) -> None:
        picked = dict(self.choosing.picked)
        if found := self._features(turn.world, turn.content):
            by_number = {str(number): id for number, id in enumerate(found[1], 1)}
            is_none = answer.lower() in ("0", turn.content.line("scene.none"))
            numbers = [] if is_none else list(dict.fromkeys(re.findall(r"[^\s,]+", answer)))
            if len(numbers) > MOST_PICKED or not all(number in by_number for number in numbers):
                raise DoomsError(f"Give up to {MOST_PICKED} numbers from 1 to {len(by_number)}, or none.")
            picked[self.choice] = tuple(by_number[number] for number in numbers)
        turn.then(Choose(self.choosing.staged, picked))
