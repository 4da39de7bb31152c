"""How soon the real program refuses input past its limits, and how its time grows on awkward prose below them."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from speed_rig import DOOMS

from journal.publish.escaping import BLOG
from journal.publish.prose_markdown import as_markdown
from journal.story.grammar.limits import MAX_WEIGHT

# Each of these takes some Markdown parser quadratic time.
AWKWARD_PROSE = ("[a](<*_`![", "> - \nb\n", "*a **b \n", " \n", "&a:1", "[a](http://b(")


def doubling(rule: str, last: str) -> dict[str, object]:
    return {"origin": "#s0#", "s60": last} | {f"s{n}": rule.replace("@", f"s{n + 1}") for n in range(60)}


GRAMMARS = {
    "endless recursion": {"origin": "a#origin#"},
    "doubling, with no text": doubling("#@##@#", ""),
    "doubling, with modifiers": doubling("#@.s##@.ed#", "the old man of the sea"),
    "doubling, by pushes": doubling("[x:#@#]#x##x#", "a"),
    "growing by replace": {"origin": "#a" + f".replace(a,{'a' * 5000})" * 9 + "#", "a": "a"},
    "too dense to load": {"origin": [f"#{n}#" for n in range(MAX_WEIGHT)]},
}


def refusal(what: str, *arguments: object, typed: str = "") -> None:
    start = time.perf_counter()
    ran = subprocess.run([DOOMS, *map(str, arguments)], input=typed, capture_output=True, text=True)
    verdict = "refused" if ran.returncode else "NOT REFUSED"
    print(f"{what:<40}{(time.perf_counter() - start) * 1000:6.0f} ms  {verdict}")


def export_seconds(unit: str, size: int) -> float:
    start = time.process_time()
    as_markdown("*" + unit * (size // len(unit)), BLOG)
    return time.process_time() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DOOMS_HOME"] = scratch
        grammar, cards = Path(scratch, "grammar.json"), Path(scratch, "cards.toml")
        for what, rules in GRAMMARS.items():
            grammar.write_text(json.dumps(rules))
            refusal(f"grammar: {what}", "expand", grammar)
        cards.write_text("# A long comment.\n" * 1_000_000)
        refusal("an 18 MB card file", "check", cards)
        refusal("a line of 20 million characters", "play", "Twobend", typed="a" * 20_000_000)
        refusal("a billion dice", "roll", "1000000000d6")
    print(f"\n{'ms to export a passage, by its length':<40}{'10,000':>9}{'100,000':>9}{'1,000,000':>11}")
    for unit in AWKWARD_PROSE:
        short, middling, long = (export_seconds(unit, 10**power) * 1000 for power in (4, 5, 6))
        print(f"{unit!r:<40}{short:9.0f}{middling:9.0f}{long:11.0f}")


if __name__ == "__main__":
    main()
