"""Story prompts, from an invented town or a real one."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Literal, get_args

from msgspec import Struct

from journal.errors import DoomsError
from journal.rules.drawing import EVENT_KINDS, castable
from journal.rules.inventing import blank_turn, invent_scene, invent_town
from journal.rules.staging import Staged, saved, stage
from journal.rules.townsfolk import fresh_name
from journal.rules.turn import Turn
from journal.story.cards import Card, changes_of, made_roles
from journal.story.casting import Casting
from journal.story.content import Content
from journal.story.english import sentence_case
from journal.story.flags import allowed, holds
from journal.world.facts import ChapterOpened, Narrated
from journal.world.gazetteer import history
from journal.world.lineage import features
from journal.world.marks import TOWN, capitalised, literal, mark
from journal.world.people import Person
from journal.world.state import World

PromptKind = Literal["discover", "challenge", "build", "doom", "complication", "person", "place", "name", "town"]
PROMPT_KINDS: tuple[PromptKind, ...] = get_args(PromptKind)
_QUESTIONS = 2


class StoryPrompt(Struct):
    """Plain text, ready to show."""

    kind: str
    title: str
    situation: str
    questions: list[str]
    cast: list[str] = []
    choices: list[str] = []
    card: str | None = None


class Prompter:
    """`town` gives a world that may be scribbled on, each time it is called. Without it, towns are invented."""

    def __init__(self, content: Content, random: Random, town: Callable[[], World] | None = None) -> None:
        self.content, self.random, self._town = content, random, town
        self._piles: dict[str | None, Iterator[StoryPrompt]] = {}
        # One world remembers what has been said, so that a batch does not repeat itself.
        self._heard = World().phrase_uses

    def next(self, kind: PromptKind | None = None) -> StoryPrompt:
        """Of any event, without a kind. No card comes round again until its pile is used up."""
        if kind in _SKETCHES:
            turn = self._turn()
            turn.world.phrase_uses = self._heard
            prompt = _SKETCHES[kind](turn)
            turn.finish()
            return prompt
        if found := next(self._piles.get(kind, iter(())), None):
            return found
        self._piles[kind] = self._from_cards(kind)
        if found := next(self._piles[kind], None):
            return found
        raise DoomsError(f"No {kind or 'event'} card fits this town as it is.")

    def _turn(self) -> Turn:
        turn = blank_turn(self.content, self.random, self._town()) if self._town else None
        if turn and not turn.world.adults():
            raise DoomsError("This town has no living adults to make a prompt of.")
        return turn or invent_town(self.content, self.random)

    def _from_cards(self, kind: str | None) -> Iterator[StoryPrompt]:
        cards = self.content.cards_of(*([kind] if kind else EVENT_KINDS))
        self.random.shuffle(cards)
        scenes = (
            self._in_town(cards) if self._town else (invent_scene(self.content, self.random, card) for card in cards)
        )
        return (_from_scene(*scene) for scene in scenes if scene)

    def _in_town(self, cards: list[Card]) -> Iterator[tuple[Turn, Staged]]:
        """Cards that the town has not played come first, and a doom that it has yet to meet never does."""
        looking = self._turn()
        world = looking.world
        played = {chapter.id for chapter in world.chapters}
        hidden = {doom.card["id"] for doom in world.dooms.values()} - played
        for card in sorted(cards, key=lambda card: card.id in played):
            if card.kind in EVENT_KINDS:
                cast = next((cast for _, cast in castable(looking, [card])), None)
            elif card.id not in hidden and allowed(card.themes, world) and holds(card.when, {world.land}):
                cast = Casting(world, card.scene(0), self.random).cast(at_any_cost=True)
            else:
                cast = None
            if cast:
                turn = self._turn()
                turn.emit(ChapterOpened(saved(card), turn.teller.tell(card.title, cast, card.words)))
                yield turn, stage(turn, Staged(cast))


def _introduced(world: World, person: Person) -> str:
    known = " and ".join(features(world, person)[:2])
    return f"{world.name_of(person.id)}, {person.age(world.year)}" + (f", who {known}" if known else "")


def _asked(turn: Turn, symbol: str, **bindings: str) -> list[str]:
    return list(dict.fromkeys(turn.world.say(turn.tell(symbol, **bindings)) for _ in range(_QUESTIONS)))


def _from_scene(turn: Turn, staged: Staged) -> StoryPrompt:
    world, card, scene = turn.world, staged.card(turn.world), staged.scene(turn.world)
    flags, people = turn.teller.flags(staged.cast), staged.people(world)
    # A question about something that only an outcome makes would mean nothing here.
    unmade = [f"#{name}" for name in made_roles(change for choice in scene.choices for change in changes_of(choice))]
    own = [one.ask for one in scene.questions if holds(one.when, flags) and not any(name in one.ask for name in unmade)]
    questions = [capitalised(world.say(turn.teller.tell(ask, staged.cast, scene.words))) for ask in own[:_QUESTIONS]]
    paragraphs = [world.say(world.texts[id]) for id in staged.opening]
    if card.kind == "doom":
        paragraphs.insert(0, f"“{world.say(turn.teller.tell(card.omen))}”")
    offers = [staged.offers[one.id] for one in scene.choices if one.id in staged.offers and allowed(one.themes, world)]
    return StoryPrompt(
        card.kind,
        world.say(world.chapters[-1].title),
        "\n\n".join(paragraphs),
        questions or _asked(turn, "ask_of_scene", person=(people or [world.adults()[0].id])[0]),
        [_introduced(world, world.people[id]) for id in people],
        [f"{world.say(offer.label)} ({world.phrase(offer.stake)})" for offer in offers],
        card.id,
    )


def _person(turn: Turn) -> StoryPrompt:
    world, adults = turn.world, turn.world.adults()
    person, other = turn.random.sample(adults, 2) if len(adults) > 1 else adults * 2
    trouble = world.say(turn.tell("trouble_of_person", person=person.id, other=other.id))
    cast = [_introduced(world, one) for one in (person, other)]
    return StoryPrompt(
        "person", world.name_of(person.id), trouble, _asked(turn, "ask_of_person", person=person.id), cast
    )


def _place(turn: Turn) -> StoryPrompt:
    world = turn.world
    place = turn.random.choice([place for place in world.places() if place.lost is None] or world.places())
    person = turn.random.choice(world.adults())
    title = capitalised(world.name_of(place.id))
    about = f"{title}. {history(world, place)}".strip()
    trouble = world.say(turn.tell("trouble_of_place", place=place.id, person=person.id))
    questions = _asked(turn, "ask_of_place", place=place.id, person=person.id)
    return StoryPrompt("place", title, f"{about}\n\n{trouble}", questions, [_introduced(world, person)])


def _name(turn: Turn) -> StoryPrompt:
    name = fresh_name(turn)
    return StoryPrompt("name", name, name, _asked(turn, "ask_of_name", name=literal(name)))


def _town(turn: Turn) -> StoryPrompt:
    world = turn.world
    founding = next(world.texts[beat.fact.id] for beat in world.story if isinstance(beat.fact, Narrated))
    people = turn.random.sample(world.adults(), min(3, len(world.adults())))
    trouble = sentence_case(turn.tell("trouble_of_town", person=people[0].id, other=people[-1].id))
    situation = world.say(f"{founding}\n\n{trouble}").strip()
    cast = [_introduced(world, person) for person in people]
    return StoryPrompt("town", world.phrase(mark(TOWN)), situation, _asked(turn, "ask_of_town"), cast)


_SKETCHES: dict[str | None, Callable[[Turn], StoryPrompt]] = {
    "person": _person,
    "place": _place,
    "name": _name,
    "town": _town,
}
