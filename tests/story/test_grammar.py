import json
import random
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest
import tracery
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tracery.modifiers import base_english

from journal.errors import DoomsError
from journal.story.grammar import Grammar, GrammarError, expand, grammar_faults, read_grammar
from journal.story.grammar.limits import MAX_WEIGHT
from journal.story.grammar.syntax import weight

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
awkward = st.text(st.sampled_from("#[]\\,:.()xy ⟦⟧\ufdd0") | st.characters())


class Table:
    def __init__(self, rules=(), **values):
        self.rules, self.values = dict(rules), values

    def value(self, symbol, modifiers):
        if symbol not in self.values:
            return None
        if modifiers[:1] == ("their",):
            return "her", modifiers[1:]
        return self.values[symbol], modifiers

    def rule(self, symbol):
        return self.rules.get(symbol)


def generate(rule, **rules):
    return Grammar(rules).generate(rule, Random(1))


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("", ""),
        ("plain, with: marks.", "plain, with: marks."),
        ("[x:new]#x# #x#", "new new"),
        ("#[x:new]show# #x#", "new old"),
        ("#show[x:new]# #x#", "new old"),
        ("[x:a][x:b]#x#[x:POP]#x#[x:POP]#x#", "baold"),
        ("[x:POP][y:POP]#x#", "old"),
        ("#[#set#]show# #x#", "set set"),
        ("[x:#x#er]#x#", "older"),
        ("[x:]<#x#>", "<>"),
        ("[y:#[x:inner]show#]#y# #x#", "inner old"),
        ("[y:#x.replace(o,b)#]#y#", "bld"),
        ("[y:12:30]#y#", "12:30"),
        ("#[[x:new]]show#", "old"),
        ("[y:#missing#]unused", "unused"),
        (r"\#x\# \[y\] \\ \q", r"#x# [y] \ q"),
        (r"[y:\#x\#\, \[z\]]#y#", "#x#, [z]"),
        (r"#x.replace(l,\.\,\))#", "o.,)d"),
        ("DOUBLEBACKSLASH #x#", "DOUBLEBACKSLASH old"),
    ],
)
def test_syntax(rule, text):
    assert generate(rule, x="old", show=["#x#"], set="dropped[x:set]") == text


def test_a_push_offers_each_option():
    grammar, dice = Grammar({}), Random(1)
    assert {grammar.generate("[x:a,[y:b,b]#y#,c]#x#", dice) for _ in range(40)} == {"a", "b", "c"}


def test_nothing_outlives_an_expansion_and_global_random_is_untouched():
    grammar, before = Grammar({"x": ["old", "old"]}), random.getstate()
    assert grammar.generate("[x:new]#x#", Random(1)) == "new"
    assert grammar.flatten("#x#") == "old"
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        ("#story#", "A rule of #story# uses #anmal#, which is not defined. Did you mean animal?"),
        ("[x:#story#][y:#x#]#y#", "A rule of #story# uses #anmal#, which is not defined. Did you mean animal?"),
        ("#empty#", "The rule uses #empty#, which has no rules."),
        ("#animal.capitalise#", "#animal# has the unknown modifier .capitalise. Did you mean capitalize?"),
        ("#animal.replace(a)#", "The rule has a replace without its two arguments, as in replace(old,new)."),
        ("#animal", "The rule has a # that is never closed."),
        ("[x:y", "The rule has a [ that is never closed."),
        ("x]", "The rule has a ] that was never opened."),
        ("#[x:y]#", "The rule has a tag that names no symbol."),
        ("#ani[x:y]mal#", "The rule has an action in the middle of a symbol's name."),
    ],
)
def test_errors(rule, sentence):
    with pytest.raises(GrammarError) as error:
        generate(rule, animal="otter", story="#anmal#", empty=[])
    assert str(error.value) == sentence


def test_pushes_come_before_values_and_values_before_rules():
    source = Table({"x": "rule", "y": "#x#"}, x="value")
    assert expand("#y# #[x:push]y# #x.their.capitalize#", source, Random(1)) == "value push Her"


def test_a_source_is_strict_unless_lenient():
    with pytest.raises(GrammarError, match="Did you mean old_oak"):
        expand("#old_oaks#", Table(), Random(1), known=["old_oak"])
    assert expand("#old_oak.gone.capitalize#", Table(), Random(1), lenient=True) == "Old oak"


@seeded
@given(awkward)
@example("Otter [the bold] #1, \\o/: [x:POP]")
@example("POP")
def test_any_player_text_comes_through_unchanged(text):
    source = Table({"inner": "#x#"}, name=text)
    for rule in "#name#", "[x:#name#]#x#", "#[x:#name#]inner#", "[x:#name#,#name#][y:#inner#]#y#":
        assert expand(rf"\[{rule}\]", source, Random(1)) == f"[{text}]"


@seeded
@given(st.lists(st.sampled_from([*"#[]\\,:.xy", "#x#", "[x:", "POP", ".s", ".replace(", ")"])).map("".join))
def test_any_rule_expands_or_is_refused_plainly(rule):
    expand(rule, Table({"x": rule}), Random(1), lenient=True)
    grammar_faults({"x": [rule]})
    try:
        generate(rule, x=[rule, "end"])
    except GrammarError as error:
        assert str(error).endswith((".", "?"))


def doubling(rule, last):
    return {f"s{n}": rule.replace("@", f"s{n + 1}") for n in range(60)} | {"s60": last}


