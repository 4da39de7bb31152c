"""Opening a chapter: drawing a card that fits the town, or meeting a doom."""

from collections.abc import Iterator, Sequence

import msgspec

from journal.rules.deck import choose_dooms, next_kind
from journal.rules.friends import oracle_of
from journal.rules.scene import Choose
from journal.rules.staging import Staged, saved, stage
from journal.rules.town import pass_days
from journal.rules.turn import Step, Turn
from journal.story.cards import Card
from journal.story.casting import Cast, Casting, is_gone
from journal.story.flags import allowed, holds
from journal.story.past import dating, is_due, outcome_flags, quotation
from journal.world.calendar import YEAR, days_until
from journal.world.facts import ChapterOpened, ChoiceMade, Lost
from journal.world.marks import literal
from journal.world.state import Chapter, World

EVENT_KINDS = ("discover", "challenge", "build")
# How much likelier each sort of card is than a plain one. Few of them fit at any one time.
SEQUEL_WEIGHT = 14.0
OPEN_RECALL_WEIGHT = 2.0
DUE_THREAD_WEIGHT = 5.0
PARTICULAR_WEIGHT = 1.7  # for each condition of its own that holds
SEEN_BEFORE_WEIGHT = 0.03
OWN_CARD_WEIGHT = 500.0  # whoever has written a card wants to see it played


def _followed(world: World, card: Card) -> Chapter | None:
    if not card.follows:
        return None
    earlier = [chapter for chapter in world.chapters if chapter.id == card.follows.card and chapter.choices]
    # A plan of the player's own left nothing that the sequel could know about.
    if not earlier or earlier[-1].choices[-1].choice == "own-plan":
        return None
    return earlier[-1] if world.day - earlier[-1].day >= card.follows.years * YEAR else None


def _weight(turn: Turn, card: Card, threads_due: bool) -> float:
    weight = PARTICULAR_WEIGHT ** min(2, sum(not condition.startswith("not ") for condition in card.when))
    if card.follows:
        weight *= SEQUEL_WEIGHT
    elif card.recalls:
        weight *= DUE_THREAD_WEIGHT if threads_due and card.roles[card.recalls].kind == "thread" else OPEN_RECALL_WEIGHT
    if card.id in turn.world.seen_cards:
        return weight * SEEN_BEFORE_WEIGHT
    return weight * OWN_CARD_WEIGHT if card.id in turn.content.own_cards else weight


def castable(turn: Turn, cards: Sequence[Card]) -> Iterator[tuple[Card, Cast]]:
    """The cards that fit the town as it is, each with its cast, in a weighted shuffle."""
    world, random, flags = turn.world, turn.random, turn.teller.flags()
    threads_due = any(is_due(world, thread) for thread in world.standing("thread"))
    for card in sorted(cards, key=lambda card: random.expovariate(_weight(turn, card, threads_due))):
        past = _followed(world, card)
        past_flags = outcome_flags(past) if past else []
        if (
            (card.follows and not past)
            or not allowed(card.themes, world)
            or not holds(card.when, {*flags, *past_flags})
        ):
            continue
        if not (cast := Casting(world, card, random, recalled=card.recalls, past=past).cast()):
            continue
        cast.flags += past_flags
        if past:
            cast.recalls.append(past.number)
            cast.values.update({f"past.{facet}": text for facet, text in dating(world, past).items()})
        if cast.recalls and (quote := quotation(world, world.chapters[cast.recalls[0] - 1], random)):
            cast.values.update(quote)
            cast.flags.append("quote")
        scene_flags = turn.teller.flags(cast)
        if sum(allowed(choice.themes, world) and holds(choice.when, scene_flags) for choice in card.choices) > 1:
            yield card, cast


def _draw(turn: Turn, kind: str) -> tuple[Card, Cast] | None:
    """A new card of that kind, or failing that of any kind, or failing that one that has been seen."""
    drawn = {*(chapter.id for chapter in turn.world.chapters), *turn.world.skipped_cards}
    cards = turn.content.cards_of(*EVENT_KINDS)
    fresh = [card for card in cards if card.id not in drawn]
    for pile in ([card for card in fresh if card.kind == kind], fresh, [card for card in cards if not card.follows]):
        if found := next(castable(turn, pile), None):
            return found
    return None


class OpenChapter(Step):
    def resolve(self, turn: Turn, answer: str) -> None:
        self._open(turn)
        if oracle := oracle_of(turn.world):
            turn.remark(turn.content.line("table.oracle_is", oracle=literal(oracle)))

    def _open(self, turn: Turn) -> None:
        world = turn.world
        if next_kind(world) == "doom":
            self._meet_doom(turn)
        elif found := _draw(turn, next_kind(world)):
            card, cast = found
            turn.emit(ChapterOpened(saved(card), turn.teller.tell(card.title, cast, card.words)))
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
        staged = stage(turn, Staged(cast, number))
        if not number:
            turn.narrate(turn.tell("omen_true", omen=world.dooms[world.dooms_met - 1].omen))
        turn.then(Choose(staged))


class CloseEvent(Step):
    """A sequel answers the threads that the chapter it follows opened."""

    def resolve(self, turn: Turn, answer: str) -> None:
        chapter = turn.world.chapters[-1]
        if chapter.card.get("follows"):
            threads = turn.world.standing("thread")
            turn.emit(*(Lost(thread.id) for thread in threads if thread.chapter in chapter.recalls))
