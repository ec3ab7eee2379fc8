"""Skip-Buno-10, as the rest of the package sees it."""

from skipbo_sim.bots.asked import load_built_in
from skipbo_sim.engine.game import OBSERVATION, Game
from skipbo_sim.games.skipbuno import rules
from skipbo_sim.games.skipbuno.adapters.columns import SCHEMA
from skipbo_sim.games.skipbuno.adapters.particulars import particulars
from skipbo_sim.games.skipbuno.adapters.text import WORDS
from skipbo_sim.games.skipbuno.bots import BOTS
from skipbo_sim.games.skipbuno.counts import TALLY_LABELS
from skipbo_sim.games.skipbuno.engine import ENGINE
from skipbo_sim.games.skipbuno.events import EVENTS
from skipbo_sim.games.skipbuno.hidden import imagining_gaps
from skipbo_sim.games.skipbuno.moves import every_move

GAME = Game(
    name="skipbuno",
    title="Skip-Buno-10",
    play_version=1,
    versions={"master": 2, "search": 2, OBSERVATION: 2},
    players=range(rules.MIN_SEATS, rules.MAX_SEATS + 1),
    options=rules.OPTIONS,
    check_rules=rules.check_rules,
    printed_rules=rules.PRINTED_RULES,
    rulings=rules.RULINGS,
    other_readings=rules.OTHER_READINGS,
    engine=ENGINE,
    words=WORDS,
    particulars=particulars,
    every_move=every_move,
    bots=BOTS,
    schema=SCHEMA,
    events=EVENTS,
    own_imagining_gaps=imagining_gaps,
    load_bot=load_built_in,
    strongest_quick_bot="planner",
    tally_labels=TALLY_LABELS,
)
