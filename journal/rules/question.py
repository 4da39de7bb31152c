"""A question for the player, and the reading of their answer."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from journal.errors import DoomsError, did_you_mean
from journal.world.lookup import folded
from journal.world.marks import clean
from journal.world.state import World

LONGEST_LINE = 500
LONGEST_PASSAGE = 1_000_000


class Option(Struct, frozen=True):
    key: str  # what the step is given as the answer
    label: str
    stake: str = ""
    odds: str = ""
    worth: float = 0  # to the town, as a careful player would judge it
    needs_words: bool = False  # it leads to questions that only a person can answer


class Question(Struct, frozen=True):
    """A step writes it in marked text, and the engine hands it on ready to show."""

    kind: Literal["choice", "line", "writing", "over"]
    prompt: str
    options: tuple[Option, ...] = ()
    # Enter takes the first. For a choice they are option keys, and default to the options by worth.
    suggestions: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()  # shown above the prompt
    hint: str = ""
    views: tuple[Literal["map", "people"], ...] = ()
    compact: bool = False  # a long or routine menu, to be set in few lines
    draft: str = ""  # what the writer starts with

    def ready(self, world: World) -> "Question":
        """With names read and, for a choice, suggestions given as the numbers to type."""
        suggestions = self.suggestions
        if self.options:
            numbers = {option.key: str(number) for number, option in enumerate(self.options, 1)}
            by_worth = [option.key for option in sorted(self.options, key=lambda option: -option.worth)]
            suggestions = tuple(numbers[key] for key in dict.fromkeys([*suggestions, *by_worth]) if key in numbers)
        return replace(
            self,
            prompt=world.say(self.prompt),
            options=tuple(
                replace(option, label=world.say(option.label), stake=world.phrase(option.stake))
                for option in self.options
            ),
            suggestions=tuple(map(world.phrase, suggestions)),
            lines=tuple(map(world.say, self.lines)),
        )

    def read(self, typed: str) -> str:
        """The answer that a step is given: an option's key, a tidy line, or writing as typed."""
        if self.kind in ("writing", "over"):
            return passage_of(typed)
        answer = line_of(typed) or next(iter(self.suggestions), "")
        return self._option_for(answer).key if self.options else answer

    def _option_for(self, answer: str) -> Option:
        number = answer.strip(".)( ")
        if number.isdecimal() and 1 <= int(number) <= len(self.options):
            return self.options[int(number) - 1]
        wanted = folded(answer)
        for matches in (str.__eq__, str.startswith, str.__contains__):
            found = [option for option in self.options if matches(folded(option.label), wanted)]
            if len(found) == 1 and not number.isdecimal():
                return found[0]
        nearest = "" if number.lstrip("-").isdecimal() else did_you_mean(answer, (o.label for o in self.options))
        raise DoomsError(f"Choose a number from 1 to {len(self.options)}.{nearest}")


def line_of(typed: str) -> str:
    if len(typed) > LONGEST_LINE:
        raise DoomsError(f"That is longer than the {LONGEST_LINE} characters that a short answer can hold.")
    return " ".join(clean(typed).split())


def passage_of(typed: str) -> str:
    if len(typed) > LONGEST_PASSAGE:
        raise DoomsError(f"One passage can hold {LONGEST_PASSAGE:,} characters at most, so split this one.")
    return clean(typed).rstrip().lstrip("\n")
