"""Expands parsed rules. It keeps its own stack, so depth is bounded by our limit and not by Python's."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import Protocol

import tracery

from journal.errors import did_you_mean
from journal.story.grammar import limits
from journal.story.grammar.limits import MAX_DEPTH, MAX_LENGTH, MAX_STEPS, SLOW_STEP, GrammarError, Runaway
from journal.story.grammar.modifiers import MODIFIERS, Modifier, unusable, usable
from journal.story.grammar.syntax import Fault, Option, Part, Pop, Push, Rule, Tag, parse, split_modifier


class Source(Protocol):
    """Where symbols come from, when nothing has been pushed to them."""

    def value(self, symbol: str, modifiers: tuple[str, ...]) -> tuple[str, tuple[str, ...]] | None:
        """Text that is never parsed and the modifiers still to apply, or None if the symbol is not a bound value."""

    def rule(self, symbol: str) -> str | None:
        """The rule to expand next, or None if the symbol is unknown."""


class Grammar(tracery.Grammar):  # type: ignore[misc]
    """A Tracery grammar that keeps nothing from one expansion to the next."""

    def __init__(self, rules: Mapping[str, str | list[str]]) -> None:
        super().__init__(rules)
        self.add_modifiers(MODIFIERS)
        self._parsed = {name: [*map(parse, symbol.base_rules.default_rules)] for name, symbol in self.symbols.items()}

    def generate(self, rule: str, random: Random, *, lenient: bool = False) -> str:
        return _walk(rule, self._parsed, None, self._parsed, self.modifiers, random, lenient)


def expand(rule: str, source: Source, random: Random, *, lenient: bool = False, known: Collection[str] = ()) -> str:
    """Expands `rule`. If `lenient`, it never raises. An error offers the nearest of the `known` symbols."""
    return _walk(rule, {}, source, known, MODIFIERS, random, lenient)


# What is left of the outer rule, the symbol being expanded, its modifiers, and where its text starts.
_Frame = tuple[Iterator[Part], str, tuple[str, ...], int]


def _walk(
    root: str,
    symbols: Mapping[str, Sequence[Rule]],
    source: Source | None,
    known: Collection[str],
    modifiers: Mapping[str, Modifier],
    random: Random,
    lenient: bool,
) -> str:
    # One loop over local variables: a call for each symbol would halve its speed.
    rule: Rule | None = parse(root)
    if not isinstance(rule, tuple):
        return root
    parts = iter(rule)
    frames: list[_Frame] = []
    out: list[str] = []
    option_starts: list[int] = []
    pushed: dict[str, list[list[str]]] = {}
    steps = length = 0
    draw = random.random
    try:
        while True:
            for part in parts:
                if type(part) is str:
                    out.append(part)
                    length += len(part)
                    continue
                steps += 1
                if steps > MAX_STEPS or length > MAX_LENGTH:
                    break
                if type(part) is Tag:
                    symbol, pending = part.symbol, part.modifiers
                    options = pushed[symbol][-1] if symbol in pushed else symbols.get(symbol)
                    if options:
                        count = len(options)
                        rule = options[int(draw() * count) if count > 1 else 0]
                    else:
                        steps += SLOW_STEP
                        rule, pending = _ask(source, part)
                        if rule is None:
                            if not lenient:
                                raise GrammarError(_missing(symbol, frames, known))
                            rule = symbol.replace("_", " ")
                    if type(rule) is str and not pending:
                        out.append(rule)
                        length += len(rule)
                        continue
                    frames.append((parts, symbol, pending, len(out)))
                    parts = iter(rule if type(rule) is tuple else (rule,))  # type: ignore[assignment]
                    break
                if type(part) is Option:
                    option_starts.append(len(out))
                elif type(part) is Push:
                    texts = [_take(out, option_starts.pop()) for _ in range(part.count)]
                    if part.symbol is not None:
                        pushed.setdefault(part.symbol, []).append(texts[::-1])
                elif type(part) is Pop:
                    if len(pushed.get(part.symbol, ())) > 1:
                        pushed[part.symbol].pop()
                    else:
                        pushed.pop(part.symbol, None)
                elif type(part) is Fault and part.stops and not lenient:
                    raise GrammarError(f"{_place(frames)} has {part.phrase}.")
            else:
                if not frames and length <= MAX_LENGTH:
                    return "".join(out)
                if length <= MAX_LENGTH:
                    parts, symbol, pending, start = frames.pop()
                    for modifier in pending:
                        steps += SLOW_STEP
                        if steps > MAX_STEPS or length > MAX_LENGTH:
                            break
                        if usable(modifier, modifiers):
                            name, arguments = split_modifier(modifier)
                            out.append(modifiers[name](_take(out, start), *arguments))
                            length += len(out[-1])
                        elif not lenient:
                            raise GrammarError(unusable(symbol, modifier, modifiers))
            if length > MAX_LENGTH:
                raise Runaway(limits.TOO_LONG)
            if steps > MAX_STEPS:
                raise Runaway(limits.TOO_SLOW)
            if len(frames) > MAX_DEPTH:
                raise Runaway(limits.TOO_DEEP)
    except Runaway as runaway:
        if not lenient:
            raise GrammarError(f"{_place(frames)} {runaway}, so it was stopped.") from None
        return _cut_short(out[: option_starts[0]] if option_starts else out)


def _ask(source: Source | None, tag: Tag) -> tuple[Rule | None, tuple[str, ...]]:
    if source is None:
        return None, tag.modifiers
    if (value := source.value(tag.symbol, tag.modifiers)) is not None:
        return value
    rule = source.rule(tag.symbol)
    return None if rule is None else parse(rule), tag.modifiers


def _take(out: list[str], start: int) -> str:
    text = "".join(out[start:])
    del out[start:]
    return text


def _place(frames: list[_Frame]) -> str:
    return f"A rule of #{frames[-1][1]}#" if frames else "The rule"


def _missing(symbol: str, frames: list[_Frame], known: Collection[str]) -> str:
    if symbol in known:
        return f"{_place(frames)} uses #{symbol}#, which has no rules."
    return f"{_place(frames)} uses #{symbol}#, which is not defined.{did_you_mean(symbol, known)}"


def _cut_short(out: list[str]) -> str:
    text = "".join(piece[: limits.RUNAWAY_KEPT] for piece in out[: limits.RUNAWAY_KEPT])[: limits.RUNAWAY_KEPT]
    if text.rfind("⟦") > text.rfind("⟧"):  # half a mark would show as its id
        text = text[: text.rfind("⟦")]
    return text + "…"
