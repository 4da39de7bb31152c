"""Wilderness turns: two by day and one by night, each with a roll of the wilds die."""

from collections.abc import Callable
from functools import partial

from journal.rules.expedition.cave import enter_cave
from journal.rules.expedition.encounters import change_weather, face_beast, meet_in_wilds, notice_spoor, size_up
from journal.rules.expedition.finds import come_on_wonder, find_something, gather, reach_goal
from journal.rules.expedition.goal import attempt_move, home_move
from journal.rules.expedition.journey import LAST_DAY, NIGHT
from journal.rules.expedition.party import HARD_COUNTRY, Party
from journal.rules.expedition.trek import Menu, Move, Trek, move
from journal.rules.survival import heal
from journal.rules.town import pass_days, reveal
from journal.story.flags import allowed
from journal.story.land import true_terrain
from journal.story.wilds import wilds
from journal.world.hexes import HOME, Hex, Terrain, bearing, distance, neighbours
from journal.world.people import ADULT_AGE

# Added to each hunter's die.
GAME: dict[Terrain, int] = {"forest": 1, "river": 1, "plains": 0, "marsh": 0, "sea": 0, "hills": -1, "mountains": -2}
DISCOVERY_SHARES = (1, 2, 2)  # finds, wonders and plants
QUIET_IN_CAMP = ("discovery", "exhaustion", "lost")


def _is_known_way(party: Party, *hexes: Hex) -> bool:
    return all(any(at in trail for trail in party.world.trails) for at in hexes)


def _ways_from(party: Party, start: Hex) -> list[Hex]:
    """The one or two hexes that lead towards the goal: a known route first, and the sea last."""
    land, goal = true_terrain(party.world, party.content), party.journey.goal.at
    nearer = [at for at in neighbours(start) if at in land and distance(at, goal) < distance(start, goal)]
    return sorted(nearer, key=lambda at: (not _is_known_way(party, at), land[at] == "sea"))


def _has_time(party: Party) -> bool:
    """Whether they could lose a day and still walk there."""
    journey = party.journey
    return distance(journey.at, journey.goal.at) + 1 <= NIGHT * (LAST_DAY - 1 - journey.day)


def _walks(party: Party) -> list[Move]:
    journey, moves = party.journey, []
    ways = _ways_from(party, journey.at)
    for number, at in enumerate(ways):
        terrain = party.world.terrain.get(at)
        kind = "known" if _is_known_way(party, at) else "hard" if terrain in HARD_COUNTRY else terrain and "open"
        words = {"bearing": bearing(at, journey.at), "terrain": party.line(f"country.{terrain or 'unseen'}")}
        wording = "travel_night" if party.is_night else f"travel_{kind or 'unseen'}"
        walk = _a_turn(partial(_walk, [at]))
        moves.append(move(party, f"travel:{number}", walk, 3 - number / 10, None, wording=wording, **words))
    if ways and not party.is_night and (beyond := _ways_from(party, ways[0])):
        both = [ways[0], beyond[0]]
        is_known = _is_known_way(party, *both)
        worth = 3.3 if is_known or not _has_time(party) else 2
        moves.append(
            move(party, "hurry", _a_turn(partial(_walk, both)), worth, wording="hurry_known" if is_known else "hurry")
        )
    return moves


def _ways_forward(party: Party) -> list[Move]:
    journey = party.journey
    if journey.is_lost:
        return [move(party, "search", _a_turn(_find_landmark), 3.5, party.wildcraft(), wording="landmark")]
    if journey.at != journey.goal.at:
        return _walks(party)
    if not journey.has_found_goal:
        return [move(party, "search", _a_turn(_find_goal), 3.5, party.wildcraft())]
    return [move(party, "enter", enter_cave, 3.5) if journey.goal.cave else attempt_move(party, 3.5)]


