"""Thirty, a game for two sides, to show how little a game must bring. See docs/extending.md.

Each player holds two cards from 1 to 12. In turn, they add one to their side's total and draw
another. The first side to reach the goal wins.
"""

from typing import Annotated

from skipbo_sim.bots.asked import load_built_in
from skipbo_sim.bots.random_bot import random_bot
from skipbo_sim.engine import contract, events
from skipbo_sim.engine.game import Bot, Game, Words, register, status_line
from skipbo_sim.engine.schema import Schema
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.records import ArrayOf, Int32, UInt8, layout

CARDS, COPIES, SIDES, NOT_IN_HAND = range(1, 13), 4, 2, 1
DECK = len(CARDS) * COPIES


class Rules(SettingsRecord):
    goal = option(30, "The total that wins", 1, 60)
    max_turns = option(100, "Turns after which a game ends unfinished", 1, 1000)


class Table(contract.BaseTable):
    rules: Rules
    totals: Annotated[ArrayOf[Int32], SIDES]
    played: Annotated[ArrayOf[UInt8], 13]  # How many of each card.
    draw_size: UInt8


class State(contract.BaseState):
    table: Table
    hands: Annotated[ArrayOf[layout(copies=(UInt8, 13))], 4]
    row: layout(total=(Int32, 4))  # Of each seat's side.
    deck: Annotated[ArrayOf[UInt8], DECK]


@inlined
def draw(state, seat):
    card = draw_from(state.deck, state, events.DREW, seat)  # The chance event.
    state.hands[seat].copies[card] += 1
    events.emit(state, events.DREW, seat, card)


@compiled
def imagine(state, kept, history):
    table = state.table
    table.draw_size = 0
    for card in range(1, 13):
        unseen = COPIES - table.played[card]
        for seat in range(table.players):
            state.hands[seat].copies[card] *= kept >> seat & 1
            unseen -= state.hands[seat].copies[card]
        for _ in range(unseen):
            state.deck[table.draw_size] = card
            table.draw_size += 1
    for seat in range(table.players):
        for _ in range(0 if kept >> seat & 1 else 2):
            draw(state, seat)


@compiled
def set_up(state):
    imagine(state, 0, 0)  # With no hand kept, that is a deal.
    state.table.turns = 1


@inlined
def fault(table, hand, move):
    return contract.LEGAL if 1 <= move <= 12 and hand.copies[move] else NOT_IN_HAND


@inlined
def list_moves(table, hand, moves):
    count = 0
    for card in range(1, 13):
        moves[count] = card
        count += hand.copies[card] > 0
    return count


@inlined
def open_part(state, hand, card, tallies):
    table = state.table
    hand.copies[card] -= 1
    table.played[card] += 1
    table.totals[table.seat % SIDES] += card
    events.emit(state, events.PLAYED, table.seat, card)
    if table.totals[table.seat % SIDES] < table.rules.goal:
        return contract.TURN_ENDS
    table.winner, table.over = table.seat, True
    return contract.WINS


@inlined
def chance_part(state, card, outcome, tallies):
    table = state.table
    table.over |= table.turns == table.rules.max_turns
    if not table.over:
        draw(state, table.seat)
        table.turns, table.seat = table.turns + 1, contract.next_seat(table)


@inlined
def odds(state, chance, out):
    for card in state.deck[: state.table.draw_size]:
        out.weights[card] += 1


@inlined
def finish(state, tallies):
    tallies.draws += state.table.turns - 1
    for seat in range(state.table.players):
        state.row.total[seat] = state.table.totals[seat % SIDES]


@compiled
def play_the_highest(table, hand, agent):
    card = 12
    while not hand.copies[card]:
        card -= 1
    return card


ENGINE = contract.Engine(
    State.dtype, layout(draws=int), 3, set_up, fault, list_moves, open_part, chance_part, odds,
    finish, imagine,
)  # fmt: skip
WORDS = Words(
    move=lambda card: f"play {card}",
    story=lambda card, events: f"plays {card}",
    table=lambda table: f"{status_line(table)}\nTotals: {list(table.totals)}",
    hand=lambda hand: " ".join(str(card) for card in CARDS for _ in range(hand.copies[card])),
    faults={NOT_IN_HAND: "that card is not in the hand"},
)
GAME = register(Game(
    name="toy", title="Thirty", play_version=1, players=range(2, 5, 2), options=options_of(Rules),
    sides=lambda rules, players: SIDES, printed_rules=("Reach the goal first.",), rulings=(),
    engine=ENGINE, words=WORDS, every_move=lambda: CARDS, schema=Schema(ENGINE, no_move=0),
    events=events.kinds_named(events.DREW, events.PLAYED, events.GAME_ENDED),
    bots=(random_bot(ENGINE), Bot("greedy", "Plays its highest card.", play_the_highest)),
    load_bot=load_built_in, strongest_quick_bot="greedy",
))  # fmt: skip
