"""Jackpot's `master`: what it looks ahead with, what its network is told, and its weights."""

from pathlib import Path

from skipbo_sim.bots.network.master import master_bot
from skipbo_sim.bots.network.model import Model, Unveiling, copier_without
from skipbo_sim.games.jackpot.bots import expert
from skipbo_sim.games.jackpot.bots.master import features, finer, foresight
from skipbo_sim.games.jackpot.bots.master.ladder import LADDER
from skipbo_sim.games.jackpot.bots.master.sure_win import SURE_WINS
from skipbo_sim.games.jackpot.engine import ENGINE
from skipbo_sim.games.jackpot.moves import is_discard

MODEL = Model(
    engine=ENGINE,
    position=foresight.Position,
    features=features.FEATURES,
    survey=foresight.survey,
    follow=foresight.follow,
    describe=features.describe,
    describe_finely=finer.describe,
    is_worth_trying=foresight.is_worth_trying,
    keep_promising=foresight.keep_promising,
    key_of=features.key_of,
    take_back=copier_without(foresight.Position, "last_turns"),
    teacher=expert.BOT,
    is_left_to_teacher=foresight.is_left_to_teacher,
    sure_wins=SURE_WINS,
    far_behind=0.08,
    is_ending=is_discard,
    endings_far_behind=0.04,
    unveiling=Unveiling(foresight.veil, foresight.take_in),
)
BOT = master_bot(MODEL, Path(__file__).parent, LADDER)
