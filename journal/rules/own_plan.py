""" "Something else": the player meets a scene in a way that its card did not offer."""

from msgspec.structs import replace

from journal.rules.contest import contest, oracle_dice
from journal.rules.fate import chance, odds_in_words
from journal.rules.outcome import conclude
from journal.rules.question import Option, Question
from journal.rules.staging import Staged
from journal.rules.turn import Step, Turn
from journal.rules.writing import Write, drop_questions
from journal.story.cards import Choice, Outcome
from journal.story.changes import Change, Hearth
from journal.story.content import Content
from journal.world.facts import Wrote
from journal.world.marks import mark
from journal.world.people import SKILLS, Skill
from journal.world.state import World

NO_ROLL = "no-roll"


def own_plan(turn: Turn, staged: Staged) -> None:
    turn.then(Write(turn.content.line("own_plan.ask"), turn.content.line("own_plan.lead")), TryOwnPlan(staged))


def _named_in_plan(world: World) -> tuple[str, ...]:
    """The adults whom the player has just written of, in that order."""
    last = next((beat.fact for beat in world.story[:-4:-1] if isinstance(beat.fact, Wrote)), None)
    places = {one.id: last.text.find(world.name_of(one.id)) for one in world.adults() if last}
    return tuple(sorted((id for id in places if places[id] >= 0), key=places.__getitem__))


class TryOwnPlan(Step):
    """Whoever tries it plays to their own strengths."""

    staged: Staged

    def _attempt(self, world: World, content: Content, who: str) -> tuple[Staged, Choice]:
        card = self.staged.card(world)
        held = {tag for thing in world.standing("feature", "heirloom", owner=who) for tag in thing.tags}
        tags: list[Skill] = [skill for skill in SKILLS if skill in held][:2]
        wanted = oracle_dice(world, card.kind) - 1
        # The Oracle brings what it would have brought against the card's own choices.
        against = [*dict.fromkeys(one for offer in self.staged.offers.values() for one in offer.against)]
        against = (against + [content.line("own_plan.untried")] * wanted)[:wanted]
        cost: list[Change] = [Hearth(by=-1)] if card.kind == "challenge" and world.hearth > 1 else []
        choice = Choice(
            id="own-plan",
            label="",
            stake="",
            who="person",
            tags=tags,
            against=against,
            win=Outcome(text="#own_win#"),
            lose=Outcome(text="#own_lose#", changes=cost),
        )
        cast = replace(self.staged.cast, roles={**self.staged.cast.roles, "person": who})
        return replace(self.staged, cast=cast), choice

    def ask(self, world: World, content: Content) -> Question:
        kind = self.staged.card(world).kind
        options = []
        for who in dict.fromkeys([*self.staged.people(world), *(person.id for person in world.adults())]):
            staged, choice = self._attempt(world, content, who)
            sides = contest(world, content, staged, kind, choice)
            pools = sides.town.dice, sides.oracle.dice
            stake = ", ".join(sides.town.features[:2])
            options.append(Option(who, mark(who), stake, odds_in_words(*pools), chance(*pools)))
        if kind != "doom" or not options:
            options.append(Option(NO_ROLL, content.line("own_plan.no_roll"), odds=content.line("scene.no_roll")))
        risks_hearth = kind == "doom" or (kind == "challenge" and world.hearth > 1)
        prompt = content.line("own_plan.who_at_risk" if risks_hearth else "own_plan.who")
        return Question("choice", prompt, tuple(options), _named_in_plan(world))

    def resolve(self, turn: Turn, answer: str) -> None:
        world, content = turn.world, turn.content
        if answer == NO_ROLL:
            conclude(turn, self.staged, Choice(id="own-plan", label="", stake=""), None)
        else:
            staged, choice = self._attempt(world, content, answer)
            sides = contest(world, content, staged, staged.card(world).kind, choice)
            conclude(turn, staged, choice, sides.roll(turn), sides.features)
        # The card's own questions may assume one of its choices.
        drop_questions(turn)
        turn.next_steps.insert(0, Write(content.line("own_plan.after"), content.line("own_plan.after_lead")))
