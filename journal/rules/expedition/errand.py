"""Ending the card that sent an expedition, which was written before anyone knew who would come back."""

from collections.abc import Iterable

from msgspec.structs import replace

from journal.rules.expedition.trek import Trek
from journal.rules.outcome import conclude
from journal.rules.writing import drop_questions
from journal.story import changes as c
from journal.story.cards import Outcome, Text
from journal.story.phrasebook import as_rules


def conclude_errand(trek: Trek, mourning: str) -> None:
    """`mourning` is how the town learnt of a death on the way, if there was one."""
    turn, journey, errand = trek.turn, trek.journey, trek.journey.goal.errand
    assert errand
    staged, choice, is_won = errand.staged, errand.choice(trek.world), journey.result != "oracle"
    assert choice.expedition and choice.win and choice.lose
    gone = staged.departed(trek.world)
    if not (gone or trek.dead):
        conclude(turn, staged, choice, journey.result, found_at=trek.furthest)
        return
    own = choice.win.text if is_won else choice.expedition.bereaved
    if not own or _names_any(own, gone, list(staged.scene(trek.world).words)):
        own = trek.words("#home_dear_win#" if is_won else "#home_for_nothing#")
    changes = _winnings(choice.win.changes, gone) if is_won else _losses(choice.lose.changes)
    outcome = Outcome(text=own, changes=changes)
    if is_won:
        conclude(turn, staged, replace(choice, win=outcome, who=None), journey.result, found_at=trek.furthest)
        trek.narrate(mourning)
    else:
        told = replace(outcome, text="")
        conclude(turn, staged, replace(choice, lose=told, who=None), journey.result)
        trek.narrate(mourning, turn.teller.tell(own, staged.cast, staged.scene(trek.world).words))
    # The card's questions would have the dead walking about.
    drop_questions(turn)
    trek.ask_player("#home_question#" if trek.members else "#home_question_nobody#")


def _names_any(text: Text, roles: list[str], words: list[str]) -> bool:
    """One of the card's own words may name anyone."""
    from journal.story.grammar import inspect

    doubtful = {*roles, *(key.partition(" if ")[0] for key in words)} if roles else set()
    return any(symbol in doubtful for rule in as_rules(text) for symbol, _ in inspect(rule).references)


def _winnings(changes: Iterable[c.Change], gone: list[str]) -> list[c.Change]:
    """The dead make and name nothing. Other changes pass over them of their own accord."""
    return [
        replace(one, by=None) if isinstance(one, c.AddBuilding | c.AddSite) and one.by in gone else one
        for one in changes
    ]


def _losses(changes: Iterable[c.Change]) -> list[c.Change]:
    """The consolation that a card gives for failing is not told, so only the cost stands."""
    return [one for one in changes if isinstance(one, c.Hearth | c.Stores) and one.by < 0]
