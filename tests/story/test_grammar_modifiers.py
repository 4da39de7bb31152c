import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from journal.story.grammar import MODIFIERS

CASES = {
    "a": {
        "hour": "an hour",
        "unicorn": "a unicorn",
        "one-eyed elk": "a one-eyed elk",
        "éclair": "an éclair",
        '"owl"': 'an "owl"',
        "11th day": "an 11th day",
        "110th day": "a 110th day",
        "": "",
    },
    "s": {
        "wolf": "wolves",
        "Old Man": "Old Men",
        "cup of tea": "cups of tea",
        "McKay": "McKays",
        "red, ripe berry ": "red, ripe berries ",
        "play": "plays",
        "die": "dies",
        "⟦p3⟧": "⟦p3⟧s",
        "": "",
    },
    "firstS": {"wolf at bay": "wolves at bay", "ox": "oxen"},
    "ed": {"stop": "stopped", "play": "played", "carry": "carried", "pick up": "picked up", "sing": "sang", "": ""},
    "capitalize": {"élan of McKay": "Élan of McKay", "": ""},
    "capitalizeAll": {"king's half-road": "King's Half-Road", "naïve ⟦p3.their⟧'s ox": "Naïve ⟦p3.their⟧'s Ox"},
    "uppercase": {"to ⟦p3⟧ now": "TO ⟦p3⟧ NOW"},
    "lowercase": {"LOUD": "loud"},
    "inQuotes": {"no": '"no"'},
    "comma": {"well": "well,", "well!": "well!"},
}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name in CASES for text in CASES[name]])
def test_english(name, text):
    assert MODIFIERS[name](text) == CASES[name][text]


def test_replace_leaves_marks_whole():
    assert MODIFIERS["replace"]("pup ⟦p3⟧", "p", "b") == "bub ⟦p3⟧"


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text(st.sampled_from("aysI -'\n\\1") | st.characters()))
@example(" ")
def test_no_text_breaks_a_modifier(text):
    for modifier in MODIFIERS.values():
        assert isinstance(modifier(text, "a", "b"), str)
