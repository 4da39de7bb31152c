"""The prompt in a terminal: suggestions, the writer, completion and the status bar."""

from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.renderer import print_formatted_text

from journal.campaign.campaign import Campaign
from journal.repl.completion import TownCompleter, wants_completion
from journal.repl.console import Reply
from journal.repl.keys import Typing, key_bindings
from journal.repl.page import Page, width_of
from journal.repl.styles import STYLE
from journal.repl.views import STATUS_BY_NEED, status
from journal.repl.word_wrap import WordWrap
from journal.rules.question import Question
from journal.world.marks import clean

_MENU_ROWS = 5


class TerminalConsole:
    is_attended = True

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.typing = Typing(campaign.question)
        self._keep_draft: Callable[[str], None] = lambda _: None
        self._status: list[str] = []
        self.session: PromptSession[Reply] = PromptSession(
            message=self._margin,
            prompt_continuation=lambda *_: self._margin(),
            placeholder=self._suggestion,
            multiline=True,
            input_processors=[WordWrap(margin=len("> "))],
            key_bindings=key_bindings(lambda: self.typing),
            completer=TownCompleter(campaign),
            complete_while_typing=Condition(self._is_completing),
            reserve_space_for_menu=_MENU_ROWS,
            bottom_toolbar=self._status_bar,
            history=DummyHistory(),
            style=STYLE,
            include_default_pygments_style=False,
            tempfile_suffix=".md",
        )
        self.session.default_buffer.on_text_changed += self._text_changed

    def page(self) -> Page:
        return Page(self.session.output.get_size().columns)

    def show(self, page: Page) -> None:
        spans: StyleAndTextTuples = []
        for line in page.lines:
            spans += [(f"class:{style}" if style else "", text) for style, text in line]
            spans.append(("", "\n"))
        print_formatted_text(self.session.output, spans, STYLE, color_depth=self.session.app.color_depth)

    def read(self, question: Question, draft: str, keep_draft: Callable[[str], None]) -> Reply:
        self.typing = Typing(question, prose=set(draft.split("\n")))
        self._keep_draft = keep_draft
        self._status = [clean(part) for part in status(self.campaign.world)]
        try:
            return self.session.prompt(default=clean(draft))
        except EOFError:  # the terminal has gone
            return Reply(self.session.default_buffer.text, is_leaving=True)

    def _text_changed(self, buffer: Buffer) -> None:
        self.typing.message = ""
        self._keep_draft(self.typing.draft_in(buffer.text))

    def _is_completing(self) -> bool:
        line = self.session.default_buffer.document.current_line_before_cursor
        return wants_completion(line) and line not in self.typing.prose

    def _margin(self) -> StyleAndTextTuples:
        return [("class:quiet", "│ ")] if self.typing.is_writing else [("class:key", "> ")]

    def _suggestion(self) -> StyleAndTextTuples:
        question, suggestion = self.typing.question, self.typing.suggestion
        label = f"  {question.options[int(suggestion) - 1].label}" if question.options else ""
        return [("class:quiet", clean(suggestion + label))]

    def _status_bar(self) -> str:
        if self.typing.message:
            return f" {self.typing.message}"
        parts, columns = list(self._status), self.session.output.get_size().columns
        if width_of(parts[0]) > 20:
            parts[0] = parts[0][:9] + "…"
        for least_needed in STATUS_BY_NEED:
            if width_of(" · ".join(filter(None, [*parts, "/help"]))) >= columns - 1:
                parts[least_needed] = ""
        return " " + " · ".join(filter(None, [*parts, "/help"]))
