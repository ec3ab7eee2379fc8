"""Hints and reviews as plain data, each move with the gesture that shows it on the table."""

from collections.abc import Mapping
from typing import Any

from skipbo_sim.coach.hint import hint
from skipbo_sim.coach.position import position_of
from skipbo_sim.coach.review.review import Review
from skipbo_sim.engine.game import Game
from skipbo_sim.positions.state import View
from skipbo_sim.support.errors import known_name
from skipbo_sim.table.frames import Data, frame_of, gesture_of
from skipbo_sim.table.refusals import on_screen


def hint_data(view: View) -> Data:
    moves = [
        {
            "words": one.words,
            "chance": one.chance,
            "chance_words": one.chance_words,
            "turn_words": one.turn_words,
            "reason": one.reason,
            "then": [step.words for step in one.turn[1:]],
            "gesture": gesture_of(one.move),
        }
        for one in hint(view).moves
    ]
    return {"moves": moves}


def cost_words(cost: float) -> str:
    if cost < 0.001:
        return "under 0.1%"
    return f"{cost:.1%}" if cost < 0.0995 else f"{cost:.0%}"


def review_data(review: Review) -> Data:
    luck = review.finding("luck")
    mistakes = [
        {
            "moves_before": one.index,
            "turn": one.turn,
            "cost": one.cost,
            "cost_words": cost_words(one.cost),
            "missed": one.missed,
            "reason": one.reason,
            "played": {"words": one.played_words, "gesture": gesture_of(one.played)},
            "better": {
                "words": one.better_words,
                "gesture": gesture_of(one.better),
                "turn_words": one.better_turn_words,
            },
        }
        for one in review.mistakes
    ]
    parts = "start", "luck", "play", "others_play", "unexplained", "result"
    return {
        "seat": review.seat,
        "verdict": review.verdict,
        "sentences": luck.sentences,
        "warnings": luck.warnings,
        "chances": [round(chance, 4) for chance in review.chances],
        "mistakes_title": review.finding("mistakes").title,
        "mistakes_sentences": review.finding("mistakes").sentences,
        "mistakes": mistakes,
        **{part: getattr(review, part) for part in parts},
    }


def position_data(game: Game, fields: Mapping[str, Any]) -> Data:
    """Only the form's fields are taken, so a page can never name a file."""
    form = game.form
    sections = [section.fields for section in (*form.middle, *form.more)]
    known = {str(field.path[0]) for part in (form.you, form.opponent, *sections) for field in part}
    for name in fields:
        known_name("field", name, sorted({*known, "rules"}))
    with on_screen(game):
        state = position_of({**fields, "game": game.name}, game.house_rules)
    frame = frame_of(state, [""] * state.players, 1, seen_from=1)
    return {"frame": frame, "hint": hint_data(state.view(1))}
