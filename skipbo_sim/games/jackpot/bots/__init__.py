"""Jackpot's built-in bots, one to a file."""

from skipbo_sim.bots.random_bot import random_bot
from skipbo_sim.games.jackpot.bots import (
    blocker,
    expert,
    greedy,
    hunter,
    master,
    miser,
    planner,
    pupil,
    search,
    spender,
)
from skipbo_sim.games.jackpot.choices import pick_move
from skipbo_sim.games.jackpot.engine import ENGINE

BOTS = (
    random_bot(ENGINE, pick_move),
    greedy.BOT,
    planner.BOT,
    miser.BOT,
    spender.BOT,
    hunter.BOT,
    blocker.BOT,
    expert.BOT,
    search.BOT,
    master.BOT,
    pupil.BOT,
    *pupil.PEOPLE,
)
