"""How a scene comes out: the changes, the telling, and the questions that follow."""

from collections.abc import Sequence
from copy import deepcopy

from journal.rules.effects import Effects
from journal.rules.features import ConfirmFeatures
from journal.rules.staging import Staged
from journal.rules.survival import afflict, may_be_harmed
from journal.rules.town import add_house, change_hearth, change_stores
from journal.rules.turn import Turn
from journal.rules.writing import Write
from journal.story.cards import Choice, Outcome, Scene
from journal.story.casting import Cast
from journal.story.flags import holds
from journal.world.facts import ChoiceMade, Lost, Result, RolesCast, Winner
from journal.world.hexes import Hex
from journal.world.marks import capitalised
from journal.world.things import Thing

MOST_QUESTIONS = 2
_CREDITED = "what counted"  # a role that no card can name
_TOWNS_OWN = ("building", "site", "custom")


def conclude(
    turn: Turn,
    staged: Staged,
    choice: Choice,
    winner: Winner | None,
    features: Sequence[Thing] = (),
    *,
    found_at: Hex | None = None,
) -> None:
    """`winner` is None for a choice without a roll. `features` are those that were rolled with."""
    world = turn.world
    card, cast = staged.card(world), deepcopy(staged.cast)
    scene = card.scene(staged.number)
    result: Result = "told" if winner is None else "lost" if winner == "oracle" else "won"
    plain = Outcome(text=choice.text or "", changes=choice.changes)
    outcome = {"told": plain, "won": choice.win or plain, "lost": choice.lose or plain}[result]
    who = cast.roles.get(choice.who or "")

    effects = Effects(turn, cast, scene.words, hearth_floor=int(bool(staged.haven_card)), found_at=found_at)
    effects.make(outcome.changes)
    told = [turn.teller.tell(outcome.text, cast, scene.words)]
    if card.kind == "doom" and result == "lost":
        change_hearth(turn, -1)
        if not effects.took_a_name:
            told.append(_take_a_building(turn, cast))
    if winner == "tie" and who:
        told.append(_pay_for_tie(turn, who, card.kind == "doom"))
    turn.emit(RolesCast(dict(cast.roles)))
    if card.kind == "doom" and winner == "town" and who:
        told.append(_what_counted(turn, features, who))
    turn.narrate(*told, *effects.bequests, strand=staged.strand)
    if not staged.haven_card:
        turn.emit(ChoiceMade(choice.id, result, who, turn.teller.tell(choice.deed, cast, scene.words)))
    epitaphs, turn.next_steps = turn.next_steps, []
    turn.then(ConfirmFeatures(tuple(effects.proposals)), *_questions(turn, scene, cast), *epitaphs)


def _what_counted(turn: Turn, features: Sequence[Thing], who: str) -> str:
    """Once in a doom, a win is credited to something that lent it a die, and that the reader has seen made or kept."""
    world, chapter = turn.world, turn.world.chapters[-1]
    if _CREDITED in chapter.roles or not world.people[who].alive:
        return ""
    named = {*chapter.roles.values(), *(earlier.roles.get(_CREDITED) for earlier in world.chapters)}
    things = [
        thing
        for thing in features
        if thing.id not in named and thing.lost is None and thing.chapter < chapter.number
        if (thing.owner == who if thing.kind == "heirloom" else thing.chapter and thing.kind in _TOWNS_OWN)
    ]
    if not things:
        return ""
    thing = max(things, key=lambda thing: (thing.owner == who, thing.kind == "building"))
    turn.emit(RolesCast({_CREDITED: thing.id}, recalls=tuple(sorted({*chapter.recalls, thing.chapter} - {0}))))
    is_own_work = thing.kind == "building" and thing.owner == who
    return turn.tell("doom_own_work" if is_own_work else f"doom_{thing.kind}", thing=thing.id, person=who)


def _take_a_building(turn: Turn, cast: Cast) -> str:
    """A doom's every win takes something with a name: the building in the scene, if there is one."""
    standing = turn.world.standing("building")
    building = max(standing, key=lambda b: (b.id in cast.roles.values(), b.chapter)) if standing else add_house(turn)
    turn.emit(Lost(building.id, turn.content.line("names.lost_to_doom")))
    return turn.tell("own_doom_loss", building=building.id)


def _pay_for_tie(turn: Turn, who: str, in_doom: bool) -> str:
    person = turn.world.people[who]
    if turn.world.stores:
        change_stores(turn, -1)
        return turn.tell("tie_stores_in_doom" if in_doom else "tie_stores")
    if not may_be_harmed(turn.world, person):
        return ""
    afflict(turn, person, "hurt")
    return turn.tell("tie_hurt", person=who)


def _questions(turn: Turn, scene: Scene, cast: Cast) -> list[Write]:
    flags = turn.teller.flags(cast)
    fitting = [prompt for prompt in scene.questions if holds(prompt.when, flags)][:MOST_QUESTIONS]

    def tell(text: str) -> str:
        return capitalised(turn.teller.tell(text, cast, scene.words))

    return [Write(tell(one.ask), tell(one.lead)) for one in fitting]
