"""Cave turns: chambers, light, and the cave die."""

from collections.abc import Callable

from journal.rules.contest import Contest
from journal.rules.expedition.encounters import USUAL_SURPRISE, face_beast, notice_spoor, size_up
from journal.rules.expedition.fight import end_rite
from journal.rules.expedition.finds import rummage
from journal.rules.expedition.goal import attempt_move, home_move, show_goal
from journal.rules.expedition.journey import Cave, Weight
from journal.rules.expedition.moves import Menu, Move, likelihood, move
from journal.rules.expedition.party import Party
from journal.rules.expedition.tale import retell
from journal.rules.expedition.trek import Trek
from journal.story.wilds import Chamber, Cost, wilds

LAMP_FAT = 3
SPOOR_SHARE = 0.65  # of discoveries; the rest are secrets
_IGNORED_AT_FIRST = ("exhaustion", "light-out", "lamp-burns")


def _cave(party: Party) -> Cave:
    assert party.journey.cave
    return party.journey.cave


def _chamber(party: Party) -> Chamber:
    return wilds().chambers[_cave(party).chambers[0]]


def enter_cave(trek: Trek) -> None:
    chambers: list[str] = []
    for _ in range(trek.turn.random.choice((2, 2, 3))):
        chambers.append(trek.turn.teller.freshest([id for id in wilds().chambers if id not in chambers]))
    trek.journey.cave, trek.journey.spoor = Cave(chambers, LAMP_FAT), ""
    trek.say("#cave_entered#")


def _risking(party: Party) -> Contest:
    chamber, tried = _chamber(party), _cave(party).tried
    helps = [chamber.hint] * bool(chamber.hint and "look" in tried) + [party.line("die.listened")] * ("listen" in tried)
    tags = ("wild", "hardy") if chamber.risk.action == "climb" else ("build", "hardy")
    return party.contest(tags, [chamber.risk.against], helps)


def _searching(party: Party) -> Contest:
    return party.contest(("lore", "craft"), [party.line("die.shadows"), party.line("die.rubble")])


def _ways_on(party: Party) -> list[Move]:
    risk, detour, roll = _chamber(party).risk, _chamber(party).detour, _risking(party)
    is_grave = risk.cost == "hurt" and party.is_hurt(roll.who)
    cost = party.line("cost.death" if is_grave else f"cost.{risk.cost}")
    worth = 2 + likelihood(roll) - is_grave
    ways = [move(party, risk.action, _a_turn(_take_risk), worth, roll, wording="risk", label=risk.label, cost=cost)]
    cost = party.line(f"cost.{detour.cost}")
    ways.append(move(party, "move", _a_turn(_go_round), 2.55, label=detour.label, cost=cost))
    return ways["risk" in _cave(party).tried :]


def cave_menu(party: Party) -> Menu:
    cave, journey = _cave(party), party.journey
    moves = _ways_on(party) if cave.chambers else [attempt_move(party, 2.5)]
    if not cave.is_lit and cave.fat:
        moves.append(move(party, "relight", _relight, 5))
    once = [move(party, "rummage", _a_turn(_search), 1 + 3 * (not journey.leads and cave.is_lit), _searching(party))]
    if journey.weariness and party.can_eat:
        once.append(move(party, "guard", _a_turn(_guard), 1.6 + journey.weariness, count=len(party.members)))
    if cave.chambers:
        once.append(move(party, "listen", _a_turn(_listen), 3 if journey.spoor else 1))
        if cave.is_lit:
            once.append(move(party, "look", _look, 4.5 if likelihood(_risking(party)) < 0.7 else 1.5))
    elif not cave.has_written:
        moves.append(move(party, "write", _write, 2.6))
    moves += [one for one in once if one.option.key not in cave.tried]
    return Menu(party.line("ask.cave"), [*moves, home_move(party)])


def _a_turn(act: Callable[[Trek], None]) -> Callable[[Trek], None]:
    """An action that takes a turn, and so rolls the cave die."""

    def take(trek: Trek) -> None:
        act(trek)
        if trek.members:
            _roll_cave_die(trek)
        _cave(trek).turns += 1

    return take


def look_ahead(trek: Trek) -> None:
    """Once whatever the cave die brought has been dealt with."""
    cave = _cave(trek)
    if cave.is_guarded and not cave.chambers:
        cave.is_guarded = False
        trek.say("#cave_guarded#")
        face_beast(trek).bars_goal = True
        size_up(trek, surprise=0)
    if not (cave.is_described or trek.journey.foe or trek.journey.result):
        cave.is_described = True
        if cave.chambers:
            trek.say(_chamber(trek).text, one=trek.members[0])
        else:
            show_goal(trek)


