"""What speed.py measures with: a prompt in a pseudo-terminal, and towns of known sizes."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pexpect

from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.rules import writing
from journal.rules.autopilot import autopilot_answer
from journal.story.content import built_in

DOOMS = str(Path(sys.executable).with_name("dooms"))
BARE_PROMPT = """
import os, sys
from prompt_toolkit import PromptSession
session = PromptSession()
while True:
    line = session.prompt("> ")
    with open(sys.argv[1], "a") as file:
        file.write(line + "\\n")
        file.flush()
        os.fsync(file.fileno())
"""
_WORDS = "the river barley and we she came home with smoke under a stone, never told. Then *nobody* dog's winter"


class Prompt:
    """A prompt is up once it has switched bracketed paste on, drawn itself and shown the cursor."""

    def __init__(self, *command: str) -> None:
        start = time.perf_counter()
        environment = {**os.environ, "TERM": "xterm-256color"}
        self.child = pexpect.spawn(command[0], list(command[1:]), dimensions=(24, 80), env=environment, maxread=10**6)
        self.child.delaybeforesend = self.child.delayafterread = None
        self.shown = self._until_prompt()
        self.launch = time.perf_counter() - start

    def _until_prompt(self) -> bytes:
        self.child.expect_exact(b"\x1b[?2004h", timeout=120)
        shown = self.child.before
        self.child.expect_exact(b"\x1b[?25h", timeout=120)
        self.child.send(b"\x1b[20;1R")  # where the cursor is, which a terminal is asked at each prompt
        return shown

    def rest(self, seconds: float) -> None:
        with suppress(pexpect.TIMEOUT):
            self.child.expect(pexpect.EOF, timeout=seconds)

    def enter(self, typed: str = "", pause: float = 0.03) -> float:
        """Seconds from Enter to the next prompt."""
        self.child.send(typed)
        self.rest(pause)
        start = time.perf_counter()
        self.child.send("\r")
        self.shown = self._until_prompt()
        return time.perf_counter() - start

    def close(self) -> float:
        """Returns its peak memory in MB, where the system tells."""
        status = Path(f"/proc/{self.child.pid}/status")
        peak = int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024 if status.exists() else float("nan")
        self.child.close(force=True)
        return peak


def timed(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def prose(random: Random, words: int = 60) -> str:
    return " ".join(random.choices(_WORDS.split(), k=words)).capitalize() + "."


def build_town(home: Path, name: str, random: Random, *, events: int, chapters: int = 99, notes: int = 0) -> Path:
    """Played with writing at every question, as far as that chapter, and with so many notes after each answer."""
    campaign = Campaign.found(built_in(), name, Shelf(home), seed=random.getrandbits(32), events=events)
    while campaign.question.kind != "over" and len(campaign.world.chapters) < chapters:
        is_writing = campaign.question.kind == "writing"
        campaign.answer(prose(random) if is_writing else autopilot_answer(campaign.question, "careful", random))
        for _ in range(notes):
            campaign.act("a note", lambda turn: writing.note(turn, prose(random, 200)))
    campaign.close()
    return campaign.folder
