"""The walk home, and what an expedition leaves behind."""

from msgspec.structs import replace

from journal.rules.expedition.errand import conclude_errand
from journal.rules.expedition.finds import keep, map_wonder, unfound
from journal.rules.expedition.journey import Journey
from journal.rules.expedition.tale import STRAND, retell
from journal.rules.expedition.trek import Trek
from journal.rules.town import add_site, change_stores, pass_days
from journal.rules.turn import Step, Turn
from journal.story.english import counted, sentence_case
from journal.story.pronouns import with_pronouns_throughout
from journal.story.wilds import wilds
from journal.world.facts import Lost, Narrated, Revised, TrailWalked
from journal.world.hexes import HOME, distance
from journal.world.marks import listed, mark

RATIONS_TO_A_STORE = 10
DAYS_LATE = 3
THREAD_YEARS = 8


class Homecoming(Step):
    journey: Journey
    was_played: bool = True

    def resolve(self, turn: Turn, answer: str) -> None:
        trek = Trek(turn, self.journey)
        journey, errand = trek.journey, self.journey.goal.errand
        if not (journey.result and trek.members):
            journey.result = "oracle"
        at_goal = "" if errand else _settle_goal(trek)
        trek.show(at_goal * self.was_played)
        retell(trek, at_goal, was_seen=self.was_played)
        on_the_road = _walk_home(trek) if self.was_played else ""
        if journey.trail:
            turn.emit(TrailWalked((HOME, *journey.trail)))
        if errand:
            _end_errand(trek, on_the_road)
        else:
            _end_own_journey(trek, on_the_road)
        _unload(trek)
        _leave_thread(trek)
        if self.was_played:
            turn.remark(trek.line("status.retold", span=counted(trek.journey.day, "days")))


def _end_errand(trek: Trek, on_the_road: str) -> None:
    """The card tells the homecoming, so all that is added is what it could not know."""
    turn = trek.turn
    hurt = trek.hurt
    if hurt and not (on_the_road or trek.dead):
        on_the_road = trek.words("#home_still_hurt#", one=hurt[0])
    before = len(turn.facts)
    conclude_errand(trek, _return(trek) if trek.dead else "")
    afterword = f"{on_the_road} {_leave_place(trek)}".strip()
    told = [fact for fact in turn.facts[before:] if isinstance(fact, Narrated)]
    if told and afterword:
        afterword = sentence_case(with_pronouns_throughout(afterword, trek.world.people))
        turn.emit(Revised(told[-1].id, f"{told[-1].text} {afterword}"))


def _end_own_journey(trek: Trek, on_the_road: str) -> None:
    journey = trek.journey
    thread = trek.world.things.get(journey.goal.thread)
    told = [on_the_road, _return(trek) if trek.dead or not on_the_road else "", _leave_place(trek)]
    if thread and thread.lost is None and journey.result != "oracle":
        place = trek.brought("site")[-1].id
        trek.turn.emit(Lost(thread.id))
        trek.narrate(*told, trek.words("#home_answered#", thread=thread.id, place=place), strand=STRAND)
        trek.ask_player("#home_thread_question#", place=place)
    else:
        unanswered = trek.words("#home_unanswered#") if thread and thread.lost is None else ""
        trek.narrate(*told, unanswered, strand=STRAND)
        trek.ask_player("#home_question#" if trek.members else "#home_question_nobody#")


def _settle_goal(trek: Trek) -> str:
    """For a goal that no card tells. Returns the telling."""
    journey, is_won = trek.journey, trek.journey.result != "oracle"
    if not (trek.members and trek.is_at_goal):
        return ""
    wonder, one = wilds().wonders.get(journey.goal.wonder), trek.goal_contest().who
    if wonder:
        map_wonder(trek.turn, wonder, journey.goal.at, is_understood=is_won)
    if not is_won:
        return "" if journey.turning_back else trek.words("#trek_baffled#" if wonder else "#trek_bare#", one=one)
    if wonder:
        return trek.words(wonder.use, one=one)
    if (find := unfound(trek)) and keep(trek, find.name, find.tag, one):
        return trek.words(f"#trek_searched# {find.text}", one=one)
    journey.rations += RATIONS_TO_A_STORE
    return trek.words("#trek_loaded#")


def _walk_home(trek: Trek) -> str:
    """One roll. Losing it costs days and food, and gives a first hurt in a party that was worn out or lost."""
    journey = trek.journey = replace(trek.journey, cave=None, foe=None, watch=0, weather="")
    if not (trek.members and journey.trail):
        return ""
    trek.turn.remark(trek.line("status.homeward"))
    roll, days, told = trek.wildcraft("hardy"), (distance(journey.at) + 1) // 2, ""
    if not trek.wins(roll):
        days, journey.rations = days + DAYS_LATE, 0
        if (journey.weariness > 1 or journey.is_lost) and not trek.is_hurt(roll.who):
            told = trek.words("#home_hurt#", one=roll.who)
            trek.wound(roll.who, trek.words("#cause_road#"))
        else:
            trek.say("#home_late#")
    journey.day += days
    pass_days(trek.turn, days)
    return told


def _return(trek: Trek) -> str:
    hurt = trek.hurt
    how = "nobody" if not trek.members else "bereaved" if trek.dead else "limping" if hurt else "all"
    dead, span = listed([*map(mark, trek.dead)]), counted(trek.journey.day, "days")
    return trek.words(f"#home_{how}#", one=hurt[0] if hurt else "", dead=dead, span=span)


def _unload(trek: Trek) -> None:
    if trek.members and trek.journey.rations >= RATIONS_TO_A_STORE:
        trek.say("#home_laden#")
        change_stores(trek.turn, 1)


def _leave_place(trek: Trek) -> str:
    """Even a failure puts something on the map. Returns the telling, if the place needs one."""
    journey, turn = trek.journey, trek.turn
    if journey.trail and trek.dead:
        dead = listed([*map(mark, trek.dead)])
        note = trek.line("place.cairn_note", dead=dead, goal=journey.goal.name)
        add_site(turn, trek.line("place.cairn", dead=mark(trek.dead[0])), trek.furthest, note=note, symbol="grave")
    elif not trek.brought("site"):
        note = trek.line("place.camp_note" if journey.trail else "place.unreached_note", goal=journey.goal.name)
        site = add_site(turn, turn.tell("place_name"), trek.furthest, note=note, symbol="camp")
        return trek.words("#home_named#", place=site.id) if journey.trail else ""
    return ""


def _leave_thread(trek: Trek) -> None:
    if trek.brought("thread"):
        return
    sites = trek.brought("site")
    if wonders := [one for site in sites for one in wilds().wonders.values() if one.name == site.name]:
        text, tag = wonders[-1].thread, "mystery"
    else:
        symbol = "#thread_unfinished#" if trek.journey.result == "oracle" else "#thread_further#"
        text, tag = trek.words(symbol, place=sites[-1].id), "journey"
    trek.turn.gain("thread", text, tags=(tag,), due=trek.world.year + THREAD_YEARS)