def wilds_menu(party: Party) -> Menu:
    journey, moves = party.journey, _ways_forward(party)
    if party.is_night or (journey.weariness and party.can_eat):
        is_last_chance = journey.day == LAST_DAY and journey.has_found_goal
        worth = 0 if is_last_chance else 4 if party.is_night else 1.7 + journey.weariness * _has_time(party)
        wording = "camp_early" if not party.is_night else "camp" if party.can_eat else "camp_unfed"
        moves.insert(
            0 if party.is_night else len(moves),
            move(party, "camp", _camp, worth, wording=wording, count=len(party.members)),
        )
    if journey.at != HOME:
        if journey.at not in journey.explored and not party.is_night:
            is_curious = not (journey.leads or journey.explored) and distance(journey.at) > 1 and _has_time(party)
            moves.append(move(party, "explore", _a_turn(_explore), 3.2 if is_curious else 1, party.wildcraft("lore")))
        is_needed = not party.can_eat and not journey.has_found_goal and journey.watch == 1 and _has_time(party)
        wording = "hunt" if allowed(["animal_harm"], party.world) else "forage"
        moves.append(move(party, "hunt", _a_turn(_hunt), 1 + 2.6 * is_needed, party.wildcraft("hunt"), wording=wording))
    if journey.spoor:
        moves.append(move(party, "track", _a_turn(_track), 1.5, party.wildcraft("hunt")))
    if party.is_night or journey.has_found_goal or any(map(party.is_hurt, party.members)):
        moves.append(home_move(party))
    return Menu(party.line("ask.night" if party.is_night else "ask.day"), moves)


def _a_turn(act: Callable[[Trek], None]) -> Callable[[Trek], None]:
    def take(trek: Trek) -> None:
        act(trek)
        if trek.is_night:
            trek.tire()
        row = trek.doom_die(trek.world.settings.wilds_die)
        if not (trek.journey.foe or trek.journey.result):  # what they tracked down is event enough
            _befall(trek, row, in_camp=False)

    return take


def _befall(trek: Trek, row: str, *, in_camp: bool) -> None:
    journey = trek.journey
    match row:
        case "encounter":
            meet_in_wilds(trek, in_camp=in_camp)
        case "environment" if in_camp or (not journey.weather and trek.turn.random.random() < 0.5):
            change_weather(trek)
        case "environment":
            _meet_obstacle(trek)
        case "signs":
            notice_spoor(trek, trek.aside)
        case "discovery":
            _discover(trek)
        case "exhaustion":
            trek.tire()
            trek.aside("#trek_tired#")
        case "lost" if journey.has_found_goal or journey.is_lost or _is_known_way(trek, journey.at):
            trek.aside("#trek_no_further_astray#")
        case "lost":
            journey.is_lost = True
            trek.story_once("trek_lost")
        case "sanctuary":
            _find_sanctuary(trek)
        case "dreams":
            _dream(trek)
        case _:
            trek.story_once("trek_night_company" if len(trek.members) > 1 else "trek_night_alone", "night")
    journey.watch_ends = True


def _discover(trek: Trek) -> None:
    """There is always something to eat, when there is nothing better."""
    (discovery,) = trek.turn.random.choices([find_something, come_on_wonder, None], DISCOVERY_SHARES)
    if not (discovery and discovery(trek)):
        gather(trek)


def pass_watch(trek: Trek) -> None:
    """Time moves on once whatever the turn brought has been dealt with."""
    journey = trek.journey
    journey.watch_ends = False
    journey.watch = (journey.watch + 1) % (NIGHT + 1)
    if not journey.watch:
        journey.day, journey.weather = journey.day + 1, ""
        pass_days(trek.turn, 1)
        if journey.day > LAST_DAY:
            trek.turn_back("trek_out_of_time")


def step_to(trek: Trek, at: Hex) -> None:
    reveal(trek.turn, at)
    trek.journey.trail.append(at)


def _walk(hexes: list[Hex], trek: Trek) -> None:
    is_tiring = len(hexes) > 1 and not _is_known_way(trek, *hexes)
    country = trek.habitat
    for at in hexes:
        step_to(trek, at)
    if trek.habitat != country:
        trek.journey.spoor = ""
    if is_tiring:
        trek.tire()
    trek.story_once(f"walk_{trek.habitat}", f"walk_{trek.journey.day}")


