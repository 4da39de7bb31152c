import re

import msgspec
import pytest

from benchmarks.story_faults import THEME_WORDS, faults_in
from journal.campaign.campaign import Campaign
from journal.campaign.unattended import play_unattended
from journal.rules.overrule import configure
from journal.rules.setbacks import foreshadow, land_omen
from journal.story.cards import Card
from journal.story.content import built_in
from journal.story.flags import alternatives
from journal.story.phrasebook import split_key
from journal.world.facts import StageReached
from journal.world.settings import THEMES, Settings
from tests.support import narration, turn_for


@pytest.mark.parametrize("policy", ["careful", "random"])
@pytest.mark.parametrize("land", sorted(built_in().lands))
def test_a_long_game_with_every_limit_keeps_them_and_repeats_no_card(land, policy):
    campaign = Campaign.found(built_in(), "Twobend", seed=len(land), events=40)
    campaign.act("limits", lambda turn: configure(turn, Settings(limits=THEMES)))
    campaign.answer(land)
    play_unattended(campaign, policy)
    world = campaign.world
    ids = [chapter.id for chapter in world.chapters]
    assert len(set(ids)) == len(ids)
    assert "quiet-season" not in ids
    assert not [fault for fault in faults_in(world) if fault[0].startswith("limit")]
    assert not any(built_in().cards[id].themes for id in ids + world.setbacks)
    for chapter in world.chapters:
        card = msgspec.convert(chapter.card, Card)
        for number, made in enumerate(chapter.choices):
            assert not any(one.themes for one in card.scene(number).choices if one.id == made.choice)


def needs(conditions, theme):
    return any(alternatives(condition) == ((theme, True),) for condition in conditions)


def texts_without(theme, part):
    """Every string of a card that a player with this limit could be shown."""
    if isinstance(part, str):
        yield from (rule for symbol in re.findall(r"#(\w+)#", part) for rule in built_in().phrases.pool(symbol, ()))
        yield re.sub(r"#[\w.]+#", "", part)
    elif isinstance(part, list | tuple):
        for item in part:
            yield from texts_without(theme, item)
    elif isinstance(part, dict) and theme not in part.get("themes", ()) and not needs(part.get("when", ()), theme):
        for key, value in part.items():
            if key not in ("id", "when", "who", "helper", "roles") and not needs(split_key(key)[1], theme):
                yield from texts_without(theme, value)


@pytest.mark.parametrize("theme", THEMES)
def test_no_card_has_a_themes_words_without_the_theme(theme):
    texts = [text for card in built_in().cards.values() for text in texts_without(theme, msgspec.to_builtins(card))]
    assert len(texts) > 1000
    assert not [text for text in texts if re.search(THEME_WORDS[theme], text, re.IGNORECASE)]


def test_an_omen_that_a_new_limit_rules_out_was_misread(town):
    world = town.world
    turn_for(world).emit(StageReached("haven"))
    foreshadow(turn_for(world, [17]))
    configure(turn_for(world), Settings(limits=THEMES))
    land_omen(turn_for(world), world.standing("omen")[0])
    assert world.setbacks != ["pestilence"]
    assert "the wrong thing" in narration(world)[-1]
