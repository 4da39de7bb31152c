"""Plain mode: a line in, lines out, and nothing drawn. For screen readers and scripts."""

import sys
from collections.abc import Callable

from journal.errors import DoomsError
from journal.repl.console import Reply, as_prose, is_command
from journal.repl.page import Page
from journal.rules.question import LONGEST_PASSAGE, Question
from journal.world.marks import clean

_TOO_LONG = f"The input has a passage longer than {LONGEST_PASSAGE:,} characters, which is the most that one can hold."


def print_page(page: Page) -> None:
    sys.stdout.write("".join("".join(text for _, text in line).rstrip() + "\n" for line in page.lines))
    sys.stdout.flush()


class PlainConsole:
    def __init__(self) -> None:
        self.is_attended = sys.stdin.isatty()

    def page(self) -> Page:
        return Page(None)

    def show(self, page: Page) -> None:
        print_page(page)

    def read(self, question: Question, draft: str, keep_draft: Callable[[str], None]) -> Reply:
        if question.kind != "writing":
            line = self._line("> ")
            if line is None:
                return Reply(is_leaving=True)
            return Reply(command=line.strip()) if is_command(line) else Reply(as_prose(line))
        # There is no editing in place here, so a passage under revision is typed afresh.
        if draft:
            page = self.page()
            page.quotation(draft)
            self.show(page)
        lines = [draft.rstrip("\n")] if draft and draft != question.draft else []
        size = 0
        while (line := self._line("| ")) and line.strip():
            if is_command(line):
                return Reply("\n".join(lines), command=line.strip())
            lines.append(as_prose(line))
            size += len(line) + 1
            if size > LONGEST_PASSAGE:
                keep_draft(draft)
                raise DoomsError(_TOO_LONG)
            if self.is_attended or len(lines) < 200 or len(lines) % 200 == 0:  # a long pipe need not wait on the disk
                keep_draft("\n".join(lines))
        # The end of input also ends a piece of writing, and is met again at the next question.
        return Reply("\n".join(lines), is_leaving=line is None and not size)

    def _line(self, prompt: str) -> str | None:
        if self.is_attended:
            print(prompt, end="", flush=True)
        line = sys.stdin.readline(2 * LONGEST_PASSAGE)
        if len(line) == 2 * LONGEST_PASSAGE:
            raise DoomsError(_TOO_LONG)
        return clean(line).rstrip("\n") if line else None
