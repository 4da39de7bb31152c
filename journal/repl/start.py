"""Starting a sitting on the console that suits."""

import gc
import os
import signal
import sys
from contextlib import suppress
from threading import Timer
from types import FrameType

from journal.campaign.campaign import Campaign
from journal.errors import DoomsError
from journal.repl.console import Console
from journal.repl.plain import PlainConsole
from journal.repl.sitting import Sitting

_READ_AHEAD_AFTER = 0.15  # seconds, by which the first prompt is up
_OBJECTS_BETWEEN_COLLECTIONS = 2000
_THREAD_TURN = 0.0005  # seconds for which the scribe can keep an answer waiting, each time that it touches the disk


def _console(campaign: Campaign, is_plain: bool) -> Console:
    if is_plain or not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        return PlainConsole()
    from journal.repl.terminal import TerminalConsole

    return TerminalConsole(campaign)


def _stop(number: int, _: FrameType | None) -> None:
    """Leaves by the usual door, so that the chronicle is written."""
    signal.signal(number, signal.SIG_IGN)
    raise SystemExit(128 + number)


def _read_ahead(campaign: Campaign) -> None:
    with suppress(DoomsError):
        _ = campaign.content.tables, campaign.content.phrases, campaign.content.cards
    # From here on, many small collections that leave all this alone are better than a rare long pause.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def play(campaign: Campaign, *, is_new: bool, is_plain: bool) -> None:
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _stop)
    sys.setswitchinterval(_THREAD_TURN)
    console = _console(campaign, is_plain)
    reader = Timer(_READ_AHEAD_AFTER, _read_ahead, (campaign,))
    reader.start()
    try:
        Sitting(campaign, console).play(is_new=is_new)
    finally:
        reader.cancel()
        campaign.close()
