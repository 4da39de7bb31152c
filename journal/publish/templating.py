"""Filling a Jinja template with a chronicle. Ours and the player's run in the same sandbox and see the same names."""

from collections.abc import Callable, Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from traceback import walk_tb
from typing import Any

from jinja2 import PackageLoader, StrictUndefined, Template, TemplateError, TemplateNotFound, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from msgspec.structs import asdict

from journal.errors import DoomsError
from journal.publish.chronicle import Chronicle

Filters = Mapping[str, Callable[..., Any]]


class Templates:
    """For one format, whose own template is `built_in`."""

    def __init__(self, built_in: str, filters: Filters, *, autoescape: bool) -> None:
        self._built_in = built_in
        self._environment = ImmutableSandboxedEnvironment(
            loader=PackageLoader("journal.publish"),
            undefined=StrictUndefined,
            autoescape=autoescape,
            trim_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._environment.filters.update(filters)
        self._compile = cache(self._environment.from_string)

    def fill(self, chronicle: Chronicle, own: Path | None, *, is_post: bool = False) -> bytes:
        variables = {**asdict(chronicle), "is_post": is_post}
        if not own:
            return _rendered(self._environment.get_template(self._built_in), variables)
        try:
            source = own.read_text("utf-8-sig")
        except UnicodeDecodeError:
            raise DoomsError(f"The template {own} is not UTF-8 text.") from None
        try:
            return _rendered(self._compile(source), variables)
        except Exception as error:  # a template can raise whatever Python can
            raise DoomsError(f"The template {own} fails at line {_line(error)}: {_cause(error)}.") from None


def _rendered(template: Template, variables: dict[str, Any]) -> bytes:
    """A piece at a time, since one emoji would make the whole of a long chronicle four bytes a character."""
    file = BytesIO()
    template.stream(variables).dump(file, "utf-8")
    return file.getvalue()


def _line(error: Exception) -> int:
    if isinstance(error, TemplateSyntaxError):
        return error.lineno
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == "<template>"]
    return lines[-1] if lines else 1


def _cause(error: Exception) -> str:
    if isinstance(error, SecurityError):
        return "it reaches for something that templates may not use"
    if isinstance(error, TemplateNotFound):
        return f"it cannot include “{error.name}”, as only the built-in templates can be included"
    message = error.message if isinstance(error, TemplateError) else str(error)
    return (message or type(error).__name__).replace("journal.publish.chronicle.", "").replace(". ", "; ").rstrip(".")
