"""Classic Skip-Bo's built-in bots, one to a file."""

from skipbo_sim.bots.random_bot import random_bot
from skipbo_sim.games.classic.bots import greedy, master, planner, pupil, search
from skipbo_sim.games.classic.engine import ENGINE

BOTS = (
    random_bot(ENGINE),
    greedy.BOT,
    planner.BOT,
    search.BOT,
    master.BOT,
    pupil.BOT,
    *pupil.PEOPLE,
)
