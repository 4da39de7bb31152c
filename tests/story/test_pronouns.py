import pytest

from journal.story.pronouns import with_pronouns
from journal.world.people import Person

PEOPLE = {
    id: Person(id=id, name=id, born=1, pronouns=pronouns, origin="born")
    for id, pronouns in (("a", "she"), ("b", "he"), ("c", "they"))
}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("⟦a⟧ dug. ⟦a⟧ slept. ⟦a⟧ woke.", "⟦a⟧ dug. ⟦a.they⟧ slept. ⟦a⟧ woke."),
        ("⟦a⟧ dug. ⟦a⟧ was tired.", "⟦a⟧ dug. ⟦a.they⟧ ⟦a.was⟧ tired."),
        ("At sixty, ⟦b⟧ died. ⟦b⟧'s bowl was broken.", "At sixty, ⟦b⟧ died. ⟦b.their⟧ bowl was broken."),
    ],
)
def test_a_name_just_used_becomes_a_pronoun(text, told):
    assert with_pronouns(text, PEOPLE) == told


@pytest.mark.parametrize(
    "text",
    [
        "⟦c⟧ dug. ⟦c⟧ slept.",
        "⟦a⟧ met ⟦b⟧. ⟦a⟧ slept.",
        "⟦a⟧ met a woman. ⟦a⟧ slept.",
        "⟦a⟧ dug. ⟦a⟧ and ⟦b⟧ slept.",
        "⟦a⟧ dug. ⟦a⟧, who hated it, slept.",
        "⟦a⟧ dug. ⟦a⟧ slept, and was woken.",
        "⟦t1⟧ stood. ⟦t1⟧ fell.",
    ],
)
def test_a_name_stays_where_a_pronoun_could_mislead_or_disagree(text):
    assert with_pronouns(text, PEOPLE) == text
