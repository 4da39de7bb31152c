"""Which parts of a picture are taken."""

from collections import defaultdict
from itertools import product

from journal.publish.pictures.ink import Box

_SQUARE = 48


class Room:
    """Boxes are filed by the squares that they touch, so a question costs the same however many there are."""

    def __init__(self) -> None:
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def take(self, box: Box) -> None:
        for square in _squares(box):
            self._taken[square].append(box)

    def is_free(self, box: Box, but_for: Box | None = None) -> bool:
        left, top, right, bottom = box
        for square in _squares(box):
            for other in self._taken.get(square, ()):
                if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom and other != but_for:
                    return False
        return True


def _squares(box: Box) -> "product[tuple[int, int]]":
    left, top, right, bottom = box
    return product(
        range(int(left // _SQUARE), int(right // _SQUARE) + 1), range(int(top // _SQUARE), int(bottom // _SQUARE) + 1)
    )
