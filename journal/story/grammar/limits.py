"""How far a grammar may go, and the error when it goes wrong."""

from journal.errors import DoomsError

MAX_FILE_BYTES = 2_000_000
MAX_WEIGHT = 50_000  # a measure of the time that a file takes to parse
MAX_NESTING = 10  # actions written inside actions, in one rule
MAX_DEPTH = 500  # Python itself allows 1,000 calls
MAX_LENGTH = 1_000_000
MAX_STEPS = 250_000
# Slow work counts for more, so that steps stay a measure of time.
SOURCE_STEPS = 20
MODIFIER_STEPS = 100
MODIFIED_PER_STEP = 2  # characters
COPIED_PER_STEP = 256  # characters
RUNAWAY_KEPT = 500  # characters that a lenient expansion keeps of a runaway


class GrammarError(DoomsError):
    """A rule could not be expanded."""


class Runaway(Exception):
    """A limit was passed. The message is a phrase to follow the name of the symbol."""

    symbol: str | None = None
    text = ""  # the start of what had been written


TOO_DEEP = f"goes more than {MAX_DEPTH:,} symbols deep"
TOO_LONG = f"makes more than {MAX_LENGTH:,} characters of text"
TOO_SLOW = f"takes more than {MAX_STEPS:,} steps"
