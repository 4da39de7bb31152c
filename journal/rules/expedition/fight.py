"""Fights: the fight die, then one exchange, round by round."""

from functools import partial

from journal.rules.contest import Contest
from journal.rules.expedition.finds import keep
from journal.rules.expedition.journey import Foe, Weight
from journal.rules.expedition.moves import Menu, likelihood, move
from journal.rules.expedition.party import Party
from journal.rules.expedition.trek import Trek
from journal.rules.neighbours import regard
from journal.story.wilds import wilds
from journal.world.marks import mark

FIGHTING = ("fight", "hunt")
FAR_TO_SAFETY = 60  # feet
MEAT = 3  # rations, for each of a beast's traits


def foe_of(party: Party) -> Foe:
    assert party.journey.foe
    return party.journey.foe


def against_foe(party: Party, tags: tuple[str, ...], against: list[str], who: str = "") -> Contest:
    foe = foe_of(party)
    return party.contest(tags, [*against, *foe.hinders, *[foe.ground] * bool(foe.ground)], foe.helps, who)


def _exchange(party: Party, who: str = "") -> Contest:
    foe = foe_of(party)
    danger = [party.line(f"die.{foe.round}")] if foe.round in ("grave-danger", "weary") else []
    return against_foe(party, FIGHTING, foe.traits + danger, who)


def _flight(party: Party) -> Contest:
    return against_foe(party, ("wild", "hardy"), [party.line("die.cornered")] * foe_of(party).is_cornered)


def _rout(party: Party) -> Contest:
    return against_foe(party, ("fight", "speak"), foe_of(party).traits[:1])


def _scramble(party: Party) -> Contest:
    is_far = foe_of(party).feet_to_safety > FAR_TO_SAFETY
    return against_foe(party, ("wild", "hardy"), [party.line("die.far_to_safety")] * is_far)


def _exchanges_left(foe: Foe) -> int:
    return min(2, len(foe.traits)) - foe.exchanges_won


def _risk(party: Party, roll: Contest) -> str:
    return party.line("cost.fatal" if party.is_hurt(roll.who) else "cost.painful")


def fight_menu(party: Party) -> Menu:
    foe, moves = foe_of(party), []
    for id in party.members:
        roll, is_hurt = _exchange(party, id), party.is_hurt(id)
        wording, worth = ("strike_hurt", likelihood(roll) - 0.5) if is_hurt else ("strike", likelihood(roll))
        moves.append(move(party, f"strike:{id}", partial(_strike, id), worth, roll, wording=wording, person=mark(id)))
    if foe.round == "foe-falters":
        moves.append(move(party, "press", _press, 1 + likelihood(_exchange(party)), _exchange(party)))
        rout_worth = 1 + likelihood(_rout(party)) - 0.2 * (_exchanges_left(foe) == 1)
        moves.append(move(party, "rout", _force_morale, rout_worth, _rout(party)))
    if foe.ground:
        roll = _scramble(party)
        moves.append(move(party, "footing", _find_footing, 0.2, roll, feet=foe.feet_to_safety, risk=_risk(party, roll)))
    wording = "flee_goal" if foe.bars_goal else "flee_cave" if party.journey.cave else "flee"
    flight = _flight(party)
    moves.append(move(party, "flee", _flee, 0.3, flight, wording=wording, risk=_risk(party, flight)))
    return Menu(party.line(f"ask.fight_{_exchanges_left(foe)}", foe=foe.name), moves)


def begin_fight(trek: Trek) -> None:
    """Where the player's limits rule a fight out, the party is chased off instead."""
    foe = foe_of(trek)
    if not trek.may_fight:
        run_away(trek)
        return
    if foe.people:
        regard(trek.turn, foe.people, "grudge")
    _begin_round(trek)


def _begin_round(trek: Trek) -> None:
    foe, journey = foe_of(trek), trek.journey
    foe.round = trek.doom_die(trek.world.settings.fight_die)
    match foe.round:
        case "weary":
            trek.say("#fight_weary#")
            if not trek.wins(trek.contest(("hardy", "fight"))):
                trek.say("#fight_nerve_fails#")
                run_away(trek)
        case "expiration":
            foe.helps.clear()
            end_rite(trek)
        case "field-changes" if journey.cave and journey.cave.is_lit:
            journey.cave.is_lit = False
            trek.say("#fight_lamp_out#")
        case "field-changes" if foe.ground:
            foe.ground, foe.is_cornered = "", False
            trek.say("#fight_ground_gained#")
        case "field-changes":
            foe.ground, foe.feet_to_safety = trek.line("die.underfoot"), 10
            trek.say("#fight_ground_lost#")
        case "discovery":
            foe.helps = list(dict.fromkeys([*foe.helps, trek.line("die.weakness")]))
            trek.say("#fight_weakness_beast#" if foe.beast else "#fight_weakness_people#")
        case "grave-danger":
            trek.say("#fight_danger#")
        case "foe-falters":
            trek.say("#fight_falters#")


