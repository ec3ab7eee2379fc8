"""The legal moves of a position, ranked at once by a network, without playing on."""

import numpy as np

from skipbo_sim.coach.advice.choices import choices_of, merged_words
from skipbo_sim.coach.judge import read_judge
from skipbo_sim.findings.charts import Dots, without_intervals
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State

_CLOSE = 0.005  # A network's chances are too rough to tell moves apart that are closer.


def judgement(state: State, judge: object, played: Move | None, source: str) -> Finding:
    game, view = state._game, state.view(state.seat)
    player, bot = read_judge(view, judge)
    record, legal = bot.record(game), choices_of(state, played)
    chances = np.array([view._chance_by(record.ctypes.data, move) for move in legal])
    order = np.argsort(-chances, kind="stable")
    moves, chances = [str(legal[at]) for at in order], chances[order]
    close = chances > chances[0] - _CLOSE
    sentences = [f"It wins about {chances[0]:.0%} of games."]
    if close.sum() > 1:
        sentences.append(f"The best {close.sum()} moves are within half a point of each other.")
    if played:
        sentences.append(f"The move that was made, {played}, ranks {moves.index(str(played)) + 1}.")
    sentences += merged_words(state, len(moves))
    sentences.append("These are a network's estimates and not counts, so they have no intervals.")
    return Finding(
        title=f"{player.name} prefers: {moves[0]}",
        sentences=sentences,
        conditions=f"{game.title}, {source}, seat {state.seat} of {state.players} to move.",
        table=make_table(move=moves, win_rate=chances, gap=chances - chances[0], may_be_best=close),
        headings={"move": "Move", "win_rate": "Chance of winning", "gap": "Gap, points"},
        units={"win_rate": "percent", "gap": "points"},
        chart=Dots(moves[:10], without_intervals(chances[:10]), "Chance of winning", "percent"),
    )
