"""Jackpot's rule options, and its rules in words."""

from typing import Any

from skipbo_sim.engine.settings import (
    SettingsRecord,
    numbers,
    option,
    options_of,
    per_number,
    per_seat,
)
from skipbo_sim.games.jackpot.cards import TOP_NUMBER
from skipbo_sim.games.shared.stocks import deck_size, lower_to
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.naming import called
from skipbo_sim.support.options import Settings, by_number, by_seat
from skipbo_sim.support.wording import counted

MAX_SEATS = 4
PILES = 4
MAX_DOORS = 4
MAX_COPIES = 40
MAX_WILDS = 120
MAX_HAND = 25
MAX_STOCK = 250
MAX_PRICE = 1000
PURPLE_WORTH = 5
CARDS_IN_BOX, PURPLE_IN_BOX, ORANGE_IN_BOX = 108, 4, 40


class Rules(SettingsRecord, max_seats=MAX_SEATS):
    copies_per_number = per_number(8, "Cards of each number 1-12", 0, MAX_COPIES, basis="guess")
    wilds = option(12, "Wild cards", 0, MAX_WILDS, basis="guess")
    jackpot_cards_per_number = per_number(
        2, "Jackpot cards among the cards of each number", 0, MAX_COPIES, basis="guess"
    )
    doors = option(2, "Doors under each slot", 1, MAX_DOORS, basis="guess")
    slot_chips = option(3, "Orange chips in each slot at the start", 0, 1000, basis="printed")
    purple_chips = per_seat(1, "Purple chips to start with", 0, 200, basis="printed")
    orange_chips = per_seat(7, "Orange chips to start with", 0, 1000, basis="printed")
    stock_size = per_seat(
        15, "Cards in each stock", 1, MAX_STOCK, basis="printed", viewed_as_own=True
    )
    hand_size = per_seat(
        5, "Cards in a full hand", 1, MAX_HAND, basis="printed", viewed_as_own=True
    )
    prices = numbers(
        range(1, TOP_NUMBER), "Chips that the numbers 1-11 cost", 0, MAX_PRICE, basis="printed"
    )
    doors_opened = option(1, "Doors that a Jackpot card opens", 1, MAX_DOORS, basis="printed")
    buy_for_hand = option(True, "The card played after a buy may come from the hand")
    buy_for_wild = option(True, "The card played after a buy may be a wild")
    buy_held_number = option(True, "A player may buy a number that they hold")
    must_play = option(False, "No discarding while a play without a buy is possible")
    discard_wilds = option(True, "A wild may be discarded")
    max_turns = option(2000, "Turns after which a game counts as unfinished", 1, 100_000)


OPTIONS = options_of(Rules)

PRINTED_RULES = (
    "There are 108 cards, and four building piles with a slot above each.",
    "Each slot starts with three orange chips, and each pile with one card.",
    "Each player has a stock of 15 with its top card showing, a hand of five, one purple chip"
    " (worth 5) and seven orange chips (worth 1).",
    "A turn: draw up to five, play from the stock and the hand, and end by discarding a hand card.",
    "Piles count up from 1, and a wild is any number. At 12 a pile is set aside.",
    "A player may buy the number that a pile needs, for that many chips, to play the card after it."
    " The chips go into that pile's slot, and no change is given.",
    "Whoever plays a Jackpot card picks a door under that pile's slot, and keeps the chips behind"
    " it.",
    "Whoever plays out their hand takes five more cards and carries on.",
    "The first player to empty their stock wins.",
)

