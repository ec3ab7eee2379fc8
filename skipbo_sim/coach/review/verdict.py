"""A review in a player's words. Only the person who played the game is ever "you"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from skipbo_sim.coach.review.account import Parts
from skipbo_sim.coach.review.mistakes import Mistake, is_match
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.tutoring.reasons import so_many
from skipbo_sim.coach.tutoring.tutor import chance_words
from skipbo_sim.engine.events import ROUND_ENDED
from skipbo_sim.positions.state import State, events_of, winners_of
from skipbo_sim.support.wording import capital, listed

_NOTABLE = 0.1  # In chance of winning: a smaller part of the result is not worth a word.
_NEXT_TO_NOTHING = 0.02
_FEW = 3  # Turns that can be picked out.


@dataclass(frozen=True)
class Subject:
    """The seat that a review is about, and how its game ended."""

    saved: SavedGame
    seat: int
    end: State

    @property
    def is_person(self) -> bool:
        return self.seat == self.saved.seat

    @property
    def name(self) -> str:
        return "you" if self.is_person else f"seat {self.seat} ({self.saved.names[self.seat - 1]})"

    @property
    def pronoun(self) -> str:
        return "you" if self.is_person else "it"

    @property
    def possessive(self) -> str:
        return "your" if self.is_person else "its"

    @property
    def has_partner(self) -> bool:
        return self.saved.game.sides(self.saved.rules, self.end.players) < self.end.players

    @property
    def has_won(self) -> bool:
        return self.seat in winners_of(self.end)

    @property
    def is_tied(self) -> bool:
        """Whether it shares the winning score with a rival."""
        end, view = self.end, self.end.view(self.seat)
        if not end.winner or ROUND_ENDED not in events_of(end)["kind"] or "score" not in dir(view):
            return False
        level = [s for s in range(1, end.players + 1) if view.score(s) == view.score(end.winner)]
        return self.seat in level and level != winners_of(end)


def _outcome(who: Subject, parts: Parts) -> str:
    kind = "better" if parts.luck > 0 else "worse"
    cards = f"{kind} cards than usual" if abs(parts.luck) >= _NOTABLE else "about the usual cards"
    side = capital(who.name) + f" and {who.possessive} partner" * who.has_partner
    game = "match" if is_match(who.saved) else "game"
    if not who.end.is_over:
        state = "was ended early" if who.saved.ended_early else "is unfinished"
        return f"The {game} {state}. {side} stood at {chance_words(parts.result)}, with {cards}."
    if not who.end.winner:
        return f"Nobody won the {game}. {side} had {cards}."
    verb = "won" if who.has_won else "lost"
    if who.is_tied:
        return f"{side} tied for the best score and {verb} the tie-break, with {cards}."
    return f"{side} {verb}{' the match' * is_match(who.saved)} with {cards}."


def _costly_turns(mistakes: Sequence[Mistake]) -> str:
    by_turn = defaultdict[int, float](float)
    for one in mistakes:
        by_turn[one.turn] += one.cost
    costs = sorted(by_turn.values(), reverse=True)
    if sum(costs) < _NEXT_TO_NOTHING:
        return "no decision cost much"
    count = next(n for n in range(1, len(costs) + 1) if sum(costs[:n]) > sum(costs) / 2)
    if count <= _FEW:
        return f"{so_many(count, 'turn')} cost most"
    return f"the mistakes were spread over {so_many(len(costs), 'turn')}"


def _misses(who: Subject, mistakes: Sequence[Mistake]) -> list[str]:
    said = []
    for what in sorted({one.missed for one in mistakes if one.missed}):
        turns = sorted({one.turn for one in mistakes if one.missed == what})
        which = f"turn{'s' * (len(turns) > 1)} {listed(turns)}"
        said.append(f"{what} in {which if len(turns) <= _FEW else so_many(len(turns), 'turn')}")
    return [f"{capital(who.pronoun)} missed {', and '.join(said)}."] if said else []


def _what_else_decided(who: Subject, parts: Parts) -> list[str]:
    """Unless that was the cards or the seat's own mistakes, which have been spoken of."""
    sign = 1 if who.has_won else -1
    told = max(sign * parts.luck, -parts.play * (not who.has_won))
    others, unexplained = sign * parts.others_play, sign * parts.unexplained
    if not who.end.winner or max(others, unexplained) <= max(told, _NOTABLE):
        return []
    if others > unexplained and who.has_won:
        return ["The other side's mistakes helped most."]
    if others > unexplained and who.has_partner:
        return [f"{capital(who.possessive)} partner's mistakes cost more."]
    return ["The review can't tell what decided it."]


def verdict(who: Subject, parts: Parts, mistakes: Sequence[Mistake], level: int | None) -> str:
    play = _costly_turns(mistakes)
    if level:
        play = f"this time {who.pronoun} played like level {level}, and {play}"
    sentences = _outcome(who, parts), f"{capital(play)}.", *_misses(who, mistakes)
    return " ".join([*sentences, *_what_else_decided(who, parts)])
