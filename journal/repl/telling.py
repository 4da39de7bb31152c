"""Showing what has just happened."""

from collections.abc import Collection, Iterable

from journal.repl.page import Line, Page, Span
from journal.world import facts as f
from journal.world.calendar import date_in_words
from journal.world.marks import capitalised, listed
from journal.world.state import Beat, World
from journal.world.things import Thing

_TIES = {
    "partner": "{} and {} are partners",
    "rival": "{} and {} are rivals",
    "sibling": "{} and {} are siblings",
    "teacher": "{} teaches {}",
    "foster": "{} fosters {}",
    "parent": "{} is a parent of {}",
}
_HAVEN_DICE = ("haven", "haven-short")


def tell(page: Page, world: World, beats: Iterable[Beat], *, with_writing: bool = False) -> None:
    """Changes are made before their story is told, and shown after it."""
    changes: list[Span] = []
    newcomers: set[str | None] = set()  # their features are shown with them
    is_told = has_turned = False
    last: f.Fact | None = None
    for beat in beats:
        fact = beat.fact
        has_turned |= isinstance(fact, f.StageReached)
        if is_told and isinstance(fact, f.ChapterOpened | f.FateRolled | f.StageReached | f.Remarked | f.ChoiceMade):
            _show_changes(page, changes)
            is_told = False
        match fact:
            case f.ChapterOpened():
                _show_changes(page, changes)
                is_doom = fact.card["kind"] == "doom"
                title = f"{date_in_words(beat.day)}{': ' if page.is_plain else ' · '}{world.say(fact.title)}"
                page.heading(title, "doom" if is_doom else "heading")
            case f.TownEnded():
                _show_changes(page, changes)
                page.heading(f"The end: the town {fact.ending}" if fact.ending != "retired" else "The end")
            case f.Narrated(is_retold=True) if not with_writing:
                continue
            case f.Narrated() if text := world.texts[fact.id]:
                if isinstance(last, f.ChapterOpened):
                    page.text(world.say(text))
                else:
                    page.paragraph(world.say(text))
                is_told = True
            case f.Wrote() if with_writing and (text := world.texts[fact.id]):
                page.gap()
                if fact.lead:
                    page.text(world.say(fact.lead), "quiet")
                page.quotation(text)
            case f.Remarked():
                # An indented remark is a die or a tally, which the next words explain.
                is_close = isinstance(last, f.Remarked) and last.text.startswith(" ")
                (page.text if is_close else page.paragraph)(world.say(fact.text), "aside")
                is_told = not fact.text.startswith(" ")
            case f.FateRolled():
                if not (fact.survival and isinstance(last, f.FateRolled)):
                    page.gap()
                show_roll(page, world, fact)
            case f.DiceRolled() if fact.what in _HAVEN_DICE and fact.dice and has_turned:
                page.paragraph(f"  Haven die {fact.dice[0]}: {fact.result.replace('-', ' ')}", "quiet")
            case _:
                if isinstance(fact, f.PersonAdded):
                    newcomers.add(fact.id)
                if not (isinstance(fact, f.Gained) and fact.kind == "feature" and fact.owner in newcomers):
                    changes += _change(world, fact)
                continue
        last = fact
    _show_changes(page, changes)


def tell_founding(page: Page, world: World, beats: Iterable[Beat]) -> None:
    """Its many changes are shown as the map and the townsfolk instead."""
    tell(page, world, (beat for beat in beats if isinstance(beat.fact, f.Narrated | f.Remarked)))


def _show_changes(page: Page, changes: list[Span]) -> None:
    page.spans(list(dict.fromkeys(changes)))
    changes.clear()


