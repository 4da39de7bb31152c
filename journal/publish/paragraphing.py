"""Running short passages together into paragraphs."""

from collections.abc import Sequence
from itertools import accumulate

LONGEST_PARAGRAPH = 115  # words


def in_paragraphs(passages: Sequence[str]) -> list[str]:
    """One paragraph, or if that is too long, two halves that are each treated alike. No passage is cut."""
    ends = list(accumulate(len(passage.split()) for passage in passages))
    if len(passages) == 1 or ends[-1] <= LONGEST_PARAGRAPH:
        return [" ".join(passages)]
    middle = min(range(1, len(passages)), key=lambda cut: abs(2 * ends[cut - 1] - ends[-1]))
    return in_paragraphs(passages[:middle]) + in_paragraphs(passages[middle:])
