"""The chronicle as Markdown."""

from collections.abc import Iterator
from functools import cache, partial

from journal.publish import prose_markdown
from journal.publish.chronicle import Section
from journal.publish.escaping import Dialect, alt_text
from journal.publish.templating import Templates


@cache
def markdown_templates(dialect: Dialect) -> Templates:
    return Templates(
        "chronicle.md.jinja",
        {
            "text": dialect.text,
            "prose": partial(prose_markdown.as_markdown, dialect=dialect),
            "image": lambda image: f"![{alt_text(image.alt)}]({image.src})",
            "struck": lambda plain: dialect.struck.format(dialect.text(plain)),
            "passages": lambda section: "\n\n".join(_passages(section, dialect)),
            "each_passage": partial(_passages, dialect=dialect),  # so that a vast chapter is never held whole
        },
        autoescape=False,
    )


def _passages(section: Section, dialect: Dialect) -> Iterator[str]:
    """Narration as paragraphs, and the player's words as quotations."""
    follows_quotation = False
    for block in section.blocks:
        if block.kind == "narration":
            yield dialect.paragraphs(block.text)
        elif block.kind == "break":
            yield "* * *"
        elif not block.is_own:
            yield f"*{dialect.text(block.text)}*"
        else:
            if lead := block.lead and dialect.text(block.lead):
                yield f"*{lead}*" if lead[-1] in ".?!:" else f"*{lead}:*"
            elif dialect.divider and follows_quotation:
                yield dialect.divider
            credit = f"\n\n— {dialect.text(block.by)}" if block.by else ""
            yield prose_markdown.quoted(prose_markdown.as_markdown(block.text, dialect) + credit)
        follows_quotation = block.is_own
