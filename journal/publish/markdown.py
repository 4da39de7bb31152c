"""The chronicle as Markdown."""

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
            "passages": partial(_passages, dialect=dialect),
        },
        autoescape=False,
    )


def _passages(section: Section, dialect: Dialect) -> str:
    """Narration as paragraphs, and the player's words as quotations."""
    parts: list[str] = []
    for block in section.blocks:
        if block.kind == "narration":
            parts.append(dialect.paragraphs(block.text))
        elif block.kind == "break":
            parts.append("* * *")
        elif not block.is_own:
            parts.append(f"*{dialect.text(block.text)}*")
        else:
            if lead := block.lead and dialect.text(block.lead):
                parts.append(f"*{lead}*" if lead[-1] in ".?!:" else f"*{lead}:*")
            elif dialect.divider and parts and parts[-1].startswith(">"):
                parts.append(dialect.divider)
            credit = f"\n\n— {dialect.text(block.by)}" if block.by else ""
            parts.append(prose_markdown.quoted(prose_markdown.as_markdown(block.text, dialect) + credit))
    return "\n\n".join(parts)
