"""Drawing an ordinary card: one that fits the town as it is, favouring those that carry its story on."""

from collections.abc import Iterator, Sequence

from journal.rules.turn import Turn
from journal.story.cards import Card
from journal.story.casting import Cast, Casting
from journal.story.flags import allowed, holds
from journal.story.past import dating, is_due, outcome_flags
from journal.story.quoting import quotation
from journal.world.calendar import YEAR
from journal.world.state import Chapter, World

EVENT_KINDS = ("discover", "challenge", "build")
# How much likelier each sort of card is than a plain one. The rarer its chance to be drawn, the more it weighs.
NEXT_IN_CHAIN = 30.0  # a sequel, or a card that something the town learnt has opened
LEADS_ON = 1.5  # for each card in the longest chain that it starts
RARE_RECALL = 4.0  # of a ruin, a lost heirloom, or a thing with a certain tag
DUE_THREAD = 2.5
PARTICULAR = 1.6  # it needs a certain season, or something that the town has
NARROW = 2.5  # on top of that, for fitting only this land, and again for only this season
LOST_HEIRLOOM = 3.0  # on top of RARE_RECALL, since few towns lose one
SEEN_IN_EARLIER_TOWN = 0.01
PLAYERS_OWN = 2000.0  # whoever has written a card wants to see it played


def _followed(world: World, card: Card) -> Chapter | None:
    if not card.follows:
        return None
    earlier = [chapter for chapter in world.chapters if chapter.id == card.follows.card and chapter.choices]
    # A plan of the player's own left nothing that the sequel could know about.
    if not earlier or earlier[-1].choices[-1].choice == "own-plan":
        return None
    return earlier[-1] if world.day - earlier[-1].day >= card.follows.years * YEAR else None


def _weight(turn: Turn, card: Card, threads_due: bool) -> float:
    chains = turn.content.chains
    weight = LEADS_ON ** chains.length_after(card.id)
    if card.id in chains.led_to:
        weight *= NEXT_IN_CHAIN
    elif card.recalls:
        role = card.roles[card.recalls]
        weight *= RARE_RECALL if role.tag or role.kind in ("ruin", "lost_heirloom") else 1
        weight *= LOST_HEIRLOOM if role.kind == "lost_heirloom" else 1
        weight *= DUE_THREAD if threads_due and role.kind == "thread" else 1
    elif any(not condition.startswith("not ") for condition in card.when):
        weight *= PARTICULAR * NARROW ** sum(flag in card.when for flag in (turn.world.land, turn.world.season))
    if card.id in turn.world.seen_cards:
        return weight * SEEN_IN_EARLIER_TOWN
    return weight * PLAYERS_OWN if card.id in turn.content.own_cards else weight


def castable(turn: Turn, cards: Sequence[Card]) -> Iterator[tuple[Card, Cast]]:
    """The cards that fit the town as it is, each with its cast, in a weighted shuffle."""
    world, random, flags = turn.world, turn.random, turn.teller.flags()
    threads_due = any(is_due(world, thread) for thread in world.standing("thread"))
    for card in sorted(cards, key=lambda card: random.expovariate(_weight(turn, card, threads_due))):
        past = _followed(world, card)
        past_flags = outcome_flags(past) if past else []
        if (
            (card.follows and not past)
            or not allowed(card.themes, world)
            or not holds(card.when, {*flags, *past_flags})
        ):
            continue
        if not (cast := Casting(world, card, random, recalled=card.recalls, past=past).cast()):
            continue
        cast.flags += past_flags
        if past:
            cast.recalls.append(past.number)
            cast.values.update({f"past.{facet}": text for facet, text in dating(world, past).items()})
        is_of_a_grave = card.recalls and card.roles[card.recalls].kind == "dead"
        mourned = world.people[cast.roles[card.recalls or ""]] if is_of_a_grave else None
        if cast.recalls and (quote := quotation(world, world.chapters[cast.recalls[0] - 1], random, mourned)):
            cast.values.update(quote)
            cast.flags.append("quote")
        scene_flags = turn.teller.flags(cast)
        if sum(allowed(choice.themes, world) and holds(choice.when, scene_flags) for choice in card.choices) > 1:
            yield card, cast


def draw(turn: Turn, kind: str) -> tuple[Card, Cast] | None:
    """A new card of that kind, or failing that of any kind, or failing that one that has been seen."""
    drawn = {*(chapter.id for chapter in turn.world.chapters), *turn.world.skipped_cards}
    cards = turn.content.cards_of(*EVENT_KINDS)
    fresh = [card for card in cards if card.id not in drawn]
    for pile in ([card for card in fresh if card.kind == kind], fresh, [card for card in cards if not card.follows]):
        if found := next(castable(turn, pile), None):
            return found
    return None
