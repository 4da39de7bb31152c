"""One line of a town's log: one action of the player's. docs/saves.md describes the format."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, field

from journal.world.facts import Fact

FORMAT = 1


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Entry(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    format: int
    number: int = 0  # given as it is saved, so that a missing or repeated line is known
    sitting: int
    at: str = field(default_factory=_now)
    kind: Literal["action", "undo", "redo"] = "action"
    label: str = ""  # what /undo calls it
    facts: list[Fact] = []
    agenda: list[Any] | None = None  # the steps still waiting, or None if they are as before
    tick: int = 0
