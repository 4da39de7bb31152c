"""One move of an expedition in progress: its telling, its dice, and what they do to the party."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from journal.rules.contest import Contest
from journal.rules.expedition.journey import MOST_LEADS, MOST_WEARINESS, Episode, Journey, Sequel, Weight
from journal.rules.expedition.party import Party
from journal.rules.rolls import roll_table
from journal.rules.survival import afflict, may_be_harmed, record_death, survival_roll
from journal.rules.turn import Turn
from journal.rules.writing import Write
from journal.story.english import sentence_case
from journal.story.pronouns import with_pronouns_throughout
from journal.story.wilds import Habitat, Native, at_home_in
from journal.world.facts import DiceRolled
from journal.world.hexes import bearing
from journal.world.marks import listed, mark

# What the text calls a party, and the pronoun word that a lone traveller has in its place.
_PARTY_WORDS = {"they": "they", "them": "them", "their": "their", "were": "was"}


def pick(turn: Turn, natives: Mapping[str, Native], habitat: Habitat) -> str:
    """The id of one that fits the place and season and has been met least, if there is any."""
    fitting = at_home_in(natives, habitat, turn.teller.flags())
    return turn.teller.freshest(fitting) if fitting else ""


class Trek(Party):
    """Works on a copy of the journey, since a step may be resolved twice.

    Every turn is told on screen. What may deserve the chronicle is also kept as an episode, for tale.py to choose from.
    """

    def __init__(self, turn: Turn, journey: Journey) -> None:
        super().__init__(turn.world, turn.content, deepcopy(journey))
        self.turn = turn

    def words(self, text: str, party: Sequence[str] = (), /, **bindings: str) -> str:
        """Expands a rule with the party bound in. `one` is any of them unless it is given."""
        journey = self.journey
        party = party or self.members or journey.party
        one = bindings.pop("one", "") or self.turn.random.choice(party)
        bound = {word: word if party[1:] else mark(party[0], own) for word, own in _PARTY_WORDS.items()}
        bound |= {
            "one": one,
            "other": next((id for id in party if id != one), one),
            "names": listed([*map(mark, party)]),
            "others": listed([mark(id) for id in party if id != one]),
            "goal": journey.goal.name,
            "bearing": bearing(journey.goal.at),
            "foe": journey.foe.name if journey.foe else "",
        }
        return self.turn.tell_text(text, **bound | bindings)

    def show(self, told: str) -> None:
        if told:
            self.turn.remark(sentence_case(with_pronouns_throughout(told, self.world.people)))

    def narrate(self, *told: str, strand: str = "", is_retold: bool = False) -> None:
        self.turn.narrate(
            with_pronouns_throughout(" ".join(" ".join(told).split()), self.world.people),
            strand=strand,
            is_retold=is_retold,
        )

    def say(self, text: str, /, **bindings: str) -> None:
        """For the screen alone. Nothing is said twice on one journey, since the dice have shown what happened."""
        used, heard = self.turn.teller.used, self.journey.heard
        before = len(used)
        told = self.words(text, **bindings)
        if not (rule := used[before : before + 1]) or rule[0] not in heard:
            heard += rule
            self.show(told)

    def begin(self, topic: str, weight: Weight, text: str, /, *, in_camp: bool = False, **bindings: str) -> None:
        """Opens an episode."""
        self.journey.episodes.append(Episode(topic, weight, self.members, self.habitat, in_camp))
        self.relate(text, **bindings)

    def relate(self, text: str, /, **bindings: str) -> None:
        """For the screen, and for the episode in hand."""
        told = self.words(text, **bindings)
        self.show(told)
        self.record(told)

    def record(self, told: str) -> None:
        self._episode.text = f"{self._episode.text} {told}".strip()

    def weigh(self, weight: Weight, sequel: Sequel = "", about: str = "") -> None:
        """The episode in hand matters at least so much. Of two sequels, the graver stands."""
        episode = self._episode
        episode.weight = max(episode.weight, weight)
        if sequel and (sequel == "dead" or episode.sequel not in ("dead", "hurt")):
            episode.sequel, episode.about = sequel, about

    @property
    def _episode(self) -> Episode:
        episodes = self.journey.episodes
        if not episodes:
            episodes.append(Episode("", Weight.SLIGHT, self.members, self.habitat))
        return episodes[-1]

    def ask_player(self, text: str, /, **bindings: str) -> None:
        """From a rule of the form "question / caption"."""
        ask, _, lead = sentence_case(self.words(text, **bindings)).partition(" / ")
        self.turn.then(Write(ask, lead))

    def wins(self, contest: Contest) -> bool:
        """The price of a tie is a weariness."""
        winner = contest.roll(self.turn)
        if winner == "tie":
            self.tire()
            self.turn.remark(self.line("status.tie"))
        return winner != "oracle"

    def doom_die(self, table: str) -> str:
        """Rolls the die that every turn costs, shows it, and returns the row's id."""
        row, total = roll_table(self.turn, table)
        title = self.content.tables[table].title
        self.turn.remark(self.line("status.die", title=title, total=total, row=self.line(f"row.{row.id}")))
        return row.id

    def d6(self, purpose: str, count: int = 1) -> list[int]:
        faces = self.turn.dice.roll(count, 6, self.line(f"roll.{purpose}"))
        self.turn.emit(DiceRolled(f"{count}d6", tuple(faces), str(sum(faces))))
        return faces

    def tire(self) -> None:
        self.journey.weariness = min(MOST_WEARINESS, self.journey.weariness + 1)

    def eat_and_rest(self) -> None:
        self.journey.rations -= len(self.members)
        self.journey.weariness = 0

    def gain_rations(self, count: int) -> None:
        self.journey.rations += count
        self.turn.remark(self.line("status.caught", count=count))

    def spend_rations(self, count: int) -> None:
        self.journey.rations = max(0, self.journey.rations - count)

    def stray(self) -> None:
        self.journey.is_lost = self.journey.has_strayed = True

    def learn(self, lead: str) -> None:
        leads, name = self.journey.leads, self.line(f"lead.{lead}")
        if name not in leads and len(leads) < MOST_LEADS:
            leads.append(name)
            self.turn.remark(self.line("lead.gained", lead=name))

    def turn_back(self, reason: str, one: str = "") -> None:
        journey = self.journey
        journey.result, journey.turning_back = "oracle", self.words(f"#back_{reason}#", one=one)
        self.show(journey.turning_back)

    def wound(self, id: str, cause: str) -> str:
        """A second hurt is a survival roll at once, and its telling is returned. `cause` follows "died"."""
        turn, person, was_hurt = self.turn, self.world.people[id], self.is_hurt(id)
        afflict(turn, person, "hurt", cause)
        self.weigh(Weight.LASTING, "hurt", id)
        if not (was_hurt and may_be_harmed(self.world, person)):
            return ""
        if survival_roll(turn, person) != "oracle":
            told = self.words("#trek_spared#", one=id)
        else:
            record_death(turn, person, cause)
            turn.agenda.insert(0, turn.next_steps.pop())  # the epitaph waits until the expedition is over
            self.weigh(Weight.LASTING, "dead")
            told = self.words("#trek_death#" if self.members else "#trek_death_alone#", dead=id)
        self.show(told)
        return told
