"""Founding a town: its name, land, landmarks, townsfolk and three warnings."""

from journal.rules.deck import choose_dooms, foretell, stack_piles
from journal.rules.describing import describe_landmark, describe_person
from journal.rules.households import introduce_households, make_households
from journal.rules.naming import checked_name
from journal.rules.question import Option, Question
from journal.rules.town import add_landmark, named_and_noted, reveal
from journal.rules.turn import Step, Turn
from journal.story.casting import Cast
from journal.story.content import Content
from journal.story.land import LAYOUTS
from journal.world.calendar import first_day
from journal.world.facts import Configured, DeckStacked, LandChosen, Renamed, TownFounded
from journal.world.hexes import HOME, within
from journal.world.marks import TOWN, literal, mark
from journal.world.settings import Settings
from journal.world.state import World
from journal.world.things import MapSymbol

FIRST_YEAR = 50
FIRST_HEARTH = 4
FIRST_STORES = 1
LANDMARKS = 4
EACH_FRIEND_ADDS = 2  # landmarks, and as many townsfolk
FIRST_BUILDINGS: tuple[MapSymbol, ...] = ("hall", "store", "house")
_NAMES_OFFERED = 8


def found(
    turn: Turn, name: str | None, seed: int, events: int, seen_cards: tuple[str, ...], players: tuple[str, ...]
) -> None:
    """Without a name, the first question asks for one."""
    land = turn.random.choice(list(turn.content.lands))
    names = tuple(dict.fromkeys(turn.teller.tell("#town_name#", Cast(flags=[land])) for _ in range(_NAMES_OFFERED)))
    given = names[0] if name is None else checked_name(name)
    turn.emit(TownFounded(given, seed, events, first_day(FIRST_YEAR), FIRST_HEARTH, FIRST_STORES, seen_cards))
    if players:
        turn.emit(Configured(Settings(players=players)))
    if name is None:
        turn.then(NameTown(names))
    turn.then(ChooseLand(land))


class NameTown(Step):
    aside = True  # so that a seed gives the same game however the town got its name
    names: tuple[str, ...]

    def ask(self, world: World, content: Content) -> Question:
        lines = (content.line("founding.opening"),)
        return Question("line", content.line("founding.name"), suggestions=self.names, lines=lines)

    def resolve(self, turn: Turn, answer: str) -> None:
        turn.emit(Renamed(TOWN, checked_name(answer)))


class ChooseLand(Step):
    suggested: str = ""

    def ask(self, world: World, content: Content) -> Question:
        options = tuple(Option(key, land.label, land.detail) for key, land in content.lands.items())
        return Question("choice", content.line("founding.land", town=mark(TOWN)), options, (self.suggested,))

    def resolve(self, turn: Turn, answer: str) -> None:
        settle(turn, answer, landmarks=0 if turn.world.settings.players else LANDMARKS)
        if players := turn.world.settings.players:
            turns = [player for _ in range(EACH_FRIEND_ADDS) for player in players]
            turn.then(
                *(Contribute(player, what) for what in ("landmark", "person") for player in turns), MeetTownsfolk()
            )
        else:
            make_households(turn)
            turn.then(MeetTownsfolk())


def settle(turn: Turn, land: str, *, landmarks: int) -> None:
    turn.emit(LandChosen(land, turn.random.randrange(LAYOUTS)))
    reveal(turn, *within(1))
    turn.narrate(turn.tell("founding"))
    turn.gain("custom", turn.content.line("names.farming"), key="farming")
    for symbol in FIRST_BUILDINGS:
        name, note = named_and_noted(turn, "first_building")
        turn.gain("building", name, note=note, at=HOME, symbol=symbol)
    for _ in range(landmarks):
        add_landmark(turn)


class Contribute(Step):
    """One friend's turn to add a landmark or a person."""

    player: str
    what: str

    def resolve(self, turn: Turn, answer: str) -> None:
        turn.remark(turn.content.line(f"table.add_{self.what}", player=literal(self.player)))
        turn.then(describe_person(turn) if self.what == "person" else describe_landmark(turn))


class MeetTownsfolk(Step):
    def ask(self, world: World, content: Content) -> Question:
        options = (
            Option("begin", content.line("founding.begin"), worth=1),
            Option("person", content.line("founding.add_person"), needs_words=True),
            Option("landmark", content.line("founding.add_landmark"), needs_words=True),
        )
        hint = content.line("founding.hint")
        return Question(
            "choice", content.line("founding.ready"), options, hint=hint, views=("map", "people"), compact=True
        )

    def resolve(self, turn: Turn, answer: str) -> None:
        if answer == "begin":
            choose_dooms(turn)
            if not turn.world.adults():
                make_households(turn)
            introduce_households(turn)
            foretell(turn)
            turn.emit(DeckStacked(stack_piles(turn.world.events, turn.random)))
        else:
            turn.then(describe_person(turn) if answer == "person" else describe_landmark(turn), self)