@pytest.mark.parametrize(
    ("rules", "limit"),
    [
        ({"s0": "a#s0#"}, "deep"),
        ({"s0": "[x:#s0#]"}, "deep"),
        ({"s0": "[#s0#]"}, "deep"),
        (doubling("#@##@#", ""), "steps"),
        (doubling("#@.s##@.ed#", "the old man of the sea"), "steps|characters"),
        (doubling("#@##@#", "long " * 1000), "steps|characters"),
        (doubling("[x:#@#]#x##x#", "a"), "characters"),
        ({"s0": "#a" + f".replace(a,{'a' * 5000})" * 9 + "#", "a": "a"}, "characters"),
        ({"s0": "#a" + f".replace(,{'a' * 5000})" * 9 + "#", "a": "a"}, "characters"),
        ({"s0": "#a" + ".capitalizeAll" * 2000 + "#", "a": "a " * 5000}, "steps"),
    ],
)
def test_an_explosion_is_stopped(rules, limit):
    with pytest.raises(GrammarError, match=f"A rule of #.*({limit})"):
        Grammar(rules).generate("#s0#", Random(1))
    text = expand("So #s0#", Table(rules), Random(1), lenient=True)
    assert text.startswith("So ") and text.endswith("…") and len(text) <= 501


def test_a_runaway_is_not_cut_inside_a_mark():
    assert expand("#x#", Table({"x": "⟦p3.they⟧#x#"}), Random(1), lenient=True).endswith("⟧…")


def test_a_long_chain_is_not_an_explosion():
    assert generate("#s0#", **{f"s{n}": f"#s{n + 1}#" for n in range(499)}, s499="end") == "end"


def test_inflex_is_imported_only_when_needed():
    code = "import sys, journal.story.grammar; sys.exit('inflex' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def made_up_rules(dice):
    """Avoids what pytracery gets wrong: pushes inside tags, English, and escapes or replace inside a push."""

    def tag(level, *more):
        modifiers = dice.choices([".uppercase", ".lowercase", ".capitalize", *more], k=dice.randrange(3))
        return f"#{dice.choice([f's{n}' for n in range(level + 1, 6)])}{''.join(modifiers)}#"

    def piece(level):
        name = dice.choice("xy")
        options = ",".join(dice.choice(["ash", " Elm", tag(level)]) for _ in range(dice.randint(1, 3)))
        push = f"[{name}:{options}]"
        popped = f"{push}#{name}#{tag(level)}[{name}:POP]"
        return dice.choice(["oak, ", "é: ", tag(level, ".replace(a,oo)"), f"#{name}#", f"[{tag(level)}]", push, popped])

    def rule(level):
        return "a" + "".join(piece(level) for _ in range(dice.randrange(4)))

    rules = {f"s{level}": [rule(level) for _ in range(dice.randint(1, 3))] for level in range(5)}
    return rules | {"s5": ["fern", "Moss", "bark"], "x": "bare", "y": ["one", "two"]}


def test_agrees_with_pytracery(monkeypatch):
    stream = Random()

    def choice(options):
        return options[int(stream.random() * len(options)) if len(options) > 1 else 0]

    monkeypatch.setattr(tracery, "random", SimpleNamespace(choice=choice))
    for seed in range(500):
        rules, rule = made_up_rules(Random(seed)), r"\##s0# \[#s1#\\."
        stock = tracery.Grammar(rules)
        stock.add_modifiers(base_english)
        stream.seed(seed)
        assert Grammar(rules).generate(rule, Random(seed)) == stock.flatten(rule), rules
        assert grammar_faults(rules) == []


def test_a_grammar_is_as_new_after_a_runaway_or_an_error():
    grammar = Grammar({"x": "old", "loop": "[x:new][y:new]#loop#"})
    for rule in "#loop#", "[x:new][y:new]#missing#":
        grammar.generate(rule, Random(1), lenient=True)
        assert grammar.generate("[x:POP]#x#", Random(1)) == "old"
        assert grammar.generate("#y#", Random(1), lenient=True) == "y"


def test_remembered_modifiers_still_cost_steps_and_report_errors():
    grammar = Grammar({"x": "elk"})
    for _ in range(2):
        assert grammar.generate("#x.capitalize#" * 2450, Random(1)) == "Elk" * 2450
        with pytest.raises(GrammarError, match="steps"):
            grammar.generate("#x.capitalize#" * 2451, Random(1))
        with pytest.raises(GrammarError, match="unknown modifier"):
            grammar.generate("#x.gone#", Random(1))


def test_an_added_modifier_is_always_called_and_may_expand_the_same_grammar():
    grammar, numbers = Grammar({"x": "elk"}), iter("12")
    assert grammar.generate("#x.uppercase#", Random(1)) == "ELK"
    grammar.add_modifiers({"uppercase": lambda text: grammar.flatten("#x#") + next(numbers)})
    assert grammar.generate("[x:elk,elk]#x.uppercase#[x:new] #x.uppercase# #x#", Random(1)) == "elk1 elk2 new"


@pytest.mark.parametrize(
    "rule", ["#@#", "[]", "[@:,,,,]", "#[a:" * 10 + "@" + "]a#" * 10, "#[a:" * 10 + "@" * 9000], ids=len
)
def test_a_dense_file_that_explodes_is_refused(tmp_path, rule):
    path, dense, total = tmp_path / "dense.json", [], 0
    while total < MAX_WEIGHT * 0.9:
        dense.append(rule.replace("@", str(len(dense))))
        total += weight(dense[-1:], MAX_WEIGHT) - weight([], MAX_WEIGHT)
    for rules, words in (dense, "steps"), (dense * 2, "by #dense#, this has more symbols, tags and actions"):
        path.write_text(json.dumps(doubling("#@##@#", "") | {"dense": rules}))
        with pytest.raises(DoomsError, match=words):
            Grammar(read_grammar(path)).generate("#s0#", Random(1))
