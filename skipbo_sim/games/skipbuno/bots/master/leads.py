"""Who is ahead in Skip-Buno-10, counting the cards still held and the rounds still to start."""

import numpy as np

from skipbo_sim.games.skipbuno.cards import WILD
from skipbo_sim.games.skipbuno.places.hands import points_in
from skipbo_sim.games.skipbuno.rules import ROTATE
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import Record

_USUAL_CARD = 8.3  # In points.
_KEPT_WILD = 25  # In a long round a wild will be played, so its points are left out.
_START_WORTH = 110.0  # The points that it saves, where the starter mostly goes out at once.
_LOG_ODDS_OF_A_POINT = 0.03  # With one round to play.
_FAR_AHEAD = 1e9


class Leads(Record):
    """The mover's, in points, as they are expected at the end of the game."""

    leader: int  # The rival who is best placed.
    lead: float
    lead_on_second: float
    log_odds: float  # Of beating all of them.
    stakes: float  # What a point is worth, where 1 is its worth with four rounds to play.


@inlined
def has_quick_rounds(table: Table) -> bool:
    """Whether most turns can play out a whole hand."""
    return table.rules.uno_plays_per_turn == 0 and not table.rules.phase_to_go_out


@inlined
def starts_to_come(table: Table, seat: int) -> int:
    players = int64(table.players)
    wait = (seat + 2 * players - table.starter - 1) % players
    starts = (table.rules.rounds - table.round + players - 1 - wait) // players
    return starts * (table.rules.starter == ROTATE)


@inlined
def _loss_in_a_long_round(cards: int, points: float) -> float:
    return 10 + (8 * cards + points) / 3


@inlined
def _smaller(first: float, second: float) -> float:
    """-log(exp(-first) + exp(-second)), roughly. `exp` itself differs between systems."""
    closeness = max(0.0, 1 - abs(first - second) / 3.2)
    return min(first, second) - 0.69 * closeness * closeness


@inlined
def find_leads(table: Table, hand: Hand, to_play: int, leads: Leads) -> None:
    """As if the mover's turn ended now, and the seat `to_play` came next."""
    player, is_quick = table.seats[table.seat], has_quick_rounds(table)
    is_out, start_worth = player.hand_size == 0, _START_WORTH * is_quick
    own = float(points_in(hand))
    if not is_out and not is_quick:
        own = _loss_in_a_long_round(player.hand_size, own - _KEPT_WILD * hand.copies[WILD])
    own += player.score - start_worth * starts_to_come(table, int64(table.seat))
    rounds = table.rules.rounds - table.round + (0.25 if is_out else 0.7)
    slope = _LOG_ODDS_OF_A_POINT / np.sqrt(rounds)
    leads.stakes = 2 / np.sqrt(max(rounds, 0.7))
    leads.lead = leads.lead_on_second = leads.log_odds = _FAR_AHEAD
    for seat in range(table.players):
        if seat == table.seat:
            continue
        rival = table.seats[seat]
        loss = _USUAL_CARD * rival.hand_size
        if not is_out and not is_quick:
            loss = _loss_in_a_long_round(rival.hand_size, loss)
        elif not is_out and seat == to_play:
            loss /= 6
        lead = rival.score + loss - start_worth * starts_to_come(table, seat) - own
        leads.log_odds = _smaller(leads.log_odds, slope * lead)
        leads.lead_on_second = min(leads.lead_on_second, max(lead, leads.lead))
        if lead < leads.lead:
            leads.leader, leads.lead = seat, lead
