"""What the table says has happened in Skip-Buno-10: moves, rounds and the end."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from skipbo_sim.engine import events as shared
from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.engine.events import NONE, Event
from skipbo_sim.games.shared.scenes import standings
from skipbo_sim.games.skipbuno import events as kinds
from skipbo_sim.games.skipbuno import moves
from skipbo_sim.games.skipbuno.adapters.faces import card
from skipbo_sim.games.skipbuno.adapters.laying import group_words, named_groups
from skipbo_sim.games.skipbuno.adapters.text import card_words, move_words, phase_words
from skipbo_sim.games.skipbuno.cards import TOP_NUMBER, WILD, face_of, in_hand, points_of
from skipbo_sim.games.skipbuno.places.phases import PHASES
from skipbo_sim.games.skipbuno.state import Table
from skipbo_sim.native.records import plain
from skipbo_sim.scenes.scene import Cost, Round, Sheet
from skipbo_sim.scenes.voice import MOVER, Name, Telling, aside, together
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import capital, counted, listed

_PAST_TENSE = {"play": "played", "take": "took", "swap": "swapped", "lay": "laid"}
_HAPPENINGS = {
    shared.PASSED: "passed",
    kinds.RUN_SPLIT: "split the run",
    kinds.REVERSED: "reversed the direction of play",
}
_LAPSES = {
    kinds.FORGOT_UNO: "forgot to say Uno",
    kinds.SUGGESTED: "suggested a play",
    kinds.HESITATED: "paused too long, which ended the turn",
}


def _deed(table: Table, move: int) -> Telling:
    action, code, place = moves.action_of(move), moves.card_of(move), moves.place_of(move)
    if move == moves.END_TURN:
        return Telling(MOVER, "ended the turn", gist=None)
    if action == moves.ANNOUNCE:
        groups = [group_words(*group) for group in named_groups(table.phase, move)]
        return Telling(MOVER, f"laid down a phase ({listed(groups)})")
    verb, _, rest = move_words(move).partition(" ")
    gist: str | None = None if action == moves.LAY else ""
    if action == moves.PLAY and not (code < WILD and face_of(code) > TOP_NUMBER):
        where = "the Skip-Bo piles" if place < moves.FIRST_GROUP else "groups"
        gist = f"played {{}} on {'the Uno pile' if place == moves.UNO else where}"
    return Telling(MOVER, f"{_PAST_TENSE[verb]} a {rest}", gist=gist)


def _drawn(draws: Sequence[Event]) -> str:
    """For the one who drew them. Many cards are only counted."""
    if len(draws) > 2 or any(draw.card == NONE for draw in draws):
        return counted(len(draws), "card")
    return listed([f"a {card_words(draw.card)}" for draw in draws])


def _draws_beside(events: Sequence[Event], at: int, step: int) -> list[Event]:
    """Those of the event's seat that come just before it, or with a `step` of 1 just after."""
    draws, seat = [], events[at].seat
    for event in events[at + 1 :] if step > 0 else events[:at][::-1]:
        if event.kind == shared.DREW and event.seat == seat:
            draws.append(event)
        elif event.kind != shared.SHUFFLED:
            break
    return draws[::step]


def _lost_turn(seat: int, draws: Sequence[Event], cause: str, why: str) -> Iterator[Telling]:
    drew = f"drew {counted(len(draws), 'card')} and " * bool(draws)
    yield Telling(seat, f"{drew}lost a turn to {cause}")
    drew = f"drew {_drawn(draws)}, and " if draws else ""
    yield aside(seat, f"{why}, so you {drew}lost your turn")


