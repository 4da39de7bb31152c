"""Times the real program beside a bare prompt_toolkit prompt and jrnl, on fresh seeds. Needs `jrnl` (PyPI)."""

import argparse
import compileall
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles

from speed_rig import BARE_PROMPT, DOOMS, Prompt, build_town, prose, timed

import journal
from journal.campaign.campaign import Campaign
from journal.campaign.shelf import Shelf
from journal.campaign.towns import load
from journal.rules import writing
from journal.story.content import built_in

NOTES = 5000
SLASH_COMMANDS = (
    "/people|/person {0}|/lineage|/map|/town|/history|/threads|/read|/read all|/find barley|/rules|/note A line."
    "|/revise"
    "|/fate|/roll complication|/ask Is it?|/spark|/another|/rename {0} Newt|/pronouns Newt they|/feature Newt swims"
    "|/tie Newt rival {1}|/untie Newt rival {1}|/place Weir; north 2|/move Weir ne|/symbol Weir boat|/lose Weir"
    "|/thread Why?|/close 1|/limits avoid violence|/set author Me|/help|/undo|/redo|/recast|/skip|/dice 1|/skip"
    "|/add|/skip|/age Newt 40|/death Newt|/end"
)


def row(work: str, ours: Sequence[float], other: Sequence[float], target: str) -> None:
    """Medians. The ratio is taken round by round, since a machine's speed can drift in the course of a run."""
    ratio = median(own / beside for own, beside in zip(ours, other, strict=True))
    print(f"{work:<46}{median(ours) * 1000:8.1f} ms{median(other) * 1000:8.1f} ms{ratio:7.2f}x   {target}", flush=True)


def side_by_side(rounds: int, *measures) -> list[tuple[float, ...]]:
    """Each one's times, taken in turn so that a busy moment falls on all alike."""
    return list(zip(*([measure() for measure in measures] for _ in range(rounds)), strict=True))


