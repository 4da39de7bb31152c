"""Tracery: parsing, expansion, English modifiers and checks. The manual is docs/grammars.md."""

from journal.story.grammar.checks import Inspection, endless_faults, grammar_faults, inspect
from journal.story.grammar.files import read_grammar
from journal.story.grammar.limits import GrammarError
from journal.story.grammar.modifiers import MODIFIERS
from journal.story.grammar.walker import Grammar, Source, expand

__all__ = [
    "MODIFIERS",
    "Grammar",
    "GrammarError",
    "Inspection",
    "Source",
    "endless_faults",
    "expand",
    "grammar_faults",
    "inspect",
    "read_grammar",
]
