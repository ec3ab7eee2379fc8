"""How quick the coach is, and whether its reviews are right: the tables of docs/review.md.

python -m benchmarks.coach [speed|ranks|luck|spread]... [GAME]...
"""

import sys
import time

import numpy as np

from benchmarks.strength import SEED, row
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.coach.hint import hint
from skipbo_sim.coach.judge import Judge
from skipbo_sim.coach.review.account import account_of, judge_moves
from skipbo_sim.coach.review.review import review_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.statistics.intervals import ratio

BOTS = ("random", "greedy", "planner", "master")
OPPONENT = "planner"
RANKED_GAMES = {"jackpot": 200, "classic": 600, "skipbuno": 100}
LUCK_GAMES = {"jackpot": 1200, "classic": 300, "skipbuno": 300}
SPREAD_GAMES = 40
# Enough for an average over many games. Fewer samples add noise to luck, and no bias.
FEW_SAMPLES = 1000
# Games that drag on: (bot in every seat, players, rules).
LONG = {
    "jackpot": ("greedy", 4, {"stock_size": 21}),
    "classic": ("planner", 2, {"stock_size": 60}),
    "skipbuno": ("random", 4, {"phase_to_go_out": True}),
}


def played(game, bots, deal, rules=None):
    rules, seating = game.settle_rules(rules, len(bots)), [read_player(game, bot) for bot in bots]
    moves = [step.move for step in play_through(game, rules, seating, SEED, deal)]
    return SavedGame(game, rules, bots, SEED, deal, moves=moves)


def cpu_seconds(work, *given):
    start = time.process_time()
    work(*given)
    return time.process_time() - start


def speed(game):
    bot, players, rules = LONG[game.name]
    usual = [played(game, [OPPONENT] * n, 0) for n in (game.players[0], game.players[-1])]
    long = max(
        (played(game, [bot] * players, d, rules) for d in range(10)), key=lambda s: len(s.moves)
    )
    for saved in [*usual, long]:
        states = saved.states()
        some = (states[at] for at in range(0, len(states) - 1, 1 + len(states) // 100))
        views = [one.view(one.seat) for one in some]
        for view in views:  # Compiles all that they need.
            hint(view)
        hints = [cpu_seconds(hint, view) for view in views]
        seconds = min(cpu_seconds(lambda saved: str(review_of(saved)), saved) for _ in range(2))
        table = f"{len(saved.names)} `{saved.names[0]}`"
        times = f"{np.median(hints):.3f}", f"{max(hints):.2f}", f"{seconds:.1f}"
        row(game.title, table, f"{len(saved.moves):,}", *times)


def states_and_judge(saved):
    states = list(saved.states().without_history())
    return states, Judge(states[0].view(1), "master")


def given_away(game, bot, games, rules=None):
    """By game with `bot` in every seat: the chance that all gave away, and the turns."""
    for deal in range(games):
        saved = played(game, [bot] * game.players[0], deal, rules)
        states, judge = states_and_judge(saved)
        yield judge_moves(states, saved.moves, judge)[0].sum(), states[-1].turn


def parts(game, bot, games, rules=None, **sampling):
    """By game of `bot` against OPPONENT, with its seat going round the table."""
    players = game.players[0]
    for deal in range(games):
        seat = deal % players
        saved = played(
            game, [bot if at == seat else OPPONENT for at in range(players)], deal, rules
        )
        account = account_of(saved, *states_and_judge(saved), **sampling)
        sums = (part[:, seat].sum() for part in (account.luck, account.play, account.others_play))
        yield account.start[seat], *sums, account.unexplained[seat], account.chances[-1, seat]


def in_points(top, bottom, form):
    found = ratio(100 * top, bottom, SEED)
    return f"{found.value:{form}} ±{found.error * found.critical_t:{form.lstrip('+')}}"


def ranks(game):
    sums = (np.transpose(list(given_away(game, bot, RANKED_GAMES[game.name]))) for bot in BOTS)
    row(
        game.title,
        RANKED_GAMES[game.name],
        *(in_points(costs, turns, ".2f") for costs, turns in sums),
    )


def luck(game):
    # A bot against itself would average zero by symmetry alone.
    for bot in (bot for bot in BOTS if bot != OPPONENT):
        games = LUCK_GAMES[game.name]
        columns = np.transpose(list(parts(game, bot, games, samples=FEW_SAMPLES)))
        row(game.title, f"`{bot}`", *(in_points(c, np.ones(len(c)), "+.1f") for c in columns))


def spread(game):
    _, lucks, *_, unexplained, _ = np.transpose(list(parts(game, OPPONENT, SPREAD_GAMES)))
    row(game.title, *(f"{100 * np.abs(part).mean():.0f}" for part in (lucks, unexplained)))


if __name__ == "__main__":
    tables = speed, ranks, luck, spread
    for table in [table for table in tables if table.__name__ in sys.argv] or tables:
        print(f"\n{table.__name__}:")
        for name in [name for name in NAMES if name in sys.argv] or NAMES:
            table(find_game(name))
