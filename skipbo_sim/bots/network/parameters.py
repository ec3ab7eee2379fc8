"""What `master` is given before a game, and what it notes during one."""

from typing import Annotated, Any

import numpy as np

from skipbo_sim.bots.network.levels import TOP_LEVEL, LoadedRung
from skipbo_sim.bots.network.lines import MAX_DEPTH, Plan
from skipbo_sim.bots.network.lookahead import GameCode
from skipbo_sim.bots.network.sure_wins import SearchCode
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import MOST_SEATS
from skipbo_sim.engine.settings import SettingsRecord, option
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import address_of, records_at
from skipbo_sim.native.records import ArrayOf, Record
from skipbo_sim.support.arrays import Array

WITH_PARTNERS = 0  # In place of a number of players.


class Settings(SettingsRecord):
    depth = option(3, "How thoroughly it looks ahead within its turn", 1, MAX_DEPTH)
    level = option(TOP_LEVEL, "Strength: lower levels make a person's mistakes", 1, TOP_LEVEL)


class Parameters(Record):
    settings: Settings
    code: GameCode
    sure_wins: SearchCode
    networks: Annotated[ArrayOf[int], MOST_SEATS + 1]  # Addresses, by the number of players.
    buffer: int  # The address of a TrainingBuffer in training, and otherwise 0.
    rung: LoadedRung


class Notes(Record):
    """In the bot's memory, after the teacher's."""

    # `table.turns` + 1 while the teacher's plan for this turn goes out, so that 0 means never. The
    # rest of such a turn needs no search.
    going_out: int
    planned_at: int  # One more than `table.moves`, when that plan was last checked.
    hopeless_turn: int  # Like `going_out`, for a turn with no way out and no card left to draw.
    plan: Plan


def parameters_of(record: Array) -> Array:
    """The Parameters in a LoadedBot record, to change in place."""
    return np.ndarray((), Parameters.dtype, record["parameters"]["words"].data)


@inlined
def network_at(parameters: Parameters, table: Any) -> int:
    return parameters.networks[table.players if table.sides == table.players else WITH_PARTNERS]


@inlined
def notes_of(agent: Agent, teachers_words: int) -> Notes:
    return records_at(address_of(agent.memory) + 8 * teachers_words, 1, Notes)[0]
