"""What a party can do about whoever it has met, short of a fight."""

from journal.rules.contest import Contest
from journal.rules.expedition.encounters import FRIENDLY, HOSTILE, lose_food
from journal.rules.expedition.fight import FIGHTING, against_foe, begin_fight, foe_of, run_away
from journal.rules.expedition.journey import Weight
from journal.rules.expedition.moves import Menu, likelihood, move
from journal.rules.expedition.party import Party
from journal.rules.expedition.trek import Trek
from journal.rules.neighbours import regard, take_in_friend


def _take_directions(trek: Trek) -> None:
    trek.learn("directions")
    trek.weigh(Weight.STIRRING, "directions")
    trek.journey.is_lost = False


def _slipping(party: Party) -> Contest:
    return against_foe(party, ("wild",), foe_of(party).traits[:1])


def _facing(party: Party) -> Contest:
    foe = foe_of(party)
    if foe.reaction in FRIENDLY:
        against = []
    else:
        against = [party.line("die.temper" if foe.beast else "die.suspicion")]
        against += [party.line("die.ill_will")] * (foe.reaction in (*HOSTILE, "refused"))
    return against_foe(party, ("fight", "herd") if foe.beast else ("speak",), against)


def _asking_along(party: Party) -> Contest:
    return against_foe(party, ("speak",), [party.line("die.own_kin")])


def _price(party: Party) -> int | None:
    """In rations: what buys off a beast, or a stranger's advice. None if nothing will."""
    foe = foe_of(party)
    if foe.beast:
        return len(foe.traits) + 1
    return party.content.tables["service"].row(foe.reaction).numbers.get("price")


def meeting_menu(party: Party) -> Menu:
    foe, slipping, facing = foe_of(party), _slipping(party), _facing(party)
    kind = "beast" if foe.beast else "people"
    moves = [
        move(party, "slip", _slip_past, likelihood(slipping), slipping, wording=f"slip_{kind}"),
        move(party, "face", _face, likelihood(facing) + 0.15 * bool(foe.people), facing, wording=f"face_{kind}"),
    ]
    if (price := _price(party)) is not None and price <= party.journey.rations:
        is_spare = party.journey.rations - price >= len(party.members)
        moves.append(move(party, "feed", _feed, 0.4 + 0.3 * is_spare, wording=f"feed_{kind}", price=price))
    if foe.people and foe.reaction == "new-friend":
        moves.append(move(party, "invite", _invite, 2))
    elif foe.people and foe.reaction in ("usual", "discount"):
        asking = _asking_along(party)
        moves.append(move(party, "invite", _ask_along, likelihood(asking) + 0.2, asking, wording="ask_along"))
    if party.may_fight:
        blow = against_foe(party, FIGHTING, foe.traits)
        is_tempting = len(foe.traits) == 1 or not party.can_eat
        worth = likelihood(blow) + (0.1 if is_tempting else 0.02) if foe.beast else 0
        moves.append(move(party, "attack", _attack, worth, blow, wording=f"attack_{kind}"))
    if party.journey.cave:
        moves.append(move(party, "retreat", _retreat, 0.75 if party.hurt else 0.1))
    return Menu(party.line("ask.meeting", foe=foe.name), moves)


def _slip_past(trek: Trek) -> None:
    foe, roll = foe_of(trek), _slipping(trek)
    if trek.wins(roll):
        trek.relate("#meet_slipped#" if foe.beast else "#meet_avoided#", one=roll.who)
    elif foe.beast:
        trek.relate("#meet_noticed#")
        begin_fight(trek)
        return
    else:
        trek.relate("#meet_tolled#")
        lose_food(trek)
    trek.journey.foe = None


def _face(trek: Trek) -> None:
    foe, roll = foe_of(trek), _facing(trek)
    is_won = trek.wins(roll)
    if foe.beast and not is_won:
        trek.relate("#meet_unimpressed#", one=roll.who)
        foe.hinders.append(trek.line("die.provoked"))
        begin_fight(trek)
        return
    if foe.beast:
        trek.relate("#meet_faced_down#", one=roll.who)
        trek.weigh(Weight.NOTABLE)
        trek.learn("nerve")
    elif is_won:
        trek.relate("#meet_talked#", one=roll.who)
        _take_directions(trek)
    else:
        trek.relate("#meet_offended#", one=roll.who)
        trek.weigh(Weight.STIRRING)
        regard(trek.turn, foe.people, "grudge")
    trek.journey.foe = None


def _feed(trek: Trek) -> None:
    trek.spend_rations(_price(trek) or 0)
    if foe_of(trek).beast:
        trek.relate("#meet_fed#")
        trek.weigh(Weight.NOTABLE, "" if trek.can_eat else "hungry")
    else:
        trek.relate("#meet_shared#")
        _take_directions(trek)
    trek.journey.foe = None


def _ask_along(trek: Trek) -> None:
    roll = _asking_along(trek)
    if trek.wins(roll):
        _invite(trek)
    else:
        trek.relate("#meet_declined#", one=roll.who)
        trek.journey.foe = None


def _invite(trek: Trek) -> None:
    friend, told = take_in_friend(trek.turn, foe_of(trek).people, trek.best_at(["speak"]))
    trek.relate("#told#", told=told)
    trek.weigh(Weight.LASTING)
    _take_directions(trek)
    trek.journey.party.append(friend)
    trek.journey.foe = None


def _retreat(trek: Trek) -> None:
    foe_of(trek).bars_goal = True
    run_away(trek)


def _attack(trek: Trek) -> None:
    trek.relate("#meet_attack#" if foe_of(trek).beast else "#meet_attack_people#")
    begin_fight(trek)
