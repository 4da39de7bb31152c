"""Expands parsed rules, with our own random source, scoping and limits."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from math import floor
from random import Random
from typing import Protocol

import tracery

from journal.errors import did_you_mean
from journal.story.grammar import limits
from journal.story.grammar.limits import COPIED_PER_STEP, MAX_DEPTH, MAX_LENGTH, MAX_STEPS, GrammarError, Runaway
from journal.story.grammar.modifiers import MODIFIERS, Modifier, unknown_modifier
from journal.story.grammar.syntax import Call, Fault, Part, Pop, Push, Rule, Spoilt, Tag, Template, calls_of, parse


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
        return _Walk(self._parsed, None, self._parsed, self.modifiers, random).finish(rule, lenient)

    def flatten(self, rule: str, allow_escape_chars: bool = False) -> str:
        """pytracery's name for it, unseeded."""
        return self.generate(rule, Random())


def expand(rule: str, source: Source, random: Random, *, lenient: bool = False, known: Collection[str] = ()) -> str:
    """Expands `rule`. If `lenient`, it never raises. An error offers the nearest of the `known` symbols."""
    return _Walk({}, source, known, MODIFIERS, random).finish(rule, lenient)


class _Walk:
    """One expansion. It notes its first error and carries on, since the faulty text may never be shown."""

    __slots__ = ("draw", "error", "known", "modifiers", "pushed", "source", "steps", "symbols")

    def __init__(
        self,
        symbols: Mapping[str, Sequence[Rule]],
        source: Source | None,
        known: Collection[str],
        modifiers: Mapping[str, Modifier],
        random: Random,
    ) -> None:
        self.symbols = symbols
        self.source = source
        self.known = known
        self.modifiers = modifiers
        self.draw = random.random
        self.pushed: dict[str, list[list[Rule]]] = {}
        self.steps = 0
        self.error: Callable[[], str] | None = None

    def finish(self, root: str, lenient: bool) -> str:
        rule = parse(root)
        try:
            text = rule if isinstance(rule, str) else self.fill(rule, None, 0)
        except Runaway as runaway:
            if lenient:
                return _cut_short(runaway.text)
            raise GrammarError(f"{_place(runaway.symbol)} {runaway}, so it was stopped.") from None
        if self.error and not lenient:
            raise GrammarError(self.error())
        return text

    def fill(self, template: Template, owner: str | None, depth: int) -> str:
        text, pushed = template.opening, self.pushed
        try:
            self.steps += len(template.parts)
            if self.steps > MAX_STEPS or depth > MAX_DEPTH:
                raise Runaway(limits.TOO_DEEP if depth > MAX_DEPTH else limits.TOO_SLOW)
            for part, following in template.parts:
                if type(part) is Tag:
                    symbol, calls = part.symbol, part.calls
                    if options := pushed[symbol][-1] if symbol in pushed else self.symbols.get(symbol):
                        count = len(options)
                        rule = options[floor(self.draw() * count) if count > 1 else 0]
                    else:
                        rule, calls = self.ask(part, owner)
                    if not isinstance(rule, str):
                        rule = self.fill(rule, symbol, depth + 1)
                    text += self.modify(rule, symbol, calls) if calls else rule
                else:
                    self.act(part, owner, depth)
                text += following
                if len(text) > MAX_LENGTH:
                    raise Runaway(limits.TOO_LONG)
        except (Runaway, RecursionError) as error:  # the second, if our caller was already deep
            runaway = error if isinstance(error, Runaway) else Runaway(limits.TOO_DEEP)
            runaway.symbol = runaway.symbol or owner
            runaway.text = (text + runaway.text)[: limits.RUNAWAY_KEPT]
            raise runaway from None
        self.steps += len(text) // COPIED_PER_STEP
        return text

    def ask(self, tag: Tag, owner: str | None) -> tuple[Rule, tuple[Call, ...]]:
        self.steps += limits.SOURCE_STEPS
        if self.source is not None:
            if (value := self.source.value(tag.symbol, tag.modifiers)) is not None:
                return value[0], calls_of(value[1])
            if (rule := self.source.rule(tag.symbol)) is not None:
                return parse(rule), tag.calls
        self.error = self.error or partial(_missing, owner, tag.symbol, self.known)
        return tag.symbol.replace("_", " "), tag.calls

    def modify(self, text: str, symbol: str, calls: tuple[Call, ...]) -> str:
        for name, arguments in calls:
            self.steps += limits.MODIFIER_STEPS + len(text) // limits.MODIFIED_PER_STEP
            if self.steps > MAX_STEPS:
                raise Runaway(limits.TOO_SLOW)
            if modifier := self.modifiers.get(name):
                text = modifier(text, *arguments) if arguments else modifier(text)
            else:
                self.error = self.error or partial(unknown_modifier, symbol, name, self.modifiers)
        return text

    def act(self, part: Part, owner: str | None, depth: int) -> None:
        if type(part) is Push:
            # Real grammars push broken text that they never use, so an option's error waits until it is chosen.
            earlier = self.error
            options: list[Rule] = []
            self.steps += len(part.options)
            for option in part.options:
                self.error = None
                try:
                    text = option if isinstance(option, str) else self.fill(option, owner, depth + 2)
                except Runaway as runaway:
                    runaway.text = ""
                    raise
                options.append(text if self.error is None else Template(text, [(Spoilt(self.error), "")]))
            self.error = earlier
            if part.symbol is not None:
                self.pushed.setdefault(part.symbol, []).append(options)
        elif type(part) is Pop:
            if stack := self.pushed.get(part.symbol):
                stack.pop()
                if not stack:
                    del self.pushed[part.symbol]
        elif type(part) is Spoilt:
            self.error = self.error or part.sentence
        elif type(part) is Fault and part.stops:
            self.error = self.error or partial("{} has {}.".format, _place(owner), part.phrase)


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
