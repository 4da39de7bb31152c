"""Wilderness turns: two by day and one by night, each with a roll of the wilds die."""

from collections.abc import Callable
from functools import partial

from journal.rules.expedition.cave import enter_cave
from journal.rules.expedition.encounters import face_beast, size_up
from journal.rules.expedition.finds import discover
from journal.rules.expedition.goal import attempt_move, home_move, show_goal
from journal.rules.expedition.journey import LAST_DAY, MOST_LEADS, NIGHT
from journal.rules.expedition.moves import Menu, Move, move
from journal.rules.expedition.party import HARD_COUNTRY, Party
from journal.rules.expedition.trek import Trek
from journal.rules.expedition.wilds_die import befall
from journal.rules.town import pass_days, reveal
from journal.story.flags import allowed
from journal.story.land import true_terrain
from journal.world.hexes import HOME, Hex, Terrain, bearing, distance, neighbours

# Added to each hunter's die.
GAME: dict[Terrain, int] = {"forest": 1, "river": 1, "plains": 0, "marsh": 0, "sea": 0, "hills": -1, "mountains": -2}
QUIET_IN_CAMP = ("discovery", "exhaustion", "lost")


def _ways_from(party: Party, start: Hex) -> list[Hex]:
    """The one or two hexes that lead towards the goal: a known route first, and the sea last."""
    land, goal = true_terrain(party.world, party.content), party.journey.goal.at
    nearer = [at for at in neighbours(start) if at in land and distance(at, goal) < distance(start, goal)]
    return sorted(nearer, key=lambda at: (not party.is_known_way(at), land[at] == "sea"))


def _has_time(party: Party) -> bool:
    """Whether they could lose a day and still walk there."""
    journey = party.journey
    return distance(journey.at, journey.goal.at) + 1 <= NIGHT * (LAST_DAY - 1 - journey.day)


def _walks(party: Party) -> list[Move]:
    journey, moves = party.journey, []
    ways = _ways_from(party, journey.at)
    if not any(at in party.world.terrain for at in ways):
        ways = ways[:1]  # there is nothing to choose between two unknowns
    for number, at in enumerate(ways):
        terrain = party.world.terrain.get(at)
        kind = "known" if party.is_known_way(at) else "hard" if terrain in HARD_COUNTRY else terrain and "open"
        words = {"bearing": bearing(at, journey.at), "terrain": party.line(f"country.{terrain or 'unseen'}")}
        wording = "travel_night" if party.is_night else f"travel_{kind or 'unseen'}"
        walk = _a_turn(partial(_walk, [at]))
        moves.append(move(party, f"travel:{number}", walk, 3 - number / 10, None, wording=wording, **words))
    if ways and not party.is_night and (beyond := _ways_from(party, ways[0])):
        both = [ways[0], beyond[0]]
        is_known = party.is_known_way(*both)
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
    if not journey.found_on:
        return [move(party, "search", _a_turn(_find_goal), 3.5, party.wildcraft())]
    return [move(party, "enter", enter_cave, 3.5) if journey.goal.cave else attempt_move(party, 3.5)]


def wilds_menu(party: Party) -> Menu:
    journey, moves = party.journey, _ways_forward(party)
    if party.is_night or (journey.weariness and party.can_eat):
        is_last_chance = journey.day == LAST_DAY and journey.found_on
        worth = 0 if is_last_chance else 4 if party.is_night else 1.7 + journey.weariness * _has_time(party)
        wording = "camp_early" if not party.is_night else "camp" if party.can_eat else "camp_unfed"
        moves.insert(
            0 if party.is_night else len(moves),
            move(party, "camp", _camp, worth, wording=wording, count=len(party.members)),
        )
    if journey.at != HOME:
        if journey.at not in journey.explored and not party.is_night:
            is_curious = not (journey.leads or journey.explored) and distance(journey.at) > 1 and _has_time(party)
            wording = "explore" if len(journey.leads) < MOST_LEADS else "explore_idly"
            worth = 3.2 if is_curious else 1
            moves.append(move(party, "explore", _a_turn(_explore), worth, party.wildcraft("lore"), wording=wording))
        is_needed = not party.can_eat and not journey.found_on and journey.watch == 1 and _has_time(party)
        wording = "hunt" if allowed(["animal_harm"], party.world) else "forage"
        moves.append(move(party, "hunt", _a_turn(_hunt), 1 + 2.6 * is_needed, party.wildcraft("hunt"), wording=wording))
    if journey.spoor:
        moves.append(move(party, "track", _a_turn(_track), 1.5, party.wildcraft("hunt")))
    if party.is_night or journey.found_on or party.dead or party.hurt:
        moves.append(home_move(party))
    return Menu(party.line("ask.night" if party.is_night else "ask.day"), moves)


