"""The chronicle's telling of a journey: the few episodes that mattered, each leading to the next."""

from collections.abc import Iterator

from journal.rules.expedition.goal import first_sight
from journal.rules.expedition.journey import Episode, Weight
from journal.rules.expedition.trek import Trek
from journal.story.english import ordinal
from journal.story.pronouns import with_it

USUAL_EPISODES = 2
LONG_PARAGRAPH = 520  # characters
SHORT_PARAGRAPH = 180
ENDING = 130  # characters: about what the homecoming adds to the last paragraph
STRAND = "journey"
_SETBACKS = ("dead", "hurt", "lost", "hungry", "omen")
_GUIDES = ("directions", "dream")


def retell(trek: Trek, at_goal: str = "", *, was_seen: bool = True) -> None:
    """Tells what has not been told yet. It is called twice only if the player has written something underground."""
    journey = trek.journey
    if journey.is_retold:
        passages = [_text(one) for one in journey.episodes if one.weight == Weight.LASTING]
    else:
        passages = list(_passages(trek, _worth_telling(journey.episodes))) or [""]
    ending = journey.turning_back or at_goal
    if journey.goal.errand and journey.result == "oracle" and trek.members and not ending:
        ending = trek.words("#tale_failed#")
    passages[-1:] = [" ".join([*passages[-1:], ending])]
    *first, last = _paragraphs(passages, 0 if journey.goal.errand else ENDING)
    trek.narrate(*first, strand=STRAND if journey.goal.errand else "", is_retold=was_seen)
    trek.narrate(last, strand=STRAND, is_retold=was_seen)
    journey.episodes, journey.is_retold = [], True


def _worth_telling(episodes: list[Episode]) -> list[Episode]:
    """Whatever the town will go on hearing of, and then the best of the rest while there is room."""
    chosen = [one for one in episodes if one.weight == Weight.LASTING]
    underground = [one for one in episodes if one.habitat == "cave"]
    if underground and not any(one in chosen for one in underground):
        chosen.append(max(underground, key=lambda one: one.weight))
    for one in sorted(episodes, key=lambda one: -one.weight):
        is_fresh = all(one.topic != other.topic for other in chosen)
        if is_fresh and len(chosen) < USUAL_EPISODES and (one.weight > Weight.SLIGHT or not chosen):
            chosen.append(one)
    return [one for one in episodes if one in chosen]


def _passages(trek: Trek, episodes: list[Episode]) -> Iterator[str]:
    journey, last = trek.journey, None
    outside = [one for one in episodes if one.habitat != "cave"]
    inside = [one for one in episodes if one.habitat == "cave"]
    for episode in outside:
        yield f"{_going_on(trek, last, episode.party)} {_setting(trek, last, episode)} {_text(episode)}"
        last = episode
    party = inside[0].party if inside else trek.members
    if not (party and journey.found_on):
        return
    passage = [_going_on(trek, last, party), _arrival(trek, outside, party)]
    last = None
    for episode in inside:
        symbol = "#tale_deeper#" if last else "#tale_into_cave#"
        way = _going_on(trek, last, episode.party) or trek.words(symbol, episode.party)
        yield " ".join([*passage, way, _text(episode)])
        passage, last = [], episode
    if journey.cave and not inside:
        passage.append(trek.words("#tale_into_cave#"))
    if trek.is_at_goal and trek.members:
        passage.append(_going_on(trek, last, trek.members))
        if journey.goal.wonder:
            passage.append(first_sight(trek))
        elif journey.cave:
            passage.append(trek.words("#tale_last_chamber#"))
    yield " ".join(passage)


def _text(episode: Episode) -> str:
    return with_it(episode.text, episode.beast)


def _going_on(trek: Trek, last: Episode | None, party: list[str]) -> str:
    """How they carried on after a setback, if the last episode left them one."""
    if not last or last.sequel not in _SETBACKS:
        return ""
    return trek.words(f"#tale_after_{last.sequel}#", party, one=last.about if last.about in party else party[0])


def _setting(trek: Trek, last: Episode | None, episode: Episode) -> str:
    if episode.in_camp:
        symbol = "camp"
    elif episode.topic in ("find", "wonder"):
        symbol = episode.topic
    else:
        symbol = "first" if not last else "further" if last.habitat == episode.habitat else "onward"
    return trek.words(f"#tale_{symbol}#", episode.party, country=trek.line(f"through.{episode.habitat}"))


def _arrival(trek: Trek, told: list[Episode], party: list[str]) -> str:
    journey = trek.journey
    how = next((one.sequel for one in reversed(told) if one.sequel in _GUIDES), "")
    if not how:
        how = "late" if journey.has_strayed and all(one.sequel != "lost" for one in told) else "plain"
    country = trek.line(f"through.{trek.world.terrain[journey.goal.at]}")
    goal = journey.goal
    kinds = {"site": goal.site, "cave": goal.cave, "thread": goal.thread, "wonder": goal.wonder}
    kind = next((kind for kind, holds in kinds.items() if holds), "card")
    there = trek.words(f"#tale_there_{kind}#", party, country=country)
    return trek.words(f"#tale_arrived_{how}#", party, day=ordinal(journey.found_on), there=there)


def _paragraphs(passages: list[str], more: int) -> list[str]:
    """One, or two of about the same length once `more` has been added to the last."""
    passages = [passage for passage in passages if passage.strip()]
    whole = " ".join(passages)
    if len(whole) + more <= LONG_PARAGRAPH or len(passages) < 2:
        return [whole]
    cut = min(range(1, len(passages)), key=lambda at: abs(2 * len(" ".join(passages[:at])) - len(whole) - more))
    if len(" ".join(passages[cut:])) + more < SHORT_PARAGRAPH:
        return [whole]
    return [" ".join(passages[:cut]), " ".join(passages[cut:])]
