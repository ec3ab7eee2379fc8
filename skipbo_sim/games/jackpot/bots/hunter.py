"""The bot that plays for the chips in the unit."""

from skipbo_sim.core.bits import has
from skipbo_sim.core.bots import Bot, Mind
from skipbo_sim.core.jit import inlined
from skipbo_sim.core.options import Option, options_layout
from skipbo_sim.core.records import read_as
from skipbo_sim.games.jackpot.bots.doors import richest_door
from skipbo_sim.games.jackpot.bots.plans import by_a_door, plan
from skipbo_sim.games.jackpot.bots.weights import weights
from skipbo_sim.games.jackpot.cards import JACKPOT
from skipbo_sim.games.jackpot.moves import NO_MOVE, hand_play
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, Table

PARAMETERS = (
    *weights(aim_doors=True, payout_worth=1.5, keep_jackpot=3.0),
    Option("pounce_at", 5.0, "The expected payout that it drops all else for", 0, 50),
)
_SETTINGS = options_layout(PARAMETERS)


@inlined
def _pounce(table: Table, hand: Hand, least: float) -> int:
    """The Jackpot card in the hand that opens the richest door, if that pays enough."""
    best = NO_MOVE
    for pile in range(PILES):
        card = need_of(table, pile) + JACKPOT
        if has(hand.cards, card):
            payout = richest_door(table, pile)[1]
            if payout >= least:
                best, least = hand_play(card, pile), payout
    return best


@inlined
def choose(table: Table, hand: Hand, mind: Mind) -> int:
    play = _pounce(table, hand, read_as(mind.bot.parameters, _SETTINGS).pounce_at)
    return by_a_door(table, play, mind) if play else plan(table, hand, mind, True)


BOT = Bot(
    "hunter",
    "Tracks what went into each slot and what came out,"
    " and aims Jackpot cards at the richest door.",
    choose,
    PARAMETERS,
)
