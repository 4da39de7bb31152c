"""Looking at the town: its people, past and open questions."""

from journal.errors import DoomsError
from journal.repl.page import Page, Span
from journal.repl.telling import tagged, tell
from journal.rules.deck import DOOMS
from journal.rules.revising import passages, reads_as
from journal.story.flags import MOST_HEARTH
from journal.story.past import is_due
from journal.world import lineage
from journal.world.calendar import date_in_words
from journal.world.facts import ChapterOpened, Narrated, Wrote
from journal.world.lookup import find, loosely
from journal.world.marks import TOWN, capitalised, listed
from journal.world.people import Person
from journal.world.state import Beat, World
from journal.world.things import Thing

STATUS_BY_NEED = (4, 0, 5, 1, 3, 2)  # the order in which a narrow bar leaves out the parts of `status`
MOST_FOUND = 30
_EXCERPT = 240


def status(world: World, *, is_plain: bool = False) -> list[str]:
    hearth = f"{world.hearth}/{MOST_HEARTH}" if is_plain else "●" * world.hearth + "○" * (MOST_HEARTH - world.hearth)
    return [
        world.name_of(TOWN),
        f"{world.season} {world.year}",
        f"Hearth {hearth}",
        f"Stores {world.stores}",
        f"{len(world.living())} living",
        world.ending or f"dooms {world.dooms_met}/{DOOMS}",
    ]


def excerpt(text: str, length: int = _EXCERPT) -> str:
    text = " ".join(text[: length * 2].split())
    return text if len(text) <= length else text[:length].rpartition(" ")[0] + "…"


def _with_skills(world: World, thing: Thing) -> str:
    standing = f" ({world.standings[thing.id]})" if thing.id in world.standings else ""
    return world.name_of(thing.id) + standing + tagged(thing.tags)


def _summary(world: World, person: Person) -> str:
    own = [_with_skills(world, thing) for thing in world.standing("ailment", "feature", owner=person.id)]
    return "; ".join(own + lineage.connections(world, person))


def show_people(page: Page, world: World) -> None:
    living = sorted(world.living(), key=lambda person: person.born)
    if not living:
        page.text("Nobody is living here.")
    rows = [
        [
            ("name", f"{world.name_of(one.id)}, {one.age(world.year)}"),
            ("quiet", one.pronouns),
            ("", _summary(world, one)),
        ]
        for one in living
    ]
    page.table(rows)


def show_person(page: Page, world: World, typed: str) -> None:
    person = world.people[find(world, typed, world.people, "person")]
    page.heading(world.name_of(person.id))
    age = f"{'aged' if person.alive else f'died {world.phrase(person.cause)}, aged'} {person.age(world.year)}"
    chapters = [f"{one.number} {world.say(one.title)}" for one in world.chapters if person.id in one.cast]
    rows = {
        "Life": f"{lineage.lifespan(person)}; {age}; {person.pronouns}",
        "Known": _summary(world, person),
        "Children": listed([world.name_of(id) for id in person.children]),
        "Places": listed([world.name_of(place.id) for place in world.places() if place.owner == person.id]),
        "Chapters": "; ".join(chapters),
    }
    page.table([[("quiet", label), ("", text)] for label, text in rows.items() if text])
    for _, passage in passages(world):
        if isinstance(passage, Wrote) and passage.about == person.id:
            page.quotation(world.texts[passage.id])


def show_lineage(page: Page, world: World) -> None:
    for depth, person in lineage.outline(world):
        branch = "  " * depth + ("- " if page.is_plain else "└ " if depth else "")
        ties = lineage.connections(world, person, with_parents=page.is_plain)
        lead: list[Span] = [("quiet", f"  {branch}"), ("name" if person.alive else "", f"{world.name_of(person.id)} ")]
        page.text("; ".join([f"({'† ' * (not person.alive)}{lineage.lifespan(person)})", *ties]), "quiet", lead=lead)


