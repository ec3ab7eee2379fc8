"""The bot that follows Skip-Buno-10's strategy guides, and nothing else. Each switch is one rule.

The printed game has one guide, and a game that limits Uno plays, like our fair version, the other.
"""

from skipbo_sim.bots.people import FULL_SIGHT, Sight, notices, people
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.games.skipbuno.bots.saving import take_for_phase
from skipbo_sim.games.skipbuno.bots.tactics import (
    add_to_a_group,
    announce_phase,
    answer_draw_two,
    build_on_a_pile,
    draw_or_end,
    go_on_laying,
    match_on_uno,
    shed_anything,
    shed_wild,
    swap_for_wild,
)
from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    EVERY_CARD,
    FACES,
    WILD,
    WILD_AS_NUMBER,
    colour_of,
    face_of,
    just,
    numbers_among,
    of_colour,
    of_face,
    of_numbers,
)
from skipbo_sim.games.skipbuno.choices import (
    MoveList,
    free_for,
    has_wild_for,
    list_takes,
    must_keep_cards,
    open_groups,
)
from skipbo_sim.games.skipbuno.moves import (
    DRAW,
    FIRST_GROUP,
    FIRST_PILE,
    NO_MOVE,
    UNO,
    announced,
    card_of,
    place_of,
    play,
)
from skipbo_sim.games.skipbuno.places.deck import can_draw
from skipbo_sim.games.skipbuno.places.groups import run_ends
from skipbo_sim.games.skipbuno.places.phases import (
    cards_in,
    closest_phase,
    naturals_for,
    naturals_needed,
)
from skipbo_sim.games.skipbuno.places.uno import colour_shown, matching, uno_is_open
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import RUN, Hand, Table
from skipbo_sim.native.bits import has, highest, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import read_as, scratch


class _Guide(SettingsRecord):
    chain_colours = option(True, "As printed: empty a colour, and leave it by a shared number")
    look_ahead = option(True, "As printed: move to a colour that can be left again")
    uno_first = option(True, "As printed: play on the Uno pile before any other")
    skip_the_phase = option(True, "As printed: don't lay the phase")
    draw_first = option(True, "As printed: draw before playing from a large hand")
    lay_with_wilds = option(True, "With an Uno limit: lay the phase at once, even with wilds")
    finish_the_phase = option(True, "With an Uno limit: one card short of it, take or draw a card")
    take_wilds = option(True, "With an Uno limit: take any wild that lies face up")
    take_a_match = option(True, "With an Uno limit: with no match, take one that lies face up")
    bridge = option(True, "With an Uno limit: fill a gap on a pile or a run with a wild")
    swap = option(True, "With an Uno limit: swap a laid wild for its card")
    high_card_last = option(True, "With an Uno limit: play there last, and the highest card")


_LARGE_HAND = 8
_TO_A_LINK, _PAST_A_LINK = 2, 3  # Cards that one has to think of.


@inlined
def _links(cards: int, colour: int) -> int:
    """The cards of that colour whose number or sign is held in another colour too."""
    others, faces = cards & ~of_colour(colour), 0
    for other in range(COLOURS):
        faces |= others >> FACES * other & (1 << FACES) - 1
    return cards & of_colour(colour) & of_numbers(faces)


@compiled
def _leads_on(cards: int, link: int) -> bool:
    """Whether the link leads to a colour that has a further link."""
    rest = cards & ~of_colour(colour_of(link))
    twins = rest & of_face(face_of(link))
    while twins:
        if _links(rest, colour_of(lowest(twins))) & ~of_face(face_of(link)):
            return True
        twins = without_lowest(twins)
    return False