def _roll_cave_die(trek: Trek) -> None:
    cave = _cave(trek)
    row = trek.doom_die(trek.world.settings.cave_die)
    if row in _IGNORED_AT_FIRST and not cave.turns:
        trek.say("#cave_fresh#")
        return
    match row:
        case "close-encounter":
            _meet(trek, USUAL_SURPRISE, "close")
        case "visible-encounter":
            _meet(trek, 1, "near")
        case "distant-encounter" if trek.wins(trek.contest(("wild", "hunt"), [trek.line("die.echoes")])):
            _find_spoor(trek)
        case "distant-encounter":
            _meet(trek, 0, "far")
        case "encounter":
            _meet(trek, USUAL_SURPRISE)
        case "exhaustion":
            trek.tire()
            trek.say("#cave_tired#")
        case "expiration":
            end_rite(trek)
        case "light-out" if cave.is_lit:
            cave.is_lit = False
            trek.say("#cave_lamp_out#")
        case "lamp-burns":
            _pay(trek, "fat")
            trek.say("#cave_lamp_low#")
        case "discovery" if trek.turn.random.random() < SPOOR_SHARE:
            _find_spoor(trek)
        case "discovery":
            _find_secret(trek)
        case "curiosity" if cave.fat < LAMP_FAT - 1:
            cave.fat += 1
            trek.say("#cave_fat#")
        case "curiosity":
            trek.say("#cave_curious#")


def _meet(trek: Trek, surprise: int, distance: str = "") -> None:
    """After one meeting the rest of the cave keeps its distance, and leaves only spoor."""
    cave = _cave(trek)
    if cave.has_met:
        _find_spoor(trek)
        return
    is_wary = trek.journey.spoor or {"listen", "guard"} & set(cave.tried)
    cave.has_met, cave.is_guarded = True, False  # whatever was waiting has come to them
    face_beast(trek)
    size_up(trek, surprise=0 if is_wary else surprise, distance=distance)


def _find_spoor(trek: Trek) -> None:
    _cave(trek).is_guarded = bool(trek.journey.spoor)
    notice_spoor(trek)


def _find_secret(trek: Trek) -> None:
    trek.say("#cave_secret#")
    trek.learn("secret")


def _pay(trek: Trek, cost: Cost) -> None:
    cave = _cave(trek)
    if cost == "rations" and trek.journey.rations:
        trek.journey.rations = 0
    elif cost == "fat" and (cave.fat or cave.is_lit):
        cave.is_lit, cave.fat = cave.is_lit and cave.fat > 0, max(0, cave.fat - 1)
    else:
        trek.tire()


def _go_deeper(trek: Trek) -> None:
    cave = _cave(trek)
    cave.chambers, cave.tried, cave.is_described = cave.chambers[1:], [], False


def _tell_chamber(trek: Trek, weight: Weight, text: str, one: str) -> None:
    """What was in the way and how they got past it are one episode."""
    episodes, topic = trek.journey.episodes, _cave(trek).chambers[0]
    if any(episode.topic == topic for episode in episodes[:-1]):  # something came between, so this is an afterthought
        trek.say(text, one=one)
        return
    if not episodes or episodes[-1].topic != topic:
        trek.begin(topic, weight, "")
        trek.record(trek.words(_chamber(trek).text, one=trek.members[0]))
    trek.relate(text, one=one)


def _take_risk(trek: Trek) -> None:
    risk, roll = _chamber(trek).risk, _risking(trek)
    if trek.wins(roll):
        _tell_chamber(trek, Weight.NOTABLE if risk.cause else Weight.SLIGHT, risk.won, roll.who)
        _go_deeper(trek)
        return
    _cave(trek).tried.append("risk")
    _tell_chamber(trek, Weight.NOTABLE, risk.lost, roll.who)
    if risk.cost == "hurt":
        trek.record(trek.wound(roll.who, risk.cause))
    else:
        _pay(trek, risk.cost)


def _go_round(trek: Trek) -> None:
    detour = _chamber(trek).detour
    _tell_chamber(trek, Weight.SLIGHT, detour.text, trek.members[0])
    _pay(trek, detour.cost)
    _go_deeper(trek)


def _search(trek: Trek) -> None:
    _cave(trek).tried.append("rummage")
    if not trek.wins(_searching(trek)):
        trek.say("#cave_nothing#")
    elif not rummage(trek):
        _find_secret(trek)


def _listen(trek: Trek) -> None:
    _cave(trek).tried.append("listen")
    trek.say("#cave_listened#")


def _guard(trek: Trek) -> None:
    _cave(trek).tried.append("guard")
    trek.eat_and_rest()
    trek.say("#cave_rested#")


def _look(trek: Trek) -> None:
    _cave(trek).tried.append("look")
    trek.say(_chamber(trek).look)


def _relight(trek: Trek) -> None:
    cave = _cave(trek)
    cave.is_lit, cave.fat = True, cave.fat - 1
    trek.say("#cave_relit#")


def _write(trek: Trek) -> None:
    _cave(trek).has_written = True
    retell(trek)
    trek.ask_player("#cave_question#")
