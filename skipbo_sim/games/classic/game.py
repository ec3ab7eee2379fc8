"""Classic Skip-Bo, as the rest of the package sees it."""

from skipbo_sim.bots.asked import load_built_in
from skipbo_sim.engine import events
from skipbo_sim.engine.game import OBSERVATION, Game
from skipbo_sim.games.classic import rules
from skipbo_sim.games.classic.adapters.columns import SCHEMA
from skipbo_sim.games.classic.adapters.particulars import particulars
from skipbo_sim.games.classic.adapters.text import WORDS
from skipbo_sim.games.classic.bots import BOTS
from skipbo_sim.games.classic.engine import ENGINE
from skipbo_sim.games.classic.moves import every_move
from skipbo_sim.games.classic.state import PLAY_SOURCES

GAME = Game(
    name="classic",
    title="Classic Skip-Bo",
    play_version=1,
    versions={"master": 2, "planner": 2, OBSERVATION: 2},
    players=range(2, rules.MAX_SEATS + 1),
    options=rules.OPTIONS,
    check_rules=rules.check_rules,
    sides=rules.sides_of,
    fixed_columns=rules.fixed_columns,
    printed_rules=rules.PRINTED_RULES,
    rulings=rules.RULINGS,
    engine=ENGINE,
    words=WORDS,
    particulars=particulars,
    every_move=every_move,
    bots=BOTS,
    events=events.kinds_named(*events.OF_A_STOCK_GAME, events.ROUND_BEGAN, events.ROUND_ENDED),
    load_bot=load_built_in,
    strongest_quick_bot="planner",
    schema=SCHEMA,
    tally_labels={"plays": PLAY_SOURCES},
)
