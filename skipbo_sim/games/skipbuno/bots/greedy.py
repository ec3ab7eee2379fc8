"""The reference bot, defined exactly so that other programs can reproduce its figures."""

from skipbo_sim.core.bots import Bot, Mind
from skipbo_sim.core.jit import inlined
from skipbo_sim.games.skipbuno.bots.tactics import (
    add_to_a_group,
    announce_phase,
    build_on_a_pile,
    draw_or_end,
    go_on_laying,
    match_on_uno,
    shed_wild,
)
from skipbo_sim.games.skipbuno.cards import EVERY_CARD
from skipbo_sim.games.skipbuno.choices import must_keep_cards
from skipbo_sim.games.skipbuno.moves import NO_MOVE
from skipbo_sim.games.skipbuno.state import Hand, Table


@inlined
def choose(table: Table, hand: Hand, mind: Mind) -> int:
    turn = table.turn
    if turn.to_lay:
        return go_on_laying(table, hand)
    # Shedding never completes a phase, so one look before the first play is enough.
    move = NO_MOVE if turn.played else announce_phase(table, hand)
    if not move and not must_keep_cards(table):
        if not turn.owes_wild:
            move = (
                add_to_a_group(table, hand)
                or build_on_a_pile(table, hand, EVERY_CARD)
                or match_on_uno(table, hand, EVERY_CARD)
            )
        move = move or shed_wild(table, hand)
    return move or draw_or_end(table, hand)


BOT = Bot(
    "greedy",
    "Lays its phase if it holds it, sheds what it can card by card, and draws only when it must.",
    choose,
)
