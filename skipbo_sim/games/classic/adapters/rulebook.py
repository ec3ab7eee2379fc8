"""Classic Skip-Bo's rules as they are in force at one table, and how they are played there."""

from collections.abc import Iterator
from typing import Any

from skipbo_sim.games.classic.rules import POINTS_FOR_WINNING, POINTS_PER_CARD
from skipbo_sim.games.classic.state import Table
from skipbo_sim.games.shared.rulebook import (
    PILES_SENTENCE,
    deck_sentence,
    drawing_sentence,
    each_has,
)
from skipbo_sim.scenes.voice import Passage
from skipbo_sim.support.wording import counted


def welcome(table: Table) -> list[str]:
    goal = "Be the first to empty your stock."
    if table.rules.partners:
        goal = "Empty your stock and your partner's. You may play from both."
    return [
        f"{goal} Play a top card or a hand card on a pile that needs its number.",
        "To end your turn, put a hand card on one of your discard piles. You can play it from"
        " there later.",
    ]


def _goal(rules: Any) -> Iterator[str]:
    stocks = (
        f"Stocks start with {each_has(rules['stock_size'], 'card')}, and only the top one shows."
    )
    if rules["partners"]:
        yield f"You and the partner opposite you win when both your stocks are empty. {stocks}"
    else:
        yield f"Be the first to empty your stock. {stocks}"
    yield (
        f"Winning scores {POINTS_FOR_WINNING} points, and {POINTS_PER_CARD} more for each stock"
        " card that the others have left."
    )
    if rules["target_score"]:
        yield (
            f"This is a match: rounds are played until somebody has {rules['target_score']} points."
            " The start moves on one seat each round."
        )


def _turn(rules: Any) -> Iterator[str]:
    yield drawing_sentence(rules)
    yield (
        "Play as many cards as you like, from your hand, the top of your stock and the tops of"
        " your four discard piles."
    )
    if rules["partners"]:
        yield (
            "You may also play the top cards of your partner's stock and discard piles, and your"
            " partner may play yours. You never see each other's hands."
        )
    yield PILES_SENTENCE
    yield (
        "To end your turn, put a hand card on any of your discard piles. It covers the card below"
        " until you play it."
    )
    if not rules["discard_wilds"]:
        yield "A wild may not be discarded."


def rulebook(rules: Any, players: int) -> list[Passage]:
    game = "round" if rules["target_score"] else "game"
    fine_print = [
        deck_sentence(rules),
        *["A player whose own stock is empty plays on as before."] * rules["partners"],
        "An empty draw pile is remade from the piles that were set aside. If there are none, you"
        " draw fewer cards, and with no hand you pass.",
        f"A {game} ends with no winner after {counted(rules['max_turns'], 'turn')}, or once"
        " nothing is left to draw and everybody has had two turns without playing a card.",
    ]
    return [
        Passage("The goal", list(_goal(rules))),
        Passage("Your turn", list(_turn(rules))),
        Passage("Fine print", fine_print, folded=True),
    ]
