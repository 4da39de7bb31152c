"""The faults that a well-formed card can still have."""

from collections.abc import Iterator

from journal.errors import did_you_mean
from journal.story import changes as c
from journal.story.cards import Card, Choice, Role, Scene, Text, changes_of, made_roles
from journal.story.casting import TIES, USUAL_AGES
from journal.story.checking.vocabulary import Vocabulary, choices_of
from journal.story.grammar import endless_faults, inspect
from journal.story.phrasebook import Phrasebook, as_rules, split_key
from journal.story.teller import DATED_FACETS, PERSON_FACETS, THING_FACETS
from journal.world.people import ADULT_AGE

Faults = Iterator[tuple[str, str]]  # a key and a cause
_PEOPLE = ("person", "dead", "defeat")
_DOOM_SCENES = 3
_DOOM_OBSTACLES = 4
_TEXT_KEYS = ("name", "note", "text", "fate", "cause")
_PERSON_KEYS = ("who", "to", "by", "child_of", "sibling_of")


def card_faults(card: Card, vocabulary: Vocabulary) -> Faults:
    cards = vocabulary.content.cards
    past = cards.get(card.follows.card) if card.follows else None
    if card.follows and not past:
        yield "follows", f"There is no card “{card.follows.card}”.{did_you_mean(card.follows.card, cards)}"
        return
    if card.recalls and card.recalls not in card.roles:
        yield "recalls", f"There is no role “{card.recalls}”.{did_you_mean(card.recalls, card.roles)}"
        return
    if card.recalls and card.roles[card.recalls].kind == "person":
        yield "recalls", "The recalled role needs a kind, such as dead, ruin or thread."
    yield from (("when", cause) for cause in vocabulary.flag_faults(card.when, _past_flags(past)))
    for key, text in (("omen", card.omen), ("fell", card.fell)):
        yield from ((key, cause) for cause in vocabulary.text_faults(text, {}))
    if card.kind in ("doom", "complication") and not card.omen:
        yield "omen", f"A {card.kind} needs an omen."
    if len(card.scenes) != (_DOOM_SCENES if card.kind == "doom" else 0):
        yield "scene", "A doom has three scenes, and other cards have none."
    elif card.kind == "doom":
        for number, scene in enumerate(card.scenes, 1):
            faults = _SceneCheck(card, scene, card, vocabulary).faults()
            yield from ((f"scene {number}, {key}", cause) for key, cause in faults)
    else:
        yield from _SceneCheck(card, card, past, vocabulary).faults()


def _past_flags(past: Card | None) -> set[str]:
    return (
        {f"past_{word}" for word in (*(one.id for one in choices_of(past)), "won", "lost", "told")} if past else set()
    )


