"""Plays many unattended games on fresh seeds, and prints the figures by which the storyteller is judged."""

import argparse
import re
import secrets
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import combinations, groupby
from statistics import mean, median

from expedition_audit import report_expeditions
from story_faults import faults_in

from journal.campaign.campaign import Campaign
from journal.campaign.unattended import play_unattended
from journal.rules.overrule import configure
from journal.story.content import Content, built_in
from journal.story.english import NUMBER_WORDS, sentences
from journal.story.phrasebook import Phrasebook
from journal.world import facts as f
from journal.world.calendar import season_of
from journal.world.kinship import generation
from journal.world.marks import MARK
from journal.world.people import ADULT_AGE
from journal.world.settings import THEMES, Settings
from journal.world.state import World

LONG_SENTENCE = 8
_NUMBER = re.compile(rf"\b(?:\d+|{'|'.join(sorted(NUMBER_WORDS[1:], key=len, reverse=True))})\b")


@dataclass
class Game:
    seed: int
    ending: str
    cards: list[str]
    recalling: list[tuple[bool, bool]]  # for each chapter after the fifth: is it a doom, and does it recall?
    sentences: list[str]
    faults: list[tuple[str, str]]
    oldest: int
    generations: int
    one_season: int  # the most chapters in a row
    has_parent: list[bool]
    had_scene: list[bool]
    omens: tuple[int, int]  # given, and played out as a scene
    rolls: list[tuple[str, bool]]  # each rolled choice's kind of card, and whether it was won


class WatchedPhrasebook(Phrasebook):
    """Play reads a missing symbol as plain words, which no pattern could spot afterwards."""

    def __init__(self) -> None:
        self.symbols = built_in().phrases.symbols
        self.missing: set[str] = set()

    def pool(self, symbol, flags):
        if not (rules := super().pool(symbol, flags)):
            self.missing.add(symbol)
        return rules


def masked(sentence: str) -> str:
    """Names, pronouns and numbers all read alike."""
    return " ".join(_NUMBER.sub("N", MARK.sub("X", sentence).lower()).split())


def play(seed: int, events: int, policy: str, limited: bool = False) -> Game:
    content = Content()
    content.phrases = watched = WatchedPhrasebook()
    campaign = Campaign.found(content, "Twobend", seed=seed, events=events)
    if limited:
        campaign.act("limits", lambda turn: configure(turn, Settings(limits=THEMES)))
    play_unattended(campaign, policy)
    world = campaign.world
    people = world.people.values()
    in_event = {id for chapter in world.chapters for id in chapter.roles.values()}
    told = [world.texts[beat.fact.id] for beat in world.story if isinstance(beat.fact, f.Narrated)]
    return Game(
        seed=seed,
        ending=world.ending,
        cards=[chapter.id for chapter in world.chapters],
        recalling=[(chapter.kind == "doom", bool(chapter.recalls)) for chapter in world.chapters[5:]],
        sentences=[
            masked(one) for text in told for one in sentences(text) if len(world.say(one).split()) >= LONG_SENTENCE
        ],
        faults=[*faults_in(world), *(("unexpanded symbol", f"#{symbol}#") for symbol in watched.missing)],
        oldest=max(person.age(world.year) for person in people),
        generations=max(generation(world, person) for person in people),
        one_season=max(len(list(run)) for _, run in groupby(season_of(chapter.day) for chapter in world.chapters)),
        has_parent=[bool(person.parents) for person in people if person.chapter],
        had_scene=[one.id in in_event for one in people if not one.alive and one.age(world.year) >= ADULT_AGE],
        omens=_omens(world),
        rolls=[(c.kind, one.result == "won") for c in world.chapters for one in c.choices if one.result != "told"],
    )


def _omens(world: World) -> tuple[int, int]:
    omens = {thing.id for thing in world.things.values() if thing.kind == "omen"}
    landed = [beat for beat in world.story if isinstance(beat.fact, f.Lost) and beat.fact.id in omens]
    return len(omens), sum(beat.stage == "haven" for beat in landed)


def share(values) -> str:
    values = list(values)
    return f"{mean(values):.1%}" if values else "none"


