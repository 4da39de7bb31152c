"""A player for unattended games. It never writes."""

from random import Random
from typing import Literal

from journal.rules.question import Question

Policy = Literal["careful", "random"]


def autopilot_answer(question: Question, policy: Policy, random: Random) -> str:
    numbered = [(number, option) for number, option in enumerate(question.options, 1) if not option.needs_words]
    if not numbered:
        return ""
    if policy == "random":
        return str(random.choice(numbered)[0])
    best = max(option.worth for _, option in numbered)
    tied = [str(number) for number, option in numbered if option.worth == best]
    return question.suggestions[0] if question.suggestions[0] in tied else tied[0]
