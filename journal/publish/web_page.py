"""The chronicle as one web page that needs nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from math import ceil

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from journal.publish import prose
from journal.publish.chronicle import Block, Chronicle, Image, Section, chronicle_of
from journal.publish.escaping import paragraphs_of
from journal.publish.illustrations import ALL_PICTURES, draw
from journal.publish.options import Options
from journal.publish.sittings import Sitting, chapter_closes
from journal.publish.templating import Filters, Templates
from journal.world.fold import Record
from journal.world.state import World

# Past this, only every second or third chapter has its map.
_BYTES_FOR_CHAPTER_MAPS = 6_000_000


def web_page(world: World, records: Sequence[Record], options: Options, sitting: Sitting | None) -> bytes:
    chronicle = chronicle_of(world, options, sitting)
    if chronicle.lineage:
        then = sitting.then if sitting else world
        chronicle.pictures = {name: _embedded(name, then, options) for name in ALL_PICTURES}
        _add_chapter_maps(chronicle, world, sitting.records if sitting else records, options)
    filters: Filters = {
        "text": escape,
        "prose": lambda text: Markup(prose.as_html(text)),
        "image": lambda image: Markup('<img src="{}" alt="{}">').format(image.src, image.alt),
        "struck": Markup("<del>{}</del>").format,
        "passages": _passages,
    }
    return Templates("page.html.jinja", filters, autoescape=True).fill(chronicle, options.template)


def _embedded(name: str, world: World, options: Options) -> Image:
    picture = draw(name, world, png=options.png)
    media_type = "image/png" if options.png else "image/svg+xml"
    return Image(f"data:{media_type};base64,{b64encode(picture.data).decode()}", picture.alt)


def _add_chapter_maps(chronicle: Chronicle, world: World, records: Sequence[Record], options: Options) -> None:
    told = [section for section in chronicle.sections if section.kind != "memory"]
    stride = ceil(len(told) * len(chronicle.pictures["map"].src) / _BYTES_FOR_CHAPTER_MAPS) or 1
    wanted = {section.chapter: section for section in told[::stride]}
    for number, then in enumerate(chapter_closes(records, world)):
        if number in wanted:
            wanted[number].map = _embedded("map", then, options)


@pass_context
def _passages(context: Context, section: Section) -> Markup:
    years = {person.id: person.years for person in context["lineage"]}
    return Markup("\n").join(_own_words(block) if block.is_own else _told(block, years) for block in section.blocks)


def _own_words(block: Block) -> Markup:
    lead = Markup('<p class="lead">{}</p>').format(block.lead) if block.lead else ""
    credit = Markup("<footer>— {}</footer>").format(block.by) if block.by else ""
    words = Markup(prose.as_html(block.text))
    return Markup('<div class="own {}">{}<blockquote>{}{}</blockquote></div>').format(block.kind, lead, words, credit)


def _told(block: Block, years: dict[str, str]) -> Markup:
    """Names link to the lineage."""
    if block.kind == "break":
        return Markup('<hr class="break">')
    parts, done = [], 0
    for mention in block.mentions:
        if mention.id in years:
            name = block.text[mention.start : mention.end]
            link = Markup('<a class="name" href="#{}" title="{}">{}</a>').format(mention.id, years[mention.id], name)
            parts += [escape(block.text[done : mention.start]), link]
            done = mention.end
    linked = "".join([*parts, escape(block.text[done:])])
    return Markup("\n".join(f'<p class="{block.kind}">{"<br>".join(lines)}</p>' for lines in paragraphs_of(linked)))
