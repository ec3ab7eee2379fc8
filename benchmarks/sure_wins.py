"""How many sure wins master misses, of those that trying everything finds in real games.

python -m benchmarks.sure_wins [WINS] [GAME]...

Each game takes a few minutes. A turn counts once, from the first position at which it is sure.
"""

import itertools
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import skipbo_sim as sim
from tests.bots import by_trial

SEED = 25
_FAIR = {"uno_plays_per_turn": 1, "starter": "random"}
# (players, the bot that plays, rules). Short stocks bring the end of a game soon.
TABLES: dict[str, list[tuple[int, str, dict[str, Any]]]] = {
    "classic": [
        (2, "planner", {"stock_size": 8}),
        (2, "casual", {"stock_size": 5}),
        (3, "beginner", {"stock_size": 3, "discard_wilds": False}),
        (4, "casual", {"stock_size": 3, "partners": True}),
        (2, "planner", {"stock_size": 3, "target_score": 70}),
        (2, "beginner", {"stock_size": 5, "hand_size": 8}),
    ],
    "jackpot": [
        (2, "expert", {"stock_size": 8}),
        (4, "casual", {"stock_size": 4}),
        (2, "beginner", {"stock_size": 5, "orange_chips": 2, "jackpot_cards_per_number": 4}),
        (2, "casual", {"stock_size": 5, "must_play": True, "buy_held_number": False}),
        (3, "planner", {"stock_size": 4, "buy_for_hand": False, "buy_for_wild": False}),
        (2, "planner", {"stock_size": 5, "doors": 1, "orange_chips": 3}),
        (2, "casual", {"stock_size": 4, "doors": 3, "jackpot_cards_per_number": 5}),
        (2, "casual", {"stock_size": 4, "doors": 3, "doors_opened": 2, "prices": [3] * 11}),
    ],
    "skipbuno": [
        (4, "planner", _FAIR),
        (4, "casual", {"uno_plays_per_turn": 2, "stack_draw_two": True}),
        (4, "beginner", {"hand_size": 10}),
        (5, "greedy", {"phase_to_go_out": True, "uno_plays_per_turn": 4}),
        (4, "casual", {"hand_size": 7, "rounds": 1, "uno_plays_per_turn": 3}),
        (4, "planner", {"hand_size": 6, "rounds": 2}),
    ],
}
_MOST_IN_STOCKS, _MOST_IN_HAND = 3, 12  # With more, trying everything takes too long.


def _is_near_the_end(game: str, view: sim.View) -> bool:
    if game == "skipbuno":
        return bool(view.hand_size() <= _MOST_IN_HAND)
    return bool(view.stock_size() <= _MOST_IN_STOCKS)


def _trials(game: str, deal: int) -> Iterator[tuple[sim.State, Any]]:
    """The positions of one game that begin a turn, or in which something has come to light."""
    players, bot, rules = TABLES[game][deal % len(TABLES[game])]
    state, is_new = sim.new_game(game, players=players, rules=rules, seed=SEED, deal=deal), True
    slots = by_trial.slots_at_first(state) if game == "jackpot" else None
    while not state.is_over:
        view = state.view(state.seat)
        if is_new and _is_near_the_end(game, view):
            if game == "jackpot":
                yield state, by_trial.Jackpot(state, slots)
            else:
                yield state, (by_trial.Classic if game == "classic" else by_trial.SkipBuno)(state)
        move = view.ask(bot)
        before, state, words = state, state.apply(move), str(move)
        is_new = state.turn != before.turn or any(w in words for w in ("stock", "door", "draw"))
        if game == "jackpot":
            slots = by_trial.slots_after(slots, before, words, state)
        if game != "skipbuno" and "from hand" in words and not is_new:
            is_new = view.hand_size() == 1


def master_wins(state: sim.State, bot: str = "master") -> bool:
    """Whether it ends the round in this turn."""
    turn, ending = state.turn, ("discard", "pass", "end the turn")
    while not state.is_over and state.turn == turn:
        move = state.view(state.seat).ask(bot)
        if str(move).startswith(ending):
            return False
        state = state.apply(move)
    return str(move) != "draw"


def _has_right_chances(state: sim.State, trial: Any) -> bool:
    """100% for just the moves that are sure to win the game, and the most for a round's."""
    view, winning = state.view(state.seat), trial.winning_moves()
    chances = {str(move): view.win_chance(move) for move in state.legal_moves()}
    chances.pop("draw", None)
    if trial.wins_the_game or not winning:
        return {move for move, chance in chances.items() if chance == 1} == winning
    best = max(chances.values())
    return best < 1 and {move for move, chance in chances.items() if chance == best} == winning


def count(game: str, wins: int) -> Counter[str]:
    """Every move's chance is checked in one position of five."""
    counts: Counter[str] = Counter()
    for deal in itertools.count():
        won_turn = 0
        for state, trial in _trials(game, deal):
            if state.turn == won_turn:
                continue
            counts["positions"] += 1
            try:
                is_win = trial.wins() and not (game == "skipbuno" and trial.loses_the_game)
            except by_trial.TooLongError:
                counts["too long to try"] += 1
                continue
            if is_win:
                won_turn = state.turn
                counts["sure wins"] += 1
                if not master_wins(state):
                    counts["missed"] += 1
                    print(f"Missed: deal {deal}, turn {state.turn}", file=sys.stderr)
            if counts["positions"] % 5 == 0 and (is_win or not trial.wins()):
                with suppress(by_trial.TooLongError):
                    is_right = _has_right_chances(state, trial)
                    counts["chances checked"] += 1
                    counts["chances wrong"] += not is_right
                    if not is_right:
                        print(f"Wrong chance: deal {deal}, turn {state.turn}", file=sys.stderr)
            if counts["sure wins"] == wins:
                return counts
    raise AssertionError


if __name__ == "__main__":
    wanted = next((int(word) for word in sys.argv[1:] if word.isdigit()), 5000)
    for name in [word for word in sys.argv[1:] if not word.isdigit()] or TABLES:
        found = count(name, wanted)
        kinds = "positions", "too long to try", "sure wins", "missed"
        kinds += "chances checked", "chances wrong"
        print(f"{name}: " + ", ".join(f"{kind} {found[kind]:,}" for kind in kinds), flush=True)
