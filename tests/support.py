"""Ways of playing a town in a test."""

import os
import subprocess
import sys
from random import Random

import msgspec

from journal.campaign.campaign import Campaign
from journal.campaign.unattended import play_unattended
from journal.rules.agenda import read_step
from journal.rules.dice import SeededDice
from journal.rules.scene import Choose
from journal.rules.turn import Turn
from journal.story.content import built_in
from journal.world.facts import Narrated

DOOMS = [sys.executable, "-m", "journal"]


class GivenDice(SeededDice):
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, count, sides, purpose):
        rolled, self.faces = self.faces[:count], self.faces[count:]
        assert len(rolled) == count, f"ran out of dice for {purpose}"
        return [min(face, sides) for face in rolled]


def new_town(seed=1, events=None, shelf=None, content=None):
    """At its first card."""
    campaign = Campaign.found(content or built_in(), "Twobend", shelf, seed=seed, events=events)
    while not campaign.world.chapters:
        campaign.answer("")
    return campaign


def finished_town(seed=1, events=None, policy="careful", shelf=None):
    campaign = Campaign.found(built_in(), "Twobend", shelf, seed=seed, events=events)
    play_unattended(campaign, policy)
    return campaign


def turn_for(world, dice=None, seed=0):
    """`dice` are the faces that will come up, in order."""
    return Turn(world, built_in(), SeededDice(Random(seed)) if dice is None else GivenDice(dice), Random(seed))


def play_until(campaign, is_there):
    for _ in range(2000):
        if is_there(campaign):
            return campaign
        campaign.answer("")
    raise AssertionError("the game never got there")


def at_writing(campaign):
    return campaign.question.kind == "writing"


def waiting_step(campaign):
    return read_step(campaign.history.agenda()[0])


def at_scene(campaign):
    return isinstance(waiting_step(campaign), Choose)


def narration(world):
    return [
        world.say(text)
        for beat in world.story
        if isinstance(beat.fact, Narrated) and (text := world.texts[beat.fact.id])
    ]


def snapshot(world):
    return msgspec.json.encode(
        {key: list(value.items()) if isinstance(value, dict) else value for key, value in vars(world).items()}
    )


def run_dooms(home, *arguments, typed="", **environment):
    """The real program, in a process of its own."""
    return subprocess.run(
        [*DOOMS, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "DOOMS_HOME": str(home), **environment},
        timeout=120,
    )
