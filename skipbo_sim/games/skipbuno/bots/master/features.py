"""What Skip-Buno-10's network is told. A turn that could go on is told as if it ended."""

from skipbo_sim.bots.network.features import ActiveFeatures, Feature, Features, tell, tell_if
from skipbo_sim.engine.contract import DRAWS, GOES_ON, TURN_ENDS, WINS_ROUND
from skipbo_sim.games.shared.reach import reach_past, reach_with, steps_from_a_pile
from skipbo_sim.games.skipbuno.bots.master.foresight import PHASE_FAR, Position, missing_for_phase
from skipbo_sim.games.skipbuno.bots.master.leads import (
    Leads,
    find_leads,
    has_quick_rounds,
    starts_to_come,
)
from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    DRAW_TWO,
    NUMBER_CARDS,
    REVERSE,
    SKIP,
    TOP_NUMBER,
    WILD,
    face_of,
    numbers_among,
    of_colour,
)
from skipbo_sim.games.skipbuno.places.groups import group_takes
from skipbo_sim.games.skipbuno.places.hands import points_in
from skipbo_sim.games.skipbuno.places.phases import cards_in
from skipbo_sim.games.skipbuno.places.skipbo import numbers_needed
from skipbo_sim.games.skipbuno.places.uno import colour_shown, matching
from skipbo_sim.games.skipbuno.rules import MAX_ROUNDS, MAX_SEATS, PILES, ROTATE
from skipbo_sim.games.skipbuno.state import COLOUR, Hand, Seat, Table
from skipbo_sim.native.bits import has, how_many, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, scratch

_OUTCOMES = WINS_ROUND + 1
_SIZES = 17

