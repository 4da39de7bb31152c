"""Expansions per CPU second, beside stock pytracery and the JavaScript reference, and memory over 100,000 of them.

    python benchmarks/expansion.py [--reference node_modules/tracery-grammar] [GRAMMAR.json ...]

Needs node, and npm unless --reference is given. Each engine gets the best of three rounds, so that warming up is not
counted. The other two have their state cleared every 20 expansions, or their leaks would slow them. "JS kept" is the
reference as it is ordinarily called, never cleared; the target is not judged by it. A grammar can exhaust the
reference's memory or time: if no round finishes, its figure is nan and is left out of the mean.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from math import isnan, nan
from pathlib import Path
from random import Random
from statistics import geometric_mean

import tracery
from tracery.modifiers import base_english

from journal.story.grammar import Grammar, read_grammar

Rules = dict[str, list[str]]

TIMES_REFERENCE, TIMES_STOCK, MOST_NEW_BLOCKS = 3, 15, 1_000
BATCH = 20
REFERENCE_MEGABYTES, REFERENCE_PATIENCE = 1024, 20  # the second in seconds
TALE: Rules = {
    "origin": ["#[hero:#name#][quarry:#beast#]tale#"],
    "tale": ["#opening# #trouble# #ending#", "#opening# #trouble# #trouble# #ending#"],
    "opening": ["#time.capitalize#, #hero# followed #quarry.a# to #place#.", "#hero# dreamt of #quarry.s# #time#."],
    "trouble": ["The #quarry# turned at #place#, and #name# #cry.ed#.", "#look.a.capitalize# #beast# barred the way."],
    "ending": ["#hero# came home #time# with #look.a# hide.", "Nobody saw #hero# or the #quarry# again."],
    "name": ["#first##last#", "#first##last# the #look.capitalize#"],
    "first": ["Ar", "Bel", "Dun", "Esh", "Mor", "Tam"],
    "last": ["a", "en", "ik", "oth", "u"],
    "beast": ["elk", "boar", "otter", "heron", "lynx", "adder"],
    "place": ["the #look# #land#", "the #land# of the #beast.s#"],
    "land": ["ford", "ridge", "marsh", "wood", "shore"],
    "look": ["grey", "old", "silent", "crooked", "ashen"],
    "time": ["at dusk", "before the thaw", "in the #look# days"],
    "cry": ["shout", "laugh", "whistle"],
}


def rate(once: Callable[[], object], seconds: float, tidy: Callable[[], object] = lambda: None) -> float:
    start, count = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        for _ in range(BATCH):
            once()
        tidy()
        count += BATCH
    return count / spent


def start_rule(rules: Rules) -> str:
    return "#origin#" if "origin" in rules else f"#{next(iter(rules))}#"


def ours(rules: Rules) -> Callable[[], object]:
    grammar, rule, random = Grammar(rules), start_rule(rules), Random(1)
    # Like the other two, it carries on past a fault: stopping early would flatter it.
    return lambda: grammar.generate(rule, random, lenient=True)


def stock_rate(rules: Rules, seconds: float) -> float:
    grammar, rule = tracery.Grammar(rules), start_rule(rules)
    grammar.add_modifiers(base_english)

    def once() -> None:
        with suppress(IndexError, TypeError, RecursionError):
            grammar.flatten(rule)

    return max(rate(once, seconds, grammar.clear_state) for _ in range(3))


def reference_rate(rules: Rules, seconds: float, reference: Path, state: str) -> float:
    node = ["node", f"--max-old-space-size={REFERENCE_MEGABYTES}", str(Path(__file__).with_suffix(".js"))]
    command = [*node, str(reference), str(seconds), start_rule(rules), state]
    try:
        done = subprocess.run(
            command, input=json.dumps(rules).encode(), capture_output=True, timeout=REFERENCE_PATIENCE + 10 * seconds
        )
    except subprocess.TimeoutExpired as late:
        rounds = late.stdout or b""
    else:
        if done.returncode and b"out of memory" not in done.stderr:
            sys.exit(done.stderr.decode())
        rounds = done.stdout
    return max(map(float, rounds.split()), default=nan)


def mean(ratios: tuple[float, ...]) -> float:
    return geometric_mean(known) if (known := [ratio for ratio in ratios if not isnan(ratio)]) else nan


def install_reference(folder: str) -> Path:
    subprocess.run(
        ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, "tracery-grammar"], check=True
    )
    return Path(folder, "node_modules", "tracery-grammar")


def new_blocks() -> int:
    """Memory blocks gained over 100,000 expansions, once the caches are warm."""
    once = ours(TALE)
    for _ in range(5_000):
        once()
    before = sys.getallocatedblocks()
    for _ in range(100_000):
        once()
    return sys.getallocatedblocks() - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("grammars", nargs="*", type=Path)
    parser.add_argument("--reference", type=Path, help="the folder of an installed tracery-grammar")
    parser.add_argument("--seconds", type=float, default=0.3, help="CPU seconds for each round")
    options = parser.parse_args()
    grammars = {path.stem: read_grammar(path) for path in options.grammars} or {"tale": TALE}
    ratios = []
    print(f"{'grammar':24}{'ours':>9}{'JS':>9}{'stock':>9}{'JS kept':>9}{'x JS':>8}{'x stock':>8}{'x kept':>8}")
    with tempfile.TemporaryDirectory() as folder:
        reference = (options.reference or install_reference(folder)).resolve()
        for name, rules in grammars.items():
            once = ours(rules)
            own = max(rate(once, options.seconds) for _ in range(3))
            js, kept = (reference_rate(rules, options.seconds, reference, state) for state in ("cleared", "kept"))
            stock = stock_rate(rules, options.seconds)
            ratios.append((own / js, own / stock, own / kept))
            rates = "".join(f"{figure:9,.0f}" for figure in (own, js, stock, kept))
            print(f"{name:24}{rates}" + "".join(f"{ratio:8.1f}" for ratio in ratios[-1]), flush=True)
    over_js, over_stock, over_kept = map(mean, zip(*ratios, strict=True))
    print(f"{'geometric mean':60}{over_js:8.1f}{over_stock:8.1f}{over_kept:8.1f}")
    print(f"{'target':60}{TIMES_REFERENCE:8}{TIMES_STOCK:8}")
    blocks = new_blocks()
    print(f"Memory blocks gained over 100,000 expansions: {blocks}")
    return 0 if over_js >= TIMES_REFERENCE and over_stock >= TIMES_STOCK and blocks < MOST_NEW_BLOCKS else 1


if __name__ == "__main__":
    sys.exit(main())
