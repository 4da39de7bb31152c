"""The end of a town, and how it is remembered."""

from journal.rules.deck import DOOMS
from journal.rules.friends import winners
from journal.rules.question import Option, Question
from journal.rules.turn import Step, Turn
from journal.rules.writing import Write, note
from journal.story.content import Content
from journal.story.past import ruins
from journal.world.facts import Ending, Lost, StageReached, TownEnded
from journal.world.marks import TOWN, listed, literal, mark
from journal.world.state import World

DOOM_SCENES = 3
# A careful town meets each doom with a full Hearth, so it is the last doom's rolls that decide, best of three.
FATAL_LOSSES = 2
MEMORIES = ("legend", "history", "dig")


def ending_due(world: World) -> Ending | None:
    if not world.chapters:
        return None
    chapter = world.chapters[-1]
    in_doom = chapter.kind == "doom" and world.stage == "event"
    if world.hearth <= 0 or not world.adults():
        return "fell" if in_doom else "dwindled"
    if in_doom and _last_doom_losses(world) >= FATAL_LOSSES:
        return "fell"
    return "endured" if in_doom and world.dooms_met == DOOMS and len(chapter.choices) >= DOOM_SCENES else None


def _last_doom_losses(world: World) -> int:
    return sum(choice.result == "lost" for choice in world.chapters[-1].choices) if world.dooms_met == DOOMS else 0


def _is_in_mid_event(world: World) -> bool:
    if world.stage != "event":
        return False
    chapter = world.chapters[-1]
    return len(chapter.choices) < (DOOM_SCENES if chapter.kind == "doom" else 1)


def hangs_on_this_roll(world: World) -> bool:
    return _last_doom_losses(world) == FATAL_LOSSES - 1


class End(Step):
    ending: Ending

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        turn.agenda.clear()
        is_cut_short = self.ending == "retired" and _is_in_mid_event(world)
        turn.emit(TownEnded(self.ending, winners(world, self.ending)))
        fell = world.chapters[-1].card.get("fell") if self.ending == "fell" else None
        turn.narrate(
            turn.teller.tell(fell) if fell else turn.tell(f"ending_{'cut_short' if is_cut_short else self.ending}")
        )
        # What was foretold comes true even so.
        omens = world.standing("omen")
        turn.emit(*(Lost(omen.id) for omen in omens))
        told = [turn.tell("omen_late", sign=omen.note) for omen in omens]
        if unmet := [f"“{doom.omen}”" for index, doom in world.dooms.items() if index >= world.dooms_met]:
            told.append(turn.tell("omens_ahead" if self.ending == "retired" else "omens_unmet", omens=" ".join(unmet)))
        turn.narrate(*told)
        if world.settings.players:
            names = listed([literal(name) for name in world.winners or world.settings.players])
            turn.narrate(turn.content.line(f"table.{self.ending}", names=names))


class Remember(Step):
    def ask(self, world: World, content: Content) -> Question:
        options = tuple(Option(memory, content.line(f"memory.{memory}")) for memory in MEMORIES)
        fitting = {"endured": "history", "fell": "legend"}.get(world.ending or "", "dig")
        return Question("choice", content.line("memory.ask", town=mark(TOWN)), options, suggestions=(fitting,))

    def resolve(self, turn: Turn, answer: str) -> None:
        """The epilogue is made of what mattered most in this town's own story."""
        world, memory = turn.world, f"memory_{answer}"
        places = world.standing("building", "site")
        told = [turn.tell(memory)]
        if places:
            told.append(turn.tell(f"{memory}_place", place=max(places, key=lambda p: (len(p.tags), p.chapter > 0)).id))
        if lost := ruins(world):
            told.append(turn.tell(f"{memory}_ruin", ruin=max(lost, key=lambda ruin: ruin.chapter > 0).id))
        turn.narrate(*told)
        told = []
        if dead := [person for person in world.people.values() if not person.alive]:
            told.append(turn.tell(f"{memory}_grave", dead=max(dead, key=lambda person: person.scenes).id))
        if heirlooms := world.standing("heirloom"):
            heirloom = max(heirlooms, key=lambda thing: len(thing.former_owners))
            told.append(turn.tell(f"{memory}_heirloom", heirloom=heirloom.id, person=heirloom.owner or ""))
        if threads := world.standing("thread"):
            thread = max(threads, key=lambda thread: "mystery" in thread.tags)
            told.append(turn.tell(f"{memory}_thread", thread=thread.id))
        turn.narrate(*told)
        line = turn.content.line
        turn.then(Write(line(f"memory.{answer}_ask", town=mark(TOWN)), line(f"memory.{answer}_lead")), CloseStory())


class CloseStory(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        turn.emit(StageReached("afterword"))


class Afterword(Step):
    """The prompt stays for notes and revisions."""

    def ask(self, world: World, content: Content) -> Question:
        return Question("over", content.line("memory.over", town=mark(TOWN)), suggestions=("/quit",))

    def resolve(self, turn: Turn, answer: str) -> None:
        if answer:
            note(turn, answer)
