"""The choice at the heart of a scene, and the player's ways round it."""

from msgspec.structs import replace

from journal.errors import DoomsError
from journal.rules.contest import Contest, contest
from journal.rules.expedition.journey import Errand
from journal.rules.expedition.setting_out import is_journey, send_on_errand
from journal.rules.fate import Side
from journal.rules.friends import oracle_of
from journal.rules.outcome import conclude
from journal.rules.own_plan import own_plan
from journal.rules.question import Option, Question
from journal.rules.staging import Staged, stage
from journal.rules.stakes import option_for
from journal.rules.turn import Step, Turn
from journal.story.cards import Choice
from journal.story.casting import Cast, Casting
from journal.story.content import Content
from journal.story.flags import allowed
from journal.world.facts import ChapterSkipped, Revised, RolesCast
from journal.world.marks import literal
from journal.world.state import World

OWN_PLAN = "/own"  # no choice has this id
MOST_OPPOSED = 9


class Choose(Step):
    staged: Staged
    picked: dict[str, tuple[str, ...]] = {}  # the player's own lists of features, by choice
    opposed: tuple[str, ...] | None = None  # a friend's own list for the Oracle, once a choice is made

    def choices(self, world: World) -> list[Choice]:
        scene = self.staged.scene(world)
        return [one for one in scene.choices if one.id in self.staged.offers and allowed(one.themes, world)]

    def open_choice(self, world: World, id: str) -> Choice | None:
        """None if a command has since ruled it out, or taken someone from the scene."""
        if self.staged.departed(world) or self._is_ruled_out(world):
            return None
        return next((one for one in self.choices(world) if one.id == id), None)

    def contest(self, world: World, content: Content, choice: Choice) -> Contest:
        sides = contest(world, content, self.staged, self.staged.card(world).kind, choice, self.picked.get(choice.id))
        return sides if self.opposed is None else sides._replace(oracle=Side(sides.oracle.name, self.opposed))

    def ask(self, world: World, content: Content) -> Question | None:
        if self.staged.departed(world) or self._is_ruled_out(world):
            return None
        options = [self._option(world, content, choice) for choice in self.choices(world)]
        options.append(Option(OWN_PLAN, content.line("scene.something_else"), worth=-50, needs_words=True))
        return Question("choice", content.line("scene.ask"), tuple(options), hint=content.line("scene.hint"))

    def _is_ruled_out(self, world: World) -> bool:
        """By limits set since it was drawn. A doom that has begun is played out."""
        card = self.staged.card(world)
        return card.kind != "doom" and not allowed(card.themes, world)

    def _option(self, world: World, content: Content, choice: Choice) -> Option:
        sides = self.contest(world, content, choice) if choice.win and choice.lose else None
        return option_for(world, content, self.staged, choice, sides)

    def resolve(self, turn: Turn, answer: str) -> None:
        world = turn.world
        if self._is_ruled_out(world):
            self.skip(turn)
        elif departed := self.staged.departed(world):
            staying = {role: id for role, id in self.staged.cast.roles.items() if role not in departed}
            if not self.recast(turn, staying):
                self.skip(turn)
        elif answer == OWN_PLAN:
            own_plan(turn, self.staged)
        else:
            choice = next(one for one in self.choices(world) if one.id == answer)
            if is_journey(world, self.staged, choice):
                send_on_errand(turn, Errand(self.staged, choice.id, self.picked.get(choice.id)))
            elif (
                choice.win
                and world.settings.players
                and self.opposed is None
                and not (choice.versus or choice.expedition)
            ):
                turn.then(NameOpposition(self, choice.id))
            elif choice.win:
                sides = self.contest(world, turn.content, choice)
                conclude(turn, self.staged, choice, sides.roll(turn), sides.features)
            else:
                conclude(turn, self.staged, choice, None)

    def recast(self, turn: Turn, keep: dict[str, str]) -> bool:
        """Tells the scene again with others in every role but those kept. False if the town cannot fill it."""
        world, staged = turn.world, self.staged
        card, old = staged.card(world), staged.cast
        scene = card.scene(staged.number)
        # The past that a card recalls is what the card is about, so it stays.
        fixed = [name for name, role in scene.roles.items() if role.was or name == card.recalls]
        if set(fixed) & set(staged.departed(world)):
            return False
        keep = {**{name: old.roles[name] for name in fixed}, **keep}
        must_play = card.kind == "doom" or bool(staged.haven_card)
        new = Casting(world, scene, turn.random, keep=keep, avoid=set(old.roles.values())).cast(at_any_cost=must_play)
        if not new or (new.roles == old.roles and not new.lacking):
            return False
        turn.emit(*(Revised(id, "") for id in staged.opening))
        cast = Cast(new.roles, {**old.values, **new.values}, old.flags, old.recalls, new.lacking)
        turn.then(Choose(stage(turn, replace(staged, cast=cast), dropped=staged.new_to_chapter)))
        return True

    def skip(self, turn: Turn) -> None:
        """The scene leaves the story. Another card is drawn in an event's place."""
        if self.staged.card(turn.world).kind == "doom":
            raise DoomsError("A doom cannot be skipped, but you can choose “Something else” and tell it your own way.")
        if self.staged.haven_card:
            turn.emit(*(Revised(id, "") for id in self.staged.opening), RolesCast({}, self.staged.new_to_chapter))
        else:
            turn.emit(ChapterSkipped())


class NameOpposition(Step):
    """At a table of friends, the Oracle says what stands against a roll."""

    choosing: Choose
    choice: str

    def ask(self, world: World, content: Content) -> Question | None:
        choice = self.choosing.open_choice(world, self.choice)
        if not choice:
            return None
        suggested = "; ".join(self.choosing.contest(world, content, choice).oracle.features)
        suggestions = tuple(filter(None, (suggested, content.line("scene.none"))))
        prompt = content.line("table.oppose", oracle=literal(oracle_of(world)))
        return Question("line", prompt, suggestions=suggestions, hint=content.line("table.oppose_hint"))

    def resolve(self, turn: Turn, answer: str) -> None:
        if not answer:
            turn.then(self.choosing)
            return
        named = [] if answer.lower() == turn.content.line("scene.none") else answer.split(";")
        opposed = tuple(literal(one.strip()) for one in named if one.strip())
        if len(opposed) > MOST_OPPOSED:
            raise DoomsError(f"The Oracle may name {MOST_OPPOSED} things at most.")
        replace(self.choosing, opposed=opposed).resolve(turn, self.choice)
