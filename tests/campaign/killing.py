"""Kills the real program at random moments. It runs by itself, and forks to spare each victim a launch."""

import os
import signal
import sys
import time
from pathlib import Path
from random import Random

import journal.repl.start  # noqa: F401
from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.campaign.towns import find_town
from journal.cli.main import run
from journal.story.content import built_in
from journal.world.facts import Wrote


def play_and_kill(home, town, script, random):
    """Returns all that the program had shown by the time it died."""
    (keyboard, typing), (watching, screen) = os.pipe(), os.pipe()
    os.write(typing, script.encode())
    if not (victim := os.fork()):
        os.dup2(keyboard, 0)
        os.dup2(screen, 1)
        os._exit(run(["play", town, "--home", str(home)]))
    os.close(screen)
    with os.fdopen(watching, "rb", buffering=0) as output:
        shown = output.read(1) if random.random() < 0.9 else b""  # some die while still opening the town
        time.sleep(random.random() * 0.015)
        os.kill(victim, signal.SIGKILL)
        shown += output.readall()
    os.waitpid(victim, 0)
    os.close(keyboard)
    os.close(typing)
    return shown.decode(errors="replace")


def main(home, kills):
    random, content = Random(1), built_in()
    _ = content.cards, content.tables, content.phrases
    town = entries = acknowledged = 0
    for kill in range(kills):
        notes = [f"Note {kill}.{number}" for number in range(12)]
        shown = play_and_kill(home, f"Town {town}", "".join(f"/note {note}\n\n" for note in notes), random)
        # Each question after the first acknowledges one line of input.
        answers = max(0, sum(map(shown.count, ("Enter takes", "Write freely", "Enter leaves"))) - 1)
        acknowledged += answers
        if not (folder := find_town(home, f"Town {town}")):
            assert not shown
            continue
        campaign = Campaign.resume(content, Shelf(home, folder))
        campaign.close()
        written = {beat.fact.text for beat in campaign.world.story if isinstance(beat.fact, Wrote)}
        assert set(notes[: shown.count("Noted.")]) <= written, f"kill {kill} lost a note"
        assert len(campaign.history.done) >= entries + answers, f"kill {kill} lost an answer"
        entries = len(campaign.history.done)
        if entries > 150:
            town, entries = town + 1, 0
    print(acknowledged)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
