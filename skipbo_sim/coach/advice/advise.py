"""The legal moves of a position, ranked by how often they win when the game is played on."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from os import PathLike
from typing import Any

import numpy as np

from skipbo_sim.analysis.conditions import unfinished_warning
from skipbo_sim.analysis.house_rules import blind_warning
from skipbo_sim.bots.players import Player, read_player
from skipbo_sim.coach.advice.choices import choices_of, merged_words
from skipbo_sim.coach.advice.judgement import judgement
from skipbo_sim.coach.position import position_of
from skipbo_sim.coach.users_rules import check_same_rules, given_rules
from skipbo_sim.engine.contract import LEGAL, NOBODY, is_among_winners
from skipbo_sim.engine.loop import STOPPED, Control
from skipbo_sim.engine.luck import LoadedScorekeeper
from skipbo_sim.engine.playouts import Playout, compiled_playouts
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.findings.charts import Dots
from skipbo_sim.findings.digits import with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.findings.tables import make_table
from skipbo_sim.house.reading import HouseRules
from skipbo_sim.native.records import blank, editable, plain
from skipbo_sim.positions.move import Move, move_words
from skipbo_sim.positions.state import State, events_of, unpacked
from skipbo_sim.runs.luck import luck_for
from skipbo_sim.runs.plan import Luck, make_plan, read_count, read_switch
from skipbo_sim.runs.playing.progress import progress
from skipbo_sim.runs.playing.supervisor import StoppedError, Supervisor, error_words
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.replay import stored_step
from skipbo_sim.runs.stored import StoredRun, load_run
from skipbo_sim.statistics.claims import NO_VERDICT, Ranking
from skipbo_sim.statistics.intervals import changes_from_first
from skipbo_sim.statistics.luck import luck_to_take_out, win_rate
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import BotError, HouseRuleError, InputError, shown
from skipbo_sim.support.files import read_toml, user_path
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import whole_number
from skipbo_sim.support.wording import counted

MAX_PLAYOUTS = 100_000_000
_BLOCKS = 256  # Also the worlds in one piece of work.


@dataclass(frozen=True)
class _Question:
    state: State  # Only the mover's view of it is used.
    source: str
    played: Move | None = None
    steady_bot: str | None = None  # The playouts' bot, if it always goes on in the same way.
    luck: Luck = field(default_factory=Luck)

    @cached_property
    def moves(self) -> list[Move]:
        return choices_of(self.state, self.played, self.steady_bot)


def _stored_move(
    run: StoredRun, game: int | None, move: int | None, house_rules: HouseRules | None
) -> _Question:
    if game is None or move is None:
        raise InputError(
            "Say which game of the run, and which move of that game's replay, as in:"
            " advise DIR 0 12"
        )
    check_same_rules(run.plan.game.house_rules, house_rules)
    step = stored_step(run, game, move)
    return _Question(step.before, f"move {move} of game {game}", step.move)


def _question(
    position: Any, game: int | None, move: int | None, house_rules: HouseRules | None
) -> _Question:
    is_path = isinstance(position, str | PathLike)
    is_a_move = (game, move) != (None, None)
    if is_path and (
        user_path(position).is_dir() or (is_a_move and not user_path(position).exists())
    ):
        return _stored_move(load_run(position), game, move, house_rules)
    if isinstance(getattr(position, "_stored", None), StoredRun):
        return _stored_move(position._stored, game, move, house_rules)
    if is_a_move:
        raise InputError("A game and a move go with a run's folder only. Leave them out.")
    if isinstance(position, State):
        if position.is_over:
            raise InputError("This game is over. Give a position with a move to make.")
        check_same_rules(position._game.house_rules, house_rules)
        return _Question(position, f"turn {position.turn}")
    if not is_path and not isinstance(position, Mapping):
        raise InputError(f"A position is a file, a dict, a State or a run, not {shown(position)}.")
    fields = read_toml(position, "position file") if is_path else position
    return _Question(position_of(fields, house_rules), "a given position")


def _play_worlds(
    question: _Question, bot: Player, seed: int, worlds: range, control: Array
) -> Array:
    """By [world, move]: whether the mover won, their luck, whether nobody won, and a 1."""
    state = question.state
    game, view = state._game, state.view(state.seat)
    seen = editable(game.engine.table, view._table), editable(game.engine.hand, view._hand)
    moves = np.array([move._code for move in question.moves], np.int32)
    playouts, scorekeeper = np.zeros((len(worlds), len(moves)), Playout.dtype), question.luck.loaded
    play = compiled_playouts(game.engine, scorekeeper is not None)
    records = (
        bot.record(game),
        scorekeeper.record(game) if scorekeeper else blank(LoadedScorekeeper),
    )
    try:
        fault = play(
            *seen, events_of(state), moves, *records, seed, worlds.start, playouts, control
        )
    except HouseRuleError:
        raise
    except Exception as error:
        raise BotError(f"The bot {bot.name} raised {error_words(error)}") from error
    if fault == STOPPED:
        raise StoppedError
    if fault != LEGAL:
        move, rule = move_words(game, int(control["move"])), game.words.faults[fault]
        raise BotError(f"The bot {bot.name} chose an illegal move ({move}): {rule}.")
    winners = playouts["winner"]
    won = is_among_winners(state.seat - 1, winners, int(seen[0]["sides"]))
    return np.stack([won, playouts["luck"], winners == NOBODY, np.ones_like(winners)])


def _play_on(question: _Question, bot: Player, seed: int, playouts: int, workers: Workers) -> Array:
    """The sums of `_play_worlds`, by block of worlds."""
    control, moves = blank(Control), len(question.moves)
    counts = np.zeros((4, _BLOCKS, moves))  # Exact in any order, since luck comes in steps.

    def work() -> Iterator[Array]:
        play = partial(_play_worlds, question, bot, seed)
        play(range(0), control)  # Compiles before any worker needs to.
        pieces = (range(at, min(at + _BLOCKS, playouts)) for at in range(0, playouts, _BLOCKS))
        yield from parallel((play, (one, control), {}) for one in pieces)

    with (
        workers.pool() as (parallel, _),
        progress(playouts * moves) as advance,
        closing(Supervisor().results(work)) as results,
    ):
        try:
            for piece in results:
                counts[:, : piece.shape[1]] += piece
                advance(piece[0].size)
        finally:
            control["stop"] = True
    return counts


def _gap_warning(state: State) -> list[str]:
    gaps = state._game.imagining_gaps(unpacked(state).table, plain(events_of(state)))
    warning = (
        "The sampled games don't fit all that this seat has seen, so the chances may be off by more"
        f" than their intervals say. They ignore {' and '.join(gaps)}."
    )
    return [warning] * bool(gaps)


def _finding(question: _Question, counts: Array, seed: int, conditions: str) -> Finding:
    wins, luck, unfinished, games = counts
    # Move by move, since luck only adds noise to one that is as good as won or lost.
    by_move, is_asked = zip(wins.T, luck.T, games.T, strict=True), bool(question.luck.asked)
    luck = np.column_stack([luck_to_take_out(*sums, is_asked) for sums in by_move])
    order = np.argsort(-(wins - luck).sum(axis=0), kind="stable")
    unfinished, games = (each[:, order].astype(np.int64) for each in (unfinished, games))
    moves = [str(question.moves[at]) for at in order]
    paired = win_rate(wins[:, order], luck[:, order], games, seed, independent=True)
    chances, gaps = paired.estimate, changes_from_first(paired)
    close, has_luck = ~Ranking(paired).gaps.is_clear[0], question.luck.loaded is not None
    chance = with_interval(chances[0], "percent")
    if len(moves) == 1:
        title, sentences = f"The only move: {moves[0]}", [f"It wins {chance}."]
    elif (unfinished == games).all():
        title, sentences = NO_VERDICT, []
    elif close[1:].any():
        title = f"No clear difference between the best {close.sum()} of {len(moves)} moves"
        sentences = [f"The first, {moves[0]}, wins {chance}. More playouts may tell them apart."]
    else:
        title, sentences = f"Best: {moves[0]}", [f"It wins {chance}, more than any other move."]
    if question.played and title != NO_VERDICT:
        at = moves.index(str(question.played))
        behind = "with no clear difference from" if close[at] else "clearly behind"
        sentences.append(
            f"The move that was made, {question.played}, ranks {at + 1}"
            + f", {behind} the first: {with_interval(gaps[at], 'points')}" * bool(at)
            + "."
        )
    sentences += merged_words(question.state, len(moves))
    rows = make_table(
        move=moves,
        games=games.sum(axis=0),
        unfinished=unfinished.sum(axis=0),
        **chances.columns("win_rate", main=True),
        **gaps.columns("gap"),
        may_be_best=close,
    )
    stalled = max(unfinished.sum(axis=0) / games.sum(axis=0))
    headings = {"move": "Move", "win_rate": "Chance of winning", "gap": "Gap, points"}
    return Finding(
        title=title,
        sentences=sentences,
        conditions=conditions + luck_words(has_luck, games[:, 0].sum(), paired, unit="playout"),
        warnings=_gap_warning(question.state) + unfinished_warning(stalled, "one row's games"),
        is_experiment=True,
        table=rows,
        headings=headings | {"may_be_best": "May be best"},
        units={"win_rate": "percent", "gap": "points"},
        chart=Dots(moves[:10], chances[:10], "Chance of winning", "percent"),
    )


def advise(
    position: Any,
    game: int | None = None,
    move: int | None = None,
    *,
    bot: Any = None,
    judge: Any = None,
    playouts: int | float | str = 10_000,
    seed: int = 0,
    jobs: int | None = None,
    house_rules: Any = None,
    luck: bool | None = None,
) -> Finding:
    """Rank the legal moves by their chance of winning, from what the mover can see.

    `position` is a position file, its fields as a dict, a State, or a run with a `game` and a
    `move` of it. Each move is played to the end in the same `playouts` made-up worlds, by `bot` in
    every seat. With `judge`, which is "master" or a trained folder, its network answers at once,
    as it does for a hint. "master(depth=5)" looks that many moves ahead.
    `house_rules` are for a position file or dict. A State or a run has its own.
    With `luck`, that of each playout is taken out. By default it is if `bot` is slow.
    """
    workers, seed = Workers(jobs), whole_number("seed", seed, 0, MAX_SEED)
    playouts, luck = read_count(playouts, "playouts", MAX_PLAYOUTS), read_switch("luck", luck)
    question = _question(position, game, move, given_rules(house_rules))
    state, found, source = question.state, question.state._game, question.source
    if found.house_rules:
        source += f", the house rules {printable(found.house_rules.name)}"
    if judge is not None:
        if bot is not None:
            raise InputError(
                "A judge plays nothing out, so it takes no bot. Leave one of them out."
            )
        return judgement(state, judge, question.played, source)
    player = read_player(found, found.strongest_quick_bot if bot is None else bot)
    if player == read_player(found, found.strongest_quick_bot):
        question = replace(question, steady_bot=player.name)
    question = replace(question, luck=luck_for(found, [player], luck))
    conditions = (
        f"{found.title}, {source}, seat {state.seat} of {state.players} to move, then"
        f" {player.name} in every seat, {counted(playouts, 'playout')} a move, seed {seed}."
    )
    finding = _finding(
        question, _play_on(question, player, seed, playouts, workers), seed, conditions
    )
    blind = blind_warning(make_plan(found, [player], 1, players=state.players))
    return finding._with(warnings=[*finding.warnings, *blind])
