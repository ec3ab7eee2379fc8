"""Classic Skip-Bo's `master`: what it looks ahead with, what its network is told, its weights."""

from pathlib import Path

from skipbo_sim.bots.network.master import master_bot
from skipbo_sim.bots.network.model import Model, Unveiling
from skipbo_sim.games.classic.bots import planner
from skipbo_sim.games.classic.bots.master import features, foresight, matches, prospects
from skipbo_sim.games.classic.bots.master.ladder import LADDER
from skipbo_sim.games.classic.bots.master.sure_win import SURE_WINS
from skipbo_sim.games.classic.engine import ENGINE
from skipbo_sim.games.classic.moves import is_discard

MODEL = Model(
    engine=ENGINE,
    position=foresight.Position,
    features=features.FEATURES,
    survey=foresight.survey,
    follow=foresight.follow,
    describe=prospects.describe,
    is_worth_trying=foresight.is_worth_trying,
    key_of=foresight.key_of,
    take_back=foresight.take_back,
    teacher=planner.BOT,
    is_left_to_teacher=foresight.is_left_to_teacher,
    sure_wins=SURE_WINS,
    pace=0.5,
    weight_of_result=6,
    far_behind=0.06,
    is_ending=is_discard,
    likely_ending=foresight.likely_ending,
    endings_far_behind=0.025,
    unveiling=Unveiling(foresight.veil, foresight.take_in),
    chance_of_game=matches.chance_of_game,
    match_rule="target_score",
)
BOT = master_bot(MODEL, Path(__file__).parent, LADDER)
