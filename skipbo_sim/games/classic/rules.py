"""Classic Skip-Bo's rule options, and its rules in words."""

from typing import Any

from skipbo_sim.engine.settings import SettingsRecord, option, options_of, per_seat
from skipbo_sim.games.classic.cards import DECK_SIZE, HAND_SIZE
from skipbo_sim.games.shared.stocks import lower_to
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import by_seat

MAX_SEATS = 6
PILES = 4
DISCARD_PILES = 4
IDLE_ROUNDS = 2
POINTS_FOR_WINNING = 25
POINTS_PER_CARD = 5


def _room_for_stocks(players: int) -> int:
    return DECK_SIZE - players * HAND_SIZE


def _printed_stock(players: int) -> int:
    return 30 if players <= 4 else 20


MAX_STOCK = _room_for_stocks(2) // 2


class Rules(SettingsRecord, max_seats=MAX_SEATS):
    stock_size = per_seat(
        30,
        "Cards in each stock (20 by default for five or six players)",
        1,
        MAX_STOCK,
        basis="printed",
        default_for_players=_printed_stock,
        viewed_as_own=True,
    )
    discard_wilds = option(True, "A wild may be discarded", basis="printed")
    max_turns = option(2000, "Turns after which a game counts as unfinished", 1, 100_000)


OPTIONS = options_of(Rules)

PRINTED_RULES = (
    "The deck has 162 cards: twelve of each number from 1 to 12, and 18 wilds.",
    "Two to four players have stocks of 30, five or six have stocks of 20. The top card shows.",
    "Four building piles start empty and count up from 1. A wild is any number. At 12 a pile is"
    " set aside.",
    "Each player has four open discard piles, and may discard any card on any of them.",
    "A turn: draw up to five, play from the stock, the hand and the tops of your discard piles,"
    " and end by discarding a hand card.",
    "Whoever plays out their hand takes five more cards and carries on.",
    "Playing the last card of your stock wins the game. That is worth 25 points, and 5 more per"
    " stock card that the others still have.",
)

RULINGS = (
    "A departure: every hand is dealt before the first turn, where the printed rules have each"
    " player draw on their own first turn.",
    "An empty draw pile is remade from the closed piles. With none, the player draws short, and"
    " with no hand they pass.",
    "With discard_wilds=false, a hand of wilds alone must be played.",
    "A game is unfinished after two full rounds in which no card is played and none is left to"
    " draw, or at the turn limit. It is counted, never dropped.",
)


def check_rules(rules: dict[str, Any], players: int) -> None:
    in_stocks, room = sum(by_seat(rules["stock_size"], players)), _room_for_stocks(players)
    if in_stocks > room:
        raise InputError(
            f"The deal takes {in_stocks + players * HAND_SIZE} cards for {players} players, but the"
            f" deck has {DECK_SIZE}. {lower_to('stock_size', rules, room, players)}."
        )
