"""A town full of awkward names and prose, and ways to read what became of them."""

import os
import re
import shutil
from html.parser import HTMLParser

import pytest

from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.campaign.unattended import play_unattended
from journal.story.content import built_in
from journal.world import facts as f
from journal.world.marks import TOWN
from journal.world.settings import Settings
from tests.support import new_town

TOWN_NAME = 'O\'Hare: "Two|bend" <b>{{ x }}</b> & #1 ---'
TITLE = "- Yes: {% if %} <i>\"a\" \\n 'b'</i> &amp; *c* #"
AUTHOR = "Ann </script><u>& Bo</u>"
FRIEND = "<Kit> *the* {{ cat }}"
PEOPLE = [
    "*Star* _Eyes_",
    "<script>alert(1)</script>",
    "{{< x >}} | {% y %}",
    "[a](https://example.org) `b`",
    "1. Wren\\",
]
PLACES = ["Pipe | Hole \\| ~~x~~", "$5 or 6$ &copy; %%", "<img src=x> [[Wiki]] ==hi== #tag"]
NARRATION = "# Not *a* heading\n- nor a <b>list</b> https://example.org/a_b_\n\n1. Second {{ paragraph }}\n==="
# Each of these must be read exactly as it was typed.
AS_TYPED = [
    "<script>alert('x')</script> <b onclick=\"x()\">bold</b> <!-- hidden --> <!--more-->",
    "<details>\n<summary>open</summary>",
    "[click](javascript:alert(1)) [data](data:text/html,hi) <javascript:alert(1)> [home](/etc)",
    "{{ site.title }} {% raw %} {% endraw %} {{< ref x >}} {{% y %}} {# z #} {static}/a {: .big}",
    "a | b\n--- | ---\n1 | 2",
    "above\n\n---\n\ntitle: below\n---",
    "under\n===",
    "[ref]: /somewhere 'title'\n\n[ref] and [^1]\n\n[^1]: a footnote ^[inline] ^block",
    "```python\nfenced\n```\n\n~~~\ntildes\n~~~\n\n    indented `code`",
    "&amp; &lt; &#60; &copy; AT&T",
    "# One\n## Two ##\n#tag C#",
    "%%comment%% ==mark== [[link]] $5 or 6$ $$x$$ ~~struck~~ ~one~ :smile:",
    "1984. What a year",
    "3. three\n7. seven",
    "* * *",
    "- - -\n\n>\n\n+",
    "> " * 30 + "deep",
    "C:\\dir\\*.txt ¯\\_(ツ)_/¯ snake_case_name 2 * 3 ends\\\nnext",
    "term\n: definition\n\n^\n\n*[HTML]: abbreviation",
    "<<angles>> a -- b www.example.org/~a_$",
    "Ünï 石 🔥 שלום",
]
MARKED_UP = (
    "*soft* and **loud**\nsecond line\n\n- ash\n- elm\n  - twig\n\n1. first\n2. then\n\n> she said\n\n"
    '[a *good* map](https://example.org/a_(b)?c=1&d=2 "its title") https://example.org/x_y_z|{{w}}. '
    "<https://example.org/plain> ![a bear](https://example.org/bear.png)"
)
MARKED_UP_READS = (
    'soft and loud second line ash elm twig first then she said a good map "its title" '
    "https://example.org/x_y_z|{{w}}. https://example.org/plain !a bear"
)
LEAD = "[Why]: *so* <b>"


def emit(campaign, *facts):
    campaign.act("a test", lambda turn: [turn.emit(fact) for fact in facts] and None)


def write(campaign, text, **fields):
    campaign.act("a test", lambda turn: turn.emit(f.Wrote(turn.text_id(), text, "note", **fields)))


def next_sitting(campaign):
    campaign.close()
    return Campaign.resume(built_in(), Shelf(campaign.folder.parent, campaign.folder))


def awkward_town(home):
    """Two sittings, played to the end. Its folder is twobend."""
    campaign = new_town(events=8, shelf=Shelf(home))
    world = campaign.world
    places = world.places()
    emit(
        campaign,
        f.Configured(Settings(title=TITLE, author=AUTHOR)),
        f.Renamed(TOWN, TOWN_NAME),
        *map(f.Renamed, world.people, PEOPLE),
        *(f.Renamed(place.id, name) for place, name in zip(places, PLACES, strict=False)),
        f.Lost(places[0].id, "eaten | <by> *ants*"),
        f.Revised(next(iter(world.texts)), NARRATION),
    )
    for text in AS_TYPED:
        write(campaign, text)
    write(campaign, MARKED_UP, lead=LEAD, by=FRIEND)
    campaign = next_sitting(campaign)
    play_unattended(campaign, "careful")
    campaign.close()
    return campaign


def plain(text):
    """Without the spacing and curled quotes that an engine is free to choose."""
    return " ".join(text.translate(str.maketrans("‘’“”", "''\"\"")).split())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self._open, self._text = [], [], []
        self.feed(html)
        self.text = plain("".join(self._text))

    def handle_starttag(self, tag, attributes):
        self._text.append(" " * (tag in ("br", "p", "li", "td", "footer")))
        self.elements.append({**dict(attributes), "tag": tag, "text": ""})
        self._open.append((self.elements[-1], len(self._text)))

    def handle_endtag(self, tag):
        while any(element["tag"] == tag for element, _ in self._open):
            element, start = self._open.pop()
            element["text"] = plain("".join(self._text[start:]))
            if element["tag"] == tag:
                break

    def handle_data(self, data):
        self._text.append(data)

    def all(self, tag, attribute="text"):
        return [element.get(attribute) for element in self.elements if element["tag"] == tag]


def assert_arrived_whole(page):
    """For a page that holds the awkward town's first sitting."""
    quotations = page.all("blockquote")
    assert [text for text in AS_TYPED if plain(text) not in quotations] == []
    assert f"{MARKED_UP_READS} — {FRIEND}" in quotations
    assert [text for text in [*PEOPLE, *PLACES, NARRATION, LEAD] if plain(text) not in page.text] == []
    assert {"soft", "good"} <= set(page.all("em"))
    assert "loud" in page.all("strong")
    assert "elm twig" in page.all("li")
    assert "first then" in page.all("ol")
    assert "she said" in quotations
    assert len(page.all("br")) >= 10
    assert PLACES[0] in page.all("del") + page.all("s")
    assert any("Eaten | <by> *ants* in 50." in cell for cell in page.all("td"))
    links = {re.sub("%28(.)%29", r"(\1)", address or "") for address in page.all("a", "href")}
    assert {"https://example.org/a_(b)?c=1&d=2", "https://example.org/plain", "https://example.org/bear.png"} <= links
    assert not [link for link in links if link.startswith(("javascript:", "data:", "/etc", "/somewhere"))]
    assert not [source for source in page.all("img", "src") if source.startswith("http")]
    assert not page.all("details") + page.all("code") + page.all("u")


def require(program):
    """Its path. CI installs every one, so there a missing program is a failure."""
    if path := shutil.which(program):
        return path
    reason = f"{program} is not installed; .ci/install-publishers shows how to get it"
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)