def _happenings(table: Table, events: Sequence[Event], name: Name) -> Iterator[Telling]:
    mover, turn = table.seat, table.turn
    for at, event in enumerate(events):
        if event.kind == shared.TURN_BEGAN:
            mover = event.seat
        elif event.kind in _HAPPENINGS:
            yield Telling(event.seat, _HAPPENINGS[event.kind])
        elif event.kind in _LAPSES:
            draws = _draws_beside(events, at, 1) * (event.kind != kinds.HESITATED)
            words = _LAPSES[event.kind] + f", and so drew {counted(len(draws), 'card')}" * bool(
                draws
            )
            yield from (Telling(event.seat, words), aside(event.seat, f"By chance, you {words}"))
        elif event.kind == kinds.TURN_LOST:
            draws = _draws_beside(events, at, -1)
            twos = max(turn.draw_twos, len(draws) // 2)
            cause = f"{twos} Draw 2s" if twos > 1 else "a Draw 2" if twos else "a Skip"
            why = f"{capital(name(mover))} {'sent you' if twos > 1 else 'played'} {cause}"
            if event.seat == mover:
                why = "You didn't stack a Draw 2"
            yield from _lost_turn(event.seat, draws, cause, why)
        elif event.kind == shared.PILE_CLOSED:
            pile = event.place - moves.FIRST_PILE + 1
            yield Telling(NONE, f"Pile {pile} reached 12 and was set aside")
        elif event.kind == shared.SHUFFLED:
            yield Telling(NONE, "The draw pile was remade")
        elif event.kind == shared.ROUND_ENDED:
            how = (
                "went out, which ended round {}"
                if event.seat != NOBODY
                else "Round {} reached its limit of turns"
            )
            yield Telling(event.seat, how.format(event.amount), True)
        elif event.kind == kinds.SCORED and event.amount:
            points = f"got {counted(event.amount, 'penalty point')}, for a total of {event.detail}"
            yield Telling(event.seat, points, True, gist=None)


def tell(table: Table, move: int, events: Sequence[Event], name: Name) -> list[Telling]:
    told = []
    if move != moves.DRAW:
        told.append(_deed(table, move))
    elif not table.turn.must_answer:
        draw = next(event for event in events if event.kind == shared.DREW)
        told += [Telling(MOVER, "drew a card"), aside(table.seat, f"You drew {_drawn([draw])}")]
    return [*told, *_happenings(table, events, name)]


def _left_with(events: Array) -> list[int] | None:
    """A seat's hand after its events in a round. None if they don't show it."""
    hand = Counter[int]()
    for kind, code in events[["kind", "card"]].tolist():
        if kind == kinds.CARD_SWAPPED or (kind == shared.DREW and code == NONE):
            return None
        hand[in_hand(code)] += kind in (shared.DREW, kinds.TOOK)
        hand[in_hand(code)] -= kind in (shared.PLAYED, kinds.LAID, kinds.SWAPPED)
        hand[WILD] += kind == kinds.SWAPPED
    return sorted(hand.elements(), key=lambda code: (-points_of(code), code))


def _mine(events: Array, points: int) -> tuple[str, list[Cost]]:
    if not points:
        return "You had no card left, so you get no points.", []
    codes = _left_with(events) or []
    cards = f"The {counted(len(codes), 'card')}" if codes else "The cards"
    late = "It ended before you had a turn. " * (shared.TURN_BEGAN not in events["kind"])
    return (
        f"{late}{cards} left in your hand cost you {points} points.",
        [Cost(card(code), points_of(code)) for code in codes],
    )


def _rounds(table: Table, events: Array, name: Name, reader: int | None) -> Iterator[Round]:
    begins, ends = (
        np.flatnonzero(events["kind"] == kind) for kind in (shared.ROUND_BEGAN, shared.ROUND_ENDED)
    )
    for end in ends:
        number, winner = events[["amount", "seat"]][end].tolist()
        scored = events[end + 1 : end + 1 + table.players]
        points, totals = scored["amount"].tolist(), scored["detail"].tolist()
        why = f"The round reached its limit of {counted(table.rules.max_turns, 'turn')}."
        if winner != NOBODY:
            their = "your" if winner == reader else "their"
            why = f"{capital(name(winner))} got rid of all {their} cards, which ends the round."
        title = f"Round {number}: {phase_words(plain(PHASES[number - 1]))}"
        if reader is None:
            yield Round(number, title, why, points, totals)
            continue
        # A game that began as a position has no deal among its events.
        played = events[begins[begins < end].max(initial=0) : end]
        mine = _mine(played[played["seat"] == reader], points[reader])
        yield Round(number, title, why, points, totals, *mine)


def sheet(table: Table, events: Array, name: Name, reader: int | None) -> Sheet:
    players = table.seats[: table.players]
    ranks = [
        (seat != table.winner, one.score, -one.rounds_won * table.over)
        for seat, one in enumerate(players)
    ]
    return Sheet(
        f"Points are bad: the lowest total after {counted(table.rules.rounds, 'round')} wins.",
        standings([one.score for one in players], ranks),
        list(_rounds(table, events, name, reader)),
    )


def ending(table: Table, events: Array, name: Name) -> list[str]:
    players, winner = table.seats[: table.players], capital(name(table.winner))
    best = players[table.winner]
    total = counted(best.score, "point")
    tied = [seat for seat, one in enumerate(players) if one.score == best.score]
    if len(tied) == 1:
        return [f"{winner} had the lowest total: {total}."]
    tie = f"{capital(together(tied, name))} tied for the lowest total, at {total}."
    level = [seat for seat in tied if players[seat].rounds_won == best.rounds_won]
    rule = "A tie goes to whoever went out in most rounds"
    if len(level) == 1:
        return [tie, f"{rule}: {name(table.winner)}, in {best.rounds_won}."]
    who = together(level, name)
    lot = f"So it was drawn by lot, and {name(table.winner)} won."
    return [tie, f"{rule}, but {who} were level there too. {lot}"]