class Bench:
    def __init__(self, scratch: Path, jrnl: str, rounds: int) -> None:
        self.scratch, self.home, self.jrnl, self.rounds = scratch, scratch / "towns", jrnl, rounds
        self.random, self.numbers = Random(), count()
        os.environ["DOOMS_HOME"] = str(self.home)
        self.usual = self._lasting("Usual", 99)
        self.tenfold = self._lasting("Tenfold", 30, notes=14)
        campaign = Campaign.resume(built_in(), Shelf(self.home, self.tenfold))
        while (self.tenfold / "log.jsonl").stat().st_size < 10 * (self.usual / "log.jsonl").stat().st_size:
            campaign.act("a note", lambda turn: writing.note(turn, prose(self.random, 200)))
        campaign.close()
        build_town(self.home, "Young", self.random, events=20, chapters=3)

    def _lasting(self, name: str, chapters: int, notes: int = 0) -> Path:
        """A town that did not fall early, which would make it small."""
        while True:
            folder = build_town(self.home, name, self.random, events=40, chapters=chapters, notes=notes)
            if len(load(folder).world.chapters) >= min(chapters, 33):
                return folder
            shutil.rmtree(folder)

    def bare(self) -> Prompt:
        return Prompt(sys.executable, "-c", BARE_PROMPT, str(self.scratch / "bare.txt"))

    def copy_of(self, folder: Path) -> Prompt:
        copy = shutil.copytree(folder, self.scratch / f"copy{next(self.numbers)}" / folder.name)
        return Prompt(DOOMS, "--home", str(copy.parent))

    def launches(self) -> None:
        def launch(prompt: Prompt) -> float:
            prompt.close()
            return prompt.launch

        bare, ours, auto = side_by_side(
            self.rounds,
            lambda: launch(self.bare()),
            lambda: launch(self.copy_of(self.usual)),
            lambda: timed(DOOMS, "auto", "Auto", "--home", self.scratch / f"auto{next(self.numbers)}"),
        )
        row("launch, finished 40-event town", ours, bare, "1.75x bare prompt")
        row("auto, 20 events, with pictures", auto, bare, "6x bare launch")

    def answers(self) -> None:
        """Now and then the player stops to read, so that some answers fall while the chronicle is being written."""
        new = build_town(self.home, "New", self.random, events=40, chapters=1)
        prompts = {"bare": self.bare(), "usual": self.copy_of(new), "tenfold": self.copy_of(self.tenfold)}
        times: dict[str, list[float]] = {name: [] for name in prompts}
        for _ in range(12):
            for name, prompt in prompts.items():
                for _ in range(6 if name == "tenfold" else 20):
                    if b"Enter leaves" not in prompt.shown:
                        times[name].append(prompt.enter(pause=self.random.choice([0.03] * 5 + [self.random.random()])))
                prompt.rest(1.5 * (name != "bare"))
        usual = median(times["usual"])
        row("answer, median", [usual], [median(times["bare"])], "2x bare prompt")
        print(f"{'answer, 99th percentile':<46}{quantiles(times['usual'], n=100)[98] * 1000:8.1f} ms{'':22}50 ms")
        row("answer, tenfold town", [median(times["tenfold"])], [usual], "1.5x usual")
        undo = median(prompts["tenfold"].enter("/undo", 0.1) for _ in range(9))
        print(f"{'/undo, tenfold town':<46}{undo * 1000:8.1f} ms{'':22}100 ms")
        print(f"{'memory, tenfold town':<46}{[prompt.close() for prompt in prompts.values()][-1]:8.1f} MB{'':22}100 MB")

    def against_jrnl(self) -> None:
        version, roll, prompt = side_by_side(
            self.rounds,
            lambda: timed(self.jrnl, "--version"),
            lambda: timed(DOOMS, "roll", "complication"),
            lambda: timed(DOOMS, "prompt"),
        )
        row("roll complication", roll, version, "1x jrnl --version")
        row("prompt", prompt, version, "1.5x jrnl --version")
        texts = [prose(self.random) for _ in range(NOTES)]
        campaign = Campaign.resume(built_in(), Shelf(self.home, build_town(self.home, "Noted", self.random, events=20)))
        for text in texts:
            campaign.act("a note", lambda turn, text=text: writing.note(turn, text))
        campaign.close()
        diary, config = self.scratch / "diary.txt", self.scratch / "jrnl.yaml"
        dates = (datetime(2020, 1, 1) + timedelta(hours=hour) for hour in count())
        diary.write_text("".join(f"[{next(dates):%Y-%m-%d %H:%M}] {text}\n\n" for text in texts))
        config.write_text(f"journals:\n  default: {diary}\ntimeformat: '%Y-%m-%d %H:%M'\nversion: v4\nencrypt: false\n")
        theirs, ours = side_by_side(
            self.rounds,
            lambda: timed(self.jrnl, "--config-file", config, "--format", "md"),
            lambda: timed(DOOMS, "export", "Noted", "--to", "md"),
        )
        row(f"export --to md, {NOTES:,} notes", ours, theirs, "1x jrnl --format md; goal 0.5x")

    def everything_else(self) -> None:
        print(f"\n{'ms':<46}{'young':>8}{'tenfold':>9}")
        for command in (
            *(f"export {{}} --to {format}" for format in ("md", "json", "html")),
            *(f"export {{}} --to {engine} --out SITE" for engine in ("hugo", "jekyll", "pelican", "eleventy")),
            "export {} --to hugo --png --out SITE",
            "prompt --town {}",
            "prompt --town {} -n 20",
            "repair {}",
        ):
            times = []
            for town in ("Young", "Tenfold"):
                site = self.scratch / f"site{next(self.numbers)}"
                site.mkdir()
                times.append(timed(DOOMS, *(site if word == "SITE" else word for word in command.format(town).split())))
            print(f"{command.format('TOWN'):<46}{times[0] * 1000:8.0f}{times[1] * 1000:9.0f}", flush=True)
        grammar = self.scratch / "grammar.json"
        grammar.write_text('{"origin": "#a.a# and #a.s#", "a": ["ox", "elk", "wolf"]}')
        for command in ("list", "check", "pack new x", "completion bash", "roll 2v3 -n 10000", "prompt -n 200"):
            print(f"{command:<46}{timed(DOOMS, *command.split()) * 1000:8.0f}")
        print(f"{'expand FILE -n 100000':<46}{timed(DOOMS, 'expand', grammar, '-n', 100000) * 1000:8.0f}")
        columns = []
        for folder in (self.home / "young", self.tenfold):
            world = load(folder).world
            names, prompt = [world.name_of(person.id) for person in world.adults()], self.copy_of(folder)
            prompt.rest(1)
            columns.append([prompt.enter(command.format(*names), 0.1) for command in SLASH_COMMANDS.split("|")])
            prompt.close()
        for command, young, tenfold in zip(SLASH_COMMANDS.split("|"), *columns, strict=True):
            print(f"{command.format('NAME', 'NAME'):<46}{young * 1000:8.0f}{tenfold * 1000:9.0f}")


def main() -> None:
    parts = ("launches", "answers", "against_jrnl", "everything_else")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jrnl", default="jrnl", help="the program to compare with")
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    compileall.compile_dir(Path(journal.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), options.jrnl, options.rounds)
        for folder in (bench.usual, bench.tenfold):
            log = (folder / "log.jsonl").read_bytes()
            print(f"{folder.name} log: {len(log.splitlines()):,} entries, {len(log):,} bytes")
        print(f"{'':<46}{'ours':>11}{'beside':>11}{'ratio':>8}   target, at most")
        for part in options.only or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
