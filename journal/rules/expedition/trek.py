"""One move of an expedition in progress: its telling, its dice, and what they do to the party."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import NamedTuple

from journal.rules.contest import Contest
from journal.rules.expedition.journey import MOST_LEADS, MOST_WEARINESS, Journey
from journal.rules.expedition.party import Party
from journal.rules.fate import chance, odds_in_words
from journal.rules.question import Option
from journal.rules.rolls import roll_table
from journal.rules.survival import afflict, may_be_harmed, record_death, survival_roll
from journal.rules.turn import Turn
from journal.rules.writing import Write
from journal.story.english import sentence_case
from journal.story.flags import holds
from journal.story.wilds import Native
from journal.world.facts import DiceRolled
from journal.world.marks import mark

SHORT_PARAGRAPH = 330  # characters
# What the text calls a party, and the pronoun word that a lone traveller has in its place.
_PARTY_WORDS = {"they": "they", "them": "them", "their": "their", "were": "was"}


class Trek(Party):
    """Works on a copy of the journey, since a step may be resolved twice."""

    def __init__(self, turn: Turn, journey: Journey) -> None:
        super().__init__(turn.world, turn.content, deepcopy(journey))
        self.turn = turn

    def words(self, text: str, /, **bindings: str) -> str:
        """Expands a rule with the party bound in. `one` is any of them unless it is given."""
        members = self.members or self.journey.party
        one = bindings.pop("one", "") or self.turn.random.choice(members)
        party = {word: word if len(members) > 1 else mark(members[0], own) for word, own in _PARTY_WORDS.items()}
        party |= {"one": one, "other": next((id for id in members if id != one), one), "goal": self.journey.goal.name}
        if self.journey.foe:
            party["foe"] = self.journey.foe.name
        return sentence_case(self.turn.tell_text(text, **party | bindings))

    def story(self, text: str, /, **bindings: str) -> None:
        """For the screen now, and for the chronicle as part of a longer paragraph."""
        if told := self.words(text, **bindings):
            told = self._dated(told)
            self.journey.paragraph = self.turn.narrate_on(self.journey.paragraph, told)

    def _dated(self, told: str) -> str:
        """The first thing told of each day and night says when it was."""
        journey = self.journey
        date = f"date.{'night' if self.is_night else 'day'}_{journey.day}"
        if journey.cave or journey.result or date in journey.told or date not in self.content.wording:
            return told
        journey.told.append(date)
        self.new_scene()
        return f"{self.line(date)} {told[0].lower()}{told[1:]}"

    def aside(self, text: str, /, **bindings: str) -> None:
        """For the screen alone."""
        self.turn.remark(self.words(text, **bindings))

    def story_once(self, symbol: str, topic: str = "", /, **bindings: str) -> None:
        """The first of a symbol, or of a topic, is story. After that it is routine."""
        if (topic or symbol) in self.journey.told:
            self.aside(f"#{symbol}#", **bindings)
        else:
            self.journey.told.append(topic or symbol)
            self.story(f"#{symbol}#", **bindings)

    def ask_player(self, text: str, /, **bindings: str) -> None:
        """From a rule of the form "question / caption"."""
        ask, _, lead = self.words(text, **bindings).partition(" / ")
        self.turn.then(Write(ask, lead))

    def new_paragraph(self) -> None:
        self.journey.paragraph = ""

    def new_scene(self) -> None:
        """A new paragraph, unless the last is still short."""
        if len(self.world.texts.get(self.journey.paragraph, "")) > SHORT_PARAGRAPH:
            self.new_paragraph()

    def wins(self, contest: Contest) -> bool:
        return contest.roll(self.turn) != "oracle"

    def doom_die(self, table: str) -> str:
        """Rolls the die that every turn costs, shows it, and returns the row's id."""
        row, total = roll_table(self.turn, table)
        title = self.content.tables[table].title
        self.turn.remark(self.line("status.die", title=title, total=total, row=row.id.replace("-", " ")))
        return row.id

    def d6(self, purpose: str, count: int = 1) -> list[int]:
        faces = self.turn.dice.roll(count, 6, self.line(f"roll.{purpose}"))
        self.turn.emit(DiceRolled(f"{count}d6", tuple(faces), str(sum(faces))))
        return faces

    def pick(self, natives: Mapping[str, Native]) -> str:
        """The id of one that fits the place and season and has been met least, if there is any."""
        flags = self.turn.teller.flags()
        fitting = [id for id, one in natives.items() if one.habitat == self.habitat and holds(one.when, flags)]
        return self.turn.teller.freshest(fitting) if fitting else ""

    def tire(self) -> None:
        self.journey.weariness = min(MOST_WEARINESS, self.journey.weariness + 1)

    def eat_and_rest(self) -> None:
        self.journey.rations -= len(self.members)
        self.journey.weariness = 0

    def spend_rations(self, count: int) -> None:
        self.journey.rations = max(0, self.journey.rations - count)

    def learn(self, lead: str) -> None:
        leads, name = self.journey.leads, self.line(f"lead.{lead}")
        if name not in leads and len(leads) < MOST_LEADS:
            leads.append(name)
            self.turn.remark(self.line("lead.gained", lead=name))

    def turn_back(self, symbol: str) -> None:
        self.journey.result = "oracle"
        self.story(f"#{symbol}#")

    def wound(self, id: str, cause: str) -> None:
        """A second hurt is a survival roll at once. `cause` is a rule for what follows "died"."""
        turn, person, was_hurt = self.turn, self.world.people[id], self.is_hurt(id)
        cause = turn.tell_text(cause, foe=self.journey.foe.name if self.journey.foe else "")
        afflict(turn, person, "hurt", cause)
        if not (was_hurt and may_be_harmed(self.world, person)):
            return
        if survival_roll(turn, person) != "oracle":
            self.story("#trek_spared#", one=id)
            return
        record_death(turn, person, cause)
        # The epitaph waits until the expedition is over.
        turn.agenda.insert(0, turn.next_steps.pop())
        self.story("#trek_death#" if self.members else "#trek_death_alone#", dead=id)


class Move(NamedTuple):
    option: Option
    make: Callable[[Trek], None]


class Menu(NamedTuple):
    prompt: str
    moves: Sequence[Move]


def move(
    party: Party, key: str, make: Callable[[Trek], None], worth: float, roll: Contest | None = None, **values: object
) -> Move:
    """Worded by `[move]` in prompts/questions/. A key may go on after a colon, to tell two of a kind apart."""
    wording = f"move.{values.pop('wording', key.partition(':')[0])}"
    odds = odds_in_words(roll.town.dice, roll.oracle.dice) if roll else ""
    return Move(Option(key, party.line(wording, **values), party.line(f"{wording}_stake", **values), odds, worth), make)


def likelihood(roll: Contest) -> float:
    return chance(roll.town.dice, roll.oracle.dice)
