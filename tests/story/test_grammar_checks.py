import pytest

from journal.errors import DoomsError
from journal.story.grammar import grammar_faults, inspect, read_grammar
from journal.story.grammar.limits import MAX_FILE_BYTES


def test_inspect_looks_inside_actions():
    found = inspect(r"\#no\# #[x:#[y:#a.s#]b#][#c#]d.replace(e,f).a#[z:POP]")
    assert found.references == [("a", ("s",)), ("b", ()), ("c", ()), ("d", ("replace", "a"))]
    assert (found.pushed, found.faults) == ({"x", "y"}, [])


@pytest.mark.parametrize("rule", ["#a", "[a:b", "a]", "##", "[a:#b]", "[[a:b]]", "[a:" * 3000 + "]" * 3000])
def test_inspect_finds_bad_syntax(rule):
    assert len(inspect(rule).faults) == 1


def test_each_fault_is_named_once():
    rules = {
        "origin": ["#anmal# #anmal#", "#animal.capitalise#", "#animal", "#pet# #slot#"],
        "animal": ["[pet:otter][slot:elk]", "#animal# and #animal#"],
        "slot": [],
        "empty": [],
        "loop": ["#loop#", "[x:#loop#]"],
    }
    assert grammar_faults(rules) == [
        ("origin", "#anmal# is not defined. Did you mean animal?"),
        ("origin", "#animal# has the unknown modifier .capitalise. Did you mean capitalize?"),
        ("origin", "The rule “#animal” has a # that is never closed."),
        ("empty", "#empty# has no rules."),
        ("loop", "#loop# can never finish, because each of its rules leads into a loop."),
    ]


def test_a_push_can_end_a_loop():
    assert grammar_faults({"a": ["#[a:end]a#"]}) == []


@pytest.mark.parametrize(("rule", "last", "count"), [("", "end", 0), ("", "#s0#", 5001), ("#m{n}#", "end", 5000)])
def test_long_chains_are_followed_to_the_end(rule, last, count):
    rules = {f"s{n}": [f"#s{n + 1}#" + rule.format(n=n)] for n in range(5000)} | {"s5000": [last]}
    assert len(grammar_faults(rules)) == count


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_people_save_them(tmp_path, encoding):
    path = tmp_path / "WORDS.JSON"
    path.write_bytes('{\r\n"a": "é",\r\n"狼": ["ж", "#a#"]\r\n}\r\n'.encode(encoding))
    assert read_grammar(path) == {"a": ["é"], "狼": ["ж", "#a#"]}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "line 1: this is not valid JSON"),
        (b'{\n"a": "b"\n"c": "d"}', "line 3: this is not valid JSON"),
        (b'{\n"a": "caf\xe9"}', "line 2: .* UTF-8"),
        (b'["a"]', "a grammar is a JSON object"),
        (b"[" * 100_000, "a grammar is a JSON object"),
        (b'{"b": "a",\n"a": ["b", 3]}', "line 2: #a# must be text"),
        ('{\n\n"é": {"b": "c"}}'.encode("utf-16"), "line 3: #é# must be text"),
        (b" " * (MAX_FILE_BYTES + 1), "larger than"),
        (None, "could not be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(tmp_path, data, words):
    path = tmp_path / "words.json"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(DoomsError, match=rf"words\.json.*{words}"):
        read_grammar(path)