FEATURES = Features(128)
_of = FEATURES.of
_TABLE = _of("table", players=MAX_SEATS + 1, uno_limit=4, outcome=_OUTCOMES)
_STANDING = _of("standing", rounds_left=MAX_ROUNDS, lead_in_fifties=13, is_quick=2)
_ODDS = _of("odds", log_odds_in_halves=21, is_quick=2, outcome=_OUTCOMES)
_LEAD_ON_SECOND = _of("lead_on_second", lead_in_forties=15, is_late=2)
_STARTS = _of("starts", own=4, leaders=4, is_quick=2)
_ROUND = _of("round", round=MAX_ROUNDS + 1, phase_down=2, outcome=_OUTCOMES)
_NEXT_STARTER = _of("next_starter", seats_on=MAX_SEATS, is_quick=2)
_HAND = _of("hand", cards=_SIZES, is_quick=2, outcome=_OUTCOMES)
_POINTS = _of("points", points_in_fives=36, is_last_round=2)
_WILDS = _of("wilds", wilds=5, phase_down=2, outcome=_OUTCOMES)
_WILDS_IN_HAND = _of("wilds_in_hand", wilds=4, others=12, outcome=_OUTCOMES)
_PHASE = _of("phase", missing=PHASE_FAR + 1, cards_beyond=8, outcome=_OUTCOMES)
_PHASE_KIND = _of("phase_kind", missing=PHASE_FAR + 1, round=MAX_ROUNDS + 1)
_DRAWN_FOR_PHASE = _of("drawn_for_phase", missing=PHASE_FAR + 1, phase_down=2, cards_beyond=9)
_STUCK = _of("stuck", cards=12, uno_limit=4, outcome=_OUTCOMES)
_STUCK_DESPITE_WILDS = _of("stuck_despite_wilds", cards=10, wilds=3, outcome=_OUTCOMES)
_OUTLETS = _of("outlets", cards=6, phase_down=2, outcome=_OUTCOMES)
_MATCHES = _of("matches", cards=5, uno_limit=4, outcome=_OUTCOMES)
_COLOURS = _of("colours", colours=COLOURS + 1, most_of_one=6, outcome=_OUTCOMES)
_ACTIONS = _of("actions", skips=3, reverses=3, draw_twos=3)
_NEIGHBOURS = _of("neighbours", pairs=7, twins=5)
_NUMBER = _of("number", number=TOP_NUMBER + 1, copies=4, phase_down=2)
_NUMBER_PLACE = _of("number_place", above_pile=7, copies=3, has_outlet=2)
_PILE = _of("pile", needs=TOP_NUMBER + 1)
_TURN = _of("turn", skips=2, draw_twos=3, outcome=_OUTCOMES)
_TO_PLAY_NEXT = _of("to_play_next", cards=_SIZES, phase_down=2, outcome=_OUTCOMES)
_TO_LOSE_TURN = _of("to_lose_turn", cards=_SIZES, is_leader=2, draw_twos=3)
_THREAT = _of("threat", cards=8, phase_down=2, own_cards=8)
_THREAT_PLACE = _of("threat_place", cards=8, turns_until=5, outcome=_OUTCOMES)
_LEADER = _of("leader", cards=_SIZES, outcome=_OUTCOMES)
_RIVALS = _of("rivals", mean_cards=_SIZES, outcome=_OUTCOMES)
_OPEN_NUMBERS = _of("open_numbers", numbers=TOP_NUMBER + 2, next_is_down=2)
_UNO_TOP = _of("uno_top", kind=3, colour=COLOURS)
_BETWEEN_ROUNDS = _of("between_rounds", log_odds_in_halves=21, is_quick=2)
_STANDING_BETWEEN = _of("standing_between", rounds_left=MAX_ROUNDS, starts_next=2, uno_limit=4)
_NEXT_FAILED = FEATURES.remembered("next_failed", cards=6, new_numbers=PILES + 1, on_uno=3)
_THREAT_FAILED = FEATURES.remembered("threat_failed", cards=5, new_numbers=PILES + 1, on_uno=3)
_UNO_FOR_NEXT = _of("uno_for_next", kind=3, colour=COLOURS, cards=6)
_PILE_FOR_NEXT = _of("pile_for_next", needs=TOP_NUMBER + 1, cards=5)
_TWO_THREATS = _of("two_threats", cards=6, second=8, is_leader=2)
_POINTS_AT_RISK = _of("points_at_risk", points_in_tens=10, threat=6, turns_until=3)
_RIVALS_DOWN = _of("rivals_down", rivals=4, open_numbers=9, phase_down=2)
_COLOUR = _of("colour", colour=COLOURS, cards=5, is_shown=2)
_KINDS = _of("kinds", actions=4, numbers=7, wilds=3)
_RACE = _of("race", stuck=8, wilds=3, threat=6)
_NEAR_GROUPS = _of("near_groups", numbers=5, phase_down=2, wilds=3)
_ODDS_BY_RULES = _of("odds_by_rules", log_odds_in_halves=21, is_quick=2, rotates=2)
_QUICK_STANDING = _of("quick_standing", rounds_left=MAX_ROUNDS, log_odds=9, rotates=2)
_QUICK_LEADS = _of("quick_leads", lead_in_forties=13, second_in_forties=5, rotates=2)


@inlined
def _outcome_of(position: Position) -> int:
    return TURN_ENDS if position.outcome == GOES_ON else position.outcome


