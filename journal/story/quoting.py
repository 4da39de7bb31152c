"""Finding a sentence of the player's own for a card to quote back to them."""

from random import Random

from journal.story.english import sentences
from journal.world.calendar import year_of
from journal.world.facts import Wrote
from journal.world.marks import literal
from journal.world.people import Person
from journal.world.state import Chapter, World

QUOTABLE_WORDS = range(4, 36)
_PASSAGES_READ = 20
_CHARACTERS_READ = 5000


def quotation(world: World, chapter: Chapter, random: Random, mourned: Person | None = None) -> dict[str, str]:
    """Values for `#quote#`, if anything written in that chapter is about its event, or else about the one mourned."""
    end = world.chapters[chapter.number].first_beat if chapter.number < len(world.chapters) else len(world.story)
    written = [
        (beat, beat.fact)
        for beat in world.story[chapter.first_beat : end]
        if isinstance(beat.fact, Wrote) and (mourned or beat.stage == "event")
        if beat.fact.about in (None, mourned and mourned.id)
    ]
    quotable = [
        (sentence, year_of(beat.day))
        for beat, fact in sorted(written, key=lambda one: one[1].kind == "note")[:_PASSAGES_READ]
        for sentence in sentences(world.texts[fact.id][:_CHARACTERS_READ])
        if len(sentence.split()) in QUOTABLE_WORDS
        if not mourned or fact.about or world.name_of(mourned.id) in sentence
    ]
    if not quotable:
        return {}
    sentence, year = random.choice(quotable)
    return {"quote": literal(sentence), "quote.year": str(year)}