def _change(world: World, fact: f.Fact) -> list[Span]:
    name = world.name_of
    match fact:
        case f.HearthChanged() | f.StoresChanged():
            what = "Hearth" if isinstance(fact, f.HearthChanged) else "Stores"
            return [("gain", f"+ {fact.by} {what}") if fact.by > 0 else ("loss", f"− {-fact.by} {what}")]
        case f.Gained():
            return _gain(world, world.things[fact.id])
        case f.Lost():
            return _loss(world, world.things[fact.id])
        case f.PersonAdded():
            skills = dict.fromkeys(tag for one in world.standing("feature", owner=fact.id) for tag in one.tags)
            return [("gain", f"+ {name(fact.id)}, {world.people[fact.id].age(world.year)}{tagged(skills)}")]
        case f.PersonAmended():
            return [("quiet", f"{name(fact.id)}: {fact.pronouns}, {world.people[fact.id].age(world.year)}")]
        case f.PersonDied():
            return [("loss", f"† {name(fact.id)}, {world.people[fact.id].age(world.year)}")]
        case f.Handed():
            return [("quiet", f"{name(fact.id)} goes to {name(fact.to)}")]
        case f.Regarded():
            return [("quiet", f"{name(fact.id)}: {fact.standing}")]
        case f.Untied():
            return [("quiet", "no longer: " + _TIES[fact.kind].format(name(fact.who), name(fact.to)))]
        case f.Tied() if fact.kind != "parent":
            return [("quiet", _TIES[fact.kind].format(name(fact.who), name(fact.to)))]
    return []


def tagged(skills: Collection[str]) -> str:
    return f" [{', '.join(skills)}]" if skills else ""


def _gain(world: World, thing: Thing) -> list[Span]:
    name, owner = world.name_of(thing.id), world.name_of(thing.owner) if thing.owner else ""
    skills = tagged(thing.tags)
    match thing.kind:
        case "thread":
            return [("thread", f"? {name}")]
        case "ailment":
            return [("loss", f"! {owner} is {name}")]
        case "condition":
            return [("loss", f"! {name} (hinders {listed(thing.tags)})")]
        case "omen":
            return [("thread", "! an omen")]
        case "feature":
            return [("gain", f"+ {owner} {name}{skills}")]
        case "heirloom":
            return [("gain", f"+ {name} ({owner}){skills}")]
    return [("gain", f"+ {name}{skills}")]


def _loss(world: World, thing: Thing) -> list[Span]:
    name = world.name_of(thing.id)
    match thing.kind:
        case "thread":
            return [("quiet", f"answered: {name}")]
        case "condition":
            return [("gain", f"over: {name}")]
        case "ailment" | "omen" | "charm":
            return []
        case "feature":
            return [("quiet", f"− {world.name_of(thing.owner or '')} {name}")]
    return [("loss", f"− {name}")]


def _faces(hand: f.Hand, cancelled: tuple[int, ...]) -> list[tuple[int, bool]]:
    """Each face, and whether it cancelled."""
    left = list(cancelled)
    faces = []
    for face in hand.dice:
        faces.append((face, face in left))
        if face in left:
            left.remove(face)
    return faces


def _dice(hand: f.Hand, cancelled: tuple[int, ...]) -> str:
    return " ".join(f"({face})" if is_cancelled else str(face) for face, is_cancelled in _faces(hand, cancelled))


def _verdict(world: World, roll: f.FateRolled) -> str:
    if roll.winner == "tie":
        return "Every die cancels: a tie, which is success at a price."
    winner, loser = (roll.town, roll.oracle) if roll.winner == "town" else (roll.oracle, roll.town)
    if winner.dice == loser.dice:
        return f"Every die cancels, and the call is that {world.phrase(winner.name)} wins."
    best, other = (
        next((str(face) for face, is_cancelled in _faces(hand, roll.cancelled) if not is_cancelled), "an empty hand")
        for hand in (winner, loser)
    )
    cancelling = (
        f"The {listed([f'{face}s' for face in dict.fromkeys(roll.cancelled)])} cancel. " if roll.cancelled else ""
    )
    return f"{cancelling}{best} beats {other}. {capitalised(world.phrase(winner.name))} wins."


def show_roll(page: Page, world: World, roll: f.FateRolled) -> None:
    style = "loss" if roll.winner == "oracle" else "gain"
    if roll.survival:
        fate = {"town": "lives", "tie": "lives, with a scar", "oracle": "dies"}[roll.winner]
        dice = f"{_dice(roll.town, roll.cancelled)} against {_dice(roll.oracle, roll.cancelled)}"
        lead: Line = [("quiet", f"  {world.phrase(roll.town.name)}: {dice}, ")]
        page.text(fate, style, lead=lead)
        return
    rows = [
        [
            ("name", capitalised(world.phrase(hand.name))),
            ("dice", _dice(hand, roll.cancelled)),
            ("quiet", "; ".join(world.phrase(feature) for feature in hand.features if feature)),
        ]
        for hand in (roll.town, roll.oracle)
    ]
    page.table(rows)
    page.text(_verdict(world, roll), style, lead=[("", "  ")])
