"""The party as it stands: who is left, what dice they have, and what they may do next."""

from collections.abc import Sequence

from journal.rules.contest import Contest, contest
from journal.rules.expedition.journey import LAST_DAY, NIGHT, Journey
from journal.rules.fate import Side
from journal.rules.pools import credited, personal_features, suggested_features
from journal.story.content import Content
from journal.story.flags import allowed
from journal.story.wilds import Habitat, wilds
from journal.world.hexes import HOME, Hex, bearing, distance
from journal.world.marks import TOWN, mark
from journal.world.state import World
from journal.world.things import Thing, ThingKind

HARD_COUNTRY = ("forest", "marsh", "mountains", "sea")


class Party:
    """Reads a journey and changes nothing, so that a step may use it to ask."""

    def __init__(self, world: World, content: Content, journey: Journey) -> None:
        self.world, self.content, self.journey = world, content, journey

    @property
    def members(self) -> list[str]:
        return [id for id in self.journey.party if self.world.people[id].alive]

    @property
    def hurt(self) -> list[str]:
        return [id for id in self.members if self.is_hurt(id)]

    @property
    def dead(self) -> list[str]:
        return [id for id in self.journey.party if not self.world.people[id].alive]

    @property
    def is_at_goal(self) -> bool:
        journey = self.journey
        if journey.goal.cave:
            return bool(journey.cave and not journey.cave.chambers and not journey.is_barred)
        return bool(journey.found_on)

    @property
    def furthest(self) -> Hex:
        """Where the journey's own place goes on the map."""
        return self.journey.at if self.journey.at != HOME else self.journey.goal.at

    @property
    def habitat(self) -> Habitat:
        return "cave" if self.journey.cave else self.world.terrain[self.journey.at]

    @property
    def is_night(self) -> bool:
        return self.journey.watch == NIGHT and not self.journey.cave

    @property
    def can_eat(self) -> bool:
        return self.journey.rations >= len(self.members)

    @property
    def may_fight(self) -> bool:
        foe = self.journey.foe
        return allowed(["violence", "animal_harm"] if foe and foe.beast else ["violence"], self.world)

    def line(self, key: str, /, **values: object) -> str:
        return self.content.line(key, **values)

    def is_hurt(self, id: str) -> bool:
        return any(ailment.key == "hurt" for ailment in self.world.standing("ailment", owner=id))

    def is_known_way(self, *hexes: Hex) -> bool:
        return all(any(at in trail for trail in self.world.trails) for at in hexes)

    def brought(self, kind: ThingKind) -> list[Thing]:
        return [one for one in list(self.world.things.values())[self.journey.things_before :] if one.kind == kind]

    def best_at(self, tags: Sequence[str]) -> str:
        return max(self.members, key=lambda id: (not self.is_hurt(id), len(personal_features(self.world, id, tags))))

    def contest(
        self, tags: Sequence[str], against: Sequence[str] = (), helps: Sequence[str] = (), who: str = ""
    ) -> Contest:
        """A Fate Roll away from home, where the town's buildings are no help."""
        who = who or self.best_at(tags)
        features = [thing for thing in suggested_features(self.world, who, self.members, tags) if not thing.at]
        ours = [*(credited(thing, who) for thing in features), *helps]
        if len(self.members) > 1:
            ours.append(self.line("die.company"))
        if self.journey.has_rite and (self.journey.cave or self.journey.foe):
            ours.append(self.line("die.rite"))
        return Contest(who, features, Side(mark(who), ours), Side(self.line("fate.oracle"), [*against, *self._burdens]))

    def wildcraft(self, *tags: str) -> Contest:
        return self.contest(["wild", *tags], [self.line(f"die.{self.habitat}")] if self.habitat in HARD_COUNTRY else [])

    def goal_contest(self) -> Contest:
        """The card's own roll if it can still be made, with what the journey has added to each side."""
        journey, world = self.journey, self.world
        errand = journey.goal.errand
        if not errand:
            tag = wilds().wonders[journey.goal.wonder].tag if journey.goal.wonder else "hardy"
            return self.contest(["wild", tag], [self.line("die.strange"), self.line("die.far")], journey.leads)
        choice = errand.choice(world)
        if errand.staged.departed(world):
            return self.contest(choice.tags, errand.staged.offers[choice.id].against, journey.leads)
        own = contest(world, self.content, errand.staged, errand.staged.card(world).kind, choice, errand.picked)
        return own._replace(
            town=Side(own.town.name, [*own.town.features, *journey.leads]),
            oracle=Side(own.oracle.name, [*own.oracle.features, *self._burdens]),
        )

    @property
    def _burdens(self) -> list[str]:
        """Every penalty is one named die for the Oracle."""
        journey = self.journey
        burdens = [self.line("die.weariness")] * journey.weariness
        if journey.cave:
            return burdens + [self.line("die.dark")] * (not journey.cave.is_lit)
        return burdens + [self.line("die.night")] * self.is_night + [journey.weather] * bool(journey.weather)

    def status(self) -> list[str]:
        """Where they are and how they are, and each new morning what they came for."""
        journey, line = self.journey, self.line
        people = [line("status.hurt", person=mark(id)) if self.is_hurt(id) else mark(id) for id in self.members]
        state = [", ".join(people), line("status.rations", count=journey.rations)]
        if journey.weariness:
            state.append(line("status.weary", count=journey.weariness))
        if journey.leads:
            state.append(line("status.leads", count=len(journey.leads)))
        if journey.cave:
            state.append(line("status.lit" if journey.cave.is_lit else "status.dark", fat=journey.cave.fat))
        elif journey.weather:
            state.append(journey.weather)
        is_morning = journey.day > 1 and not (journey.watch or journey.cave or journey.foe or journey.found_on)
        return [
            self._whereabouts(),
            "; ".join(state) + ".",
            *[line("status.goal", goal=journey.goal.name)] * is_morning,
        ]

    def _whereabouts(self) -> str:
        journey, line = self.journey, self.line
        if journey.cave:
            left = len(journey.cave.chambers)
            return line("status.cave" if left else "status.last_chamber", count=left)
        when = line("status.when", day=journey.day, last=LAST_DAY, watch=line(f"status.watch_{journey.watch}"))
        to_go = distance(journey.at, journey.goal.at)
        where = "lost" if journey.is_lost else "home" if journey.at == HOME else "away" if to_go else "there"
        where = "found" if journey.found_on and not journey.is_lost else where
        return line(
            f"status.{where}",
            when=when,
            terrain=line(f"country.{self.habitat}"),
            bearing=bearing(journey.at),
            town=mark(TOWN),
            to_go=to_go,
        )
