import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from journal.publish.escaping import BLOG, GITHUB
from journal.publish.prose import as_html
from journal.publish.prose_markdown import as_markdown
from tests.publish.awkward import Page, assert_arrived_whole, plain

GFM = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*'*_-+>#[]()<!\\`|~&;:={}$%."\t', " ", " ", "\n", "\n", "\n\n", "  ", "- ", "> ", "**", "1. ", "2. ", "7) "]
PIECES += [" *ash* ", " __elm!__", "ash", "elm", "amp", "https://oak.example/", "](https://yew.example)"]
typing = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def words(text):
    return re.findall(r"ash|elm|amp|7", text)


def test_the_markdown_export_holds_every_passage(export_awkward):
    assert_arrived_whole(Page(GFM.render(export_awkward())))


@pytest.mark.parametrize("dialect", [GITHUB, BLOG], ids=["github", "blog"])
@settings(max_examples=400)
@given(typed=typing)
def test_markdown_and_html_read_alike_and_drop_no_word(dialect, typed):
    direct, through_markdown = Page(as_html(typed)), Page(GFM.render(as_markdown(typed, dialect)))
    assert words(through_markdown.text) == words(direct.text)
    if not re.search(r"\]\( *<?http", typed):  # a link's address is not shown
        assert words(direct.text) == words(typed)
    allowed = {"p", "br", "em", "strong", "ul", "ol", "li", "blockquote", "a"}
    assert {element["tag"] for element in direct.elements + through_markdown.elements} <= allowed


@pytest.mark.parametrize("dialect", [GITHUB, BLOG], ids=["github", "blog"])
@settings(max_examples=300)
@given(typed=typing)
def test_plain_text_is_never_markup(dialect, typed):
    for markdown in (dialect.text(typed), dialect.paragraphs(typed)):
        page = Page(GFM.render(markdown))
        assert page.text == plain(typed)
        assert {element["tag"] for element in page.elements} <= {"p", "br"}


@pytest.mark.parametrize(
    ("typed", "source"),
    [
        ('Wren\'s "luck" & mine (50%) = 2 * 3 < 7 -- snake_case, C# too!', None),
        ("*soft* and **loud** at <https://example.org/a>", None),
        ("- ash\n- elm\n\n1. one\n2. two\n\n> said", None),
        ("one\ntwo", "one  \ntwo"),
        ("%%a%% ==b== [[c]] #d $e$", r"\%\%a\%\% \=\=b\=\= \[\[c]] \#d \$e\$"),
    ],
)
def test_the_source_is_escaped_only_where_it_would_be_misread(typed, source):
    assert as_markdown(typed, GITHUB) == (source or typed)


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*"*_ \n(.\\<#", "*ash*", "**elm**", "_a b!_", "é", " ", " "]), max_size=8).map("".join)
)
def test_prose_that_skips_the_parser_reads_as_if_it_had_not(typed):
    quick, parsed = Page(GFM.render(as_markdown(typed, GITHUB))), Page(as_html(typed))
    assert (quick.text, quick.all("em"), quick.all("strong")) == (parsed.text, parsed.all("em"), parsed.all("strong"))


def test_the_end_of_a_passage_of_endless_markup_is_shown_as_typed():
    html = as_html(("*a* " + "_" * 2000 + "\n\n") * 20)
    assert html.startswith("<p><em>a</em>")
    assert html.count("<em>a</em>") + html.count("*a*") == 20 > html.count("<em>a</em>")


def test_a_long_passage_keeps_its_markup_and_its_words():
    html = as_html("A *word* or two.\n\n" * 1000 + "x" * 20_000 + "\n*end*")
    assert (html.count("<em>"), html.count("x")) == (1001, 20_000)
