"""The real program in a pseudo-terminal, with a screen to read."""

import os
import time

import pexpect
import pyte

from tests.support import DOOMS


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, **environment):
        self.screen = pyte.HistoryScreen(columns, rows, history=5000)
        self.stream = pyte.Stream(self.screen)
        self.raw = ""
        self.child = pexpect.spawn(
            DOOMS[0],
            [*DOOMS[1:], *map(str, arguments)],
            dimensions=(rows, columns),
            env={**os.environ, "TERM": "xterm-256color", **environment},
            encoding="utf-8",
        )
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send  # answers the program's questions about the cursor

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        """With what has scrolled away."""
        above = ["".join(line[x].data for x in range(self.screen.columns)) for line in self.screen.history.top]
        return "\n".join(line.rstrip() for line in above + self.screen.display)

    def send(self, keys):
        self.child.send(keys)

    def paste(self, text):
        """In pieces, reading between them, so that neither side's buffer fills."""
        data = f"\x1b[200~{text}\x1b[201~"
        for start in range(0, len(data), 512):
            self.send(data[start : start + 512])
            self._read(0)

    def _read(self, timeout):
        try:
            data = self.child.read_nonblocking(65536, timeout)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def wait_until(self, is_so):
        deadline = time.monotonic() + 30
        while not is_so():
            is_open = self._read(0.02)
            assert is_so() or (is_open and time.monotonic() < deadline), self.text

    def wait_for(self, text, times=1):
        """And for the prompt after it, which is up once the status bar is."""
        self.wait_until(lambda: " ".join(self.text.split()).count(text) >= times and self.status_bar)

    @property
    def status_bar(self):
        last = self.screen.buffer[self.screen.lines - 1]
        return self.screen.display[-1].strip() if last[1].reverse else ""

    def finish(self):
        """Returns the exit status."""
        deadline = time.monotonic() + 30
        while self._read(0.05):
            assert time.monotonic() < deadline, self.text
        self.child.wait()
        return self.child.exitstatus
