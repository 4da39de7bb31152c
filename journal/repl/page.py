"""Styled lines, laid out for a terminal of some width or for plain mode."""

import re
from collections.abc import Iterator, Sequence

from journal.world.marks import clean

Span = tuple[str, str]  # a style from styles.py, and text
Line = list[Span]
WIDEST = 96
_NARROWEST_LAST_COLUMN = 24
# All but Latin letters and the marks that the game itself prints.
_MAY_NOT_BE_NARROW = re.compile("[^ -~\xa0-\xac\xae-\u024f–—‘’“”…†−─│└●○]")


def width_of(text: str) -> int:
    if text.isascii() or not _MAY_NOT_BE_NARROW.search(text):
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


class Page:
    """With no width it is plain: nothing is wrapped, aligned or drawn."""

    def __init__(self, columns: int | None) -> None:
        self.width = min(columns - 1, WIDEST) if columns else None
        self.lines: list[Line] = []

    @property
    def is_plain(self) -> bool:
        return self.width is None

    def gap(self) -> None:
        if not self.lines or self.lines[-1]:
            self.lines.append([])

    def text(self, text: str, style: str = "", *, lead: Sequence[Span] = (), hang: Span | None = None) -> None:
        """`lead` starts the first line. Later lines start with `hang`, or with as much space."""
        lead = [(lead_style, clean(part)) for lead_style, part in lead]
        indent = sum(width_of(part) for _, part in lead)
        if self.width and indent > self.width - 12:  # the lead has taken the whole line
            self.text("".join(part for _, part in lead).rstrip(), lead[-1][0])
            lead, indent = [("", "    ")], 4
        for paragraph in clean(text).expandtabs(4).split("\n"):
            for piece in self._wrapped(paragraph, indent):
                self.lines.append([*lead, (style, piece)])
                lead = [hang or ("", " " * indent)]

    def paragraph(self, text: str, style: str = "") -> None:
        self.gap()
        self.text(text, style)

    def quotation(self, text: str) -> None:
        bar = ("quiet", "> " if self.is_plain else "│ ")
        self.text(text, "own", lead=[bar], hang=bar)

    def heading(self, title: str, style: str = "heading") -> None:
        self.gap()
        if self.width and (room := self.width - width_of(title) - 4) > 0:
            self.lines.append([("quiet", "── "), (style, clean(title)), ("quiet", " " + "─" * room)])
        else:
            self.text(title, style)

    def table(self, rows: Sequence[Sequence[Span]], indent: int = 2) -> None:
        """Aligned columns, of which the last wraps. Without room for that, it goes under the others."""
        if not rows:
            return
        widths = [max(width_of(row[column][1]) for row in rows) for column in range(len(rows[0]) - 1)]
        used = indent + sum(width + 2 for width in widths if width)
        for *cells, (style, last) in rows:
            if self.width is None:
                self.text("  ".join(text for _, text in (*cells, (style, last)) if text), lead=[("", " " * indent)])
            elif self.width - used >= min(_NARROWEST_LAST_COLUMN, max(width_of(row[-1][1]) for row in rows)):
                padded = [
                    (s, text + " " * (w + 2 - width_of(text))) for (s, text), w in zip(cells, widths, strict=True) if w
                ]
                self.text(last, style, lead=[("", " " * indent), *padded])
            else:
                self.spans([cell for cell in cells if cell[1]], indent, gap="  ")
                if last:
                    self.text(last, style, lead=[("", " " * (indent + 3))])

    def spans(self, spans: Sequence[Span], indent: int = 2, gap: str = "   ") -> None:
        """Items side by side, on as many lines as they need."""
        self.flow([[span] for span in spans], indent, gap)

    def flow(self, items: Sequence[Line], indent: int = 2, gap: str = "   ") -> None:
        room = 0
        for item in items:
            size = sum(width_of(text) for _, text in item)
            if len(gap) + size <= room:
                self.lines[-1] += [("", gap), *((style, clean(text)) for style, text in item)]
                room -= len(gap) + size
            else:
                self.text(item[-1][1], item[-1][0], lead=[("", " " * indent), *item[:-1]])
                room = (self.width or 0) - indent - size

    def _wrapped(self, text: str, indent: int) -> list[str]:
        if self.width is None or width_of(text) <= self.width - indent:
            return [text]
        return list(_broken_at_spaces(text, max(8, self.width - indent)))


def _broken_at_spaces(text: str, room: int) -> Iterator[str]:
    """wcwidth's own wrapping is slow and breaks after the slash of a command, so it has only the overlong words."""
    line: list[str] = []
    used = -1
    for word in text.split(" "):
        size = width_of(word)
        if used + 1 + size > room:
            if not word:
                continue
            if line:
                yield " ".join(line)
            line, used = [], -1
        if size > room:
            from wcwidth import wrap

            *pieces, word = wrap(word, room) or [""]
            yield from pieces
            size = width_of(word)
        line.append(word)
        used += 1 + size
    yield " ".join(line)
