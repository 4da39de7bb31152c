"""Where each blog engine wants a post and its pictures, and how it reads front matter."""

import json
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from journal.publish.escaping import BLOG, PYTHON_MARKDOWN, Dialect, one_line

_READ_AS_HTML = re.compile(r"<|&(?=#?\w+;)")


def _for_raw_html(text: str) -> str:
    """For a field that stock themes print without escaping it."""
    return _READ_AS_HTML.sub(lambda found: BLOG.escape(found[0]), one_line(text))


def _yaml(fields: dict[str, str]) -> str:
    # A JSON string is a YAML string. The date is bare, so that it is read as one.
    lines = [
        f"{key}: {value if key == 'date' else json.dumps(one_line(value), ensure_ascii=False)}\n"
        for key, value in fields.items()
    ]
    return f"---\n{''.join(lines)}---\n"


def _jekyll(fields: dict[str, str]) -> str:
    return _yaml({"layout": "post"} | {key: _for_raw_html(v) if key == "author" else v for key, v in fields.items()})


def _pelican(fields: dict[str, str]) -> str:
    # Stock themes unescape the title, and the summary or else the opening words, into attributes and <title>.
    title = re.sub(r'(?<!\S)"', "“", fields["title"]).replace('"', "”")
    safe = {"title": re.sub("(?i)<(?=/title)", "<\N{WORD JOINER}", title), "summary": fields["story_date"]}
    return "".join(f"{key.capitalize()}: {_for_raw_html(value)}\n" for key, value in (fields | safe).items())


class Engine(NamedTuple):
    """Paths are from the site's root."""

    name: str
    post: str
    picture: str
    picture_address: str
    front_matter: Callable[[dict[str, str]], str]
    dialect: Dialect = BLOG

    @property
    def posts_folder(self) -> str:
        return self.post.partition("/{")[0]

    def slug_of(self, post: str) -> str:
        path = PurePosixPath(post)
        if path.stem == "index":
            return path.parent.name
        return re.sub(r"^\d{4}-\d\d-\d\d-", "", path.stem) if "{date}" in self.post else path.stem


ENGINES = {
    engine.name: engine
    for engine in (
        Engine("hugo", "content/posts/{slug}/index.md", "content/posts/{slug}/{file}", "{file}", _yaml),
        Engine(
            "jekyll",
            "_posts/{date}-{slug}.md",
            "assets/{slug}/{file}",
            "{{{{ '/assets/{slug}/{file}' | relative_url }}}}",
            _jekyll,
        ),
        Engine(
            "pelican",
            "content/{slug}.md",
            "content/images/{slug}/{file}",
            "{{static}}/images/{slug}/{file}",
            _pelican,
            PYTHON_MARKDOWN,
        ),
        Engine("eleventy", "posts/{slug}/index.md", "posts/{slug}/{file}", "{file}", _yaml),
    )
}
