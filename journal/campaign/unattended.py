"""Playing a town to its end with nobody at the keyboard."""

from random import Random

from journal.campaign.campaign import Campaign
from journal.rules.autopilot import Policy, autopilot_answer


def play_unattended(campaign: Campaign, policy: Policy) -> None:
    random = Random(f"{campaign.world.seed}:autopilot")
    while campaign.question.kind != "over":
        campaign.answer(autopilot_answer(campaign.question, policy, random))
