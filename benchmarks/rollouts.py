"""How well `master` judges real decisions, against the same moves played out many times.

    python -m benchmarks.rollouts [errors|gains] [--only GAME]... [--bot BOT]...

`errors` compares it with the release's `master` on the decisions in rolled_out/. It first plays
out, and stores, any move that is new there, so it can be stopped and run again. `gains` takes
every decision of fresh games in which the two choose differently, and stores nothing.

Each stored decision is from another game, and has a real choice and a chance between 10% and 90%.
The bot that plays a move out also finishes the turn, so its style counts as error too. With two
players, the rival's hand is drawn from those with which they would have played their last four
turns as they did. The playouts come in eight independent blocks, whose spread gives their own
noise, and that is subtracted. For what a move gives away, four blocks pick the best move and the
other four score it, so that figure is a lower bound. Never train on these games.
"""

import argparse
import functools
import json
import random
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count, islice
from pathlib import Path
from string import ascii_letters
from typing import Any

import numpy as np
from tqdm import tqdm

from benchmarks import rollouts_play as play
from benchmarks.revision import RELEASE, Caller, here, release_process
from benchmarks.rollouts_figures import Judged, errors_of, per
from benchmarks.rollouts_hands import rivals_hands
from benchmarks.rollouts_play import TABLES, Opinion, Position
from skipbo_sim.coach.tutoring.tutor import tutor_of
from skipbo_sim.positions.state import unpacked
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.writing import write_whole

SEED, SEED_OF_GAINS = 2500, 2600  # No training uses them.
FOLDER = Path(__file__).with_name("rolled_out")
CANDIDATES, BLOCKS, HANDS_A_BLOCK = 3, 8, 32
OPEN = 0.1, 0.9  # The mover's chance, by the release, in a game that is still open.
# Decisions, and playouts for each move, of a benchmark that is made anew.
SIZES = {"jackpot": (150, 3072), "classic": (100, 7168), "skipbuno": (100, 2048)}
GAMES_FOR_GAINS, PLAYOUTS_FOR_GAINS = {"jackpot": 600, "classic": 100, "skipbuno": 100}, 32


@dataclass
class Decision:
    deal: int
    path: str  # The moves so far, as in `Position`.
    hands: list[str]  # The rival's, by block. A letter is a card: b is 1, and n is a wild.
    release: list[str]  # Its candidates, with the move that it makes first.
    playouts: int  # Of each move, in each block.
    # By the move's words: `release` has the release's chance, and `wins` a count for each block.
    moves: dict[str, dict[str, Any]]

    def position(self, game: str) -> Position:
        path = tuple(map(int, self.path.split()))
        return Position(game, SEED, self.deal, path, len(path))

    def hands_in(self, block: int) -> list[play.Cards]:
        written = self.hands[block].split(" ") if self.hands else []
        return [tuple(map(ascii_letters.index, hand)) for hand in written]

    def wins(self, move: str) -> np.ndarray:
        return np.array(self.moves[move]["wins"].split(), int)


def effects(position: Position) -> Callable[[str], str]:
    """Of a move's words: a text that is equal for moves that come to the same."""
    state = play.states_up_to(position)[-1]
    effect, table, legal = tutor_of(state._game).effect, unpacked(state).table, play.moves_in(state)
    return functools.cache(lambda move: repr(effect(table, legal[move]._code)))


def candidates(opinion: Opinion, effect: Callable[[str], str], known: Collection[str]) -> list[str]:
    """The move that it makes, and its next best that differ in what they do and in their chance.

    Equal chances mean one line of moves in another order. A `known` move stands for its equals.
    """
    chances, same = opinion.chances, {effect(move): move for move in known}
    found = [opinion.chosen]
    for move in sorted(chances, key=lambda move: (-chances[move], effect(move) not in same)):
        if not any(effect(move) == effect(one) or chances[move] == chances[one] for one in found):
            found.append(move)
    return [same.get(effect(move), move) for move in found[:CANDIDATES]]


