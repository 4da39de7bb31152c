"""Dice that come up as a test says."""

from random import Random

from journal.rules.turn import Turn
from journal.story.content import built_in


class RiggedDice:
    """`faces` are by table name, or by key under `[roll]`, and come up in order. Then a die shows `rest`.

    `wins` says how each Fate Roll goes, and the last word stands for the rest.
    """

    def __init__(self, wins=(True,), rest=4, **faces):
        content = built_in()
        self.wins, self.rest = list(wins), rest
        self.purposes = {table.title for table in content.tables.values()}
        self.purposes |= {text for key, text in content.wording.items() if key.startswith("roll.")}
        self.faces = {}
        for name, own in faces.items():
            table = content.tables.get(name.replace("_", "-"))
            self.faces[table.title if table else content.line(f"roll.{name}")] = list(own)

    def roll(self, count, sides, purpose):
        purpose = purpose.removesuffix(built_in().line("table.again", purpose=""))
        if purpose in self.purposes:
            own = self.faces.get(purpose, [])
            return [own.pop(0) if own else self.rest for _ in range(count)]
        if purpose != built_in().line("fate.oracle"):
            return [6 if self.wins[0] else 1] * count
        if len(self.wins) > 1:
            self.wins.pop(0)
        return [3] * count


def resolve(world, step, answer="", **rigging):
    """Returns the turn, with what it did and what comes next."""
    turn = Turn(world, built_in(), RiggedDice(**rigging), Random(0))
    step.resolve(turn, answer)
    turn.finish()
    return turn


def keys(world, step):
    return [option.key for option in step.ask(world, built_in()).options]
