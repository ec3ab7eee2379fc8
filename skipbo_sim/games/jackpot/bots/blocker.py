"""The bot that minds the next player's stock card as much as its own."""

from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import options_of
from skipbo_sim.games.jackpot.bots import planner
from skipbo_sim.games.jackpot.bots.weights import Weights

BOT = Bot(
    "blocker",
    "Plays against the next player's stock card: builds past its number, with wilds and chips"
    " if need be, and keeps that number in hand.",
    planner.choose,
    options_of(Weights, caution=60.0, keep_block=4.0, side_spending=True),
)