@inlined
def _tell_standing(position: Position, active: ActiveFeatures, leads: Leads) -> None:
    table, outcome, is_quick = (
        position.table,
        _outcome_of(position),
        has_quick_rounds(position.table),
    )
    player, leader = table.seats[table.seat], table.seats[leads.leader]
    left, limit = table.rules.rounds - table.round, table.rules.uno_plays_per_turn
    active.guess, points = leads.log_odds, points_in(position.hand)
    active.stakes = leads.stakes
    tell(active, _TABLE, table.players, limit, outcome)
    tell(active, _STANDING, left, int(leads.lead + 375) // 50, is_quick)
    tell(active, _ODDS, int(2 * leads.log_odds + 12), is_quick, outcome)
    rotates, more = table.rules.starter == ROTATE, int(leads.lead_on_second - leads.lead) // 40
    tell(active, _ODDS_BY_RULES, int(2 * leads.log_odds + 12), is_quick, rotates)
    tell_if(active, is_quick, _QUICK_STANDING, left, int(leads.log_odds + 5), rotates)
    tell_if(active, is_quick, _QUICK_LEADS, int(leads.lead + 260) // 40, more, rotates)
    tell(active, _LEAD_ON_SECOND, int(leads.lead_on_second + 260) // 40, left < 3)
    starts = starts_to_come(table, int64(table.seat)), starts_to_come(table, leads.leader)
    tell(active, _STARTS, starts[0], starts[1], is_quick)
    tell(active, _ROUND, table.round, player.phase_down, outcome)
    seats_on = (table.seat + 2 * table.players - table.starter - 1) % table.players
    tell_if(active, left > 0, _NEXT_STARTER, seats_on, is_quick)
    tell(active, _HAND, player.hand_size, is_quick, outcome)
    tell(active, _POINTS, points // 5, left == 0)
    tell(active, _LEADER, leader.hand_size, outcome)


@inlined
def _copies_of(hand: Hand, numbers: int) -> int:
    count = 0
    for number in range(TOP_NUMBER + 1):
        count += hand.faces[number] * has(numbers, number)
    return count


@inlined
def _tell_hand(
    position: Position, active: ActiveFeatures, needed: int, open_numbers: int, threat: int
) -> None:
    table, hand, outcome = position.table, position.hand, _outcome_of(position)
    player, wilds, room = table.seats[table.seat], hand.copies[WILD], table.rules.uno_plays_per_turn
    held, others = numbers_among(hand.cards), player.hand_size - wilds
    outlets = _copies_of(hand, open_numbers)
    rest = held & ~(open_numbers * player.phase_down)
    free = reach_with(needed, rest & ~1)
    stuck = others - outlets * player.phase_down
    bridged = reach_past(free, free, rest & ~1) if wilds else free
    tell(active, _WILDS, wilds, player.phase_down, outcome)
    tell(active, _WILDS_IN_HAND, wilds, others, outcome)
    tell(active, _STUCK, stuck - how_many(rest & free), room, outcome)
    tell(active, _STUCK_DESPITE_WILDS, stuck - how_many(rest & bridged), wilds, outcome)
    tell(active, _OUTLETS, outlets, player.phase_down, outcome)
    tell(active, _MATCHES, how_many(hand.cards & matching(table.uno_top)), room, outcome)
    colours, most = 0, 0
    for colour in range(COLOURS):
        colours += hand.cards & of_colour(colour) != 0
        cards = how_many(hand.cards & of_colour(colour))
        most = max(most, cards)
        tell(active, _COLOUR, colour, cards, colour == colour_shown(table.uno_top))
    tell(active, _COLOURS, colours, most, outcome)
    tell(active, _ACTIONS, hand.faces[SKIP], hand.faces[REVERSE], hand.faces[DRAW_TWO])
    actions = int64(hand.faces[SKIP]) + hand.faces[REVERSE] + hand.faces[DRAW_TWO]
    tell(active, _KINDS, actions, others - actions, wilds)
    tell(active, _RACE, stuck - how_many(rest & free), wilds, threat - 1)
    near = held & ~open_numbers & (open_numbers << 1 | open_numbers >> 1)
    tell(active, _NEAR_GROUPS, how_many(near), player.phase_down, wilds)
    tell(active, _NEIGHBOURS, how_many(held & held >> 1), _copies_of(hand, held) - how_many(held))
    beyond = player.hand_size - cards_in(table.phase)
    missing, at_first = missing_for_phase(table, hand), position.missing_at_first
    tell_if(active, outcome == DRAWS, _DRAWN_FOR_PHASE, at_first, player.phase_down, beyond + 4)
    tell_if(active, not player.phase_down, _PHASE, missing, beyond + 2, outcome)
    tell_if(active, not player.phase_down, _PHASE_KIND, missing, table.round)
    for number in range(TOP_NUMBER + 1):
        copies, above = hand.faces[number], steps_from_a_pile(needed, number)
        tell_if(active, copies > 0, _NUMBER, number, copies - 1, player.phase_down)
        tell_if(active, copies > 0, _NUMBER_PLACE, above, copies - 1, has(open_numbers, number))


@inlined
def _tell_last_turn(table: Table, active: ActiveFeatures, feature: Feature, rival: Seat) -> None:
    """What fitted then, they would have played."""
    new = how_many(numbers_needed(table) & ~int64(rival.needed))
    on_uno = (rival.passed_on != 0) + (rival.passed_on == colour_shown(table.uno_top) + 1)
    tell_if(active, rival.needed != 0, feature, rival.hand_size - 1, new, on_uno)


@inlined
def _tell_rivals(position: Position, active: ActiveFeatures, open_numbers: int) -> int:
    """In the order in which they would play, if the turn ended now. Returns the fewest cards."""
    table, turn, outcome = position.table, position.table.turn, _outcome_of(position)
    players, step = int64(table.players), table.direction * (1 - 2 * turn.reversed)
    first = (table.seat + players + step) % players
    next_to_play, leads = (first + players + step * turn.skips) % players, scratch(Leads)
    find_leads(table, position.hand, next_to_play, leads)
    _tell_standing(position, active, leads)
    to_play = table.seats[next_to_play]
    seat, threat, fewest, until, total = first, first, 1 << 30, 0, 0
    second, down = fewest, 0
    for place in range(players - 1):
        waits = players if turn.skips and place == 0 else place
        cards = table.seats[seat].hand_size + 2 * turn.draw_twos * (place == 0)
        total, down = total + cards, down + table.seats[seat].phase_down
        second = min(second, max(fewest, cards + (waits == players) * 3))
        if cards + (waits == players) * 3 < fewest:
            threat, fewest, until = seat, cards + (waits == players) * 3, waits
        seat += step
        seat += players * (seat < 0) - players * (seat == players)
    tell(active, _TURN, turn.skips, turn.draw_twos, outcome)
    tell(active, _TO_PLAY_NEXT, to_play.hand_size, to_play.phase_down, outcome)
    skipped, own = table.seats[first].hand_size, table.seats[table.seat].hand_size
    tell_if(active, turn.skips, _TO_LOSE_TURN, skipped, first == leads.leader, turn.draw_twos)
    tell(active, _THREAT, fewest - 1, table.seats[threat].phase_down, own)
    tell(active, _THREAT_PLACE, fewest - 1, until, outcome)
    tell(active, _RIVALS, total // (players - 1), outcome)
    tell(active, _OPEN_NUMBERS, how_many(open_numbers), to_play.phase_down)
    player, top = table.seats[table.seat], table.uno_top
    _tell_last_turn(table, active, _NEXT_FAILED, to_play)
    _tell_last_turn(table, active, _THREAT_FAILED, table.seats[threat])
    kind = 2 if top >= WILD else int64(face_of(top) > TOP_NUMBER)
    tell(active, _UNO_TOP, kind, colour_shown(top))
    tell(active, _UNO_FOR_NEXT, kind, colour_shown(top), to_play.hand_size - 1)
    for pile in range(PILES):
        tell(active, _PILE, table.piles[pile].needs)
        tell(active, _PILE_FOR_NEXT, table.piles[pile].needs, to_play.hand_size >> 1)
    tell(active, _TWO_THREATS, fewest - 1, second - 1, threat == leads.leader)
    tell(active, _POINTS_AT_RISK, points_in(position.hand) // 10, fewest - 1, until)
    tell(active, _RIVALS_DOWN, down, how_many(open_numbers), player.phase_down)
    return fewest


@compiled
def _describe_between_rounds(position: Position, active: ActiveFeatures) -> None:
    table, leads = position.table, scratch(Leads)
    clear_record(active)
    find_leads(table, position.hand, int64(table.seat), leads)
    _tell_standing(position, active, leads)
    tell(active, _BETWEEN_ROUNDS, int(2 * leads.log_odds + 12), has_quick_rounds(table))
    starts = table.rules.starter == ROTATE and (table.starter + 1) % table.players == table.seat
    left = table.rules.rounds - table.round
    tell(active, _STANDING_BETWEEN, left, starts, table.rules.uno_plays_per_turn)


@inlined
def describe(position: Position, active: ActiveFeatures) -> None:
    if position.is_between_rounds:
        _describe_between_rounds(position, active)
        return
    table, open_numbers = position.table, 0
    for index in range(table.group_count):
        group = table.groups[index]
        # A colour group takes any number, but only in its colour: count those that are held.
        among = position.hand.cards if group.kind == COLOUR else NUMBER_CARDS
        open_numbers |= numbers_among(group_takes(group) & among)
    threat = _tell_rivals(position, active, open_numbers)
    _tell_hand(position, active, numbers_needed(table), open_numbers, threat)
