"""Running short passages together into paragraphs."""

from collections.abc import Sequence
from itertools import accumulate, chain

# In words.
SHORTEST_PARAGRAPH = 32
LONGEST_PARAGRAPH = 125


def in_paragraphs(topics: Sequence[Sequence[str]]) -> list[str]:
    """A paragraph for each topic's passages, unless one of them would be too short to stand alone."""
    if any(len(" ".join(passages).split()) < SHORTEST_PARAGRAPH for passages in topics):
        topics = [list(chain(*topics))]
    return [paragraph for passages in topics for paragraph in _halved(passages)]


def _halved(passages: Sequence[str]) -> list[str]:
    """As often as it takes to be short enough. No passage is cut."""
    ends = list(accumulate(len(passage.split()) for passage in passages))
    if len(passages) == 1 or ends[-1] <= LONGEST_PARAGRAPH:
        return [" ".join(passages)]
    middle = min(range(1, len(passages)), key=lambda cut: abs(2 * ends[cut - 1] - ends[-1]))
    return _halved(passages[:middle]) + _halved(passages[middle:])
