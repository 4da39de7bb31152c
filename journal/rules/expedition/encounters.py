"""Meeting a beast or strangers: place, surprise, distance, reaction, ground and weather, and then what to do."""

from collections.abc import Callable

from journal.rules.contest import Contest
from journal.rules.expedition.fight import against_foe, begin_fight, foe_of, run_away
from journal.rules.expedition.journey import Foe
from journal.rules.expedition.party import Party
from journal.rules.expedition.trek import Menu, Trek, likelihood, move
from journal.rules.neighbours import bad_reaction, befriend, reaction_modifier, regard, some_people, take_in_friend
from journal.rules.rolls import roll_table
from journal.story.wilds import wilds
from journal.world.marks import mark

STRANGER_SHARE = 0.4
USUAL_SURPRISE = 2  # in 6
FOUL_WEATHER = 2  # in 6
CAMP_PLACES = ("asleep", "in-camp")
HOSTILE = ("bad-reaction", "jeered")
FRIENDLY = ("discount", "new-friend")
# The table for each kind of bad ground, and how many dice say how far it stretches.
_GROUNDS = {"harsh-ground": 1, "compromising-ground": 2}


def notice_spoor(trek: Trek, tell: Callable[[str], None]) -> None:
    journey = trek.journey
    if journey.spoor:
        tell("#trek_spoor_again#")
    elif beast := trek.pick(wilds().beasts):
        journey.spoor = beast
        tell(wilds().beasts[beast].spoor)


def change_weather(trek: Trek) -> None:
    row = roll_table(trek.turn, "weather").row
    trek.journey.weather = trek.line(f"weather.{row.id}")
    if row.numbers.get("weariness"):
        trek.tire()
    trek.story_once(f"weather_{row.id.replace('-', '_')}", "weather")


def face_beast(trek: Trek) -> Foe:
    """The maker of the spoor, if there has been any."""
    id = trek.journey.spoor or trek.pick(wilds().beasts)
    beast = wilds().beasts[id]
    trek.journey.spoor = ""
    trek.journey.foe = Foe(beast.name, list(beast.traits), beast=id)
    trek.story(beast.text)
    return trek.journey.foe


def _face_strangers(trek: Trek) -> Foe:
    people = some_people(trek.turn)
    trek.journey.foe = Foe(mark(people), [trek.line("die.spears"), trek.line("die.own_ground")], people=people)
    trek.story(f"#strangers_{trek.habitat}#")
    return trek.journey.foe


def meet_in_wilds(trek: Trek, *, in_camp: bool) -> None:
    journey, turn = trek.journey, trek.turn
    places = [row.id for row in trek.content.tables["encounter-place"].rows if (row.id in CAMP_PLACES) == in_camp]
    place = roll_table(turn, "encounter-place", among=places).row.id
    is_wary = journey.spoor or (in_camp and len(trek.members) > 1)
    trek.new_scene()
    if not journey.weather and trek.d6("weather")[0] <= FOUL_WEATHER:
        change_weather(trek)
    if in_camp:
        trek.aside("#trek_woken#")
    are_strangers = not journey.spoor and turn.random.random() < STRANGER_SHARE
    foe = _face_strangers(trek) if are_strangers else face_beast(trek)
    if place in _GROUNDS:
        roll_table(turn, place, key=trek.habitat)
        foe.ground, foe.is_cornered = trek.line(f"{place}.{trek.habitat}"), place == "compromising-ground"
        foe.feet_to_safety = 10 * sum(trek.d6("safe_ground", _GROUNDS[place]))
        trek.aside("#trek_bad_ground#", ground=foe.ground)
    size_up(trek, surprise=0 if is_wary else USUAL_SURPRISE)