def _a_turn(act: Callable[[Trek], None]) -> Callable[[Trek], None]:
    def take(trek: Trek) -> None:
        act(trek)
        if trek.is_night:
            trek.tire()
        row = trek.doom_die(trek.world.settings.wilds_die)
        if not (trek.journey.foe or trek.journey.result):  # what they tracked down is event enough
            befall(trek, row, in_camp=False)

    return take


def pass_watch(trek: Trek) -> None:
    """Time moves on once whatever the turn brought has been dealt with."""
    journey = trek.journey
    journey.watch_ends = False
    journey.watch = (journey.watch + 1) % (NIGHT + 1)
    if not journey.watch:
        journey.day, journey.weather = journey.day + 1, ""
        pass_days(trek.turn, 1)
        if journey.day > LAST_DAY:
            is_near = journey.at == journey.goal.at
            where = "there" if journey.found_on else "lost" if journey.is_lost else "near" if is_near else "short"
            trek.turn_back(f"late_{where}")


def step_to(trek: Trek, at: Hex) -> None:
    reveal(trek.turn, at)
    trek.journey.trail.append(at)


def _walk(hexes: list[Hex], trek: Trek) -> None:
    is_tiring = len(hexes) > 1 and not trek.is_known_way(*hexes)
    country = trek.habitat
    for at in hexes:
        step_to(trek, at)
    if trek.habitat != country:
        trek.journey.spoor = ""
    if is_tiring:
        trek.tire()
    trek.say(f"#walk_{trek.habitat}#")


def _find_landmark(trek: Trek) -> None:
    roll = trek.wildcraft()
    if trek.wins(roll):
        trek.journey.is_lost = False
        trek.say("#trek_landmark#", one=roll.who)
        return
    land, journey = true_terrain(trek.world, trek.content), trek.journey
    drift = neighbours(journey.at)[trek.d6("drift")[0] - 1]
    if drift in land and drift != HOME:
        step_to(trek, drift)
        journey.spoor = ""
    trek.say("#trek_drifted#")


def _find_goal(trek: Trek) -> None:
    roll = trek.wildcraft()
    if not trek.wins(roll):
        trek.say("#trek_not_found#", one=roll.who)
        return
    trek.journey.found_on = trek.journey.day
    if trek.journey.goal.cave:
        trek.say("#cave_mouth#", one=roll.who)
    else:
        show_goal(trek)


def _explore(trek: Trek) -> None:
    journey = trek.journey
    journey.explored.append(journey.at)
    if not trek.wins(trek.wildcraft("lore")):
        trek.say("#trek_nothing#")
        return
    reveal(trek.turn, *neighbours(journey.at))
    discover(trek)
    trek.learn("land")


def _hunt(trek: Trek) -> None:
    roll = trek.wildcraft("hunt")
    if not trek.wins(roll):
        trek.say("#trek_empty_handed#", one=roll.who)
        return
    game = GAME[trek.world.terrain[trek.journey.at]]
    trek.say(f"#{'hunt' if allowed(['animal_harm'], trek.world) else 'plant'}_{trek.habitat}#", one=roll.who)
    trek.gain_rations(sum(max(1, face + game) for face in trek.d6("rations", len(trek.members))))


def _track(trek: Trek) -> None:
    roll = trek.wildcraft("hunt")
    if not trek.wins(roll):
        trek.journey.spoor = ""
        trek.say("#trek_trail_cold#", one=roll.who)
        return
    trek.say("#trek_tracked#", one=roll.who)
    trek.learn("path")
    face_beast(trek).helps.append(trek.line("die.downwind"))
    trek.journey.watch_ends = True
    size_up(trek, surprise=0)


def _camp(trek: Trek) -> None:
    trek.journey.watch = NIGHT
    if trek.can_eat:
        trek.eat_and_rest()
    else:
        trek.journey.rations = 0
        trek.tire()
        trek.say("#trek_unfed#")
    # The six-sided printing has no die of its own for the night.
    row = trek.doom_die("camp" if trek.world.settings.wilds_die == "wilds" else "wilds-d6")
    befall(trek, "quiet" if row in QUIET_IN_CAMP else row, in_camp=True)