def end_rite(trek: Trek) -> None:
    if trek.journey.has_rite:
        trek.journey.has_rite = False
        trek.say("#trek_rite_ends#")


def _end_fight(trek: Trek, how: str, who: str = "") -> None:
    """The screen has had it blow by blow. The tale has what the foe did and how it ended, in a sentence or two."""
    foe = foe_of(trek)
    end = trek.words(f"#end_{how}#", one=who) if trek.members else ""
    trek.show(end and f"{end}.")
    harm, has_fled = f"{foe.name} {trek.line('status.then').join(foe.wounds)}", how.startswith(("fled", "gone"))
    if foe.worst or foe.wounds[1:]:
        told = [f"{harm}.", *foe.worst, end and trek.words("#tale_fight_after#", end=end)]
    elif foe.wounds:
        told = [trek.words("#tale_fight_fled#" if has_fled else "#tale_fight_won#", harm=harm, end=end)]
    else:
        told = [trek.words("#tale_fight_shy#" if has_fled else "#tale_fight_clean#", end=end)]
    trek.record(" ".join(told))
    trek.weigh(Weight.STIRRING)
    trek.journey.foe = None


def _land_blow(trek: Trek, who: str) -> None:
    foe = foe_of(trek)
    foe.exchanges_won += 1
    if _exchanges_left(foe):
        trek.say("#fight_blow#", one=who)
        return
    beast = wilds().beasts.get(foe.beast)
    how = "beaten" if not beast else "pack" if beast.is_pack else "killed" if foe.traits[1:] else "killed_small"
    _end_fight(trek, how, who)
    if beast and beast.trophy and keep(trek, beast.trophy, "hunt", who):
        trek.relate("#fight_trophy#", one=who, trophy=beast.trophy, part=beast.part)
        trek.weigh(Weight.LASTING)
    trek.gain_rations(MEAT * (len(foe.traits) if beast else 1))


def _take_blow(trek: Trek, who: str) -> None:
    foe = foe_of(trek)
    if who in foe.wounded:
        again = trek.words("#fight_hurt_again#", one=who)
        trek.show(again)
        worst = f"{again} {trek.wound(who, trek.words('#cause_foe#'))}"
    else:
        own = wilds().beasts[foe.beast].wounds[len(foe.wounded) :] if foe.beast else []
        rule = own[0] if own else "#wound_beast#" if foe.beast else "#wound_people#"
        wound, _, cause = trek.words(rule, one=who).partition(" / ")
        foe.wounded.append(who)
        foe.wounds.append(wound)
        trek.show(f"{foe.name} {wound}.")
        worst = trek.wound(who, cause)
    # Of narrow escapes, one is enough, and a death puts it out of mind.
    if who in trek.dead:
        foe.worst, foe.has_killed = [*foe.worst * foe.has_killed, worst], True
    elif worst and not foe.worst:
        foe.worst = [worst]
    if not trek.members:
        _end_fight(trek, "")
    elif not foe.traits[1:]:  # one exchange settles it with a small foe, or a swan could kill a whole party
        _end_fight(trek, "gone", trek.members[0])


def _strike(who: str, trek: Trek) -> None:
    (_land_blow if trek.wins(_exchange(trek, who)) else _take_blow)(trek, who)
    if trek.journey.foe:
        _begin_round(trek)


def _press(trek: Trek) -> None:
    """The extra action: the round's own exchange is still to come."""
    roll = _exchange(trek)
    foe_of(trek).round = "pressed"
    if trek.wins(roll):
        _land_blow(trek, roll.who)
    else:
        trek.say("#fight_missed#", one=roll.who)


def _force_morale(trek: Trek) -> None:
    roll = _rout(trek)
    foe_of(trek).round = "pressed"
    if trek.wins(roll):
        _end_fight(trek, "routed", roll.who)
    else:
        trek.say("#fight_stands#")


def _find_footing(trek: Trek) -> None:
    foe, roll = foe_of(trek), _scramble(trek)
    if trek.wins(roll):
        foe.ground, foe.is_cornered = "", False
        trek.say("#fight_ground_gained#")
    else:
        _take_blow(trek, roll.who)
    if trek.journey.foe:
        _begin_round(trek)


def _flee(trek: Trek) -> None:
    roll = _flight(trek)
    if not trek.wins(roll):
        _take_blow(trek, roll.who)
    if trek.journey.foe:
        run_away(trek)


def run_away(trek: Trek) -> None:
    """It loses them their way, their light, or the goal itself."""
    journey = trek.journey
    if foe_of(trek).bars_goal:
        _end_fight(trek, "fled_goal")
        journey.is_barred = True
        trek.turn_back("barred")
    elif journey.cave:
        journey.cave.is_lit = False
        _end_fight(trek, "fled_cave")
    else:
        trek.stray()
        _end_fight(trek, "fled")
        trek.weigh(Weight.STIRRING, "lost")
