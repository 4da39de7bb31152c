"""One post for each sitting, in a site that also holds other people's files."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from msgspec.json import encode
from slugify import slugify

from journal.errors import DoomsError
from journal.publish.chronicle import Chronicle, chronicle_of
from journal.publish.engines import Engine
from journal.publish.illustrations import SITTING_PICTURES, illustrate
from journal.publish.markdown import markdown_templates
from journal.publish.options import Options
from journal.publish.own_files import OwnFiles, fingerprint
from journal.publish.sittings import Sitting, find_sitting, sittings
from journal.world.fold import Record
from journal.world.state import World

MANIFEST_NAME = ".dooms-posts.json"
_POST_ID = re.compile(rb"^dooms_id: \W?([\w-]+)", re.MULTILINE | re.IGNORECASE)
_LONGEST_SLUG = 48


def publish(
    engine: Engine, site: Path, world: World, records: Sequence[Record], ever: Sequence[Record], options: Options
) -> list[str]:
    """`ever` is the records with those that were undone. Returns what to tell the player."""
    if site.exists() and not site.is_dir():
        raise DoomsError(f"{site} is a file, and --out should be the folder that holds your site.")
    blog = _Blog(engine, site, world, records[0], options)
    blog.refuse_another_copy(ever)
    for sitting in [find_sitting(records, world, options.sitting)] if options.sitting else sittings(records, world):
        blog.post(sitting)
    return blog.save()


def _mark_of(record: Record) -> str:
    return fingerprint(encode([record.at, record.facts]))


def _past_date(began: str) -> datetime:
    """Engines skip a post from the future, which a wrong clock can make. The offset holds in any time zone."""
    date = datetime.fromisoformat(began)
    return min(date if date.tzinfo else date.astimezone(), datetime.now(UTC).replace(microsecond=0))


class _Blog:
    def __init__(self, engine: Engine, site: Path, world: World, founding: Record, options: Options) -> None:
        self._engine, self._site, self._world, self._options = engine, site, world, options
        # Nothing in the founding ever changes, so this outlasts a rename and tells like-named towns apart.
        self._town_id = fingerprint(encode([engine.name, founding.at, founding.facts[0]]))[:12]
        self._own = OwnFiles(site / MANIFEST_NAME)
        self._notices: list[str] = []
        self._seen: set[str] = set()
        self._posted = 0
        self._slugs: set[str] = set()
        self._paths: dict[str, str] = {}  # of each post in the site, by id
        self._survey()

    def refuse_another_copy(self, ever: Sequence[Record]) -> None:
        """A copied folder has the same founding, and so the same posts, though it may have been played another way."""
        played = {"", *map(_mark_of, ever)}
        for name, written in self._own.written.items():
            if written.source.startswith(self._town_id) and written.note not in played and (self._site / name).exists():
                raise DoomsError(
                    f"{self._site / name} tells of play that is not in this copy of the town, "
                    "so export to another site, or delete that post first."
                )

    def post(self, sitting: Sitting) -> None:
        chronicle = chronicle_of(self._world, self._options, sitting)
        if not chronicle.sections:
            return
        engine, own, id = self._engine, self._own, f"{self._town_id}-{sitting.id}"
        self._seen.add(id)
        date = _past_date(sitting.began)
        # A post keeps its first address, so that links to it go on working.
        path = self._paths.get(id) or engine.post.format(slug=self._new_slug(chronicle, sitting), date=date.date())
        slug = engine.slug_of(path)
        pictures = illustrate(
            chronicle,
            sitting.then,
            SITTING_PICTURES,
            lambda file: engine.picture_address.format(slug=slug, file=file),
            png=self._options.png,
        )
        text = self._text(chronicle, date, slug, id)
        if not own.may_write(path, text):
            self._notices.append(f"You have edited {self._site / path}, so it is left as it is and not updated.")
            return
        files = {engine.picture.format(slug=slug, file=file): data for file, data in pictures.items()} | {path: text}
        for name, data in files.items():
            if own.may_write(name, data):
                own.write(name, data, id, _mark_of(sitting.records[-1]) if name == path else "")
            else:
                self._notices.append(f"You have edited {self._site / name}, so the post keeps your picture.")
        self._remove_files(id, but=set(files))
        self._posted += 1

    def save(self) -> list[str]:
        if not self._options.sitting:
            self._withdraw_the_rest()
        self._own.save()
        posts = f"{self._posted} posts are" if self._posted != 1 else "1 post is"
        return [*self._notices, f"{posts} up to date in {self._site / self._engine.posts_folder}."]

    def _survey(self) -> None:
        """The manifest knows a post whose front matter is gone, and front matter knows one that has been moved."""
        for path in sorted((self._site / self._engine.posts_folder).rglob("*")):
            if path.suffix not in (".md", ".markdown", ".html") or not path.is_file():
                continue
            name = path.relative_to(self._site).as_posix()
            self._slugs.add(self._engine.slug_of(name))
            if written := self._own.written.get(name):
                self._paths[written.source] = name
            elif found := _POST_ID.search(path.read_bytes()):
                self._paths.setdefault(found[1].decode(), name)

    def _new_slug(self, chronicle: Chronicle, sitting: Sitting) -> str:
        town = slugify(chronicle.town, max_length=_LONGEST_SLUG) or "town"
        for attempt in count(1):
            slug = f"{town}-{sitting.number:02}" + (f"-{attempt}" if attempt > 1 else "")
            if slug not in self._slugs and self._has_no_strange_pictures(slug):
                break
        self._slugs.add(slug)
        return slug

    def _has_no_strange_pictures(self, slug: str) -> bool:
        folder = self._site / self._engine.picture.format(slug=slug, file="")
        return all(path.relative_to(self._site).as_posix() in self._own.written for path in folder.glob("*"))

    def _text(self, chronicle: Chronicle, date: datetime, slug: str, id: str) -> bytes:
        fields = {
            "title": chronicle.title,
            "date": date.isoformat(),
            "author": chronicle.author,
            "slug": slug,
            "story_date": chronicle.story_date,
            "dooms_id": id,
        }
        body = markdown_templates(self._engine.dialect).fill(chronicle, self._options.template, is_post=True)
        front_matter = self._engine.front_matter({key: value for key, value in fields.items() if value})
        return front_matter.encode() + b"\n" + body.lstrip(b"\n")

    def _withdraw_the_rest(self) -> None:
        """This town's posts whose sittings were undone, or have nothing to show."""
        for id, path in self._paths.items():
            if not id.startswith(self._town_id) or id in self._seen:
                continue
            if self._own.is_ours(path):
                self._remove_files(id, but=set())
                self._notices.append(f"{self._site / path} is removed, as its sitting has nothing to show.")
            else:
                self._notices.append(f"You have edited {self._site / path}, so it stays, though its sitting has gone.")

    def _remove_files(self, id: str, *, but: set[str]) -> None:
        for name, written in self._own.written.items():
            if written.source == id and name not in but:
                self._own.remove(name)
