"""The entries that stand, once undo and redo have had their say."""

from typing import Any

from journal.campaign.entry import Entry


class History:
    def __init__(self) -> None:
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        self.ever: list[Entry] = []  # every action, standing or not
        self.sittings = 0

    def add(self, entry: Entry) -> None:
        """Raises IndexError for an undo or redo with nothing to act on."""
        self.sittings = max(self.sittings, entry.sitting)
        if entry.kind == "undo":
            self.undone.append(self.done.pop())
        elif entry.kind == "redo":
            self.done.append(self.undone.pop())
        else:
            self.done.append(entry)
            self.ever.append(entry)
            self.undone.clear()

    def agenda(self) -> list[Any]:
        return next((entry.agenda for entry in reversed(self.done) if entry.agenda is not None), [])
