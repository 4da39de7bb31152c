"""Wrapping the writer's lines between words. prompt_toolkit wraps at any character."""

import re
from bisect import bisect_right

from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.layout.utils import explode_text_fragments

from journal.repl.page import width_of

_WORD = re.compile(r"(\S*)(\s*)")


class WordWrap(Processor):
    """Pads each row of the display out to its end. The text itself is untouched."""

    def __init__(self, margin: int) -> None:
        self.margin = margin

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        room = max(1, transformation_input.width - self.margin)
        characters = list(explode_text_fragments(transformation_input.fragments))
        padded: StyleAndTextTuples = []
        # Where each row starts, in the text and on the display.
        sources, displays, column = [0], [0], 0
        for word in _WORD.finditer(fragment_list_to_text(characters)):
            size = width_of(word[1])
            if column and column + size >= room > size and word[1]:
                padded += characters[sources[-1] : word.start()] + [("", " ")] * (room - column)
                sources.append(word.start())
                displays.append(len(padded))
                column = 0
            column = (column + size + len(word[2])) % room
        padded += characters[sources[-1] :]

        def moved(position: int, starts: list[int], to: list[int]) -> int:
            row = bisect_right(starts, position) - 1
            return to[row] + position - starts[row]

        return Transformation(padded, lambda at: moved(at, sources, displays), lambda at: moved(at, displays, sources))