RULINGS = (
    "A guess about the box: the deck has eight of each number and twelve wilds.",
    "A guess about the box: two cards of each number are Jackpot cards.",
    "A guess about the box: each slot has two doors.",
    "The game is for 2 to 4 players, since the box has chips for four.",
    "Each chip falls behind one of its slot's doors at random, unseen.",
    "Among the four opening cards, a wild is a 1, a 12 is set aside at once, and a Jackpot card"
    " opens no door.",
    "Buying and playing the next card are one move, so 12 can't be bought,"
    " nor two numbers in a row.",
    "The card after a buy may come from the stock or the hand, and may be a wild. A player may buy"
    " a number that they hold.",
    "A payment drops into the slot before a door opens in the same move.",
    "Playing is optional. With discard_wilds=false, a hand of wilds alone must be played.",
    "With other prices, a number that costs 0 is still bought, for nothing, and a payment has at"
    " most three purple chips.",
    "With doors_opened above 1, the door that was picked opens, and then the next ones, going round"
    " to door 1. No door opens twice.",
    "An empty draw pile is remade from the discards and the closed piles. With none, the player"
    " draws short, and with no hand they pass.",
    "A game that reaches the turn limit is unfinished. It is counted, never dropped.",
)

OTHER_READINGS: dict[str, Settings] = {
    "the strict reading": {"must_play": True, "buy_held_number": False},
    "one door a slot": {"doors": 1},
    "three doors a slot": {"doors": 3},
    "four doors a slot": {"doors": 4},
    "12 Jackpot cards": {"jackpot_cards_per_number": 1},
    "36 Jackpot cards": {"jackpot_cards_per_number": 3},
    "a deck with 24 wilds": {"copies_per_number": 7, "wilds": 24},
    "buying for the stock only": {"buy_for_hand": False},
    "no wild after a buy": {"buy_for_wild": False},
}


def beyond_the_box(rules: dict[str, Any], players: int) -> list[str]:
    """The deck's make-up and the doors are guesses, so any of them may be the box's."""
    deck, purple = deck_size(rules), sum(by_seat(rules["purple_chips"], players))
    orange = PILES * rules["slot_chips"] + sum(by_seat(rules["orange_chips"], players))
    return [
        *[f"{deck:,} cards where the box has {CARDS_IN_BOX}"] * (deck != CARDS_IN_BOX),
        *[f"{purple:,} purple chips where the box has {PURPLE_IN_BOX}"] * (purple > PURPLE_IN_BOX),
        *[f"{orange:,} orange chips where the box has {ORANGE_IN_BOX}"] * (orange > ORANGE_IN_BOX),
    ]


def _check_deck(rules: dict[str, Any]) -> None:
    given = rules["copies_per_number"], rules["jackpot_cards_per_number"]
    copies, jackpots = map(by_number, given)
    for number, (cards, among) in enumerate(zip(copies, jackpots, strict=True), 1):
        if among > cards:
            which = f"the number {number}" if list in map(type, given) else "each number"
            raise InputError(
                f"{called('jackpot_cards_per_number')} is {among}, but the deck has only"
                f" {counted(cards, 'card')} of {which}. Set it from 0 to {cards}, or raise"
                f" {called('copies_per_number')}."
            )
    lacking = [number for number, cards in enumerate(copies, 1) if not cards and not rules["wilds"]]
    for number in lacking:
        if number == TOP_NUMBER or number + 1 in lacking:
            gap, why = f"{number}s, no {number + 1}s", "nobody may buy two numbers in a row"
            if number == TOP_NUMBER:
                gap, why = f"{number}s", f"nobody may buy a {number}"
            raise InputError(
                f"The deck has no {gap} and no wilds, and {why}, so no pile could be finished."
                f" Raise {called('copies_per_number')} or {called('wilds')}."
            )


def check_rules(rules: dict[str, Any], players: int) -> None:
    _check_deck(rules)
    deck = deck_size(rules)
    in_hands = sum(by_seat(rules["hand_size"], players))
    dealt = PILES + in_hands + sum(by_seat(rules["stock_size"], players))
    if dealt > deck:
        room = deck - PILES - in_hands
        lower = (
            lower_to("stock_size", rules, room, players)
            if room >= players
            else f"Lower {called('hand_size')}"
        )
        raise InputError(
            f"The deal takes {dealt} cards for {players} players, but the deck has {deck}."
            f" {lower}, or raise {called('copies_per_number')}."
        )
