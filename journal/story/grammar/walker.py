"""Expands parsed rules, with our own random source, scoping and limits."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache, partial
from math import floor
from random import Random
from sys import intern
from typing import Protocol

import tracery

from journal.errors import did_you_mean
from journal.story.grammar import limits
from journal.story.grammar.limits import COPIED_PER_STEP, MAX_DEPTH, MAX_LENGTH, MAX_STEPS, GrammarError, Runaway
from journal.story.grammar.modifiers import MODIFIERS, Modifier, unknown_modifier
from journal.story.grammar.syntax import (
    NOTHING,
    Chain,
    Fault,
    Link,
    Offer,
    Pop,
    Push,
    Rule,
    Spoilt,
    Template,
    chain_of,
    offer,
    parse,
)

_MOST_REMEMBERED = 8192  # modified texts, for each grammar
_LONGEST_REMEMBERED = 40

_Hidden = tuple[Offer, "_Hidden | None"]  # what a push hid, and what the pushes before it hid
_parse_root = lru_cache(maxsize=64)(parse)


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
        self._offers = {
            intern(name): offer([*map(parse, symbol.base_rules.default_rules)]) for name, symbol in self.symbols.items()
        }
        self.add_modifiers(MODIFIERS)

    def add_modifiers(self, mods: Mapping[str, Modifier]) -> None:
        super().add_modifiers(mods)
        self._idle: list[_Walker] = []  # the old ones remember what the old modifiers gave

    def generate(self, rule: str, random: Random, *, lenient: bool = False) -> str:
        # A walker is used again, but never by two expansions at once.
        idle = self._idle
        try:
            walker = idle.pop()
        except IndexError:
            walker = _Walker(self._offers, None, self._offers, self.modifiers, _MOST_REMEMBERED)
        text = walker.run(_parse_root(rule), random, lenient)
        idle.append(walker)
        return text

    def flatten(self, rule: str, allow_escape_chars: bool = False) -> str:
        """pytracery's name for it, unseeded."""
        return self.generate(rule, Random())


def expand(rule: str, source: Source, random: Random, *, lenient: bool = False, known: Collection[str] = ()) -> str:
    """Expands `rule`. If `lenient`, it never raises. An error offers the nearest of the `known` symbols."""
    return _Walker({}, source, known, MODIFIERS, 0).run(parse(rule), random, lenient)


