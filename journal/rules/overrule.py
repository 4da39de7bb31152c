"""Commands that overrule the game's course: the scene in hand, the settings and the ending."""

from msgspec.structs import replace

from journal.errors import DoomsError
from journal.rules.deck import choose_dooms
from journal.rules.edits import one_of
from journal.rules.ending import End
from journal.rules.friends import read_players
from journal.rules.picking import PickFeatures
from journal.rules.scene import Choose
from journal.rules.turn import Turn
from journal.story.flags import allowed
from journal.world.facts import Configured, Lost
from journal.world.lookup import folded, split_name
from journal.world.settings import THEMES, Settings

_ALONE = "none"
# Not on and off, which could be said of the theme or of its limit.
IS_ALLOWED = {"avoid": False, "allow": True}
# The values that each setting takes. One with none takes any text.
SETTINGS: dict[str, tuple[str, ...]] = {
    "title": (),
    "author": (),
    "players": (),
    "dice": ("program", "real"),
    "haven-die": ("haven", "haven-short"),
    "wilds-die": ("wilds", "wilds-d6"),
    "cave-die": ("cave", "cave-d6"),
    "fight-die": ("fight", "fight-d12"),
}


def _take_scene(turn: Turn, command: str) -> Choose:
    if not isinstance(turn.agenda[0], Choose):
        raise DoomsError(f"{command} works while a scene is waiting for your choice.")
    step = turn.agenda.pop(0)
    assert isinstance(step, Choose)
    return step


def skip(turn: Turn, _: str) -> None:
    """Puts a card back, or drops a question that a command asked."""
    if turn.agenda[0].aside and turn.world.land and not isinstance(turn.agenda[0], PickFeatures):
        turn.agenda.pop(0)
    else:
        _take_scene(turn, "/skip").skip(turn)


def recast(turn: Turn, typed: str) -> None:
    """Everyone; or "NAME"; or "NAME OTHER", to say who takes the part."""
    world, choosing = turn.world, _take_scene(turn, "/recast")
    keep = {}
    if typed:
        leaving, rest = split_name(world, typed, choosing.staged.people(world), "person in this scene")
        roles = choosing.staged.cast.roles
        keep = {role: id for role, id in roles.items() if id != leaving}
        if rest := rest.removeprefix("as ").removeprefix("with ").removeprefix("to "):
            taking, _ = split_name(world, rest, (person.id for person in world.adults()), "living adult")
            swap = {leaving: taking, taking: leaving}
            keep = {role: swap.get(id, id) for role, id in roles.items()}
    if not choosing.recast(turn, keep):
        raise DoomsError("Nobody else fits this scene; /skip draws another card.")


def pick_features(turn: Turn, typed: str) -> None:
    choosing = _take_scene(turn, "/dice")
    rolling = {str(number): one.id for number, one in enumerate(choosing.choices(turn.world), 1) if one.win}
    if not rolling:
        raise DoomsError("No choice in this scene has a roll.")
    number = typed or (next(iter(rolling)) if len(rolling) == 1 else "")
    if number not in rolling:
        raise DoomsError(f"Say which choice: {' or '.join(f'/dice {number}' for number in rolling)}.")
    turn.then(PickFeatures(choosing, rolling[number]))


def retire(turn: Turn, _: str) -> None:
    if turn.world.ending:
        raise DoomsError("This town's story has already ended.")
    if not turn.world.deck:
        raise DoomsError("This town's story has not begun; /quit leaves it as it is.")
    turn.then(End("retired"))


def configure(turn: Turn, settings: Settings) -> None:
    world = turn.world
    turn.emit(Configured(settings))
    conditions = turn.content.conditions
    for condition in world.standing("condition"):
        if condition.key in conditions and not allowed(conditions[condition.key].themes, world):
            turn.emit(Lost(condition.id))
    if "sickness" in settings.limits:
        turn.emit(*(Lost(ailment.id) for ailment in world.standing("ailment") if ailment.key == "ill"))
    if world.deck and not world.ending:
        choose_dooms(turn)


def change_setting(turn: Turn, typed: str) -> None:
    name, _, value = typed.partition(" ")
    name = one_of(name.replace("_", "-"), SETTINGS, "settings")
    if name == "players":
        configure(
            turn, replace(turn.world.settings, players=() if folded(value) in ("", _ALONE) else read_players(value))
        )
    else:
        value = one_of(value, SETTINGS[name], f"values of {name}") if SETTINGS[name] else value
        configure(turn, replace(turn.world.settings, **{name.replace("-", "_"): value}))


def change_limit(turn: Turn, typed: str) -> None:
    """ "avoid THEME" or "allow THEME", in either order."""
    words = folded(typed).replace("-", " ").replace("_", " ").split()
    said = [word for word in words if word in IS_ALLOWED]
    if len(said) != 1:
        raise DoomsError("Say avoid or allow, and a theme: /limits avoid violence.")
    theme = one_of("_".join(word for word in words if word not in said), THEMES, "themes")
    limits = set(turn.world.settings.limits) - {theme} | (set() if IS_ALLOWED[said[0]] else {theme})
    configure(turn, replace(turn.world.settings, limits=tuple(one for one in THEMES if one in limits)))
