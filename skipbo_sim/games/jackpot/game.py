"""Skip-Bo Jackpot, as the rest of the package sees it."""

from skipbo_sim.bots.asked import load_built_in
from skipbo_sim.engine.game import OBSERVATION, Game
from skipbo_sim.games.jackpot import rules
from skipbo_sim.games.jackpot.adapters.columns import SCHEMA
from skipbo_sim.games.jackpot.adapters.particulars import particulars
from skipbo_sim.games.jackpot.adapters.text import WORDS
from skipbo_sim.games.jackpot.bots import BOTS
from skipbo_sim.games.jackpot.engine import ENGINE
from skipbo_sim.games.jackpot.events import EVENTS
from skipbo_sim.games.jackpot.hidden import imagining_gaps
from skipbo_sim.games.jackpot.moves import every_move

GAME = Game(
    name="jackpot",
    title="Skip-Bo Jackpot",
    play_version=1,
    versions={"master": 2, OBSERVATION: 2},
    players=range(2, rules.MAX_SEATS + 1),
    options=rules.OPTIONS,
    check_rules=rules.check_rules,
    beyond_the_box=rules.beyond_the_box,
    printed_rules=rules.PRINTED_RULES,
    rulings=rules.RULINGS,
    other_readings=rules.OTHER_READINGS,
    engine=ENGINE,
    words=WORDS,
    particulars=particulars,
    every_move=every_move,
    bots=BOTS,
    events=EVENTS,
    own_imagining_gaps=imagining_gaps,
    load_bot=load_built_in,
    strongest_quick_bot="expert",
    schema=SCHEMA,
)
