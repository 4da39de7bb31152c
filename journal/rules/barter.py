"""Barter: a visit to a neighbouring people, to buy, sell, haggle or ask a service."""

from msgspec.structs import replace

from journal.rules.neighbours import (
    USUAL_NEIGHBOURS,
    bad_reaction,
    meet_new_people,
    reaction_modifier,
    regard,
    standing_of,
    take_in_friend,
)
from journal.rules.pools import charms, personal_features
from journal.rules.question import Option, Question
from journal.rules.rolls import roll_table
from journal.rules.survival import heal
from journal.rules.town import change_stores, named_and_noted, reveal
from journal.rules.turn import Step, Turn
from journal.story.content import Content
from journal.story.english import distinct
from journal.story.flags import MOST_STORES
from journal.story.land import unexplored
from journal.world.facts import Lost, RolesCast, TrailWalked
from journal.world.hexes import HOME, distance, neighbours, route
from journal.world.marks import mark
from journal.world.people import Skill
from journal.world.state import World

WARES: tuple[Skill, ...] = ("craft", "farm", "herd", "heal", "fight", "water", "art", "build")
PRICE = 1
HEIRLOOM_PRICE = 2
STRANGERS = "strangers"
STRAND = "barter"


class ChooseNeighbours(Step):
    def ask(self, world: World, content: Content) -> Question | None:
        welcoming = [one.id for one in world.standing("neighbour") if standing_of(world, one.id) != "ban"]
        if not (welcoming and world.adults()):
            return None
        options = [
            Option(
                id, mark(id), content.line(f"standing.{standing_of(world, id)}"), worth=reaction_modifier(world, id, "")
            )
            for id in welcoming
        ]
        if len(welcoming) < USUAL_NEIGHBOURS:
            options.append(Option(STRANGERS, content.line("barter.strangers"), content.line("barter.strangers_stake")))
        return Question("choice", content.line("barter.whom"), tuple(options))

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        if not world.adults():
            return
        is_new = answer in ("", STRANGERS)
        people = meet_new_people(turn) if is_new else answer
        envoy = max(
            world.adults(), key=lambda one: len(personal_features(world, one.id, ["speak"])) + turn.random.random()
        )
        skill = turn.random.choice(WARES)
        ware, shown = named_and_noted(turn, f"ware_{skill}")
        ware = distinct(ware, {thing.name for thing in world.things.values()})
        turn.emit(RolesCast({"envoy": envoy.id}))
        opening = turn.tell("barter_first" if is_new else "barter_again", people=people, person=envoy.id)
        turn.narrate(opening, turn.tell("barter_shown", ware=shown), strand=STRAND)
        turn.then(Barter(people, envoy.id, ware, skill))


