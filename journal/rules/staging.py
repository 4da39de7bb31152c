"""Setting a scene: making whoever it lacks, and telling its opening."""

import msgspec
from msgspec import Struct

from journal.rules.town import add_house
from journal.rules.townsfolk import ages_to_match, make_child, make_incomer
from journal.rules.turn import Turn
from journal.story.cards import Card, Role, Scene
from journal.story.casting import Cast, is_gone
from journal.story.content import Content
from journal.story.flags import holds
from journal.story.spares import with_spares
from journal.world.facts import RolesCast, SavedCard
from journal.world.state import World

_MADE_AGES = (18, 40)


class Offer(Struct, frozen=True):
    """A choice's words as they were first told, so that a town resumes at the very question."""

    label: str
    stake: str
    against: tuple[str, ...]


class Staged(Struct, frozen=True, omit_defaults=True):
    """A scene in play."""

    cast: Cast
    number: int = 0  # which of a doom's scenes
    haven_card: SavedCard | None = None  # an event's card is saved with its chapter
    odds_against: tuple[str, ...] = ()  # more dice for the Oracle
    odds_for: tuple[str, ...] = ()  # and for the town
    heralded: str = ""  # a sentence before the opening, which recalls the sign that is coming true
    foretold: str = ""  # and one after it, which recalls a doom's warning
    offers: dict[str, Offer] = {}  # the choices that fit, by id
    opening: tuple[str, ...] = ()  # the ids of its paragraphs
    present: tuple[str, ...] = ()  # roles that were alive or standing when it opened
    new_to_chapter: tuple[str, ...] = ()

    @property
    def strand(self) -> str:
        """A haven scene is short, so its opening and outcome make one paragraph in the chronicle."""
        return str(self.haven_card["id"]) if self.haven_card else ""

    def card(self, world: World) -> Card:
        return msgspec.convert(self.haven_card or world.chapters[-1].card, Card)

    def scene(self, world: World) -> Scene:
        return self.card(world).scene(self.number)

    def departed(self, world: World) -> list[str]:
        """Roles that a command has since killed or destroyed."""
        return [role for role in self.present if is_gone(world, self.cast.roles[role])]

    def people(self, world: World) -> list[str]:
        return [id for id in self.cast.roles.values() if id in world.people and world.people[id].alive]


def saved(card: Card, content: Content | None = None) -> SavedCard:
    """With `content`, it will outlast that content."""
    kept = with_spares(card, content.phrases) if content else card
    result: SavedCard = msgspec.json.decode(msgspec.json.encode(kept))
    return result


def stage(turn: Turn, staged: Staged, *, dropped: tuple[str, ...] = ()) -> Staged:
    """Completes the cast, tells the opening and words the choices."""
    world, scene, cast = turn.world, staged.scene(turn.world), staged.cast
    for name in cast.lacking:
        cast.roles[name] = _make_for(turn, scene.roles[name], cast)
    cast.lacking = []
    known = set(world.chapters[-1].cast) - set(dropped)
    turn.emit(RolesCast(dict(cast.roles), dropped, tuple(cast.recalls)))

    def tell(text: str | list[str]) -> str:
        return turn.teller.tell(text, cast, scene.words)

    flags = turn.teller.flags(cast)
    return msgspec.structs.replace(
        staged,
        opening=tuple(turn.narrate(staged.heralded, tell(scene.text), staged.foretold, strand=staged.strand)),
        offers={
            choice.id: Offer(tell(choice.label), tell(choice.stake), tuple(map(tell, choice.against)))
            for choice in scene.choices
            if holds(choice.when, flags)
        },
        present=tuple(role for role, id in cast.roles.items() if not is_gone(world, id)),
        new_to_chapter=tuple(id for id in staged.people(world) if id not in known),
    )


def _make_for(turn: Turn, role: Role, cast: Cast) -> str:
    if role.kind == "building":
        return add_house(turn).id
    people = turn.world.people
    if match := people.get(cast.roles.get(role.match_for or "", "")):
        return make_incomer(turn, ages_to_match(turn.world, match), role.skill).person.id
    youngest, oldest = role.age or _MADE_AGES
    parent = people.get(cast.roles.get(role.child_of or "", ""))
    ages = (youngest, oldest if parent else min(oldest, youngest + 15))
    return make_child(turn, ages if role.age or not parent else (16, 70), role.skill, parent).person.id
