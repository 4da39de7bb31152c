"""The figures by which expeditions and barter are judged. story_audit.py also prints them, with its own."""

import argparse
import secrets
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass, field
from random import Random
from statistics import mean, median, quantiles

from journal.campaign.campaign import Campaign
from journal.publish.chronicle import sections
from journal.publish.options import Options
from journal.rules.autopilot import autopilot_answer
from journal.story.content import built_in
from journal.world import facts as f

ACTIONS = {
    "wilds": "hurry travel search explore hunt track camp enter attempt home",
    "cave": "climb force guard listen move rummage look write relight",
    "meeting": "slip face feed attack invite retreat",
    "fight": "strike flee press rout footing",
    "barter": "buy haggle healer guide singer double gift sell leave",
}
TURN_DICE = ("wilds", "wilds-d6", "camp", "cave", "cave-d6", "fight", "fight-d12")


@dataclass
class Expedition:
    turns: int = 0
    real_choices: list[bool] = field(default_factory=list)
    deaths: int = 0
    is_won: bool = False
    is_from_card: bool = False
    start: int = 0  # in the story
    paragraphs: int = 0  # in the chronicle, from the leaving to the return
    words: int = 0  # and with the opening of its card, if it has one
    gains: set[str] = field(default_factory=set)


def _is_real_choice(question) -> bool:
    """Giving up is always on offer, so it is not counted."""
    return len({(option.stake, option.odds) for option in question.options if option.key != "home"}) > 1


def play(seed: int, policy: str) -> tuple[list[Expedition], Counter, list[int]]:
    """The expeditions, the actions played, and the length in words of each ordinary event."""
    campaign, random = Campaign.found(built_in(), "Twobend", seed=seed), Random(seed)
    expeditions, actions = [], Counter()
    while (question := campaign.question).kind != "over":
        step = campaign.history.agenda()[0]
        typed = autopilot_answer(question, policy, random)
        key, start = question.read(typed), len(campaign.world.story)
        facts = [beat.fact for beat in campaign.answer(typed)]
        if step["step"] == "Muster" and key != "summary":
            expeditions.append(Expedition(is_from_card="errand" in step["goal"], start=start))
        if step["step"] in ("Onward", "Barter"):
            actions[key.partition(":")[0]] += 1
        if step["step"] == "Onward":
            _record(expeditions[-1], question, key, facts)
    world = campaign.world
    for one in expeditions:
        first = world.story[one.start]
        scene = [beat for beat in world.story if (beat.chapter, beat.stage) == (first.chapter, first.stage)]
        own = scene[next(number for number, beat in enumerate(scene) if beat is first) :]
        one.paragraphs, one.words = len(_told(world, own)), _words(world, scene if one.is_from_card else own)
    away = {world.story[one.start].chapter for one in expeditions if one.is_from_card}
    ordinary = [chapter.number for chapter in world.chapters if chapter.kind != "doom" and chapter.number not in away]
    events = ([beat for beat in world.story if (beat.chapter, beat.stage) == (one, "event")] for one in ordinary)
    return expeditions, actions, [_words(world, beats) for beats in events]


def _told(world, beats) -> list[str]:
    blocks = (block for section in sections(world, beats, Options()) for block in section.blocks)
    return [block.text for block in blocks if block.kind == "narration"]


def _words(world, beats) -> int:
    return len(" ".join(_told(world, beats)).split())


def _record(expedition: Expedition, question, key: str, facts: list[f.Fact]) -> None:
    expedition.real_choices.append(_is_real_choice(question))
    expedition.turns += sum(isinstance(fact, f.DiceRolled) and fact.what in TURN_DICE for fact in facts)
    expedition.deaths += sum(isinstance(fact, f.PersonDied) for fact in facts)
    expedition.gains.update(fact.kind for fact in facts if isinstance(fact, f.Gained))
    if key == "attempt":
        expedition.is_won = next(fact for fact in facts if isinstance(fact, f.FateRolled)).winner != "oracle"


def report_expeditions(pool: Executor, seeds: range) -> None:
    """Half of the games are careful, and half random."""
    played, every = Counter(), []
    for policy, own in (("careful", seeds[::2]), ("random", seeds[1::2])):
        games = list(pool.map(play, own, [policy] * len(own), chunksize=5))
        played = sum((actions for _, actions, _ in games), played)
        trips = [one for expeditions, _, _ in games for one in expeditions]
        every += trips
        if len(trips) < 2:
            continue
        low, _, high = quantiles(one.turns for one in trips)
        words = [one.words for one in trips]
        figures = {
            "played in a game": f"{len(trips) / len(games):.1f}, {mean(t.is_from_card for t in trips):.0%} from cards",
            "turns, median and quartiles": f"{median(one.turns for one in trips):g} ({low:g} to {high:g})",
            "questions, median": median(len(one.real_choices) for one in trips),
            "questions with different stakes": f"{mean(real for one in trips for real in one.real_choices):.0%}",
            "paragraphs in the chronicle": ", ".join(
                f"{count}: {times / len(trips):.0%}"
                for count, times in sorted(Counter(t.paragraphs for t in trips).items())
            ),
            "words, median and ninth decile": f"{median(words):g}, {quantiles(words, n=10)[-1]:.0f}",
            "words in an ordinary event, median": median(length for _, _, lengths in games for length in lengths),
            "goal won": f"{mean(one.is_won for one in trips):.0%}",
            "someone hurt": f"{mean('ailment' in one.gains for one in trips):.0%}",
            "someone killed": f"{mean(bool(one.deaths) for one in trips):.0%}",
            "without a map entry and a thread": sum(not {"site", "thread"} <= one.gains for one in trips),
        }
        print(f"\nExpeditions in {len(games)} games, {policy}")
        for name, figure in figures.items():
            print(f"  {name:<40}{figure}")
    if every:
        print(f"\nMedian turns under both policies: {median(one.turns for one in every):g}")
    print("\nActions played")
    for mode, actions in ACTIONS.items():
        print(f"  {mode:<9}{', '.join(f'{action} {played[action]}' for action in actions.split())}")
    unplayed = [action for actions in ACTIONS.values() for action in actions.split() if not played[action]]
    print(f"  never    {', '.join(unplayed) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=secrets.randbelow(10**8))
    options = parser.parse_args()
    print(f"Seeds from {options.first_seed}")
    with ProcessPoolExecutor() as pool:
        report_expeditions(pool, range(options.first_seed, options.first_seed + options.games))


if __name__ == "__main__":
    main()
