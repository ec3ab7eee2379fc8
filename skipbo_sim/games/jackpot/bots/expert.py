"""The planner with every tactic on, and the weights that tuning found."""

from skipbo_sim.core.bots import Bot
from skipbo_sim.games.jackpot.bots import planner
from skipbo_sim.games.jackpot.bots.weights import weights

BOT = Bot(
    "expert",
    "Planner with tuned weights. It also aims at rich doors, and spends to block or to draw anew.",
    planner.choose,
    weights(aim_doors=True, side_spending=True, payout_worth=1.0, refill_worth=15.0, caution=20.0),
)