def _find_landmark(trek: Trek) -> None:
    roll = trek.wildcraft()
    if trek.wins(roll):
        trek.journey.is_lost = False
        trek.story_once("trek_landmark", one=roll.who)
        return
    land, journey = true_terrain(trek.world, trek.content), trek.journey
    drift = neighbours(journey.at)[trek.d6("drift")[0] - 1]
    if drift in land and drift != HOME:
        step_to(trek, drift)
        journey.spoor = ""
    trek.aside("#trek_drifted#")


def _find_goal(trek: Trek) -> None:
    if not trek.wins(trek.wildcraft()):
        trek.aside("#trek_not_found#")
        return
    trek.journey.has_found_goal = True
    if trek.journey.goal.cave:
        trek.story("#cave_mouth#")
    else:
        reach_goal(trek)


def _explore(trek: Trek) -> None:
    journey = trek.journey
    journey.explored.append(journey.at)
    if not trek.wins(trek.wildcraft("lore")):
        trek.aside("#trek_nothing#")
        return
    reveal(trek.turn, *neighbours(journey.at))
    _discover(trek)
    trek.learn("land")


def _hunt(trek: Trek) -> None:
    roll = trek.wildcraft("hunt")
    if not trek.wins(roll):
        trek.aside("#trek_empty_handed#")
        return
    game = GAME[trek.world.terrain[trek.journey.at]]
    caught = sum(max(1, face + game) for face in trek.d6("rations", len(trek.members)))
    trek.journey.rations += caught
    trek.story_once(
        f"{'hunt' if allowed(['animal_harm'], trek.world) else 'plant'}_{trek.habitat}", "food", one=roll.who
    )
    trek.turn.remark(trek.line("status.caught", count=caught))


def _track(trek: Trek) -> None:
    roll = trek.wildcraft("hunt")
    if not trek.wins(roll):
        trek.journey.spoor = ""
        trek.aside("#trek_trail_cold#")
        return
    trek.story(wilds().beasts[trek.journey.spoor].spoor)
    trek.story("#trek_tracked#", one=roll.who)
    trek.learn("path")
    face_beast(trek).helps.append(trek.line("die.downwind"))
    trek.journey.watch_ends = True
    size_up(trek, surprise=0)


def _meet_obstacle(trek: Trek) -> None:
    trek.aside(f"#obstacle_{trek.habitat}#")
    if trek.wins(trek.wildcraft("hardy")):
        trek.aside("#trek_got_by#")
    else:
        trek.spend_rations(len(trek.members))
        trek.tire()
        trek.aside("#trek_held_up#")


def _camp(trek: Trek) -> None:
    trek.journey.watch = NIGHT
    if trek.can_eat:
        trek.eat_and_rest()
    else:
        trek.journey.rations = 0
        trek.tire()
        trek.story_once("trek_unfed", "night")
    # The six-sided printing has no die of its own for the night.
    row = trek.doom_die("camp" if trek.world.settings.wilds_die == "wilds" else "wilds-d6")
    _befall(trek, "quiet" if row in QUIET_IN_CAMP else row, in_camp=True)


def _find_sanctuary(trek: Trek) -> None:
    trek.journey.weariness, trek.journey.spoor = 0, ""
    trek.journey.rations += len(trek.members)
    for id in trek.members:
        heal(trek.turn, id)
    trek.story("#trek_sanctuary#")


def _dream(trek: Trek) -> None:
    world, random = trek.world, trek.turn.random
    dreamer = world.people[random.choice(trek.members)]
    known = [
        one
        for one in world.people.values()
        if one.died is not None and one.died > dreamer.born and one.age(world.year) >= ADULT_AGE
    ]
    doom = world.dooms.get(world.dooms_met)
    if known and not (doom and random.random() < 0.4):
        dead = max(known, key=lambda one: (one.id in dreamer.parents + dreamer.partners, one.died))
        trek.story("#dream_dead#", one=dreamer.id, dead=dead.id)
    elif doom:
        trek.story("#dream_omen#", one=dreamer.id, omen=doom.omen)
    trek.learn("dream")
