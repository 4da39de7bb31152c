"""Finds what is wrong with a grammar without expanding it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from journal.errors import did_you_mean
from journal.story.grammar.modifiers import MODIFIERS, unknown_modifier
from journal.story.grammar.syntax import Fault, Push, Rule, parse

_MOST_COMPARISONS = 50_000  # each suggestion reads every name, so a huge broken grammar gets only the first few


@dataclass
class Inspection:
    references: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)  # symbols, with their modifiers' names
    pushed: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)  # phrases to follow "has"


def inspect(rule: str) -> Inspection:
    return _gather(parse(rule), Inspection())


def _gather(rule: Rule, found: Inspection) -> Inspection:
    link = None if isinstance(rule, str) else rule.first
    while link:
        action = link.action
        if action is None:
            found.references.append((link.symbol, tuple(name for name, _ in link.chain.calls) if link.chain else ()))
        elif isinstance(action, Fault):
            found.faults.append(action.phrase)
        elif isinstance(action, Push):
            if action.symbol is not None:
                found.pushed.add(action.symbol)
            for option in action.options:
                _gather(option, found)
        link = link.next
    return found


def grammar_faults(rules: Mapping[str, list[str]]) -> list[tuple[str, str]]:
    """Each fault once, as a key and a sentence."""
    inspected = {key: [inspect(rule) for rule in options] for key, options in rules.items()}
    pushed = {symbol for options in inspected.values() for rule in options for symbol in rule.pushed}
    names = dict.fromkeys([*rules, *sorted(pushed)])
    endless = _endless(inspected)
    hints: dict[str, str] = {}
    faults = []
    for key, options in inspected.items():
        if not options and key not in pushed:
            faults.append((key, f"#{key}# has no rules."))
        if key in endless:
            faults.append((key, endless[key]))
        for text, rule in zip(rules[key], options, strict=True):
            faults += [(key, f"The rule {_excerpt(text)} has {phrase}.") for phrase in rule.faults]
            for symbol, modifiers in rule.references:
                if symbol not in names:
                    if symbol not in hints and len(hints) * len(names) < _MOST_COMPARISONS:
                        hints[symbol] = did_you_mean(symbol, names)
                    faults.append((key, f"#{symbol}# is not defined.{hints.get(symbol, '')}"))
                faults += [
                    (key, unknown_modifier(symbol, name, MODIFIERS)) for name in modifiers if name not in MODIFIERS
                ]
    return list(dict.fromkeys(faults))


def _excerpt(rule: str) -> str:
    return f"“{' '.join(rule[:60].split())}{'…' if len(rule) > 60 else ''}”"


def _reached(rules: Mapping[str, list[str]], starts: Iterable[str]) -> dict[str, list[Inspection]]:
    inspected, waiting = {}, list(starts)
    while waiting:
        if (key := waiting.pop()) in rules and key not in inspected:
            inspected[key] = [inspect(rule) for rule in rules[key]]
            waiting += [symbol for rule in inspected[key] for symbol, _ in rule.references]
    return inspected


def endless_faults(rules: Mapping[str, list[str]], starts: Iterable[str]) -> dict[str, str]:
    """By symbol, among those that `starts` lead to."""
    return _endless(_reached(rules, starts))


def _endless(inspected: Mapping[str, list[Inspection]]) -> dict[str, str]:
    """A symbol finishes once any of its rules waits on no symbol. Those left over never do."""
    pushed = {symbol for options in inspected.values() for rule in options for symbol in rule.pushed}
    endless = {key for key, options in inspected.items() if options}
    waiting: defaultdict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    finished = []
    for key, options in inspected.items():
        for rule in options:
            needs = {symbol for symbol, _ in rule.references if symbol in endless and symbol not in pushed}
            for symbol in needs:
                waiting[symbol].append((key, needs))
            if not needs:
                finished.append(key)
    while finished:
        symbol = finished.pop()
        endless.discard(symbol)
        for key, needs in waiting.pop(symbol, ()):
            needs.remove(symbol)
            if not needs:
                finished.append(key)
    return {key: f"#{key}# can never finish, because each of its rules leads into a loop." for key in endless}
