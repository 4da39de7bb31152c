"""Steps, and the means that a step has to change the world."""

from itertools import count
from random import Random
from typing import ClassVar

from msgspec import Struct

from journal.rules.dice import Dice
from journal.rules.question import Question
from journal.story.cards import Text
from journal.story.casting import Cast
from journal.story.content import Content
from journal.story.english import distinct, sentence_case
from journal.story.pronouns import with_pronouns
from journal.story.teller import Teller
from journal.world.facts import Fact, Gained, Narrated, PhrasesUsed, Remarked
from journal.world.fold import apply
from journal.world.hexes import Hex
from journal.world.state import World
from journal.world.things import MapSymbol, Thing, ThingKind


class Step(Struct, omit_defaults=True, tag=True, tag_field="step"):
    """Something that is still to happen, as plain data that is saved with each entry.

    A command may change the world between any two steps, so a step holds ids and checks them when its time comes.
    List a new step in agenda.py.
    """

    # A step that a command started draws on dice of its own, so that asking the oracle never alters the game.
    aside: ClassVar[bool] = False

    def ask(self, world: World, content: Content) -> Question | None:
        """None if there is nothing to ask, and then it resolves at once with an empty answer."""
        return None

    def resolve(self, turn: "Turn", answer: str) -> None:
        """Raises DoomsError for an answer that will not do."""
        raise NotImplementedError


class Turn:
    """One step or command in progress. Facts apply as they are emitted."""

    def __init__(self, world: World, content: Content, dice: Dice, random: Random, sitting: int = 0) -> None:
        self.world, self.content, self.dice = world, content, dice
        self.random = random  # for the storyteller's picks, which are not dice
        self.teller = Teller(world, content, random)
        self.sitting = sitting
        self.facts: list[Fact] = []
        self.next_steps: list[Step] = []
        self.agenda: list[Step] = []  # what was already waiting

    def emit(self, *facts: Fact) -> None:
        self.facts.extend(facts)
        apply(self.world, facts, self.sitting)

    def then(self, *steps: Step) -> None:
        """Puts steps ahead of those already waiting, in the order given."""
        self.next_steps.extend(steps)

    def finish(self) -> None:
        if self.teller.used:
            self.emit(PhrasesUsed(tuple(self.teller.used)))
            self.teller.used.clear()

    def tell(self, symbol: str, /, **bindings: str) -> str:
        """Expands a grammar symbol. Each binding is the id of a person or thing, or else marked text."""
        return self.teller.tell(f"#{symbol}#", self.cast_of(**bindings))

    def cast_of(self, **bindings: str) -> Cast:
        cast = Cast()
        for name, bound in bindings.items():
            is_id = bound in self.world.people or bound in self.world.things
            (cast.roles if is_id else cast.values)[name] = bound
        return cast

    def tell_text(self, text: Text, /, **bindings: str) -> str:
        return self.teller.tell(text, self.cast_of(**bindings))

    def narrate(self, *sentences: str, strand: str = "", is_retold: bool = False) -> list[str]:
        """Adds marked text to the story, as one paragraph unless it holds blank lines. Returns the paragraphs' ids."""
        ids = []
        paragraphs = " ".join(sentences).split("\n\n")
        for paragraph in paragraphs:
            if text := " ".join(paragraph.split()):
                ids.append(self.text_id())
                text = with_pronouns(sentence_case(text), self.world.people)
                self.emit(Narrated(ids[-1], text, "" if paragraphs[1:] else strand, is_retold))
        return ids

    def report(self, *sentences: str) -> None:
        """Narrates a piece of news from between events, which the chronicle joins to the news on either side."""
        self.narrate(*sentences, strand="news")

    def remark(self, text: str) -> None:
        self.emit(Remarked(text))

    def text_id(self) -> str:
        """A repaired town may have gaps in its numbering."""
        return next(id for number in count(len(self.world.texts) + 1) if (id := f"n{number}") not in self.world.texts)

    def gain(
        self,
        kind: ThingKind,
        name: str,
        *,
        tags: tuple[str, ...] = (),
        owner: str | None = None,
        key: str = "",
        note: str = "",
        at: Hex | None = None,
        symbol: MapSymbol | None = None,
        due: int | None = None,
    ) -> Thing:
        id = f"t{len(self.world.things) + 1}"
        if kind in ("heirloom", "site"):  # a scene that comes round again makes another, and never the same one
            name = distinct(name, {thing.name for thing in self.world.things.values()})
        self.emit(Gained(id, kind, name, tags, owner, key, note, at, symbol, due))
        return self.world.things[id]