def show_history(page: Page, world: World) -> None:
    rows: list[list[Span]] = [[("key", "0"), ("quiet", "Year 1"), ("", f"{world.name_of(TOWN)} is founded")]]
    for chapter in world.chapters:
        results = [choice.result for choice in chapter.choices if choice.result != "told"]
        dead = [world.name_of(one.id) for one in world.people.values() if one.death_chapter == chapter.number]
        notes = "; ".join(filter(None, [", ".join(results), f"{listed(dead)} died" if dead else ""]))
        title = world.say(chapter.title) + (f" ({notes})" if notes else "")
        style = "doom" if chapter.kind == "doom" else ""
        rows.append([("key", str(chapter.number)), ("quiet", date_in_words(chapter.day)), (style, title)])
    page.table(rows)


def _thread_rows(world: World) -> list[list[Span]]:
    return [
        [("key", str(number)), ("thread", f"{world.name_of(one.id)} (year {one.year}{', due' * is_due(world, one)})")]
        for number, one in enumerate(world.standing("thread"), 1)
    ]


def show_threads(page: Page, world: World) -> None:
    rows = _thread_rows(world)
    rows += [[("quiet", "omen"), ("", world.say(omen.name))] for omen in world.standing("omen")]
    rows += [
        [("quiet", "doom"), ("doom", world.say(d.omen))] for d in world.dooms.values() if d.index >= world.dooms_met
    ]
    page.table(rows or [[("", "Nothing is left open.")]])


def show_town(page: Page, world: World) -> None:
    page.text(", ".join(status(world, is_plain=True)), "name")
    groups = {
        "Has": ("custom", "charm"),
        "Built": ("building",),
        "Found": ("site",),
        "Keeps": ("heirloom",),
        "Knows": ("neighbour",),
        "Suffers": ("condition",),
    }
    things = {
        label: [t for t in world.things.values() if t.kind in kinds and t.lost is None]
        for label, kinds in groups.items()
    }
    page.table(
        [
            [("quiet", label), ("", "; ".join(_with_skills(world, t) for t in own))]
            for label, own in things.items()
            if own
        ]
    )


def show_chapter(page: Page, world: World, typed: str) -> None:
    """The latest, or by number, or all."""
    last = len(world.chapters)
    if typed.lower() != "all" and typed and not (typed.isdecimal() and int(typed) <= last):
        raise DoomsError(f"Give a chapter from 0 to {last}, or all.")
    wanted = range(last + 1) if typed.lower() == "all" else [int(typed or last)]
    beats = (b for b in world.story if b.chapter in wanted and isinstance(b.fact, ChapterOpened | Narrated | Wrote))
    tell(page, world, beats, with_writing=True)


def passage_row(number: int, beat: Beat, text: str) -> list[Span]:
    return [
        ("key", str(number)),
        ("quiet", f"ch. {beat.chapter}"),
        ("own" if isinstance(beat.fact, Wrote) else "", text),
    ]


def show_found(page: Page, world: World, typed: str) -> None:
    if not (wanted := loosely(typed)):
        raise DoomsError("Say what to find: /find black glass.")
    rows = []
    for number, (beat, passage) in enumerate(passages(world), 1):
        text = reads_as(world, passage)
        if (position := loosely(text).find(wanted)) >= 0:
            rows.append((number, beat, text, position))
    if len(rows) > MOST_FOUND:
        page.text(f"The last {MOST_FOUND} of {len(rows)}:", "quiet")
    page.table([passage_row(number, beat, _around(text, at)) for number, beat, text, at in rows[-MOST_FOUND:]])
    page.text("/revise NUMBER opens one." if rows else f"Nothing in the story has “{typed[:80]}” in it.", "quiet")


def _around(text: str, position: int) -> str:
    text = " ".join(text.split())
    start = text.rfind(" ", 0, max(0, position - 50)) + 1
    return "…" * bool(start) + excerpt(text[start:], 130)


def show_recap(page: Page, world: World) -> None:
    page.heading(f"{world.name_of(TOWN)}: {date_in_words(world.day).lower()}")
    told = passages(world)
    if world.chapters:
        page.text(f"The last event was {capitalised(world.say(world.chapters[-1].title))}.", "quiet")
    if own := next((passage for _, passage in reversed(told) if isinstance(passage, Wrote)), None):
        page.text("You last wrote:", "quiet")
        page.quotation(excerpt(world.texts[own.id]))
    if threads := _thread_rows(world):
        page.text("Still open:", "quiet")
        page.table(threads[-3:])
    if last := next((passage for _, passage in reversed(told) if isinstance(passage, Narrated)), None):
        page.paragraph(reads_as(world, last))
