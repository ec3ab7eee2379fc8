"""Many bots, in every pairing and at every mixed table, on common deals."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import (
    notes_on,
    rules_words,
    training_warnings,
    unfinished_warning,
)
from skipbo_sim.analysis.house_rules import house_warnings
from skipbo_sim.bots.players import Player, read_players
from skipbo_sim.bots.versions import identity_of
from skipbo_sim.engine.batch import seat_column
from skipbo_sim.engine.game import Game
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.games import DEFAULT_GAME
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.contests.pairing import (
    different_names,
    pairing_lineups,
    pairing_size,
    pairing_words,
)
from skipbo_sim.lab.contests.standings import Standings, Tournament
from skipbo_sim.runs.journal import stored_settings
from skipbo_sim.runs.plan import Plan, make_plan, read_count
from skipbo_sim.runs.recording import stored_bots
from skipbo_sim.runs.store import Work, open_store
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.luck import luck_to_take_out
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import user_path
from skipbo_sim.support.wording import counted, listed

MAX_BOTS = 32
MAX_TABLES = 3000
_MIXED_SIZES = (3, 4)
_JOURNAL = "tournament.json"
_DAMAGE = LookupError, TypeError, AttributeError, RecursionError
_BLOCKS = 512  # Deal d is in block d % _BLOCKS at every table.


class _Table(NamedTuple):
    lineup: tuple[int, ...]  # Which of the tournament's bots take its seats.
    plan: Plan

    @property
    def bots(self) -> list[int]:
        return list(dict.fromkeys(self.lineup))

    @property
    def name(self) -> str:
        return "-".join(["table", *(str(bot + 1) for bot in self.lineup)])


def _unnamed(game: Game, players: int | None, out: str | Path | None) -> tuple[object, int | None]:
    """The bots and seats if the user names no bots: a stored tournament keeps its own."""
    if out is not None:
        folder = user_path(out).absolute()
        # A journal that is damaged, or of another game, is refused when the store opens.
        with suppress(OSError, json.JSONDecodeError, UnicodeError, *_DAMAGE):
            stored = stored_settings(folder / _JOURNAL)
            if stored["game"] == game.name:
                bots = stored_bots(game, stored["bot versions"].values(), folder)
                return bots, stored["players"] if players is None else players
    quick = [bot.name for bot in game.bots if not bot.playouts_parameter]
    # Ratings count from the first bot, and one that seldom wins is a poor yardstick.
    return sorted(quick, key=lambda name: name == "random"), players


def _entrants(game: Game, given: object) -> list[Player]:
    bots = read_players(game, given)
    if not 2 <= len(bots) <= MAX_BOTS:
        raise InputError(
            f"A tournament takes 2 to {MAX_BOTS} bots, not {len(bots)}. Name them like this:"
            " greedy,random."
        )
    return bots


def _lineups(game: Game, bots: int, seats: int, sides: int, mixed: bool) -> list[tuple[int, ...]]:
    everybody = range(bots)
    lineups = [
        row for a, b in combinations(everybody, 2) for row in pairing_lineups(a, b, seats, sides)
    ]
    for size in _MIXED_SIZES if mixed else ():
        lineups += combinations(everybody, size) if size in game.players else ()
    if len(lineups) > MAX_TABLES:
        raise InputError(
            f"{bots} bots make {len(lineups):,} tables, and the most is {MAX_TABLES:,}. Name fewer"
            " bots, or leave out the mixed tables with --no-mixed (mixed=False)."
        )
    return lineups


def _counts(run: StoredRun) -> tuple[Array, Array, Array]:
    """Wins, the luck to take out of them, and games, each by [block, bot].

    A bot has whole sides, so one seat of each tells.
    """
    plan, bots = run.plan, len(run.plan.bots)
    seated = [seat_column(seat + 1, "bot") for seat in range(plan.sides)]
    (wins, luck), games = np.zeros((2, _BLOCKS, bots)), np.zeros((_BLOCKS, bots), np.int64)
    for rows in run.read(["deal", "winner", *seated, *run.luck_columns]):
        blocks = rows["deal"].to_numpy() % _BLOCKS
        places = blocks[:, None] * bots + rows[seated].select(pl.all().to_physical()).to_numpy()
        games += np.bincount(blocks, minlength=_BLOCKS)[:, None]
        for sums, by_seat in ((wins, run.won(rows)), (luck, run.luck(rows))):
            by_side = by_seat[:, : plan.sides].ravel()
            sums += np.bincount(places.ravel(), by_side, sums.size).reshape(sums.shape)
    return wins.astype(np.int64), luck_to_take_out(wins, luck, games, plan.luck_is_asked), games


def _standings(names: Sequence[str], tables: list[_Table], runs: Sequence[StoredRun]) -> Standings:
    sums: dict[int, list[Array]] = {}  # As `_counts` gives them, by the number of bots at a table.
    total, unfinished, worst = 0, 0, (0.0, "")
    for table, run in zip(tables, runs, strict=True):
        bots, counts = table.bots, _counts(run)
        places = (bots, bots[::-1]) if len(bots) == 2 else (bots,)
        if len(bots) not in sums:
            shape = _BLOCKS, *[len(names)] * len(places)
            sums[len(bots)] = [np.zeros(shape, each.dtype) for each in counts]
        for of_all, of_table in zip(sums[len(bots)], counts, strict=True):
            of_all[:, *places] += of_table
        won = counts[0].sum()
        total, unfinished = total + run.games, unfinished + run.games - won
        worst = max(worst, (1 - won / run.games, listed([names[bot] for bot in bots])))
    warnings = unfinished_warning(worst[0], f"the games of {worst[1]}, the most at any table,")
    warnings += house_warnings(runs) + training_warnings(run.plan for run in runs)
    first, deals = runs[0].plan, min(table.plan.deals for table in tables)
    luck = {size: its for size, (_, its, _) in sums.items() if first.has_luck}
    mixed = {size: (wins, games) for size, (wins, _, games) in sums.items()}
    found = Standings(names, *mixed.pop(2), mixed, "", warnings, deals, luck)
    sample = counted(total, "game") + f" in all ({unfinished:,} unfinished)" * bool(unfinished)
    mixed_words = f", mixed tables of {listed(list(mixed))}" if mixed else ""
    conditions = (
        f"{first.game.title}, {len(names)} bots, pairings of {pairing_words(first)}{mixed_words},"
        f" rotated seats, {rules_words(first)}, {sample} on common deals,"
        f" seed {first.seed}.{notes_on(runs)}"
    ) + luck_words(first.has_luck, total, found.rates, *found.mixed_rates.values())
    return replace(found, conditions=conditions)


@with_run_options
def tournament(
    bots: Any = None,
    *,
    game: str = DEFAULT_GAME,
    mixed: bool = True,
    games: int | float | str = 10_000,
    **options: Unpack[RunOptions],
) -> Tournament:
    """Play `games` games in each pairing, and with `mixed` at each table of 3 or 4 different bots.

    `bots` is by default those of the tournament in `out`, or else all of the game's but `search`,
    which is slow. `players` is the seats of a pairing, by default the fewest that the game allows.
    With `out`, the same call resumes after a stop, and more `games` extend it.
    """
    setup = Setup(game, bots, games, **options)
    found, workers, count = setup.find_game(), setup.workers, read_count(games)
    players, out = setup.players, setup.out
    if bots is None:
        bots, players = _unnamed(found, players, out)
    entrants, (seats, sides) = _entrants(found, bots), pairing_size(found, players, setup.rules)
    names, tables = different_names(found, entrants), []
    # A win with another bot as the partner rates neither, so partners get no mixed tables.
    for lineup in _lineups(found, len(names), seats, sides, mixed and sides == seats):
        is_pairing = len(set(lineup)) == 2
        share = -(-count // 2) if is_pairing and sides % 2 else count
        try:
            seated = [entrants[bot] for bot in lineup]
            plan = make_plan(
                found, seated, share, seed=setup.seed, rules=setup.rules, luck=setup.luck
            )
        except InputError as error:
            if not is_pairing:
                error.add_note("That is at a mixed table. --no-mixed (mixed=False) plays none.")
            raise
        tables.append(_Table(lineup, plan))
    first = tables[0].plan
    settings = {
        "game": found.name,
        "bots": names,
        "bot versions": dict(
            zip(names, (identity_of(found, bot) for bot in entrants), strict=True)
        ),
        "players": seats,
        "rules": first.rules,
        **found.house_digest,
        "seed": first.seed,
    }
    plans = {table.name: table.plan for table in tables}
    in_all, work = (
        sum(plan.games for plan in plans.values()),
        Work(_JOURNAL, settings, [*plans.values()]),
    )
    with open_store(out, workers, in_all, work) as store:
        if (before := store.journal.results.get("games", 0)) > count:
            raise InputError(
                f"{store.folder} holds a tournament of {before:,} games a table, more than the"
                f" {count:,} asked for. Nothing was changed. Ask for as many, or more."
            )
        to_play = store.named_runs(plans)
        store.journal.keep("games", count)  # Before any play, so that a stop can be resumed.
        return Tournament(_standings(names, tables, list(to_play)))
