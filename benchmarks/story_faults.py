"""What a program can catch of the faults that make a player leave."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import msgspec

from journal.story.cards import Card
from journal.story.past import is_rebuilding
from journal.world import facts as f
from journal.world.calendar import season_of
from journal.world.marks import MARK, marked_ids
from journal.world.people import ADULT_AGE
from journal.world.state import World
from journal.world.things import PLACE_KINDS

PATTERNS = {
    "unexpanded symbol": r"[#⟦⟧\[\]{}]|\(\(|\w_\w| / ",
    "wrong article": (
        r"\b[Aa] (?!one\b|once\b|uni|use|usu|eu|ewe)[aeiou]\w+|\b[Aa]n (?!hon|hour|heir)[b-df-hj-np-tv-z]\w+"
        r"|(?i:\b(?:an?|the|this|their) the\b)"
    ),
    "wrong pronoun": r"(?i)\bthey (?:was|is|has|does)\b|(?<!if )(?<!though )\bs?he (?:were|are)\b",
    "broken sentence": r"^[a-z]|[a-z]{2}\. [a-z]| [,.;]|\.\.(?!\.)|\?\.|\.”\.|\b([a-z]{3,}) (?!had|that|her\b)\1\b",
    "anachronism": (
        r"(?i)\b(?:iron|bronze|copper|steel|metal|coins?|money|wheels?|carts?|wagons?|swords?|kings?|queens?"
        r"|chiefs?(?! \w)|chieftains?"
        r"|taverns?|inns?|paper|ink|books?|wrote|written|saddles?|minutes?|miles?|inch(?:es)?|clocks?|chimneys?"
        r"|windows?|potato(?:es)?|maize|tobacco|chickens?|candles?|soap|priests?|church(?:es)?|ploughs?)\b"
    ),
}
# Weather that is happening, in a season that cannot have it.
OUT_OF_SEASON = {
    "summer": r"(?i)\b(?:in|through|on|across|under) the (?:snow|ice)\b|\bsnow (?:fell|lay)\b|\bblizzard",
    "winter": r"(?i)\b(?:ripe barley|midsummer sun|in full leaf|the bees were out|was reaping|were reaping)\b",
}
# Words that only a theme has any use for. Reading finds the rest.
THEME_WORDS = {
    "child_harm": r"\b(?:child|baby|boy|girl)(?: had| was)? (?:died|drowned|killed|starved)\b|\bdead (?:child|baby)\b",
    "violence": (
        r"\b(?:murder\w*|stabbed|clubbed|raiders?|invaders?|invasion|killer|massacre\w*|feud began|brawl\w*|at war)\b"
    ),
    "sickness": r"\b(?:fevers?|pestilence|plague|sickness|illness|fester\w*|flux|the sick|fell ill)\b",
    "hunger": r"\b(?:famine|starv\w+|of hunger|went hungry)\b",
    "animal_harm": (
        r"\b(?:butchered|slaughter\w*|skinned (?:it|the)|snared)\b|\b(?:killed|speared|shot|dead) (?:an? |the )?"
        r"(?:deer|hind|stag|elk|boar|sow|pig|wolf|bear|hare|whale|dog|badger|beast|calf|lamb)\b"
    ),
}
_MAY_BE_GONE = ("dead", "ruin", "lost_heirloom")


def faults_in(world: World) -> Iterator[tuple[str, str]]:
    """Each kind of fault, with the text that shows it."""
    yield from _limits_broken(world)
    yield from _repeats(world)
    gone: dict[str, int] = {}  # the chapter in which each person died or place was lost
    for beat in world.story:
        fact = beat.fact
        if isinstance(fact, f.PersonDied) or (isinstance(fact, f.Lost) and world.things[fact.id].kind in PLACE_KINDS):
            gone[fact.id] = beat.chapter
        if isinstance(fact, f.FateRolled) and not fact.survival:
            hands = " ".join((fact.town.name, *fact.town.features, fact.oracle.name))
            if any(id in gone for id in marked_ids(hands)):
                yield "dead person or lost place in a roll", world.phrase(hands)
        if not isinstance(fact, f.Narrated) or not (marked := world.texts[fact.id]):
            continue
        text = world.say(marked)
        is_told_later = beat.stage == "memory"  # by people who have writing and wheels
        for kind, pattern in PATTERNS.items():
            if (found := re.search(pattern, text)) and not (is_told_later and kind == "anachronism"):
                yield kind, _around(text, found)
        nameless = MARK.sub("…", marked)  # someone may be called First Snow
        card = msgspec.convert(world.chapters[beat.chapter - 1].card, Card) if beat.stage == "event" else None
        pattern = OUT_OF_SEASON.get(season_of(beat.day))
        # A doom or a recall may tell of weather that is the whole point, or long past.
        if card and pattern and not (card.scenes or card.is_recall) and (found := re.search(pattern, nameless)):
            yield "out of season", _around(nameless, found)
        for id in {id for id, _ in MARK.findall(marked) if gone.get(id, beat.chapter) < beat.chapter}:
            if not is_told_later and not _is_remembered(world, id, beat.chapter, card, marked):
                yield "dead person acting" if id in world.people else "lost place in use", text


def _limits_broken(world: World) -> Iterator[tuple[str, str]]:
    """For a town whose limits were set before its first chapter."""
    limits = world.settings.limits
    texts = [*world.texts.values(), *(one.cause for one in world.people.values())]
    texts += [text for thing in world.things.values() if thing.chapter for text in (thing.name, thing.note, thing.fate)]
    for text in (MARK.sub("…", marked) for marked in texts):  # someone may be called Badger-Wakes
        for theme in limits:
            if found := re.search(THEME_WORDS[theme], text, re.IGNORECASE):
                yield f"limit broken: {theme}", _around(text, found)
    for ailment in (thing for thing in world.things.values() if thing.kind == "ailment"):
        if "sickness" in limits and ailment.key == "ill":
            yield "limit broken: sickness", world.name_of(ailment.owner)
        if "child_harm" in limits and ailment.year - world.people[ailment.owner].born < ADULT_AGE:
            yield "limit broken: child_harm", world.name_of(ailment.owner)
    for person in world.people.values():
        if "child_harm" in limits and not person.alive and person.age(world.year) < ADULT_AGE:
            yield "limit broken: child_harm", world.name_of(person.id)


def _repeats(world: World) -> Iterator[tuple[str, str]]:
    for one, other in pairwise(world.setbacks):
        if one == other:
            yield "setback twice running", one
    things = [thing for thing in world.things.values() if thing.kind in (*PLACE_KINDS, "heirloom")]
    names = Counter((world.name_of(thing.id), is_rebuilding(world, thing)) for thing in things)
    yield from (("two things with one name", name) for (name, _), count in names.items() if count > 1)


def _is_remembered(world: World, id: str, chapter: int, card: Card | None, text: str) -> bool:
    """Whether the text has a reason to name someone or something that is gone."""
    if id in world.people and "dream" in text:
        return True
    named = [world.people[one] for one in marked_ids(text) if one in world.people]
    if any(person.chapter == chapter and id in (*person.parents, person.honours) for person in named):
        return True
    if any(person.cause and person.cause in text and id in marked_ids(person.cause) for person in named):
        return True
    past_deeds = (choice.deed for earlier in world.chapters[: chapter - 1] for choice in earlier.choices)
    if any(deed in text and id in marked_ids(deed) for deed in past_deeds):
        return True
    roles = world.chapters[chapter - 1].roles
    specs = card.roles.items() if card else ()
    return any(roles.get(name) == id and (role.dead_too or role.kind in _MAY_BE_GONE) for name, role in specs)


def _around(text: str, found: re.Match[str]) -> str:
    return f"…{text[max(0, found.start() - 40) : found.end() + 30]}…"
