"""A bot that plans its whole turn: what to take, how to lay its phase, and every play after."""

from typing import Annotated

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.games.skipbuno.bots.chains import CARD_WORTH
from skipbo_sim.games.skipbuno.bots.plans import Plays, improve_plays
from skipbo_sim.games.skipbuno.bots.saving import set_phase_aside, take_for_phase
from skipbo_sim.games.skipbuno.bots.tactics import (
    announce_phase,
    answer_draw_two,
    draw_or_end,
    go_on_laying,
    shed_anything,
    shed_wild,
    swap_for_wild,
)
from skipbo_sim.games.skipbuno.cards import DECK_SIZE, WILD, copies_in_deck
from skipbo_sim.games.skipbuno.choices import MoveList, list_takes
from skipbo_sim.games.skipbuno.legal import play_fault, swap_fault
from skipbo_sim.games.skipbuno.moves import DRAW, NO_MOVE, announce, card_of, place_of
from skipbo_sim.games.skipbuno.places.deck import can_draw
from skipbo_sim.games.skipbuno.places.phases import (
    begin_phase,
    keys,
    naturals_for,
    naturals_needed,
    set_numbers,
)
from skipbo_sim.games.skipbuno.play import lay_from_hand, swap_wild, take_card
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, read_as, scratch
from skipbo_sim.native.records import ArrayOf, Int32, Record


class _Parameters(SettingsRecord):
    budget = option(1000, "Most positions to look at for one plan", 1, 1_000_000)


class _Swaps(Record):
    """A swap turns a card into a wild, which is never worse. It is made when its wild is due."""

    count: int
    moves: Annotated[ArrayOf[Int32], copies_in_deck(WILD)]


class _Plan(Record):
    for_turn: int
    for_move: int  # The plan holds only while it is followed move by move.
    draw: int
    phase: int
    saving: bool
    played: int
    swapped: int
    swaps: _Swaps
    plays: Plays


_NO_PLAN = 2 * CARD_WORTH * DECK_SIZE  # More than any plan's loss.


@inlined
def _swap_all(table: Table, hand: Hand, swaps: _Swaps) -> None:
    while True:
        move = swap_for_wild(table, hand)
        if not move:
            return
        swap_wild(table, hand, card_of(move), place_of(move))
        table.turn.owes_wild = False
        swaps.moves[swaps.count] = move
        swaps.count += 1


@compiled
def _try_phase(real_table: Table, real_hand: Hand, draw: int, phase: int, plan: _Plan) -> None:
    """Search the plays after laying `phase`, which may be NO_MOVE."""
    table, hand, swaps = real_table, real_hand, scratch(_Swaps)
    swaps.count = 0
    if phase or swap_for_wild(table, hand):
        table, hand = scratch(Table), scratch(Hand)
        copy_record(table, real_table)
        copy_record(hand, real_hand)
        if phase:
            begin_phase(table, phase)
        while table.turn.to_lay:
            lay_from_hand(table, hand, card_of(go_on_laying(table, hand)))
        _swap_all(table, hand, swaps)
    if improve_plays(table, hand, plan.plays):
        plan.draw, plan.phase = draw, phase
        copy_record(plan.swaps, swaps)


@inlined
def _is_settled(plan: _Plan) -> bool:
    return plan.plays.loss == 0 or plan.plays.budget <= 0


@inlined
def _needs_phase(table: Table) -> bool:
    return table.rules.phase_to_go_out and not table.seats[table.seat].phase_down


@compiled
def _try_draw(real_table: Table, real_hand: Hand, draw: int, plan: _Plan) -> None:
    """Search the turn after taking `draw`, which may be NO_MOVE. Thrifty phases come first."""
    table, hand = real_table, real_hand
    if draw:
        table, hand = scratch(Table), scratch(Hand)
        copy_record(table, real_table)
        copy_record(hand, real_hand)
        take_card(table, hand, card_of(draw), place_of(draw))
    first = announce_phase(table, hand)
    if first:
        _try_phase(table, hand, draw, first, plan)
    if not _needs_phase(table) and not (first and _is_settled(plan)):
        _try_phase(table, hand, draw, int64(NO_MOVE), plan)
    if not first:
        return
    phase = table.phase
    for number in set_numbers(phase):
        for key in keys(phase, number):
            other = announce(number, phase.kind, key)
            enough = naturals_for(phase, hand, number, key) >= naturals_needed(phase, hand)
            if enough and other != first and not _is_settled(plan):
                _try_phase(table, hand, draw, other, plan)


