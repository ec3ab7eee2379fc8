"""Jackpot's rules as they are in force at one table, and how they are played there."""

from collections.abc import Iterator
from typing import Any

from skipbo_sim.games.jackpot.moves import MAX_PURPLE
from skipbo_sim.games.jackpot.rules import PURPLE_WORTH
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.shared.rulebook import (
    PILES_SENTENCE,
    deck_sentence,
    drawing_sentence,
    each_has,
    of_each_number,
)
from skipbo_sim.scenes.voice import Passage
from skipbo_sim.support.options import by_number
from skipbo_sim.support.wording import counted, listed


def welcome(table: Table) -> list[str]:
    card = "a card" if table.rules.buy_for_hand else "your stock card"
    return [
        "Be the first to empty your stock. Play its top card, or a hand card, on a pile that needs"
        " that number.",
        f"Is {card} one too high? Play it anyway, and buy the missing number with chips.",
        "To end your turn, put a hand card on the discards.",
    ]


def _turn(rules: Any) -> Iterator[str]:
    yield drawing_sentence(rules)
    yield "Play as many cards as you like, from your hand and from the top of your stock."
    yield PILES_SENTENCE
    yield "To end your turn, put a hand card on the discards. It is then out of play."
    if rules["must_play"]:
        yield "You may not discard while you can play a card without buying."
    if not rules["discard_wilds"]:
        yield "A wild may not be discarded."


def _buying(rules: Any) -> Iterator[str]:
    card = "a card" if rules["buy_for_hand"] else "your stock card"
    yield (
        f"If {card} is one higher than a pile needs, you may buy the missing number. Put a 5 on a"
        " pile that needs a 4, say, and choose the chips that pay for the 4."
    )
    if rules["prices"] == list(range(1, 12)):
        yield "A number costs that many chips: a 4 costs 4. A 12 can't be bought."
    else:
        yield f"The numbers 1 to 11 cost {listed(rules['prices'])} chips. A 12 can't be bought."
    yield (
        f"An orange chip is worth 1 and a purple one {PURPLE_WORTH}, and there is no change. Each"
        f" player starts with {each_has(rules['purple_chips'], 'purple chip')}, and"
        f" {each_has(rules['orange_chips'], 'orange chip')}."
    )
    if max(rules["prices"]) > PURPLE_WORTH * MAX_PURPLE:
        yield f"A payment has at most {MAX_PURPLE} purple chips."
    yield f"A wild may {'also' if rules['buy_for_wild'] else 'not'} follow a buy."
    if not rules["buy_held_number"]:
        yield "You may not buy a number that you hold."


def _doors(rules: Any) -> Iterator[str]:
    doors, opened = rules["doors"], min(rules["doors"], rules["doors_opened"])
    behind = f"one of its {doors} doors, at random and unseen" if doors > 1 else "its door"
    yield (
        f"Each pile has a slot, which starts with {counted(rules['slot_chips'], 'chip')}. What you"
        f" pay goes into that pile's slot, where each chip falls behind {behind}."
    )
    if any(by_number(rules["jackpot_cards_per_number"])):
        more = f", and the next {counted(opened - 1, 'door')} too" * (opened > 1)
        yield (
            "When you play a card that says Jackpot, you open a door of that pile's slot"
            f"{more}. You keep the chips behind it."
        )
    yield "A door that is crossed out is known to be empty: no chip can have fallen behind it."


def rulebook(rules: Any, players: int) -> list[Passage]:
    goal = (
        f"Be the first to empty your stock. Stocks start with"
        f" {each_has(rules['stock_size'], 'card')}, and only the top one shows."
    )
    fine_print = [
        deck_sentence(rules),
        f"Of these, the Jackpot cards are {of_each_number(rules['jackpot_cards_per_number'])}.",
        "Each pile starts with one card from the deck.",
        "A payment drops into the slot before a door opens in the same move.",
        "An empty draw pile is remade from the discards and the piles that were set aside. If"
        " there are none, you draw fewer cards, and with no hand you pass.",
        f"After {counted(rules['max_turns'], 'turn')}, the game ends with no winner.",
    ]
    return [
        Passage("The goal", [goal]),
        Passage("Your turn", list(_turn(rules))),
        Passage("Buying a number", list(_buying(rules))),
        Passage("Jackpot cards and doors", list(_doors(rules))),
        Passage("Fine print", fine_print, folded=True),
    ]
