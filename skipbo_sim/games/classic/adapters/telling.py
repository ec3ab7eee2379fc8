"""What the table says has happened in classic Skip-Bo: moves, rounds and the end."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from skipbo_sim.engine.contract import NOBODY, is_among_winners
from skipbo_sim.engine.events import NONE, ROUND_ENDED, Event
from skipbo_sim.games.classic import moves
from skipbo_sim.games.classic.adapters.faces import card
from skipbo_sim.games.classic.rules import MOST_ROUNDS_UNWON, POINTS_FOR_WINNING, POINTS_PER_CARD
from skipbo_sim.games.classic.state import Table
from skipbo_sim.games.shared.scenes import consequences, standings, stocks_left, the
from skipbo_sim.scenes.scene import Round, Sheet
from skipbo_sim.scenes.voice import MOVER, Name, Telling, aside, together, whose
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import capital, counted


def _side(table: Table, winner: int) -> list[int]:
    return [seat for seat in range(table.players) if is_among_winners(seat, winner, table.sides)]


def _deeds(table: Table, move: int, name: Name) -> Iterator[Telling]:
    which, pile = the(card(moves.card_of(move))), moves.pile_of(move) + 1
    if moves.is_discard(move):
        yield Telling(MOVER, f"put {which} on discard pile {pile}")
        return
    if moves.from_hand(move):
        yield Telling(MOVER, f"played {which} on pile {pile}", gist="played {} from the hand")
        return
    owner, of = table.seat, "the "
    if moves.from_partner(move):
        (owner,) = set(_side(table, table.seat)) - {table.seat}
        of = f"{whose(name(owner))} "
    source, sources = f"{of}stock", f"{of}stock"
    if not moves.from_stock(move):
        source = f"{of.removeprefix('the ')}discard pile {moves.source_of(move) + 1}"
        sources = f"{of}discard piles"
    gist = f"played {{}} from {sources}"
    yield Telling(MOVER, f"played {which} from {source} on pile {pile}", gist=gist)
    if owner != table.seat:
        yield aside(owner, f"Your partner played {which} from {source}", f"Your partner {gist}")


def tell(table: Table, move: int, events: Sequence[Event], name: Name) -> list[Telling]:
    told = [] if moves.is_pass(move) else list(_deeds(table, move, name))
    told += consequences(list(takewhile(lambda one: one.kind != ROUND_ENDED, events)), card)
    for end in (event for event in events if event.kind == ROUND_ENDED):
        if end.seat == NOBODY:
            told.append(Telling(NONE, f"Nobody won round {end.amount}", True))
        else:
            side = capital(together(_side(table, end.seat), name))
            told.append(
                Telling(NONE, f"{side} won round {end.amount} and {end.detail} points", True)
            )
    return told


def _why(table: Table, winner: int, points: int, name: Name) -> str:
    if winner == NOBODY:
        return "Play could not be finished, so nobody scores."
    side, left = _side(table, winner), (points - POINTS_FOR_WINNING) // POINTS_PER_CARD
    emptied = "emptied both their stocks" if side[1:] else "played the last card of the stock"
    if side[1:] and "you" in map(name, side):
        emptied = "emptied both your stocks"
    return (
        f"{capital(together(side, name))} {emptied}. That scores {points} points:"
        f" {POINTS_FOR_WINNING} for winning, and {POINTS_PER_CARD} for each stock card that"
        f" the others had left ({left})."
    )


def _rounds(table: Table, events: Array, name: Name) -> Iterator[Round]:
    ends = events[events["kind"] == ROUND_ENDED][["amount", "seat", "detail"]].tolist()
    if not table.rules.target_score and table.winner != NOBODY:  # One game tells of no round.
        left = sum(player.stock_size for player in table.seats[: table.players])
        ends = [(1, table.winner, POINTS_FOR_WINNING + POINTS_PER_CARD * left)]
    totals = [0] * table.players
    for number, winner, won in ends:
        points = [won * (seat in _side(table, winner)) for seat in range(table.players)]
        totals = [total + more for total, more in zip(totals, points, strict=True)]
        yield Round(number, f"Round {number}", _why(table, winner, won, name), points, totals)


def sheet(table: Table, events: Array, name: Name, reader: int | None) -> Sheet | None:
    rounds, target = list(_rounds(table, events, name)), table.rules.target_score
    if not (target or rounds):
        return None
    totals = list(table.match.scores[: table.players]) if target else rounds[0].totals
    note = f"The first to reach {target} points wins." if target else "Only the winner scores."
    return Sheet(note, standings(totals, [-total for total in totals]), rounds)


def ending(table: Table, events: Array, name: Name) -> list[str]:
    target = table.rules.target_score
    if table.winner != NOBODY:
        *_, last = _rounds(table, events, name)
        total = f"That makes {table.match.scores[table.winner]}, and the match was to {target}."
        return [last.why, *[total] * bool(target)]
    if target:
        return [f"Nobody won any of the last {MOST_ROUNDS_UNWON} rounds."]
    why = "Nothing was left to draw, and nobody played a card."
    if table.turns >= table.rules.max_turns:
        why = f"The game reached its limit of {counted(table.rules.max_turns, 'turn')}."
    return [why, stocks_left(table, name)]