class _SceneCheck:
    def __init__(self, card: Card, scene: Scene, past: Card | None, vocabulary: Vocabulary) -> None:
        self.card, self.scene, self.past, self.vocabulary = card, scene, past, vocabulary
        self.words = Phrasebook(scene.words)
        self.past_roles: dict[str, str] = {}
        if past and card.follows:
            self.past_roles = {name: role.kind for name, role in past.roles.items()}
            self.past_roles |= made_roles(change for one in choices_of(past) for change in changes_of(one))
        self.kinds = {name: self.past_roles.get(role.was or "", role.kind) for name, role in scene.roles.items()}
        self.made = made_roles(change for choice in scene.choices for change in changes_of(choice))
        self.flags = {*_past_flags(past), *(f"{name}_dead" for name in scene.roles), *["quote"] * card.is_recall}

    def faults(self) -> Faults:
        card, scene = self.card, self.scene
        for name, role in scene.roles.items():
            yield from ((f"roles.{name}", cause) for cause in self._role_faults(name, role))
        if not scene.text:
            yield "text", "The scene has no text."
        yield from self._text("text", scene.text)
        if scene is card:
            yield from self._text("title", card.title)
        if card.recalls and not all(self._names(rule, card.recalls) for rule in as_rules(scene.text)):
            yield "text", f"The opening must name #{card.recalls}#, which the card recalls."
        yield from self._word_faults()
        ids = [choice.id for choice in scene.choices]
        if len(ids) < 2 or len(set(ids)) < len(ids):
            yield "choice", "A scene needs two or more choices, each with an id of its own."
        for choice in scene.choices:
            yield from ((f"choice {choice.id}, {key}", cause) for key, cause in self._choice_faults(choice))
        if card.kind in ("discover", "challenge", "build") and ids and all(map(_risks_hearth, scene.choices)):
            yield "choice", "Leave one choice that risks no Hearth."
        # A question follows any outcome, so it may name only what they all make.
        outcomes = [one.changes for choice in scene.choices for one in (choice.win or choice, choice.lose or choice)]
        everywhere = {name: kind for name, kind in self.made.items() if all(name in made_roles(o) for o in outcomes)}
        for prompt in scene.questions:
            yield from self._when("questions", prompt.when)
            yield from self._text("questions", [prompt.ask, prompt.lead], everywhere, "quote" in prompt.when)

    def _role_faults(self, name: str, role: Role) -> Iterator[str]:
        earlier = list(self.scene.roles)[: list(self.scene.roles).index(name)]
        for key in (*TIES, "owner_of"):
            if (other := getattr(role, key)) and other not in earlier:
                yield f"{key} needs a role above this one, and “{other}” is not.{did_you_mean(other, earlier)}"
        if role.was and role.was not in self.past_roles:
            yield f"No followed card has a role “{role.was}”.{did_you_mean(role.was, self.past_roles)}"
        if role.age and not 0 <= role.age[0] <= min(role.age[1], 85):
            yield "An age is a range from youngest to oldest, starting at 85 at most."
        must_fill = self.card.kind in ("doom", "complication", "encounter")
        if must_fill and role.kind not in ("person", "building"):
            yield f"A {self.card.kind}'s roles must always be fillable, so use living people and buildings."
        if name in self.words.symbols or name in ("town", "past", "quote"):
            yield f"The name “{name}” is already a word."

    def _word_faults(self) -> Faults:
        for key in self.scene.words:
            yield from self._when(f"words.{key}", split_key(key)[1])
        rules = {symbol: [rule for _, own in keys for rule in own] for symbol, keys in self.words.symbols.items()}
        for key, own in rules.items():
            causes = [f"It has {phrase}." for rule in own for phrase in inspect(rule).faults]
            yield from ((f"words.{key}", cause) for cause in causes)
        yield from ((f"words.{key}", cause) for key, cause in sorted(endless_faults(rules, rules).items()))

    def _choice_faults(self, choice: Choice) -> Faults:
        yield from self._when("when", choice.when)
        yield from self._text("label", [choice.label, choice.stake, choice.deed, *choice.against])
        for key in ("who", "helper", "versus"):
            yield from self._role(key, getattr(choice, key), self.kinds, is_person=True)
        if choice.expedition:
            yield from self._text("expedition", [choice.expedition.goal, choice.expedition.bereaved])
        rolls = bool(choice.win or choice.lose or choice.who or choice.expedition)
        if rolls and not (choice.win and choice.lose and choice.who and not choice.text and not choice.changes):
            yield "win", "A roll needs who, win and lose, with its text and changes inside win and lose."
        if not rolls and not choice.text:
            yield "text", "A choice without a roll needs text."
        if self.card.kind == "doom" and not (choice.lose and len(choice.against) >= _DOOM_OBSTACLES):
            yield "against", "Every choice in a doom rolls, against four things."
        for key, outcome in (("changes", choice), ("win", choice.win), ("lose", choice.lose)):
            made: dict[str, str] = {}
            for change in outcome.changes if outcome else ():
                yield from ((key, cause) for _, cause in self._change_faults(change, choice, made))
                made |= made_roles([change])
            if outcome and outcome.text:
                yield from self._text(key, outcome.text, made)

    def _change_faults(self, change: c.Change, choice: Choice, made: dict[str, str]) -> Faults:
        kinds = self.kinds | made
        yield from self._when("", change.when)
        yield from self._text("", [getattr(change, key, "") for key in _TEXT_KEYS], made)
        for key in (*_PERSON_KEYS, "what"):
            if isinstance(name := getattr(change, key, None), str):
                yield from self._role("", name, kinds, is_person=key != "what")
        conditions = self.vocabulary.content.conditions
        if isinstance(change, c.Begin) and change.id not in conditions:
            yield "", f"There is no condition “{change.id}”.{did_you_mean(change.id, conditions)}"
        if isinstance(change, c.AddTie) and change.kind == "parent":
            yield "", "A card gives someone a parent by adding a person with child_of."
        themes = [*self.card.themes, *choice.themes, *change.when]
        if isinstance(change, c.Hurt | c.Die) and (role := self.scene.roles.get(change.who)):
            if (role.age or USUAL_AGES)[0] < ADULT_AGE and "child_harm" not in themes:
                yield "", f"#{change.who}# may be a child, so this needs the theme child_harm."
            if isinstance(change, c.Ill) and "sickness" not in themes:
                yield "", "An illness needs the theme sickness."

    def _role(self, key: str, name: str | None, kinds: dict[str, str], *, is_person: bool) -> Faults:
        if name and name not in kinds:
            yield key, f"There is no role “{name}”.{did_you_mean(name, kinds)}"
        elif name and (kinds[name] in _PEOPLE) != is_person:
            yield key, f"The role “{name}” is {'not ' * is_person}a person."

    def _when(self, key: str, conditions: list[str]) -> Faults:
        return ((key, cause) for cause in self.vocabulary.flag_faults(conditions, self.flags))

    def _text(self, key: str, text: Text, made: dict[str, str] | None = None, has_quote: bool = False) -> Faults:
        scope = {
            name: (*PERSON_FACETS, *["deed"] * (kind == "defeat")) if kind in _PEOPLE else THING_FACETS
            for name, kind in (self.kinds | (made or {})).items()
        }
        scope |= {"past": DATED_FACETS} if self.card.follows else {}
        scope |= {"quote": ("year",)} if has_quote else {}
        return ((key, cause) for cause in self.vocabulary.text_faults(text, scope, self.words))

    def _names(self, rule: str, role: str) -> bool:
        symbols = [symbol for symbol, _ in inspect(rule).references]
        nested = (one for symbol in symbols for _, rules in self.words.symbols.get(symbol, ()) for one in rules)
        return role in symbols or any(f"#{role}" in one for one in nested)


def _risks_hearth(choice: Choice) -> bool:
    return any(isinstance(change, c.Hearth) and change.by < 0 for change in changes_of(choice))
