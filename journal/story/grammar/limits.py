"""How far a grammar may go, and the error when it goes wrong."""

from journal.errors import DoomsError

MAX_FILE_BYTES = 2_000_000
MAX_NESTING = 10  # actions written inside actions, in one rule
MAX_DEPTH = 1_000
MAX_LENGTH = 1_000_000  # counts pushed and modified text too, so it bounds work as well as output
MAX_STEPS = 250_000
SLOW_STEP = 20  # what a modifier or a call to a Source counts for, so that steps stay a measure of time
RUNAWAY_KEPT = 500  # characters that a lenient expansion keeps of a runaway


class GrammarError(DoomsError):
    """A rule could not be expanded."""


class Runaway(Exception):
    """A limit was passed. The message is a phrase to follow the name of the symbol."""


TOO_DEEP = f"goes more than {MAX_DEPTH:,} symbols deep"
TOO_LONG = f"makes more than {MAX_LENGTH:,} characters of text"
TOO_SLOW = f"takes more than {MAX_STEPS:,} steps"