def report(title: str, games: list[Game]) -> None:
    repeats = [1 - len(set(game.sentences)) / len(game.sentences) for game in games]
    sets = [set(game.cards) for game in games]
    given, landed = map(sum, zip(*(game.omens for game in games), strict=True))
    kinds = ("discover", "build", "challenge", "doom")
    figures = {
        "endings": ", ".join(
            f"{name} {n / len(games):.1%}" for name, n in Counter(g.ending for g in games).most_common()
        ),
        "games in which a card repeats": sum(len(own) < len(game.cards) for own, game in zip(sets, games, strict=True)),
        "cards that two games share": share(2 * len(a & b) / (len(a) + len(b)) for a, b in combinations(sets, 2)),
        "chapters after the fifth that recall": share(recalls for game in games for _, recalls in game.recalling),
        "  leaving dooms out": share(recalls for game in games for is_doom, recalls in game.recalling if not is_doom),
        "long sentences that repeat": f"{mean(repeats):.2%} (worst game {max(repeats):.2%})",
        "oldest age": max(game.oldest for game in games),
        "generations, median": median(game.generations for game in games),
        "chapters running in one season, median": median(game.one_season for game in games),
        "later people with a parent": share(value for game in games for value in game.has_parent),
        "adults who had a scene before dying": share(value for game in games for value in game.had_scene),
        "omens given, and landed as a scene": f"{given}, {landed} (the rest are told in the ending)",
        "rolls won": ", ".join(f"{k} {share(won for g in games for kind, won in g.rolls if kind == k)}" for k in kinds),
    }
    print(f"\n{title}")
    for name, figure in figures.items():
        print(f"  {name:<40}{figure}")


def report_content(games: list[Game], most: int) -> None:
    drawn = Counter(card for game in games for card in game.cards)
    deck = [card.id for card in built_in().cards_of("discover", "challenge", "build", "doom")]
    print(f"\nCards never drawn, of {len(deck)}: {', '.join(id for id in deck if not drawn[id]) or 'none'}")
    print("Least drawn:", ", ".join(f"{id} {drawn[id]}" for id in sorted(deck, key=drawn.__getitem__)[:most]))
    print("Most drawn:", ", ".join(f"{id} {count}" for id, count in drawn.most_common(most)))
    repeated = sum((Counter(game.sentences) - Counter(set(game.sentences)) for game in games), Counter())
    print("\nSentences most often repeated within a game:")
    for sentence, count in repeated.most_common(most):
        print(f"  {count:>4}  {sentence}")
    faults = {fault: game.seed for game in games for fault in game.faults}
    print(f"\nFaults: {dict(Counter(kind for kind, _ in faults)) or 'none'}")
    for kind in {kind for kind, _ in faults}:
        for text, seed in [(text, seed) for (own, text), seed in faults.items() if own == kind][:most]:
            print(f"  {kind} (seed {seed}): {text[:300]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="of 20 events; a quarter as many of 40 are played too")
    parser.add_argument("--first-seed", type=int, default=secrets.randbelow(10**8))
    parser.add_argument("--most", type=int, default=12, help="how long each list may be")
    options = parser.parse_args()
    print(f"Seeds from {options.first_seed}")
    seed, careful = options.first_seed, []
    with ProcessPoolExecutor() as pool:
        for count, events, policy in (
            (options.games, 20, "careful"),
            (max(2, options.games // 4), 40, "careful"),
            (options.games, 20, "random"),
        ):
            games = list(pool.map(play, range(seed, seed + count), [events] * count, [policy] * count, chunksize=5))
            seed += count
            report(f"{count} games of {events} events, {policy}", games)
            if policy == "careful":
                careful += games
        count = max(2, options.games // 4)
        limited = list(pool.map(partial(play, events=40, policy="careful", limited=True), range(seed, seed + count)))
        seed += count
        report(f"{count} games of 40 events, careful, with every limit set", limited)
        report_expeditions(pool, range(seed, seed + options.games))
    report_content(careful, options.most)
    for title, played in (("under the random policy", games), ("with every limit set", limited)):
        print(f"Faults {title}: {len(found := {fault for game in played for fault in game.faults})}")
        for kind, text in sorted(found)[: options.most]:
            print(f"  {kind}: {text[:300]}")


if __name__ == "__main__":
    main()
