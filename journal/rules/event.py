"""Opening a chapter, on a card or on a doom."""

import msgspec

from journal.rules.deck import choose_dooms, next_kind
from journal.rules.drawing import draw
from journal.rules.friends import oracle_of
from journal.rules.scene import Choose
from journal.rules.staging import Staged, saved, stage
from journal.rules.town import pass_days
from journal.rules.turn import Step, Turn
from journal.story.cards import Card
from journal.story.casting import Casting, is_gone
from journal.story.past import outcome_flags
from journal.world.calendar import days_until
from journal.world.facts import ChapterOpened, ChoiceMade, Lost
from journal.world.marks import literal


class OpenChapter(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        self._open(turn)
        if oracle := oracle_of(turn.world):
            turn.remark(turn.content.line("table.oracle_is", oracle=literal(oracle)))

    def _open(self, turn: Turn) -> None:
        world = turn.world
        if next_kind(world) == "doom":
            self._meet_doom(turn)
        elif found := draw(turn, next_kind(world)):
            card, cast = found
            turn.emit(ChapterOpened(saved(card, turn.content), turn.teller.tell(card.title, cast, card.words)))
            turn.then(Choose(stage(turn, Staged(cast))))
        else:  # the player's limits and packs leave nothing to draw
            quiet = Card(id="quiet-season", kind="discover", title=turn.content.line("scene.quiet_title"))
            turn.emit(ChapterOpened(saved(quiet), quiet.title), ChoiceMade("none", "told"))
            turn.narrate(turn.content.line("scene.quiet"))

    @staticmethod
    def _meet_doom(turn: Turn) -> None:
        choose_dooms(turn)  # does nothing, unless this is a repaired town that has lost one
        doom = turn.world.dooms[turn.world.dooms_met]
        card = msgspec.convert(doom.card, Card)
        if season := card.scene(0).season:
            pass_days(turn, days_until(season, turn.world.day))
        turn.emit(ChapterOpened(doom.card, turn.teller.tell(card.title)))


class OpenDoomScene(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        world, chapter = turn.world, turn.world.chapters[-1]
        number = len(chapter.choices)
        scene = msgspec.convert(chapter.card, Card).scene(number)
        if scene.season:
            pass_days(turn, days_until(scene.season, world.day))
        keep = {role: id for role, id in chapter.roles.items() if role in scene.roles and not is_gone(world, id)}
        if len(set(keep.values())) < len(keep):  # one person had two of these roles, in different scenes
            keep = {role: id for id, role in {id: role for role, id in keep.items()}.items()}
        cast = Casting(world, scene, turn.random, keep=keep).cast(at_any_cost=True)
        assert cast, "a doom's roles are people and buildings, which can be made"
        cast.flags += outcome_flags(chapter)
        turn.remark(turn.content.line(f"doom.scene_{number + 1}", ordinal=turn.content.line(f"doom.{world.dooms_met}")))
        foretold = "" if number else "\n\n" + turn.tell("omen_true", omen=world.dooms[world.dooms_met - 1].omen)
        turn.then(Choose(stage(turn, Staged(cast, number, foretold=foretold))))


class CloseEvent(Step):
    """A sequel answers the threads that the chapter it follows opened."""

    def resolve(self, turn: Turn, answer: str) -> None:
        chapter = turn.world.chapters[-1]
        if chapter.card.get("follows"):
            threads = turn.world.standing("thread")
            turn.emit(*(Lost(thread.id) for thread in threads if thread.chapter in chapter.recalls))