@compiled
def _chain(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    """Every card of the colour on top, with a link to another colour last."""
    fitting = free_for(table, hand, UNO) & matching(table.uno_top)
    looks_ahead = guide.look_ahead and sight.cards_ahead >= _PAST_A_LINK
    if not (fitting and guide.chain_colours and sight.cards_ahead >= _TO_A_LINK):
        return match_on_uno(table, hand, EVERY_CARD)
    colour = colour_shown(table.uno_top)
    if fitting & of_colour(colour):
        links = _links(hand.cards, colour)
        while looks_ahead and without_lowest(links):
            if _leads_on(hand.cards, lowest(links)):
                break
            links = without_lowest(links)
        own = fitting & of_colour(colour)
        return play(highest(own & ~(links & -links) or own), UNO)
    while looks_ahead and without_lowest(fitting):
        if _links(hand.cards & ~just(lowest(fitting)), colour_of(lowest(fitting))):
            break
        fitting = without_lowest(fitting)
    return play(lowest(fitting), UNO)


@inlined
def _on_a_group_or_pile(table: Table, hand: Hand, sight: Sight) -> int:
    missed = sight.overlooked
    return add_to_a_group(table, hand, missed) or build_on_a_pile(table, hand, EVERY_CARD, missed)


@compiled
def _as_printed(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    is_large = table.seats[table.seat].hand_size >= _LARGE_HAND
    has_begun = table.turn.drawn or table.turn.played
    if guide.draw_first and is_large and not has_begun and can_draw(table):
        return DRAW
    move = NO_MOVE
    if table.rules.phase_to_go_out or not guide.skip_the_phase:
        move = announce_phase(table, hand)
    if move or must_keep_cards(table):
        return move
    on_uno = _chain(table, hand, guide, sight)
    if on_uno and guide.uno_first:
        return on_uno
    return _on_a_group_or_pile(table, hand, sight) or on_uno or shed_wild(table, hand)


@compiled
def _naturals_in(table: Table, hand: Hand, phase: int) -> int:
    number, _, key = announced(phase)
    return naturals_for(table.phase, hand, number, key) if phase else 0


@compiled
def _first_take(table: Table, hand: Hand, guide: _Guide) -> int:
    """A face-up card to take as the turn begins, or a draw for the phase."""
    moves = scratch(MoveList).moves
    takes = moves[: list_takes(table, moves, int64(0))]
    for take in takes:
        if guide.take_wilds and card_of(take) == WILD:
            return int64(take)
    if guide.finish_the_phase and not table.seats[table.seat].phase_down:
        closest = closest_phase(table.phase, hand, int64(1))
        if naturals_needed(table.phase, hand) - _naturals_in(table, hand, closest) == 1:
            return take_for_phase(table, hand) or DRAW * can_draw(table)
    if guide.take_a_match and not hand.cards & matching(table.uno_top):
        for take in takes:
            if place_of(take) != UNO and just(card_of(take)) & matching(table.uno_top):
                return int64(take)
    return NO_MOVE


@compiled
def _bridge(table: Table, hand: Hand, sight: Sight) -> int:
    """A wild where a held card can follow it: on a Skip-Bo pile, or at either end of a run."""
    numbers = numbers_among(hand.cards)
    for pile in range(PILES):
        place = FIRST_PILE + pile
        is_open = notices(sight, place) and has_wild_for(table, hand, place)
        if is_open and has(numbers, max(table.piles[pile].needs, 1) + 1):
            return play(WILD, place)
    for index in range(open_groups(table)):
        group, place = table.groups[index], FIRST_GROUP + index
        if group.kind == RUN and notices(sight, place) and has_wild_for(table, hand, place):
            above, below = 1 << group.key + group.size, 1 << group.key >> 1
            ends = run_ends(group) & (above & numbers >> 1 | below & numbers << 1)
            if ends:
                return play(WILD_AS_NUMBER + highest(ends), place)
    return NO_MOVE


@compiled
def _highest_match(table: Table, hand: Hand) -> int:
    fitting = free_for(table, hand, UNO) & matching(table.uno_top)
    for face in range(FACES - 1, -1, -1):
        if fitting & of_face(face) and uno_is_open(table):
            return play(lowest(fitting & of_face(face)), UNO)
    return NO_MOVE


@compiled
def _with_an_uno_limit(table: Table, hand: Hand, guide: _Guide, sight: Sight) -> int:
    turn = table.turn
    move = NO_MOVE if turn.drawn or turn.played else _first_take(table, hand, guide)
    if not (move or turn.owes_wild):
        phase = announce_phase(table, hand)
        if guide.lay_with_wilds or _naturals_in(table, hand, phase) >= cards_in(table.phase):
            move = phase
    if move or must_keep_cards(table):
        return move
    if not turn.owes_wild:
        move = NO_MOVE if guide.high_card_last else match_on_uno(table, hand, EVERY_CARD)
        move = move or (swap_for_wild(table, hand) if guide.swap else NO_MOVE)
        move = move or _on_a_group_or_pile(table, hand, sight)
    if not move and guide.bridge and sight.cards_ahead > 1:
        move = _bridge(table, hand, sight)
    if not (move or turn.owes_wild):
        move = _highest_match(table, hand)
    return move or shed_anything(table, hand, sight.overlooked)


@inlined
def _choose_with(table: Table, hand: Hand, agent: Agent, sight: Sight) -> int:
    guide = read_as(agent.bot.parameters, _Guide)
    if table.turn.to_lay:
        return go_on_laying(table, hand)
    if table.turn.must_answer:
        return answer_draw_two(table, hand)
    if table.rules.uno_plays_per_turn or table.turn.owes_wild:
        return _with_an_uno_limit(table, hand, guide, sight) or draw_or_end(table, hand)
    return _as_printed(table, hand, guide, sight) or draw_or_end(table, hand)


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    return _choose_with(table, hand, agent, FULL_SIGHT)


@inlined
def _count_places(table: Table) -> int:
    """Each gets a bit in `Sight.overlooked`, but that of the Uno pile is never read."""
    return FIRST_GROUP + table.group_count


BOT = Bot(
    "pupil",
    "Follows the rules of thumb in the strategy guides, as a person could, and nothing else.",
    choose,
    options_of(_Guide),
)
PEOPLE = people(
    _Guide,
    _choose_with,
    _count_places,
    # A table of players who take whatever they can play passes one card round for ever.
    casual_lacks=("skip_the_phase", "draw_first", "take_wilds", "take_a_match"),
    beginner_also_lacks=("look_ahead", "swap"),
)
