"""Completion of commands, their arguments, and `@` names in prose."""

import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from journal.campaign.campaign import Campaign
from journal.repl.command_table import COMMANDS
from journal.repl.console import is_command
from journal.repl.vocabulary import names
from journal.world.marks import clean

_MENTION = re.compile(r"(?<!\w)@([^@]{0,40})$")


def wants_completion(line: str) -> bool:
    return is_command(line) or bool(_MENTION.search(line[-50:]))


def _matching(typed: str, words: Iterable[str], replaced: int) -> Iterator[Completion]:
    wanted = typed.casefold()
    for word in dict.fromkeys(words):
        if word.casefold().startswith(wanted) or word.casefold().removeprefix("the ").startswith(wanted):
            yield Completion(clean(word), -replaced)


class TownCompleter(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.current_line_before_cursor
        if mention := _MENTION.search(line[-50:]):
            yield from _matching(mention[1], names(self.campaign), len(mention[0]))
        elif is_command(line):
            name, space, argument = line.lstrip()[1:].partition(" ")
            if not space:
                for command in COMMANDS.values():
                    if command.name.startswith(name.lower()):
                        yield Completion(command.name, -len(name), display_meta=command.summary)
            elif found := COMMANDS.get(name.lower()):
                yield from self._arguments(argument, found.words(self.campaign))

    @staticmethod
    def _arguments(typed: str, words: list[str]) -> list[Completion]:
        """Names hold spaces, so the longest tail of the line that starts one is completed."""
        starts = [0, *(space.end() for space in re.finditer(" ", typed[:200]))]
        tails = (typed[start:] for start in starts if not start or typed[start:])
        return next(filter(None, (list(_matching(tail, words, len(tail))) for tail in tails)), [])
