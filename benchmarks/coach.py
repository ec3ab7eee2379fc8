"""How quick the coach is, and whether its reviews are right.

python -m benchmarks.coach [bias|speed|ranks|spread]... [GAME]...

`bias classic` takes two to three minutes.
"""

import sys
import time
from dataclasses import replace

import numpy as np

import skipbo_sim as sim
from benchmarks.strength import SEED, in_words, row
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.coach.hint import hint
from skipbo_sim.coach.judging.decisions import decisions_in
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.review.account import account_of, shared_out
from skipbo_sim.coach.review.review import review_of, scorekeeper_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.statistics.intervals import ratio

BOTS = ("random", "greedy", "planner", "master")
OPPONENT = "planner"
FAIR = {"uno_plays_per_turn": 2}
RANKED_GAMES = {"jackpot": 100, "classic": 40, "skipbuno": 20}
BIAS_GAMES = {"jackpot": 150, "classic": 150, "skipbuno": 30}
UNREVIEWED_GAMES = 4000
SPREAD_GAMES = 20
# Enough for an average over many games. Less effort adds noise to the parts, and no bias.
LITTLE_EFFORT = 0.15
# The tables that are timed: (players, rules). The first is the usual one.
TIMED = {
    "jackpot": [(2, {}), (4, {"stock_size": 21})],
    "classic": [(2, {}), (4, {"partners": True}), (2, {"target_score": 500})],
    "skipbuno": [(4, FAIR), (10, FAIR)],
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
    for players, rules in TIMED[game.name]:
        saved = played(game, ["greedy", *[OPPONENT] * (players - 1)], 0, rules)
        states = saved.states()
        some = (states[at] for at in range(0, len(states) - 1, 1 + len(states) // 30))
        views = [one.view(one.seat) for one in some]
        review_of(replace(saved, moves=saved.moves[:60]))  # Compiles all that they need.
        hints = [cpu_seconds(hint, view) for view in views]
        seconds = cpu_seconds(lambda saved: str(review_of(saved)), saved)
        times = f"{np.median(hints):.3f}", f"{max(hints):.2f}", f"{seconds:.1f}"
        row(game.title, players, in_words(rules), f"{len(saved.moves):,}", *times)


def states_and_judge(saved):
    states = list(saved.states().without_history())
    return states, Judge(states[0].view(1), "master")


def given_away(game, bot, games, rules=None, effort=LITTLE_EFFORT):
    """By game with `bot` in every seat: the chance that all gave away, and the turns."""
    for deal in range(games):
        saved = played(game, [bot] * game.players[0], deal, rules)
        states, judge = states_and_judge(saved)
        yield decisions_in(states, saved.moves, judge, effort).costs.sum(), states[-1].turn


def parts(game, bot, opponent, games, rules=None, effort=LITTLE_EFFORT):
    """By game of `bot`, with its seat going round the table: the parts of its result, and last what
    would be unexplained if the judge's own values were taken for the costs."""
    players = game.players[0]
    for deal in range(games):
        at = deal % players
        saved = played(game, [bot if s == at else opponent for s in range(players)], deal, rules)
        states, judge = states_and_judge(saved)
        account = account_of(saved, states, judge, scorekeeper_of(game, judge), effort)
        own, made = account.parts(at + 1), account.decisions
        gains = shared_out(made.gaps, made.movers, account.chances[:-1], account.sides)[:, at]
        by_gaps = gains.sum() - made.gaps[made.movers == at].sum()
        yield *own, own.result - own.start - own.luck - by_gaps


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


def bias(game):
    """The columns of `parts`, and a closer estimate of the mean unexplained part.

    Since luck averages zero, that is the mean result, which many more games can tell without a
    review, less the start and both parts of play.
    """
    rules, players = FAIR if game.name == "skipbuno" else None, game.players[0]
    columns = np.transpose(list(parts(game, OPPONENT, "master", BIAS_GAMES[game.name], rules)))
    bots = [OPPONENT, *["master"] * (players - 1)]
    run = sim.simulate(game.name, bots, UNREVIEWED_GAMES, rules=rules, seed=SEED + 1)
    won, ones = run.table("bots").set_index("bot").loc[OPPONENT], np.ones(columns.shape[1])
    told = ratio(columns[0] + columns[2] + columns[3], ones, SEED)
    margin = np.hypot(told.error * told.critical_t, (won.high - won.low) / 2)
    closer = f"{100 * (won.win_rate - told.value):+.1f} ±{100 * margin:.1f}"
    row(game.title, len(ones), *(in_points(column, ones, "+.1f") for column in columns), closer)


def spread(game):
    games = parts(game, OPPONENT, OPPONENT, SPREAD_GAMES, effort=1)
    _, lucks, _, _, unexplained, *_ = np.transpose(list(games))
    row(game.title, *(f"{100 * np.abs(part).mean():.0f}" for part in (lucks, unexplained)))


if __name__ == "__main__":
    tables = bias, speed, ranks, spread
    for table in [table for table in tables if table.__name__ in sys.argv] or tables:
        print(f"\n{table.__name__}:")
        for name in [name for name in NAMES if name in sys.argv] or NAMES:
            table(find_game(name))
