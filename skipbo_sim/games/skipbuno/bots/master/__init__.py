"""Skip-Buno-10's `master`: what it looks ahead with, what its network is told, its weights."""

from pathlib import Path

from skipbo_sim.bots.network.master import master_bot
from skipbo_sim.bots.network.model import Model
from skipbo_sim.games.skipbuno.bots import planner
from skipbo_sim.games.skipbuno.bots.master import features, foresight
from skipbo_sim.games.skipbuno.bots.master.ladder import LADDER
from skipbo_sim.games.skipbuno.bots.master.sure_win import SURE_WINS
from skipbo_sim.games.skipbuno.engine import ENGINE

MODEL = Model(
    engine=ENGINE,
    position=foresight.Position,
    features=features.FEATURES,
    survey=foresight.survey,
    follow=foresight.follow,
    describe=features.describe,
    is_worth_trying=foresight.is_worth_trying,
    key_of=foresight.key_of,
    teacher=planner.BOT,
    is_left_to_teacher=foresight.is_left_to_teacher,
    sure_wins=SURE_WINS,
    pace=0.15,
    weight_of_result=5,
    far_behind=0.05,
    between_rounds=foresight.between_rounds,
    opens_a_turn=foresight.opens_a_turn,
)
BOT = master_bot(MODEL, Path(__file__).parent, LADDER)
