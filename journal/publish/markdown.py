"""The chronicle as Markdown."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from journal.publish import escaping
from journal.publish.chronicle import Chronicle


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("journal.publish"), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters.update(text=escaping.text, quoted_prose=escaping.quoted_prose)
    return environment


def as_markdown(chronicle: Chronicle) -> str:
    return _environment().get_template("chronicle.md.jinja").render(chronicle=chronicle)
