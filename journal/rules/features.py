"""Personal features: typed by the player, and confirmed after an event."""

import re

from journal.errors import DoomsError, did_you_mean
from journal.rules.effects import Proposal
from journal.rules.question import Question
from journal.rules.survival import STORY_FEATURE
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.world.facts import Lost
from journal.world.lookup import find, folded, split_name
from journal.world.marks import TOWN, literal, mark
from journal.world.people import SKILLS
from journal.world.state import World

_SKILL_TAG = re.compile(rf"\s*#({'|'.join(SKILLS)})\b", re.IGNORECASE)


def split_tags(typed: str) -> tuple[str, tuple[str, ...]]:
    """Marked text and skills, from "throws far #hunt #fight"."""
    text = _SKILL_TAG.sub("", typed).strip()
    if unknown := re.search(r"(?<=\s)#([A-Za-z]+)$", text):
        raise DoomsError(f"The skills are {', '.join(SKILLS)}.{did_you_mean(unknown[1], SKILLS, likeness=0.6)}")
    return literal(text), tuple(tag.lower() for tag in _SKILL_TAG.findall(typed))


def edit_feature(turn: Turn, owner: str, typed: str) -> None:
    """ "text" gains a feature, "-text" loses one, and "old > new" changes one. The owner is a person or TOWN."""
    world = turn.world
    held = world.standing("custom") if owner == TOWN else world.standing("feature", owner=owner)
    old, arrow, new = typed.partition(">")
    if not arrow:
        old, new = (typed[1:], "") if typed.startswith(("-", "−")) else ("", typed.removeprefix("+"))
    lost = world.things[find(world, old, (thing.id for thing in held), "feature")] if old.strip() else None
    text, tags = split_tags(new)
    if not (lost or text):
        raise DoomsError("Say what the feature is.")
    if lost:
        turn.emit(Lost(lost.id))
    if text:
        tags = tags or (lost.tags if lost else ())
        turn.gain("custom" if owner == TOWN else "feature", text, tags=tags, owner=None if owner == TOWN else owner)


class ConfirmFeatures(Step):
    """One question for all of an event's feature changes."""

    proposals: tuple[Proposal, ...]

    def _open(self, world: World) -> list[Proposal]:
        return [proposal for proposal in self.proposals if world.people[proposal.who].alive]

    def ask(self, world: World, content: Content) -> Question | None:
        if not (proposals := self._open(world)):
            return None
        return Question(
            "line",
            content.line("features.ask_one" if len(proposals) == 1 else "features.ask_many"),
            suggestions=(content.line("features.keep"), content.line("features.drop")),
            lines=tuple(f"{mark(proposal.who)} {proposal.text}" for proposal in proposals),
            hint=content.line("features.hint", name=world.name_of(proposals[0].who)),
        )

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        if folded(answer) in ("no", "n", "none", turn.content.line("features.drop")):
            return
        edits = {}
        if folded(answer) not in ("", "yes", "y", "ok", turn.content.line("features.keep")):
            living = [person.id for person in world.living()]
            edits = dict(split_name(world, part, living, "living person") for part in answer.split(";") if part.strip())
        for proposal in self._open(world):
            held = [feature.name for feature in world.standing("feature", owner=proposal.who)]
            if proposal.who not in edits and proposal.text not in held:
                turn.gain("feature", proposal.text, tags=proposal.tags, owner=proposal.who, key=STORY_FEATURE)
        for who, typed in edits.items():
            edit_feature(turn, who, typed)