class Barter(Step):
    """A visit holds one deal."""

    people: str
    envoy: str
    ware: str
    skill: Skill
    goodwill: int = 0  # from this visit's haggling
    haggles: int = 0
    closed: tuple[str, ...] = ()  # what it is no use asking again today
    dear: str = ""  # the service for which they want double

    def _modifier(self, world: World) -> int:
        return reaction_modifier(world, self.people, self.envoy) + self.goodwill

    def _services(self, world: World, content: Content) -> list[str]:
        wanted = {
            "healer": world.standing("ailment") or not charms(world, "remedy"),
            "guide": unexplored(world, content),
            "singer": not charms(world, "rite"),
        }
        return [service for service, is_wanted in wanted.items() if is_wanted]

    def ask(self, world: World, content: Content) -> Question | None:
        if not world.people[self.envoy].alive:
            return None
        roll = f"2d6{self._modifier(world):+}".removesuffix("+0")
        offers: list[tuple[str, str, float]] = []
        if world.stores >= PRICE:
            offers += [("buy", "", 2), ("haggle", roll, 2.5 if self._modifier(world) > 0 and not self.haggles else 1)]
            # With Stores to spare, a service is worth the risk of being asked double.
            offers += [(service, roll, 1.2 + 0.45 * world.stores) for service in self._services(world, content)]
            offers += [("gift", "", 1.8)] * (standing_of(world, self.people) != "friendship")
        offers += [("double", "", 2.6)] * bool(self.dear and world.stores >= 2 * PRICE)
        heirlooms = world.standing("heirloom")
        offers += [("sell", "", 0.2)] * bool(heirlooms and world.stores < MOST_STORES)
        words = {"ware": self.ware, "skill": self.skill, "heirloom": mark(heirlooms[-1].id) if heirlooms else ""}
        options = tuple(
            Option(
                key, content.line(f"barter.{key}", **words), content.line(f"barter.{key}_stake", **words), odds, worth
            )
            for key, odds, worth in [*offers, ("leave", "", 0.5)]
            if key not in self.closed
        )
        return Question("choice", content.line("barter.ask", person=mark(self.envoy)), options)

    def resolve(self, turn: Turn, answer: str) -> None:
        match answer:
            case "":
                pass
            case "buy":
                self._buy(turn, PRICE, "barter_paid")
            case "haggle":
                self._haggle(turn)
            case "double":
                self._serve(turn, self.dear, 2 * PRICE, "barter_dear")
            case "gift":
                change_stores(turn, -PRICE)
                is_amends = standing_of(turn.world, self.people) == "grudge"
                regard(turn, self.people, "acquaintance" if is_amends else "friendship")
                self._tell(turn, "barter_amends" if is_amends else "barter_gift")
            case "sell":
                heirloom = turn.world.standing("heirloom")[-1].id
                turn.emit(Lost(heirloom, turn.content.line("barter.sold", people=mark(self.people))))
                change_stores(turn, HEIRLOOM_PRICE)
                self._tell(turn, "barter_sold", ware=heirloom)
            case "leave":
                self._tell(turn, "barter_left")
            case service:
                self._ask_service(turn, service)

    def _tell(self, turn: Turn, symbol: str, ware: str = "") -> None:
        told = turn.tell(symbol, people=self.people, person=self.envoy, ware=ware or self.ware)
        turn.narrate(told, strand=STRAND)

    def _roll(self, turn: Turn, table: str) -> str:
        row, total = roll_table(turn, table, modifier=self._modifier(turn.world))
        turn.remark(turn.content.line("barter.rolled", total=total, result=turn.content.line(f"{table}.{row.id}")))
        if standing_of(turn.world, self.people) == "refusal":  # their second thoughts last one roll
            regard(turn, self.people, "acquaintance")
        return row.id

    def _buy(self, turn: Turn, price: int, symbol: str) -> None:
        change_stores(turn, -price)
        turn.gain("heirloom", self.ware, tags=(self.skill,), owner=self.envoy)
        self._tell(turn, symbol)

    def _haggle(self, turn: Turn) -> None:
        again = replace(self, haggles=self.haggles + 1)
        match self._roll(turn, "haggle"):
            case "accused":
                regard(turn, self.people, "ban")
                self._tell(turn, "barter_accused")
            case "sent-away":
                regard(turn, self.people, "refusal")
                self._tell(turn, "barter_sent_away")
            case "last-word":
                turn.then(replace(again, closed=(*self.closed, "haggle")))
            case "warming":
                turn.then(replace(again, goodwill=1))
            case "no-discount":
                turn.then(again)
            case "tenth-off":
                _throw_in_remedy(turn)
                self._buy(turn, PRICE, "barter_makeweight")
            case _:
                self._buy(turn, 0, "barter_bargain")

    def _ask_service(self, turn: Turn, service: str) -> None:
        match self._roll(turn, "service"):
            case "bad-reaction":
                row, told = bad_reaction(turn, self.people, self.envoy)
                change_stores(turn, -PRICE * (row == "tricked"))
                turn.narrate(told, strand=STRAND)
            case "jeered":
                regard(turn, self.people, "grudge")
                self._tell(turn, "barter_jeered")
            case "refused":
                turn.then(replace(self, closed=(*self.closed, service)))
            case "dear":
                turn.then(replace(self, dear=service))
            case "usual":
                self._serve(turn, service, PRICE)
            case "discount":
                _throw_in_remedy(turn)
                self._serve(turn, service, PRICE, "barter_generous")
            case _:
                regard(turn, self.people, "friendship")
                self._serve(turn, service, 0)
                turn.narrate(take_in_friend(turn, self.people, self.envoy)[1], strand=STRAND)

    def _serve(self, turn: Turn, service: str, price: int, terms: str = "") -> None:
        change_stores(turn, -price)
        if service == "healer":
            heal(turn)
            _throw_in_remedy(turn)
        elif service == "singer":
            turn.gain("charm", turn.content.line("names.rite"), key="rite")
        else:
            far = max(
                unexplored(turn.world, turn.content), key=lambda at: distance(at) + turn.random.random(), default=HOME
            )
            reveal(turn, *route(HOME, far), *(at for at in neighbours(far) if at not in route(HOME, far)))
            turn.emit(TrailWalked((HOME, *route(HOME, far))))
        self._tell(turn, f"barter_{service}")
        if terms:
            self._tell(turn, terms)


def _throw_in_remedy(turn: Turn) -> None:
    if not charms(turn.world, "remedy"):
        turn.gain("charm", turn.content.line("names.remedy"), key="remedy")
