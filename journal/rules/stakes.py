"""A choice as it is offered: its odds, what it puts at stake, and what it is worth to a careful player."""

from journal.rules.contest import Contest
from journal.rules.effects import cost_of, worth
from journal.rules.ending import hangs_on_this_roll
from journal.rules.expedition.setting_out import is_journey
from journal.rules.fate import chance, odds_in_words
from journal.rules.question import Option
from journal.rules.staging import Staged
from journal.story.cards import Choice
from journal.story.changes import Change, Hearth, Stores
from journal.story.content import Content
from journal.world.state import World

_DOOM_LOSS = {0: 0, 1: 6, 2: 6, 3: 60}  # how much worse a loss is in each doom than its changes say


def option_for(world: World, content: Content, staged: Staged, choice: Choice, sides: Contest | None) -> Option:
    """`sides` is None for a choice without a roll."""
    gains, losses = _changes(choice)
    in_doom = staged.card(world).kind == "doom"
    odds = odds_in_words(sides.town.dice, sides.oracle.dice) if sides else content.line("scene.no_roll")
    likely = chance(sides.town.dice, sides.oracle.dice) if sides else 1
    value = likely * worth(world, gains) + (1 - likely) * (worth(world, losses) - _DOOM_LOSS[world.dooms_met] * in_doom)
    return Option(
        choice.id, staged.offers[choice.id].label, _stake(world, content, staged, choice, in_doom), odds, value
    )


def _changes(choice: Choice) -> tuple[list[Change], list[Change]]:
    """Those of a win, and those of a loss."""
    return (choice.win.changes, choice.lose.changes) if choice.win and choice.lose else (choice.changes, [])


def _stake(world: World, content: Content, staged: Staged, choice: Choice, in_doom: bool) -> str:
    """The card's own words, with any cost that they leave out."""
    stake = staged.offers[choice.id].stake
    cost = 1 if in_doom else max(cost_of(Hearth, changes) for changes in _changes(choice))
    if cost >= world.hearth and not staged.haven_card:
        stake = content.line("scene.last_hearth", stake=stake)
    elif in_doom and hangs_on_this_roll(world):
        stake = content.line("scene.last_roll", stake=stake)
    elif cost and not in_doom and world.hearth > 1 and "Hearth" not in stake:
        stake = content.line("scene.hearth", stake=stake)
    if (spent := cost_of(Stores, choice.changes)) and world.stores and "Stores" not in stake:
        stake = content.line("scene.stores", stake=stake, count=min(spent, world.stores))
    return content.line("muster.journey", stake=stake) if is_journey(world, staged, choice) else stake
