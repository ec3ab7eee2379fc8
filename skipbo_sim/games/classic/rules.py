"""Classic Skip-Bo's rule options, and its rules in words."""

from typing import Any

from skipbo_sim.engine.settings import SettingsRecord, option, options_of, per_number, per_seat
from skipbo_sim.games.classic.cards import COPIES_PER_NUMBER, HAND_SIZE, MAX_DECK, MAX_HAND, WILDS
from skipbo_sim.games.shared.stocks import deck_size, lower_to
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.naming import called, worded
from skipbo_sim.support.options import Settings, by_number, by_seat

MAX_SEATS = 6
PILES = 4
DISCARD_PILES = 4
IDLE_ROUNDS = 2
POINTS_FOR_WINNING = 25
POINTS_PER_CARD = 5
MOST_ROUNDS_UNWON = 10  # In a row.
MAX_STOCK = MAX_DECK // 2 - 1


def _printed_stock(players: int) -> int:
    return 30 if players <= 4 else 20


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
    partners = option(False, "Four or six players play in pairs", basis="printed")
    target_score = option(0, "Points that win a match; 0 for one game", 0, 10_000, basis="printed")
    copies_per_number = per_number(
        COPIES_PER_NUMBER, "Cards of each number 1-12", 0, MAX_DECK, basis="printed"
    )
    wilds = option(WILDS, "Wild cards", 0, MAX_DECK, basis="printed")
    hand_size = per_seat(
        HAND_SIZE, "Cards in a full hand", 1, MAX_HAND, basis="printed", viewed_as_own=True
    )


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
    "Partners (partners=true) may play from each other's stock and discard piles. They win when"
    " both their stocks are empty.",
    "In a match (target_score=500), rounds are played until somebody has that many points.",
)

RULINGS = (
    "A departure: every hand is dealt before the first turn, where the printed rules have each"
    " player draw on their own first turn.",
    "An empty draw pile is remade from the closed piles. With none, the player draws short, and"
    " with no hand they pass.",
    "With discard_wilds=false, a hand of wilds alone must be played.",
    "A game is unfinished after two full rounds in which no card is played and none is left to"
    " draw, or at the turn limit. It is counted, never dropped.",
    "Partners sit opposite each other. A player whose own stock is empty plays on as before.",
    "In a match, the start passes one seat to the left each round, and max_turns counts in each"
    " round. A round that nobody wins scores nothing. Ten in a row leave the match unfinished.",
)


def sides_of(rules: Settings, players: int) -> int:
    return players // 2 if rules["partners"] else players


def fixed_columns(rules: Settings) -> dict[str, int]:
    return {} if rules["target_score"] else {"rounds": 1}


def check_rules(rules: dict[str, Any], players: int) -> None:
    if rules["partners"] and players not in (4, 6):
        way_out = worded("leave the rule out", "play without partners")
        raise InputError(
            f"{worded('partners=true', 'A game with partners')} takes four or six players, not"
            f" {players}. Seat four or six, or {way_out}."
        )
    deck, copies = deck_size(rules), by_number(rules["copies_per_number"])
    cards = f"{called('copies_per_number')} or {called('wilds')}"
    if deck > MAX_DECK:
        raise InputError(
            f"The deck would have {deck:,} cards, and the most is {MAX_DECK}. Lower {cards}."
        )
    if 0 in copies and not rules["wilds"]:
        raise InputError(
            f"The deck has no {copies.index(0) + 1}s and no wilds, so no pile could be finished."
            f" Raise {cards}."
        )
    in_stocks, in_hands = (sum(by_seat(rules[n], players)) for n in ("stock_size", "hand_size"))
    if in_stocks + in_hands > deck:
        way_out = f"Lower {called('hand_size')}, or raise {cards}"
        if deck - in_hands >= players:
            way_out = lower_to("stock_size", rules, deck - in_hands, players)
        raise InputError(
            f"The deal takes {in_stocks + in_hands} cards for {players} players, but the deck has"
            f" {deck}. {way_out}."
        )