class _Walker:
    """An expansion notes its first error and carries on, since the faulty text may never be shown."""

    __slots__ = ("base", "draw", "error", "hidden", "known", "memory", "modifiers", "room", "scope", "source", "steps")

    def __init__(
        self,
        base: Mapping[str, Offer],
        source: Source | None,
        known: Collection[str],
        modifiers: Mapping[str, Modifier],
        room: int,
    ) -> None:
        self.base = base
        self.source = source
        self.known = known
        self.modifiers = modifiers
        self.scope = {**base}  # pushes are written over it, so that a tag needs one look-up
        self.hidden: dict[str, _Hidden | None] = {}
        self.memory: dict[Chain, dict[str, tuple[str, int]]] = {}  # each modified text, and the steps it took
        self.room = room

    def run(self, rule: Rule, random: Random, lenient: bool) -> str:
        self.draw = random.random
        self.steps = 0
        self.error: Callable[[], str] | None = None
        if self.hidden:
            self.drop_pushes()
        try:
            text = self.fill(rule, None, 0) if type(rule) is Template else str(rule)
        except Runaway as runaway:
            if lenient:
                return _cut_short(runaway.text)
            raise GrammarError(f"{_place(runaway.symbol)} {runaway}, so it was stopped.") from None
        if not lenient and self.error:
            raise GrammarError(self.error())
        return text

    def drop_pushes(self) -> None:
        scope, base = self.scope, self.base
        for symbol in self.hidden:
            if symbol in base:
                scope[symbol] = base[symbol]
            else:
                del scope[symbol]
        self.hidden = {}

    def fill(self, template: Template, owner: str | None, depth: int) -> str:
        """Nearly all the time goes here, so the common cases call no other method."""
        text = template.opening
        link = template.first
        draw = self.draw
        try:
            self.steps += template.count
            if self.steps > MAX_STEPS or depth > MAX_DEPTH:
                raise Runaway(limits.TOO_DEEP if depth > MAX_DEPTH else limits.TOO_SLOW)
            while link is not None:
                if link.action is None:
                    try:
                        rule, count, finished = self.scope[link.symbol]
                    except KeyError:
                        rule, count, finished = NOTHING
                    if count is not None:
                        rule = rule[floor(draw() * count)]
                    chain = link.chain
                    if not finished:
                        if rule is None:
                            rule, chain = self.ask(link, owner)
                        if type(rule) is Template:
                            rule = self.fill(rule, link.symbol, depth + 1)
                    if chain is not None:
                        try:
                            rule, steps = self.memory[chain][rule]
                        except KeyError:
                            rule = self.modify(rule, link.symbol, chain)
                        else:
                            self.steps += steps  # so that no result depends on what was expanded before
                            if self.steps > MAX_STEPS:
                                raise Runaway(limits.TOO_SLOW)
                    text += rule
                elif type(action := link.action) is Push:
                    self.push(action, owner, depth)
                elif type(action) is Pop:
                    if hidden := self.hidden.get(action.symbol):
                        self.scope[action.symbol], self.hidden[action.symbol] = hidden
                elif type(action) is Spoilt:
                    self.error = self.error or action.sentence
                elif type(action) is Fault and action.stops:
                    self.error = self.error or partial("{} has {}.".format, _place(owner), action.phrase)
                text += link.following
                length = len(text)
                if length > MAX_LENGTH:
                    raise Runaway(limits.TOO_LONG)
                link = link.next
        except (Runaway, RecursionError) as error:  # the second, if our caller was already deep
            raise _traced(error, owner, text) from None
        if length >= COPIED_PER_STEP:
            self.steps += length // COPIED_PER_STEP
        return text

    def ask(self, tag: Link, owner: str | None) -> tuple[Rule, Chain | None]:
        self.steps += limits.SOURCE_STEPS
        if self.source is not None:
            if (value := self.source.value(tag.symbol, tag.chain.written if tag.chain else ())) is not None:
                return value[0], chain_of(value[1])
            if (rule := self.source.rule(tag.symbol)) is not None:
                return parse(rule), tag.chain
        self.error = self.error or partial(_missing, owner, tag.symbol, self.known)
        return tag.symbol.replace("_", " "), tag.chain

    def modify(self, text: str, symbol: str, chain: Chain) -> str:
        given, start, keep = text, self.steps, self.room > 0 and len(text) <= _LONGEST_REMEMBERED
        for name, arguments in chain.calls:
            self.steps += limits.MODIFIER_STEPS + len(text) // limits.MODIFIED_PER_STEP
            if self.steps > MAX_STEPS:
                raise Runaway(limits.TOO_SLOW)
            if modifier := self.modifiers.get(name):
                text = modifier(text, *arguments) if arguments else modifier(text)
            else:
                self.error = self.error or partial(unknown_modifier, symbol, name, self.modifiers)
            keep = keep and modifier is not None and modifier is MODIFIERS.get(name)  # an added one may vary
        if keep and len(text) <= 2 * _LONGEST_REMEMBERED:
            self.memory.setdefault(chain, {})[given] = text, self.steps - start
            self.room -= 1
        return text

    def push(self, push: Push, owner: str | None, depth: int) -> None:
        self.steps += push.count
        pushed = push.ready
        if pushed is None:
            # Real grammars push broken text that they never use, so an option's error waits until it is chosen.
            earlier = self.error
            options: list[Rule] = []
            for option in push.options:
                if type(option) is Template:
                    self.error = None
                    try:
                        option = self.fill(option, owner, depth + 2)
                    except Runaway as runaway:
                        runaway.text = ""
                        raise
                    if self.error is not None:
                        option = Template(option, Link("", None, Spoilt(self.error), "", None), 1)
                options.append(option)
            self.error = earlier
            pushed = (option, None, type(option) is str) if push.count == 1 else offer(options)
        symbol = push.symbol
        if symbol is not None:
            self.hidden[symbol] = self.scope.get(symbol, NOTHING), self.hidden.get(symbol)
            self.scope[symbol] = pushed


def _traced(error: Runaway | RecursionError, owner: str | None, text: str) -> Runaway:
    runaway = error if isinstance(error, Runaway) else Runaway(limits.TOO_DEEP)
    runaway.symbol = runaway.symbol or owner
    runaway.text = (text + runaway.text)[: limits.RUNAWAY_KEPT]
    return runaway


def _place(owner: str | None) -> str:
    return f"A rule of #{owner}#" if owner else "The rule"


def _missing(owner: str | None, symbol: str, known: Collection[str]) -> str:
    if symbol in known:
        return f"{_place(owner)} uses #{symbol}#, which has no rules."
    return f"{_place(owner)} uses #{symbol}#, which is not defined.{did_you_mean(symbol, known)}"


def _cut_short(text: str) -> str:
    if text.rfind("⟦") > text.rfind("⟧"):  # half a mark would show as its id
        text = text[: text.rfind("⟦")]
    return text + "…"
