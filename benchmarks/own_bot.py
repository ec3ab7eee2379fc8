"""How fast users' bots play, as a share of the built-in `greedy`'s moves per CPU second.

Run it as `python benchmarks/own_bot.py`, or paste it into a notebook cell.
"""

import time

import skipbo_sim as sim

ROUNDS = 3  # The bots take turns, and each keeps its best round.


def thrifty(view, until=10):
    move = view.greedy_move()
    if move.purple and view.turn < until:
        return view.play_number() or view.play_wild() or view.discard_highest()
    return move


def stacker(view):
    move = view.greedy_move()
    if move.is_discard:
        for pile in range(1, 5):
            if view.discard_top(pile) in (0, move.number, move.number + 1):
                return view.discard(move.number, pile)
    return move


def early_drawer(view):
    move = view.greedy_move()
    if move.is_wild and not view.phase_down() and view.hand_size() > 10:
        return view.draw() or view.end_turn() or move
    return move


def scorer(view):
    return max(view.legal_moves(), key=lambda m: 2 * m.is_play + 20 * m.from_stock - view.cost(m))


def plain(view):
    return next(move for move in [view.greedy_move()])


CASES = {
    "jackpot": {"greedy": 60_000, thrifty: 60_000, scorer: 15_000, plain: 30},
    "classic": {"greedy": 20_000, stacker: 20_000},
    "skipbuno": {"greedy": 4_000, early_drawer: 4_000},
}


def moves_per_cpu_second(game, bot, games):
    began = time.process_time()
    run = sim.simulate(game, bot, games)
    seconds = time.process_time() - began
    return run.games.select("moves").sum().collect().item() / seconds


def main():
    for game, bots in CASES.items():
        for bot in bots:
            sim.simulate(game, bot, 1)  # Compiles it.
        rounds = [
            {bot: moves_per_cpu_second(game, bot, games) for bot, games in bots.items()}
            for _ in range(ROUNDS)
        ]
        best = {bot: max(speeds[bot] for speeds in rounds) for bot in bots}
        for bot, speed in best.items():
            name = getattr(bot, "__name__", bot)
            print(f"{game:9}{name:13}{speed / 1e6:7.3f}M moves/s  {speed / best['greedy']:.3f}")


if __name__ == "__main__":
    main()
