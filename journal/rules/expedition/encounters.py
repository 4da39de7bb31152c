"""Coming on a beast or strangers: place, surprise, distance, reaction, ground and weather."""

from journal.rules.expedition.fight import begin_fight, foe_of
from journal.rules.expedition.journey import Foe, Weight
from journal.rules.expedition.trek import Trek, pick
from journal.rules.neighbours import bad_reaction, reaction_modifier, regard, some_people, standing_of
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


def notice_spoor(trek: Trek) -> None:
    journey = trek.journey
    if journey.spoor:
        trek.say("#trek_spoor_again#")
    elif beast := _some_beast(trek):
        journey.spoor = beast
        trek.say(wilds().beasts[beast].spoor)


def change_weather(trek: Trek) -> None:
    row = roll_table(trek.turn, "weather").row
    trek.journey.weather = trek.line(f"weather.{row.id}")
    if row.numbers.get("weariness"):
        trek.tire()
    trek.say(f"#weather_{row.id.replace('-', '_')}#")


def _some_beast(trek: Trek) -> str:
    """One that this party has not met, if the country has another."""
    beasts = wilds().beasts
    unmet = {id: beast for id, beast in beasts.items() if id not in trek.journey.met}
    return pick(trek.turn, unmet, trek.habitat) or pick(trek.turn, beasts, trek.habitat)


def face_beast(trek: Trek, *, in_camp: bool = False) -> Foe:
    """The maker of the spoor, if there has been any."""
    journey = trek.journey
    id = journey.spoor or _some_beast(trek)
    beast = wilds().beasts[id]
    journey.spoor, journey.foe = "", Foe(beast.name, list(beast.traits), beast=id)
    trek.begin(
        "beast",
        Weight.SLIGHT,
        "#meet_again#" if id in journey.met else beast.night if in_camp else beast.text,
        in_camp=in_camp,
    )
    journey.episodes[-1].beast = "" if beast.is_pack else beast.name
    journey.met.append(id)
    return journey.foe


def _face_strangers(trek: Trek, *, in_camp: bool) -> Foe:
    known = [one.id for one in trek.world.standing("neighbour")]
    people = some_people(trek.turn)
    trek.journey.foe = Foe(mark(people), [trek.line("die.spears"), trek.line("die.own_ground")], people=people)
    trek.begin("people", Weight.SLIGHT, f"#strangers_{'night' if in_camp else trek.habitat}#", in_camp=in_camp)
    if people not in known:
        trek.relate("#meet_new_people#")
    elif (standing := standing_of(trek.world, people)) in ("friendship", "grudge", "ban"):
        trek.relate("#meet_friends#" if standing == "friendship" else "#meet_enemies#")
    return trek.journey.foe


def meet_in_wilds(trek: Trek, *, in_camp: bool) -> None:
    journey, turn = trek.journey, trek.turn
    places = [row.id for row in trek.content.tables["encounter-place"].rows if (row.id in CAMP_PLACES) == in_camp]
    place = roll_table(turn, "encounter-place", among=places).row.id
    is_wary = journey.spoor or (in_camp and len(trek.members) > 1)
    if not journey.weather and trek.d6("weather")[0] <= FOUL_WEATHER:
        change_weather(trek)
    are_strangers = not journey.spoor and turn.random.random() < STRANGER_SHARE
    foe = (_face_strangers if are_strangers else face_beast)(trek, in_camp=in_camp)
    if place in _GROUNDS:
        roll_table(turn, place, key=trek.habitat)
        foe.ground, foe.is_cornered = trek.line(f"{place}.{trek.habitat}"), place == "compromising-ground"
        foe.feet_to_safety = 10 * sum(trek.d6("safe_ground", _GROUNDS[place]))
        trek.say("#trek_bad_ground#", ground=foe.ground)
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
        regard(turn, foe.people, "friendship")
    elif foe.beast and foe.reaction in (*HOSTILE, "refused") and (is_surprised or distance == "upon-them"):
        trek.relate("#meet_attacked#")
        begin_fight(trek)


def _suffer_bad_reaction(trek: Trek) -> None:
    row, told = bad_reaction(trek.turn, foe_of(trek).people, trek.best_at(["speak"]))
    trek.relate("#told#", told=told)
    trek.weigh(Weight.STIRRING)
    if row == "tricked":
        lose_food(trek)
    elif row == "turned-back":
        trek.tire()
    else:
        trek.stray()
        trek.weigh(Weight.STIRRING, "lost")
    trek.journey.foe = None


def lose_food(trek: Trek) -> None:
    trek.journey.rations = 0
    trek.weigh(Weight.STIRRING, "hungry")