@compiled
def _consider_drawing(table: Table, hand: Hand, plan: _Plan) -> None:
    # A card is taken only to end up with fewer.
    loss = plan.plays.loss
    plan.plays.loss = max(1, loss - loss % CARD_WORTH)
    takes = scratch(MoveList).moves
    for move in takes[: list_takes(table, takes, int64(0))]:
        if not _is_settled(plan):
            _try_draw(table, hand, int64(move), plan)
    if plan.draw:
        return
    plan.plays.loss = loss
    # With no limit on Uno plays, a blind card mostly joins the chain, and may link up the rest.
    if table.rules.uno_plays_per_turn == 0 and can_draw(table):
        plan.draw = DRAW


@compiled
def _save_for_phase(table: Table, hand: Hand, plan: _Plan) -> None:
    plan.saving = True
    if table.turn.drawn or table.turn.played:
        spare = scratch(Hand)
        set_phase_aside(table, hand, spare)
        improve_plays(table, spare, plan.plays)
    else:
        plan.draw = take_for_phase(table, hand)


@compiled
def _make_plan(table: Table, hand: Hand, plan: _Plan, budget: int) -> None:
    plan.draw = plan.phase = NO_MOVE
    plan.played = plan.swapped = plan.swaps.count = plan.plays.count = 0
    plan.plays.loss, plan.plays.budget, plan.saving = _NO_PLAN, budget, False
    if _needs_phase(table) and not announce_phase(table, hand):
        _save_for_phase(table, hand, plan)
        return
    _try_draw(table, hand, int64(NO_MOVE), plan)
    if plan.plays.loss and not (table.turn.drawn or table.turn.played):
        _consider_drawing(table, hand, plan)


@inlined
def _next_play(table: Table, hand: Hand, plan: _Plan) -> int:
    if plan.played < plan.plays.count:
        move = int64(plan.plays.moves[plan.played])
        if play_fault(table, hand, card_of(move), place_of(move)) == LEGAL:
            plan.played += 1
            return move
        if card_of(move) < WILD:
            return NO_MOVE
    if plan.swapped < plan.swaps.count and not table.turn.owes_wild:
        move = int64(plan.swaps.moves[plan.swapped])
        plan.swapped += 1
        if swap_fault(table, hand, card_of(move), place_of(move)) == LEGAL:
            return move
    return NO_MOVE


@compiled
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    plan, turn = read_as(agent.memory, _Plan), table.turn
    if turn.must_answer:
        return answer_draw_two(table, hand)
    if plan.for_turn != table.turns or plan.for_move != table.moves:
        if turn.to_lay or turn.owes_wild:
            return go_on_laying(table, hand) if turn.to_lay else shed_wild(table, hand)
        _make_plan(table, hand, plan, read_as(agent.bot.parameters, _Parameters).budget)
    plan.for_turn, plan.for_move = table.turns, table.moves + 1
    if plan.draw:
        move, plan.draw = plan.draw, NO_MOVE
        plan.for_turn *= move != DRAW and not plan.saving  # That card calls for a new plan.
        return move
    if plan.phase:
        move, plan.phase = plan.phase, NO_MOVE
        return move
    if turn.to_lay:
        return go_on_laying(table, hand)
    move = _next_play(table, hand, plan)
    if not move and not plan.saving:
        move = shed_anything(table, hand)
    if move:
        return move
    plan.for_turn = 0
    return draw_or_end(table, hand)


BOT = Bot(
    "planner",
    "Searches all three games for the turn that leaves it the fewest cards.",
    choose,
    options_of(_Parameters),
    memory_bytes=_Plan.dtype.itemsize,
)
