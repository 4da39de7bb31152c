"""Saying "she" or "he" where a text would start a sentence with the name that it has just used."""

import re
from collections.abc import Mapping

from journal.world.marks import MARK, mark, marked_ids
from journal.world.people import Person

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_OPENING_NAME = re.compile(r"⟦(\w+)⟧(?:('s )| (was )?(?=[a-z])(?!and |or ))")
# Speech, or someone unnamed whom the pronoun could be taken for.
_UNCLEAR = re.compile(
    r"(?i)[“”\"]|\b(?:s?he|him|his|her|(?:wo)?man|boy|girl|child|baby|mother|father|aunt|uncle|"
    r"stranger|neighbour|visitor|guest|trader|traveller|friend|person|some(?:one|body))\b"
)
# These would not agree if the player later chose "they".
_SINGULAR_VERB = re.compile(r"\b(?:was|is|has|does)\b")


def with_pronouns(text: str, people: Mapping[str, Person]) -> str:
    """For one paragraph of marked text. "They" would read as the town, so those who use it keep their names."""
    told = _SENTENCE_END.split(text)
    for index in range(1, len(told)):
        before, found = told[index - 1], _OPENING_NAME.match(told[index])
        if not found or found[1] not in people or people[found[1]].pronouns == "they":
            continue
        id, rest = found[1], told[index][found.end() :]
        is_alone = mark(id) in before and {one for one in marked_ids(before) if one in people} == {id}
        if not is_alone or _UNCLEAR.search(MARK.sub("", f"{before} {rest}")):
            continue
        if found[2]:
            told[index] = f"{mark(id, 'their')} {rest}"
        elif not _SINGULAR_VERB.search(MARK.sub("", rest)):
            told[index] = " ".join([mark(id, "they"), *([mark(id, "was")] if found[3] else []), rest])
    return " ".join(told)