class Benchmark:
    """One game's decisions, and their file."""

    def __init__(self, game: str, release: Caller, folder: Path = FOLDER) -> None:
        self.game, self.release, self.file = game, release, folder / f"{game}.json"
        self.player = release if TABLES[game].bot_is_the_releases else here
        stored = json.loads(self.file.read_text("utf-8")) if self.file.exists() else {}
        self.decisions = [Decision(**fields) for fields in stored.get("decisions", [])]

    @property
    def played_by(self) -> str:
        table = TABLES[self.game]
        return f"the release's `{table.bot}`" if table.bot_is_the_releases else f"`{table.bot}`"

    def save(self) -> None:
        table = TABLES[self.game]
        stored = {"release": RELEASE, "seed": SEED, "players": table.players, "rules": table.rules}
        stored |= {"played_by": self.played_by, "decisions": list(map(asdict, self.decisions))}
        self.file.parent.mkdir(exist_ok=True)
        write_whole(self.file, f"{json.dumps(stored, indent=1)}\n".encode(), durable=False)

    def _decision_in(self, deal: int) -> Decision | None:
        """One at random, of those with a real choice while the game is open."""
        path = self.release(play.path_of_masters, self.game, SEED, deal)
        for made in random.Random(deal).sample(range(len(path)), len(path)):
            position = Position(self.game, SEED, deal, path, made)
            opinion = self.release(play.opinion, position, "master")
            moves = candidates(opinion, effects(position), ())
            if len(moves) > 1 and OPEN[0] < opinion.chances[opinion.chosen] < OPEN[1]:
                has_stocks = TABLES[self.game].has_stocks
                chains = (
                    self.release(rivals_hands, position, BLOCKS, HANDS_A_BLOCK)
                    if has_stocks
                    else []
                )
                hands = [
                    " ".join("".join(ascii_letters[card] for card in hand) for hand in chain)
                    for chain in chains
                ]
                return Decision(deal, " ".join(map(str, path[:made])), hands, moves, 0, {})
        return None

    def add_decisions(self, wanted: int) -> None:
        deals = count(self.decisions[-1].deal + 1 if self.decisions else 0)
        found, missing = filter(None, map(self._decision_in, deals)), wanted - len(self.decisions)
        for decision in _with_progress(islice(found, max(missing, 0)), missing, "Choosing"):
            self.decisions.append(decision)
            self.save()

    def _wins(self, decision: Decision, moves: list[str], block: int, playouts: range) -> list[int]:
        asked = decision.position(self.game), moves, block, decision.hands_in(block), playouts
        return self.player(play.wins_in_block, *asked)

    def _play(self, decision: Decision, moves: list[str], playouts: range) -> np.ndarray:
        return np.transpose([self._wins(decision, moves, nth, playouts) for nth in range(BLOCKS)])

    @functools.cached_property
    def plays_as_stored(self) -> bool:
        """New playouts are on common cards only while the bot and the sampler stay as they were."""
        played = [one for one in self.decisions if one.moves][:3]
        return all(
            self._wins(one, one.release, 0, range(one.playouts))
            == [one.wins(move)[0] for move in one.release]
            for one in played
        )

    def play_out(self, decision: Decision, moves: Collection[str], playouts: int) -> None:
        """Only what is missing, for so many playouts in each block."""
        old, new = list(decision.moves), [move for move in moves if move not in decision.moves]
        playouts = max(playouts, decision.playouts)
        if not new and playouts == decision.playouts:
            return
        if not self.plays_as_stored:
            sys.exit(
                f"The playouts in {self.file} now come out otherwise. Delete it to start anew."
            )
        wins = {move: decision.wins(move) for move in old}
        if old and playouts > decision.playouts:
            more = self._play(decision, old, range(decision.playouts, playouts))
            wins = {move: wins[move] + row for move, row in zip(old, more, strict=True)}
        if new:
            wins |= dict(zip(new, self._play(decision, new, range(playouts)), strict=True))
            said = self.release(play.chances, decision.position(self.game), "master", new)
            decision.moves |= {move: {"release": round(said[move], 6)} for move in new}
        for move, row in wins.items():
            decision.moves[move]["wins"] = " ".join(map(str, row))
        decision.playouts = playouts
        self.save()

    def judged(self, decision: Decision, bot: str, playouts: int) -> Judged:
        """On the candidates of the release and of that bot, whatever else has been played out."""
        position = decision.position(self.game)
        opinion = play.opinion(position, bot)
        own = candidates(opinion, effects(position), [*decision.moves, *decision.release])
        moves = list(dict.fromkeys(decision.release + own))
        self.play_out(decision, moves, playouts)
        rates = np.array([decision.wins(move) for move in moves]) / decision.playouts
        said = [
            (decision.moves[move]["release"], round(opinion.chances[move], 6)) for move in moves
        ]
        return Judged(rates, np.transpose(said), np.array([0, moves.index(own[0])]))


def _with_progress(items: Any, total: int, doing: str) -> Any:
    return tqdm(items, doing, total, leave=False, disable=None)


def _cell(found: Estimate, scale: float = 100, digits: str = ".2f") -> str:
    value, low, high = (format(scale * one, digits) for one in (found.value, found.low, found.high))
    return f"{value} ({low} to {high})"


