"""What a sitting needs from a screen and keyboard."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from journal.repl.page import Page
from journal.rules.question import Question


class Reply(NamedTuple):
    text: str = ""  # the answer; or, with a command or on leaving, the draft so far
    command: str = ""  # with its slash
    is_leaving: bool = False


class Console(Protocol):
    is_attended: bool  # by someone who can read an error and act on it

    def page(self) -> Page: ...

    def show(self, page: Page) -> None: ...

    def read(self, question: Question, draft: str, keep_draft: Callable[[str], None]) -> Reply:
        """Calls `keep_draft` with the writing so far whenever it changes."""


def is_command(line: str) -> bool:
    return line.lstrip().startswith("/") and not line.lstrip().startswith("//")


def as_prose(line: str) -> str:
    """`//` begins a line of prose with a slash."""
    return line.replace("//", "/", 1) if line.lstrip().startswith("//") else line
