"""Skip-Buno-10's built-in bots, one to a file."""

from skipbo_sim.bots.random_bot import random_bot
from skipbo_sim.games.skipbuno.bots import greedy, master, phaser, planner, pupil, search
from skipbo_sim.games.skipbuno.engine import ENGINE

BOTS = (
    random_bot(ENGINE),
    greedy.BOT,
    phaser.BOT,
    planner.BOT,
    search.BOT,
    master.BOT,
    pupil.BOT,
    *pupil.PEOPLE,
)