def errors(benchmark: Benchmark, bot: str, decisions: int | None, playouts: int | None) -> None:
    usual_decisions, usual_playouts = SIZES[benchmark.game]
    benchmark.add_decisions(decisions or usual_decisions)
    taken, in_a_block = benchmark.decisions[:decisions], -(-(playouts or usual_playouts) // BLOCKS)
    judged = [
        benchmark.judged(one, bot, in_a_block)
        for one in _with_progress(taken, len(taken), "Playing out")
    ]
    moves = sum(len(one.rates) for one in judged)
    found, least = errors_of(judged), BLOCKS * min(one.playouts for one in taken)
    print(
        f"\n{benchmark.game}: {len(judged)} decisions, {moves} moves,"
        f" each played out {least:,} times by {benchmark.played_by}. The two choose differently in"
        f" {sum(one.chosen[1] > 0 for one in judged)}. A gap's noise of {100 * found.noise:.2f}"
        " points is taken out.\n"
    )
    print(
        f"| In points, with 95% intervals | The release | `{bot}` | Difference |\n|---|--:|--:|--:|"
    )
    for name, one in {
        "Error in the gap between two moves": found.gap,
        "The same, between close moves": found.close_gap,
        "Error in the chance": found.chance,
        "Given away by the chosen move": found.given_away,
    }.items():
        print(f"| {name} | {' | '.join(_cell(one[nth]) for nth in range(3))} |")
    print(f"\nIts error in the gap is {_cell(found.gap_ratio, 1)} of the release's.", flush=True)


def _gains_in(benchmark: Benchmark, bot: str, deal: int, playouts: int) -> list[float]:
    """A game's decisions, those that differ, their gain, and the change in squared error."""
    game, release = benchmark.game, benchmark.release
    path = release(play.path_of_masters, game, SEED_OF_GAINS, deal)
    decisions = differing = gain = change = 0
    for made in range(len(path)):
        position = Position(game, SEED_OF_GAINS, deal, path, made)
        if len(play.states_up_to(position)[-1].legal_moves()) == 1:
            continue
        decisions += 1
        moves = release(play.choice, position, "master"), play.choice(position, bot)
        if moves[0] == moves[1] or len(set(map(effects(position), moves))) == 1:
            continue
        old, new = benchmark.player(play.wins_with_real_hands, position, moves, playouts)
        gap = (new - old) / playouts
        said = release(play.chances, position, "master", moves), play.chances(position, bot, moves)
        old_error, new_error = (one[moves[1]] - one[moves[0]] - gap for one in said)
        differing, gain = differing + 1, gain + gap
        change += new_error**2 - old_error**2  # The playouts' noise is in both, and cancels.
    return [decisions, differing, gain, change]


def gains(benchmark: Benchmark, bot: str, games: int | None, playouts: int | None) -> None:
    deals, playouts = (
        range(games or GAMES_FOR_GAINS[benchmark.game]),
        playouts or PLAYOUTS_FOR_GAINS,
    )
    rows = []
    with suppress(KeyboardInterrupt):  # The games so far are still a fair sample.
        for deal in _with_progress(deals, len(deals), "Games"):
            rows.append(_gains_in(benchmark, bot, deal, playouts))
    decisions, differing, gain, change = np.reshape(rows, (-1, 4)).T
    print(
        f"\n{benchmark.game}: in {len(rows)} games, `{bot}` and the release choose differently in"
        f" {differing.sum():,.0f} of {decisions.sum():,.0f} decisions. Both moves are played out"
        f" {playouts} times by {benchmark.played_by}.\n"
    )
    if not differing.any():
        return
    seats = np.full(len(rows), TABLES[benchmark.game].players)
    print(f"| With 95% intervals | `{bot}` less the release |\n|---|--:|")
    for name, cell in {
        "Points gained in a decision": _cell(per(gain, decisions), digits="+.3f"),
        "In one where they differ": _cell(per(gain, differing), digits="+.2f"),
        "Summed over a player's game": _cell(per(gain, seats), digits="+.1f"),
        "Squared error in the gap there, in points²": _cell(per(change, differing), 1e4, "+.2f"),
    }.items():
        print(f"| {name} | {cell} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.rollouts", description=__doc__.partition("\n")[0]
    )
    parser.add_argument("measure", nargs="?", choices=["errors", "gains"], default="errors")
    parser.add_argument("--only", action="append", choices=TABLES, help="a game")
    parser.add_argument("--bot", action="append", help="as in master(depth=8), or a trained folder")
    parser.add_argument("--games", type=int, help="how many; `errors` takes one decision from each")
    parser.add_argument("--playouts", type=int, help="for each move")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="of the rolled-out decisions")
    given = parser.parse_args()
    measure = errors if given.measure == "errors" else gains
    for game in given.only or TABLES:
        for bot in given.bot or ["master"]:
            with release_process() as release:
                measure(Benchmark(game, release, given.folder), bot, given.games, given.playouts)


if __name__ == "__main__":
    main()
