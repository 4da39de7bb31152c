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
from journal.story.flags import help_flag, holds
from journal.world.facts import ChoiceMade, Lost, Result, RolesCast, Winner
from journal.world.hexes import Hex
from journal.world.marks import capitalised
from journal.world.state import World
from journal.world.things import Thing

MOST_QUESTIONS = 2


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

    told = _what_counted(turn, features, choice.tags) if card.kind == "doom" else []
    effects = Effects(turn, cast, scene.words, hearth_floor=int(bool(staged.haven_card)), found_at=found_at)
    effects.make(outcome.changes)
    told.append(turn.teller.tell(outcome.text, cast, scene.words))
    if card.kind == "doom" and result == "lost":
        change_hearth(turn, -1)
        if not effects.took_a_name:
            told.append(_take_a_building(turn, cast))
    if winner == "tie" and who:
        told.append(_pay_for_tie(turn, who))
    turn.emit(RolesCast(dict(cast.roles)))
    turn.narrate(*told, *effects.bequests)
    if not staged.haven_card:
        turn.emit(ChoiceMade(choice.id, result, who, turn.teller.tell(choice.deed, cast, scene.words)))
    epitaphs, turn.next_steps = turn.next_steps, []
    turn.then(ConfirmFeatures(tuple(effects.proposals)), *_questions(turn, scene, cast), *epitaphs)


def _what_counted(turn: Turn, features: Sequence[Thing], skills: Sequence[str]) -> list[str]:
    """Names one thing that the town built, learnt or kept, and has not yet leant on in this doom."""
    for thing in features:
        if thing.kind in ("building", "site", "custom", "heirloom") and not _was_named(turn.world, thing):
            symbol = f"doom_{thing.kind}" if thing.kind in ("custom", "heirloom") else "doom_place"
            turn.emit(RolesCast({f"leant_on_{thing.id}": thing.id}, recalls=_with_recall(turn.world, thing)))
            cast = turn.cast_of(thing=thing.id, person=thing.owner or "")
            cast.flags.append(help_flag(thing.tags, skills))
            return [turn.teller.tell(f"#{symbol}#", cast)]
    return []


def _was_named(world: World, thing: Thing) -> bool:
    return thing.id in world.chapters[-1].roles.values()


def _with_recall(world: World, thing: Thing) -> tuple[int, ...]:
    chapter = world.chapters[-1]
    return tuple(sorted({*chapter.recalls, thing.chapter} - {0, chapter.number}))


def _take_a_building(turn: Turn, cast: Cast) -> str:
    """A doom's every win takes something with a name: the building in the scene, if there is one."""
    standing = turn.world.standing("building")
    building = max(standing, key=lambda b: (b.id in cast.roles.values(), b.chapter)) if standing else add_house(turn)
    turn.emit(Lost(building.id, turn.content.line("names.lost_to_doom")))
    return turn.tell("own_doom_loss", building=building.id)


def _pay_for_tie(turn: Turn, who: str) -> str:
    person = turn.world.people[who]
    if turn.world.stores:
        change_stores(turn, -1)
        return turn.tell("tie_stores")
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
