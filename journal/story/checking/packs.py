"""Checking a whole pack against the content that it would be laid over."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from journal.errors import did_you_mean
from journal.story.checking.cards import card_faults
from journal.story.checking.vocabulary import Vocabulary, bindings, bound_for
from journal.story.content import CARD_FOLDERS, GRAMMARS, TABLE_FOLDER, Content, built_in, read_built_in
from journal.story.grammar import endless_faults, grammar_faults, inspect
from journal.story.packs import Fault, Pack, read_pack
from journal.story.phrasebook import split_key
from journal.story.tables import Table
from journal.story.teller import PERSON_FACETS, THING_FACETS

_FACETS = {*PERSON_FACETS, *THING_FACETS, "deed"}


def built_in_faults() -> list[Fault]:
    pack = read_built_in(*CARD_FOLDERS, TABLE_FOLDER, GRAMMARS)
    return pack.faults or _faults(pack, built_in())


def pack_faults(pack: Pack, beneath: Sequence[Pack] = ()) -> list[Fault]:
    return pack.faults + _faults(pack, Content([*beneath, pack])) + list(_overlay_faults(pack, Content(beneath)))


def _faults(pack: Pack, content: Content) -> list[Fault]:
    vocabulary = Vocabulary(content)
    faults = list(_grammar_faults(pack, vocabulary))
    first_files: dict[tuple[str, str], Path] = {}
    for path, file in pack.card_files.items():
        for kind, id in [*(("card", card.id) for card in file.card), *(("table", one.name) for one in file.table)]:
            if (kind, id) in first_files:
                faults.append(
                    Fault(path, f"{kind} {id}", f"This id is a duplicate of one in {first_files[kind, id].name}.")
                )
            first_files.setdefault((kind, id), path)
        for card in file.card:
            faults += [Fault(path, f"card {card.id}, {key}", cause) for key, cause in card_faults(card, vocabulary)]
        for table in file.table:
            faults += [Fault(path, f"table {table.name}", cause) for cause in _table_faults(table, vocabulary)]
    return list(dict.fromkeys(faults))


def _table_faults(table: Table, vocabulary: Vocabulary) -> Iterator[str]:
    for row in table.rows:
        yield from vocabulary.text_faults(row.text, {})
        yield from vocabulary.flag_faults(row.when)
    if len({row.id for row in table.rows}) < len(table.rows):
        yield "Two rows have the same id."
    ranges = [row.range for row in table.rows if row.range]
    in_order = all(low <= high for low, high in ranges) and all(
        later[0] == earlier[1] + 1 for earlier, later in pairwise(ranges)
    )
    if table.dice and not (len(ranges) == len(table.rows) and in_order):
        yield "Each row needs a range, starting where the last one ended."


def _grammar_faults(pack: Pack, vocabulary: Vocabulary) -> Iterator[Fault]:
    content = vocabulary.content
    rules = {symbol: [rule for _, own in keys for rule in own] for symbol, keys in content.phrases.symbols.items()}
    scenes = [scene for card in content.cards.values() for scene in card.scenes or [card]]
    # A symbol that only cards use may name their roles, and is checked against them with each card.
    roles = {name for scene in scenes for name in (*scene.roles, *scene.words)}
    endless = endless_faults(rules, (split_key(key)[0] for grammar in pack.grammars.values() for key in grammar))
    pushed = {name for own in rules.values() for rule in own if "[" in rule for name in inspect(rule).pushed}
    bound = {name for group in bindings().values() for names in group.values() for name in names}
    for path, grammar in pack.grammars.items():
        for key, own in grammar.items():
            symbol, conditions = split_key(key)
            given = bound_for(symbol)
            names = [*roles, *bound, *pushed] if given is None else given
            flags = {f"{name}_dead" for name in names}
            causes = [
                *vocabulary.flag_faults(conditions, flags),
                *vocabulary.text_faults(own, dict.fromkeys(names, _FACETS)),
                *([endless[symbol]] if symbol in endless else []),
                *([] if own else ["It has no rules."]),
            ]
            yield from (Fault(path, key, cause) for cause in causes)


def _overlay_faults(pack: Pack, beneath: Content) -> Iterator[Fault]:
    """What a pack may switch off and replace."""
    symbols = beneath.phrases.symbols
    own = {split_key(key)[0] for grammar in pack.grammars.values() for key in grammar if not split_key(key)[1]}
    for path, file in pack.card_files.items():
        for name in file.off:
            if name in symbols and name not in beneath.cards and bound_for(name, "told") is None:
                yield Fault(path, "off", f"The game cannot do without #{name}#, so replace it instead.")
            elif name not in symbols and name not in built_in().cards and name not in beneath.cards:
                yield Fault(
                    path, "off", f"There is no card or symbol “{name}”.{did_you_mean(name, [*beneath.cards, *symbols])}"
                )
        for name in file.replace:
            if name not in symbols:
                yield Fault(path, "replace", f"There is no symbol “{name}”.{did_you_mean(name, symbols)}")
            elif name not in own:
                yield Fault(path, "replace", f"The pack has no rules of its own for #{name}#.")
        for table in file.table:
            original = built_in().tables.get(table.name)
            if original and _mechanics(original) != _mechanics(table):
                cause = (
                    "The rules use this table, so keep its dice and rows and change only its text, or name yours anew."
                )
                yield Fault(path, f"table {table.name}", cause)


def _mechanics(table: Table) -> object:
    return table.dice, table.scenes, [(row.id, row.range, row.numbers) for row in table.rows]


def sound_content(packs: Sequence[Pack]) -> tuple[Content, list[str]]:
    """The content with every sound pack laid over it, and a notice for each pack that is left out."""
    sound: list[Pack] = []
    notices = []
    for pack in packs:
        if faults := pack_faults(pack, sound):
            more = f" `dooms check` lists {len(faults) - 1} more." if len(faults) > 1 else ""
            notices.append(f"The pack {pack.path.name} is left out until it is mended. {faults[0]}{more}")
        else:
            sound.append(pack)
    return Content(sound), notices


def lone_grammar_faults(path: Path) -> list[Fault]:
    """Of a grammar that is in no pack. It stands by itself, unless it adds to a symbol that the game asks for."""
    pack = read_pack(path, [path])
    grammar = pack.grammars.get(path, {})
    if "origin" not in grammar and any(split_key(key)[0] in built_in().phrases.symbols for key in grammar):
        return pack_faults(pack)
    return pack.faults + [Fault(path, key, cause) for key, cause in grammar_faults(grammar)]
