"""The planner with the weights that `skipbo-sim tune planner --seed 0` finds."""

from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import options_of
from skipbo_sim.games.jackpot.bots import planner
from skipbo_sim.games.jackpot.bots.weights import Weights

BOT = Bot(
    "expert",
    "Planner with tuned weights. It also aims at rich doors, and spends to block or to draw anew.",
    planner.choose,
    options_of(
        Weights,
        wild_cost=8.62,
        card_worth=1.95,
        caution=28.6,
        keep_near=0.01,
        keep_way=2.31,
        keep_jackpot=0.772,
        keep_block=0.057,
        payout_worth=1.29,
        refill_worth=16.1,
        side_spending=True,
        aim_doors=True,
    ),
)
