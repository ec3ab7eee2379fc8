"""The legal moves of a position, ranked at once by a network, without playing on."""

import numpy as np

from skipbo_sim.coach.advice.choices import merged_words
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.judging.ranking import Ranking
from skipbo_sim.coach.tutoring.tutor import chance_words, sentences_for
from skipbo_sim.findings.charts import Dots, without_intervals
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State

_CLOSE = 0.005  # A network's chances are too rough to tell moves apart that are closer.
_NEARLY_SURE = 0.999  # A chart would round more than this to 100%.


def _about_the_best(ranking: Ranking, close: int) -> list[str]:
    best = ranking.best
    chance = chance_words(best.chance).replace(">", "over ").replace("<", "under ")
    estimate = f"It wins {'about ' * chance[0].isdigit()}{chance} of games."
    return [
        "It is a sure win." if best.line.is_sure else estimate,
        *[f"The turn: {sentences_for(best.line)}"] * (len(best.line.moves) > 1),
        *[f"The best {close} moves are within half a point of each other."] * (close > 1),
    ]


def judgement(state: State, given: object, played: Move | None, source: str) -> Finding:
    view = state.view(state.seat)
    judge = Judge(view, given)
    ranking = Ranking(view, judge)
    choices = list(ranking)
    moves, chances = [str(one.move) for one in choices], np.array([c.chance for c in choices])
    close = chances == 1 if chances[0] == 1 else chances > chances[0] - _CLOSE
    sentences = _about_the_best(ranking, int(close.sum()))
    if played:
        row = ranking.choice_of(played)
        same = f"comes to the same as {row.move}, and " * (row.move != played)
        sentences.append(f"The move that was made, {played}, {same}ranks {choices.index(row) + 1}.")
    sentences += merged_words(state, len(moves))
    sentences.append("These are a network's estimates and not counts, so they have no intervals.")
    also = [
        "; ".join(str(m) for m in ranking.chances if m != one.move and ranking.choice_of(m) is one)
        for one in choices
    ]
    drawn = np.where(chances == 1, 1, chances.clip(max=_NEARLY_SURE))
    return Finding(
        title=f"{judge.name} prefers: {moves[0]}",
        sentences=sentences,
        conditions=(
            f"{state._game.title}, {source}, seat {state.seat} of {state.players} to move, judged"
            f" at depth {judge.depth}."
        ),
        table=make_table(
            move=moves,
            win_rate=chances,
            gap=chances - chances[0],
            may_be_best=close,
            chance=[chance_words(chance, decimals=1) for chance in chances],
            turn=[sentences_for(one.line) for one in choices],
            also=also,
        ),
        headings={"move": "Move", "chance": "Chance of winning", "gap": "Gap, points"},
        units={"win_rate": "percent", "gap": "points"},
        chart=Dots(moves[:10], without_intervals(drawn[:10]), "Chance of winning", "percent"),
    )
