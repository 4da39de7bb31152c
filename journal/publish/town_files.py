"""The files that are kept beside a town's log. Each is made again only when what it is made from has changed."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.json import encode

from journal.publish.chronicle import Image, chronicle_of, sections, title_of
from journal.publish.escaping import GITHUB
from journal.publish.illustrations import ALL_PICTURES, SITTING_PICTURES, Illustration, draw
from journal.publish.markdown import markdown_templates
from journal.publish.options import Options
from journal.publish.own_files import OwnFiles, fingerprint
from journal.publish.sittings import Sitting, sittings
from journal.world import facts as f
from journal.world.fold import Record, fold
from journal.world.state import World

CHRONICLE_NAME = "chronicle.md"
MANIFEST_NAME = ".dooms-written.json"
_NEVER_DRAWN = (f.Wrote, f.Narrated, f.Revised, f.Remarked, f.PhrasesUsed, f.Renamed)


class UpToDate(NamedTuple):
    chronicle: Path  # beside the usual one, if the player has edited that
    notices: list[str]


def write_town_files(folder: Path, records: Sequence[Record]) -> UpToDate:
    """Brings the chronicle, every sitting's file and their pictures up to date."""
    files = _TownFiles(folder, records)
    for sitting in sittings(records, files.world):
        files.keep_chronicle(sitting)
    files.keep_chronicle(None)
    return files.finish()


class _TownFiles:
    def __init__(self, folder: Path, records: Sequence[Record]) -> None:
        self.world, self._records = fold(records), records
        self._own = OwnFiles(folder / MANIFEST_NAME)
        self._kept: dict[str, str] = {}  # each file's usual name, and the one that it has
        self._notices: list[str] = []
        self._drawn: dict[tuple[str, str], Illustration] = {}
        self._history = sha256(version("three-dooms-journal").encode())
        self._records_hashed = 0

    def keep_chronicle(self, sitting: Sitting | None) -> None:
        """Sittings come in order, and the whole chronicle last."""
        world = self.world
        then, beats = (sitting.then, sitting.beats) if sitting else (world, world.story)
        state = self._state(then, sitting.records if sitting else self._records)
        folder, prefix = ("sessions/", f"{sitting.number:02}-") if sitting else ("", "")
        pictures = {}
        for name in (SITTING_PICTURES if sitting else ALL_PICTURES) if then.people else ():
            src = f"{prefix}{name}.svg"
            pictures[name] = Image(src, self._keep(folder + src, state, partial(self._draw, name, then, state)))

        def write() -> tuple[bytes, str]:
            chronicle = chronicle_of(world, Options(), sitting)
            chronicle.pictures = pictures
            return markdown_templates(GITHUB).fill(chronicle, None), ""

        told = [fingerprint(encode(section)) for section in sections(world, beats, Options())]
        story = fingerprint(encode([state, title_of(world), world.settings.author, told]))
        self._keep(f"{folder}{sitting.number:02}.md" if sitting else CHRONICLE_NAME, story, write)
        self._own.save()  # now, so that only one sitting's text is held at a time

    def finish(self) -> UpToDate:
        for name in self._own.written.keys() - self._kept.values():
            self._own.remove(name)
        self._own.save()
        return UpToDate(self._own.root / self._kept[CHRONICLE_NAME], self._notices)

    def _state(self, then: World, records: Sequence[Record]) -> str:
        """Changes whenever a picture or the lineage might."""
        for record in records[self._records_hashed :]:
            for fact in record.facts:
                if not isinstance(fact, _NEVER_DRAWN):
                    self._history.update(encode(fact))
        self._records_hashed = len(records)
        people = [(person.name, person.pronouns) for person in then.people.values()]
        things = [thing.name for thing in then.things.values()]
        return fingerprint(encode([self._history.hexdigest(), then.name, people, things]))

    def _draw(self, name: str, then: World, state: str) -> tuple[bytes, str]:
        if (name, state) not in self._drawn:
            self._drawn[name, state] = draw(name, then)
        picture = self._drawn[name, state]
        return picture.data, picture.alt

    def _keep(self, name: str, source: str, make: Callable[[], tuple[bytes, str]]) -> str:
        """An edited file stays, and the new one goes beside it. Returns the description of a picture."""
        own, made = self._own, None
        stem, _, suffix = name.rpartition(".")
        for attempt in count():
            target = f"{stem}.new{attempt if attempt > 1 else ''}.{suffix}" if attempt else name
            if (old := own.written.get(target)) and old.source == source and (own.root / target).exists():
                alt = old.note  # so that a picture can be described without being drawn again
                break
            data, alt = made = made or make()
            if own.may_write(target, data):
                own.write(target, data, source, alt)
                break
        self._kept[name] = target
        if target != name:
            self._notices.append(
                f"You have edited {own.root / name}, so it is kept, and the new one is {Path(target).name}."
            )
        return alt
