"""Saying "she" or "he" where a text would repeat the name that it has just used."""

import re
from collections.abc import Mapping

from journal.world.marks import MARK, mark, marked_ids, starts_sentence
from journal.world.people import Person

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_OPENING_NAME = re.compile(r"⟦(\w+)⟧(?:('s )| (was )?(?=[a-z])(?!and |or ))")
# Speech, or someone unnamed whom the pronoun could be taken for.
_UNCLEAR = re.compile(
    r"(?i)[“”\"]|\b(?:s?he(?!-)|him|his|her|(?:wo)?man|boy|girl|child|baby|mother|father|aunt|uncle|"
    r"stranger|neighbour|visitor|guest|trader|traveller|friend|person|some(?:one|body))\b"
)
# These would not agree if the player later chose "they".
_SINGULAR_VERB = re.compile(r"\b(?:was|is|has|does)\b")
_BEFORE_SUBJECT = re.compile(r"\b(?:and|but|so|when|while|until|before|where|which|that|[Tt]hen|as) \Z")
_NOT_A_LONE_SUBJECT = re.compile(r",|\.| (?:and|of) ")
_AFTER_OBJECT = re.compile(r"[,.]| (?:in|on|by|at|off|down|flat|through|across|against|above|over|under|leaning)\b")
_LATER_VERB = re.compile(r"(?:,|and|but) was\b")
_FULL_STOP = re.compile(r"[.!?]”? ")
_MEMORY = 3  # sentences, after which the name is wanted again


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


def with_pronouns_throughout(text: str, people: Mapping[str, Person]) -> str:
    """For a tale put together from parts, each of which names everyone afresh. It reaches inside sentences too."""
    mentions: list[tuple[int, str]] = []  # by the number of the sentence
    named: dict[str, int] = {}
    in_view = ""  # the last person mentioned, unless in a list of names
    pieces, end, told = [], 0, _FULL_STOP.split(text)
    for found in MARK.finditer(text):
        if found[1] not in people or found.start() < end:
            continue
        id, sentence, pronouns = found[1], _sentence_of(text, found), people[found[1]].pronouns
        last = max((at for at, one in mentions if one == id), default=-_MEMORY)
        since = last if last == sentence else sentence - _MEMORY
        alike = [one for at, one in mentions if at >= since and people[one].pronouns == pronouns]
        is_recent = last == sentence or sentence - named.get(id, -_MEMORY) < _MEMORY
        is_clear = set(alike) == {id} and not _UNCLEAR.search(MARK.sub("", " ".join(told[last : sentence + 1])))
        said, stop = found[0], found.end()
        if found[2] == "they" and (id not in named or alike[-1:] not in ([], [id])):  # nothing yet says who is meant
            verb = f" {mark(id, 'was')}" * text.startswith(f" {mark(id, 'was')}", stop)
            said, stop = mark(id) + " was" * bool(verb), stop + len(verb)
        elif is_clear and is_recent and id == in_view and not found[2] and pronouns != "they":
            said, stop = _pronoun(text, found)
        if said.startswith(mark(id)):
            named[id] = sentence
        mentions.append((sentence, id))
        in_view = "" if _is_listed(text, found) else id
        pieces += [text[end : found.start()], said]
        end = stop
    return "".join([*pieces, text[end:]])


def _pronoun(text: str, name: re.Match[str]) -> tuple[str, int]:
    """What to say for a name, which stays if its part in the sentence is in doubt, and where the text resumes."""
    id, stop = name[1], name.end()
    if text.startswith("'s ", stop):
        return mark(id, "their"), stop + len("'s")
    if _is_listed(text, name):
        return name[0], stop
    if not _is_subject(text, name):
        is_object = _AFTER_OBJECT.match(text, stop) and not starts_sentence(text, name.start())
        return mark(id, "them") if is_object else name[0], stop
    verb = " was " * text.startswith(" was ", stop)
    if _LATER_VERB.search(_FULL_STOP.split(text[stop + len(verb) :])[0]):
        return name[0], stop
    return mark(id, "they") + f" {mark(id, 'was')} " * bool(verb), stop + len(verb)


def with_it(text: str, name: str) -> str:
    """A beast is "it" in the rest of the sentence that names it, and in the next."""
    named = -_MEMORY

    def shorten(found: re.Match[str]) -> str:
        nonlocal named
        if _sentence_of(text, found) - named < 2:
            return "it"
        named = _sentence_of(text, found)
        return name

    return re.sub(rf"\b{re.escape(name)}\b(?!')", shorten, text) if name else text


def _sentence_of(text: str, found: re.Match[str]) -> int:
    return len(_FULL_STOP.findall(text, 0, found.start()))


def _is_listed(text: str, name: re.Match[str]) -> bool:
    return text.endswith(("⟧ and ", "⟧, "), 0, name.start()) or text.startswith((", ⟦", " and ⟦"), name.end())


def _is_subject(text: str, name: re.Match[str]) -> bool:
    if _NOT_A_LONE_SUBJECT.match(text, name.end()):
        return False
    return starts_sentence(text, name.start()) or bool(_BEFORE_SUBJECT.search(text, 0, name.start()))
