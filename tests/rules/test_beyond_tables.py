"""The Doom Dice tables, against figures typed in from the rule text, and the text that goes with them."""

import pytest

from journal.rules.dice import parse_dice
from journal.story.cards import changes_of
from journal.story.changes import Making
from journal.story.checking.vocabulary import Vocabulary, bound_for, choices_of
from journal.story.content import built_in
from journal.story.wilds import wilds
from journal.world.hexes import TERRAINS
from journal.world.marks import PRONOUN_WORDS

PRINTED = {
    "time": ("1d6", "1 days, 2 weeks, 3 months, 4 seasons, 5 years, 6 long"),
    "wilds": ("1d6", "1 encounter, 2 environment, 3 signs, 4 discovery, 5 exhaustion, 6 lost"),
    "wilds-d6": ("1d6", "1 encounter, 2 signs, 3 environment, 4 discovery, 5 exhaustion, 6 lost"),
    "camp": ("1d8", "1 encounter, 2 environment, 3 signs, 4-6 quiet, 7 sanctuary, 8 dreams"),
    "encounter-place": ("1d6", "1 asleep, 2 in-camp, 3 halted, 4 walking, 5 harsh-ground, 6 compromising-ground"),
    "weather": ("1d6", "1 drought, 2 flash-fire, 3 storm, 4 flash-flood, 5 hail, 6 blizzard"),
    "cave": (
        "1d12",
        "1 close-encounter, 2 visible-encounter, 3 distant-encounter, 4 exhaustion, 5 expiration, 6-7 light-out, "
        "8-9 discovery, 10-12 curiosity",
    ),
    "cave-d6": ("1d6", "1 encounter, 2 exhaustion, 3 light-out, 4 lamp-burns, 5 expiration, 6 discovery"),
    "distance": ("1d6", "1 upon-them, 2-3 close, 4-5 near, 6 far"),
    "fight": ("1d6", "1 grave-danger, 2 weary, 3 expiration, 4 field-changes, 5 discovery, 6 foe-falters"),
    "fight-d12": (
        "1d12",
        "1-3 grave-danger, 4-5 weary, 6-7 expiration, 8 field-changes, 9-10 discovery, 11-12 foe-falters",
    ),
    "haggle": (
        "2d6",
        "1 accused, 2 sent-away, 3-5 last-word, 6-8 warming, 9-11 no-discount, 12 tenth-off, 13 fifth-off",
    ),
    "service": ("2d6", "1 bad-reaction, 2 jeered, 3-5 refused, 6-8 dear, 9-11 usual, 12 discount, 13 new-friend"),
}
LOOK_UPS = {
    "harsh-ground": TERRAINS,
    "compromising-ground": TERRAINS,
    "bad-reaction": ("driven-off", "turned-back", "tricked"),
}


@pytest.mark.parametrize("name", PRINTED)
def test_the_die_and_its_ranges(name):
    table = built_in().tables[name]
    rows = ", ".join(f"{'-'.join(map(str, dict.fromkeys(row.range)))} {row.id}" for row in table.rows)
    assert (table.dice, rows) == PRINTED[name]


@pytest.mark.parametrize("name", LOOK_UPS)
def test_the_look_ups(dooms, name):
    assert tuple(row.id for row in built_in().tables[name].rows) == LOOK_UPS[name]
    for key in LOOK_UPS[name]:
        rolled = dooms("roll", name, "--key", key, "--json").json
        assert (rolled["roll"], rolled["result"]) == (None, key)


@pytest.mark.parametrize("name", PRINTED)
def test_every_row_that_the_dice_can_reach_comes_up_without_a_town(dooms, name):
    table = built_in().tables[name]
    dice = parse_dice(table.dice)
    rolls = dooms("roll", name, "-n", 300, "--seed", 1, "--json").json_lines
    reachable = {table.row_for(total).id for total in range(dice.number, dice.number * dice.sides + 1)}
    assert {roll["result"] for roll in rolls} == reachable
    assert not any("#" in roll["text"] for roll in rolls)
    assert name in dooms("roll").out


@pytest.mark.parametrize("habitat", [*TERRAINS, "cave"])
def test_every_country_has_its_own(habitat):
    for natives in (wilds().beasts, wilds().finds, wilds().wonders):
        assert sum(one.habitat == habitat and not one.when for one in natives.values()) >= 2
    if habitat != "cave":
        for topic in ("walk", "obstacle", "plant", "hunt", "strangers"):
            assert built_in().phrases.pool(f"{topic}_{habitat}", ())


def test_the_text_of_the_wilds_uses_only_what_is_bound():
    texts = [text for one in wilds().beasts.values() for text in (one.text, one.spoor, one.night, *one.wounds)]
    texts += [one.text for one in wilds().finds.values()]
    texts += [text for one in wilds().wonders.values() for text in (one.text, one.use)]
    for one in wilds().chambers.values():
        texts += [one.text, one.look, one.risk.won, one.risk.lost, one.detour.text]
    assert not list(
        Vocabulary(built_in()).text_faults(texts, {**dict.fromkeys(bound_for("trek_any"), ()), "one": PRONOUN_WORDS})
    )


def test_every_beast_and_chamber_can_tell_its_worst():
    for beast in wilds().beasts.values():
        assert all(len(wound.split(" / ")) == 2 for wound in beast.wounds)
        assert bool(beast.night) == (beast.habitat != "cave")
        assert bool(beast.trophy) == bool(beast.part)
    assert all(bool(one.risk.cause) == (one.risk.cost == "hurt") for one in wilds().chambers.values())


def test_no_name_in_the_wilds_is_also_a_cards():
    names = [one.name for one in (*wilds().finds.values(), *wilds().wonders.values())]
    names += [one.trophy for one in wilds().beasts.values() if one.trophy]
    choices = (choice for card in built_in().cards.values() for choice in choices_of(card))
    made = {change.name for choice in choices for change in changes_of(choice) if isinstance(change, Making)}
    assert len(set(names)) == len(names)
    assert not made & set(names)
