import pytest

from journal.story.pronouns import with_it, with_pronouns, with_pronouns_throughout
from journal.world.facts import PersonAdded
from journal.world.people import Person
from tests.support import turn_for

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


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        ("⟦ash⟧ ran. ⟦ash⟧ fell, and it bit ⟦ash⟧'s leg.", "Ash ran. She fell, and it bit her leg."),
        ("⟦ash⟧ ran, and it knocked ⟦ash⟧ flat.", "Ash ran, and it knocked her flat."),
        ("⟦ash⟧ woke ⟦elm⟧. ⟦ash⟧ ran.", "Ash woke Elm. Ash ran."),
        ("⟦ash⟧ woke ⟦oak⟧. ⟦ash⟧ ran.", "Ash woke Oak. Ash ran."),
        ("⟦ash⟧ and ⟦oak⟧ woke. ⟦oak⟧ ran.", "Ash and Oak woke. Oak ran."),
        ("⟦ash⟧ woke. ⟦ash⟧ and ⟦oak⟧ ran.", "Ash woke. Ash and Oak ran."),
        ("⟦ash⟧ woke. Rain. Hail. Snow. ⟦ash⟧ ran.", "Ash woke. Rain. Hail. Snow. Ash ran."),
        ("⟦ash⟧ met a woman. ⟦ash⟧ ran.", "Ash met a woman. Ash ran."),
        ("⟦ash⟧ woke. ⟦ash⟧ ran, and was seen.", "Ash woke. Ash ran, and was seen."),
        ("⟦ash⟧ fell. ⟦ash⟧, bleeding, rose.", "Ash fell. Ash, bleeding, rose."),
        ("⟦ash⟧ fell. ⟦elm⟧ ran. ⟦elm⟧ hid.", "Ash fell. Elm ran. Elm hid."),
        ("⟦ash⟧ woke. ⟦elm⟧ died. ⟦ash.they⟧ ran.", "Ash woke. Elm died. Ash ran."),
        ("⟦yew⟧ woke. ⟦yew⟧ ran.", "Yew woke. Yew ran."),
        ("⟦yew.they⟧ ⟦yew.was⟧ lost, and ⟦yew.they⟧ ⟦yew.was⟧ cold.", "Yew was lost, and they were cold."),
    ],
)
def test_in_a_tale_a_pronoun_stands_only_where_it_is_clear(town, text, reads):
    people = {"ash": "she", "elm": "she", "oak": "he", "yew": "they"}
    turn_for(town.world).emit(*(PersonAdded(id, id.title(), 20, own, "incomer") for id, own in people.items()))
    assert town.world.say(with_pronouns_throughout(text, town.world.people)) == reads


def test_a_beast_is_named_every_other_sentence():
    told = with_it("the sow came. the sow bit. Ash killed the sow, and ate the sow.", "the sow")
    assert told == "the sow came. it bit. Ash killed the sow, and ate it."
