"""What the keys do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from journal.repl.console import Reply, as_prose, is_command
from journal.rules.question import LONGEST_PASSAGE, Question
from journal.world.marks import clean

_LEAVE = "Your words are kept. Ctrl-C again leaves."


@dataclass
class Typing:
    """The state of one prompt."""

    question: Question
    prose: set[str] = field(default_factory=set)  # lines that were pasted or restored, and so are never commands
    offered: int = 0
    message: str = ""  # in place of the status bar, until the text changes

    @property
    def is_writing(self) -> bool:
        return self.question.kind == "writing"

    @property
    def suggestion(self) -> str:
        suggestions = self.question.suggestions
        return suggestions[self.offered % len(suggestions)] if suggestions else ""

    def _is_typed(self, line: str) -> bool:
        return not any(line.startswith(known) for known in self.prose if known.lstrip().startswith("/"))

    def is_command(self, line: str) -> bool:
        return is_command(line) and self._is_typed(line)

    def draft_in(self, text: str) -> str:
        """The part of the text that is worth keeping if the program stops now."""
        if text.lower().startswith("/note ") and self.is_command(text):
            return text[len("/note ") :]
        before, _, last = text.rpartition("\n")
        if not self.is_writing:
            return text if before or (self.question.kind == "over" and not self.is_command(text)) else ""
        return before if self.is_command(last) else text

    def reply_to(self, document: Document) -> Reply | None:
        """What Enter gives, or None if it only starts a new line."""
        text = document.text
        before, _, last = text.rpartition("\n")
        if self.is_command(text) and (not self.is_writing or not before or text.lower().startswith("/note ")):
            return Reply(command=text.strip())
        if not self.is_writing:
            return Reply(self._prose(text))
        if document.cursor_position_row < document.line_count - 1:
            return None
        if self.is_command(last):
            return Reply(self._prose(before) + "\n", command=last.strip())
        return None if last.strip() else Reply(self._prose(text))

    def _prose(self, text: str) -> str:
        return "\n".join(
            as_prose(line) if line[:2] == "//" and self._is_typed(line) else line for line in text.split("\n")
        )


def key_bindings(current: Callable[[], Typing]) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter")
    def accept(event: KeyPressEvent) -> None:
        buffer, typing = event.current_buffer, current()
        if (
            buffer.complete_state
            and buffer.complete_state.current_completion
            and not typing.is_command(buffer.document.current_line)
        ):
            buffer.complete_state = None  # the name is taken, and the sentence goes on
            return
        if not buffer.text.strip() and not typing.is_writing:
            buffer.text = clean(typing.suggestion)
            typing.prose.clear()
        if reply := typing.reply_to(buffer.document):
            event.app.exit(result=reply)
        else:
            buffer.insert_text("\n")

    @keys.add("escape", "enter")
    def new_paragraph(event: KeyPressEvent) -> None:
        if current().is_writing:
            event.current_buffer.insert_text("\n\n")

    @keys.add("tab")
    def offer_another_or_complete(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if not buffer.text:
            current().offered += 1
        elif buffer.complete_state:
            buffer.complete_next()
        # Found here and now, so that a quick Enter after Tab cannot overtake the completion.
        elif found := next(iter(buffer.completer.get_completions(buffer.document, CompleteEvent())), None):
            buffer.apply_completion(found)

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        buffer, typing = event.current_buffer, current()
        if len(buffer.text) + len(event.data) > LONGEST_PASSAGE:
            typing.message = f"Not pasted: a passage holds {LONGEST_PASSAGE:,} characters at most."
            return
        text = clean(event.data)
        typing.prose.update(line for line in text.split("\n") if line.lstrip().startswith("/"))
        buffer.insert_text(text, fire_event=False)

    @keys.add("c-o")
    @keys.add("c-x", "c-e")
    def open_editor(event: KeyPressEvent) -> None:
        buffer, typing = event.current_buffer, current()
        editing = buffer.open_in_editor(validate_and_handle=False)
        editing.add_done_callback(lambda _: typing.prose.update(buffer.document.lines))

    @keys.add("c-c")
    @keys.add(Keys.SIGINT)
    def interrupt(event: KeyPressEvent) -> None:
        typing = current()
        if typing.message == _LEAVE:
            _leave(event, typing)
        elif not typing.draft_in(event.current_buffer.text):
            event.current_buffer.text = ""
        typing.message = _LEAVE

    @keys.add("c-d")
    def leave_or_delete(event: KeyPressEvent) -> None:
        if event.current_buffer.document.is_cursor_at_the_end:
            _leave(event, current())
        else:
            event.current_buffer.delete()

    return keys


def _leave(event: KeyPressEvent, typing: Typing) -> None:
    event.app.exit(result=Reply(typing.draft_in(event.current_buffer.text), is_leaving=True))