def size_up(trek: Trek, *, surprise: int, distance: str = "") -> None:
    """`surprise` is the chance in six. An ill-tempered beast that is on top of them leaves no time to choose."""
    foe, turn = foe_of(trek), trek.turn
    is_surprised = bool(surprise) and trek.d6("surprise")[0] <= surprise
    distance = distance or roll_table(turn, "distance").row.id
    modifier = reaction_modifier(trek.world, foe.people, trek.best_at(["speak"])) if foe.people else 0
    foe.reaction = roll_table(turn, "service", modifier=modifier).row.id
    foe.hinders += [trek.line("die.surprise")] * is_surprised
    foe.helps += [trek.line("die.distance")] * (distance == "far")
    mood = "hostile" if foe.reaction in HOSTILE else "friendly" if foe.reaction in FRIENDLY else foe.reaction
    turn.remark(
        trek.line(
            "status.meeting",
            distance=trek.line(f"distance.{distance}"),
            surprise=trek.line("status.surprised") * is_surprised,
            mood=trek.line(f"mood.{mood}"),
        )
    )
    if foe.people and foe.reaction == "bad-reaction":
        _suffer_bad_reaction(trek)
    elif foe.people and foe.reaction == "new-friend":
        befriend(turn, foe.people)
    elif foe.beast and foe.reaction in (*HOSTILE, "refused") and (is_surprised or distance == "upon-them"):
        trek.story("#meet_attacked#")
        begin_fight(trek)


def _suffer_bad_reaction(trek: Trek) -> None:
    row, told = bad_reaction(trek.turn, foe_of(trek).people, trek.best_at(["speak"]))
    trek.story("#told#", told=told)
    if row == "tricked":
        trek.journey.rations = 0
    elif row == "turned-back":
        trek.tire()
    else:
        trek.journey.is_lost = True
    trek.journey.foe = None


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
    if party.may_fight:
        odds = likelihood(against_foe(party, ("fight", "hunt"), foe.traits))
        moves.append(move(party, "attack", _attack, odds + 0.1 if foe.beast else 0, wording=f"attack_{kind}"))
    if foe.bars_goal:
        moves.append(move(party, "retreat", run_away, 0.1))
    return Menu(party.line("ask.meeting", foe=foe.name), moves)


def _slip_past(trek: Trek) -> None:
    foe, roll = foe_of(trek), _slipping(trek)
    if trek.wins(roll):
        trek.story("#meet_slipped#", one=roll.who)
        trek.journey.foe = None
    elif foe.beast:
        trek.story("#meet_noticed#")
        begin_fight(trek)
    else:
        trek.story("#meet_tolled#")
        trek.journey.rations, trek.journey.foe = 0, None


def _face(trek: Trek) -> None:
    foe, roll = foe_of(trek), _facing(trek)
    if trek.wins(roll):
        trek.story("#meet_faced_down#" if foe.beast else "#meet_talked#", one=roll.who)
        trek.learn("nerve" if foe.beast else "directions")
        trek.journey.is_lost &= not foe.people
        trek.journey.foe = None
    elif foe.beast:
        trek.story("#meet_unimpressed#", one=roll.who)
        foe.hinders.append(trek.line("die.provoked"))
        begin_fight(trek)
    else:
        regard(trek.turn, foe.people, "grudge")
        trek.story("#meet_offended#", one=roll.who)
        trek.journey.foe = None


def _feed(trek: Trek) -> None:
    trek.spend_rations(_price(trek) or 0)
    if foe_of(trek).beast:
        trek.story("#meet_fed#")
    else:
        trek.story("#meet_shared#")
        trek.learn("directions")
        trek.journey.is_lost = False
    trek.journey.foe = None


def _invite(trek: Trek) -> None:
    friend, told = take_in_friend(trek.turn, foe_of(trek).people, trek.best_at(["speak"]))
    trek.story("#told#", told=told)
    trek.learn("directions")
    trek.journey.party.append(friend)
    trek.journey.is_lost, trek.journey.foe = False, None


def _attack(trek: Trek) -> None:
    trek.story("#meet_attack#")
    begin_fight(trek)
