"""Classic Skip-Bo's compiled rules, gathered for the batch loop and for bots that look ahead."""

from skipbo_sim.engine.contract import Engine
from skipbo_sim.games.classic import legal, play, rounds, state
from skipbo_sim.games.classic.deck import add_to_hand, count_unseen, strike_out
from skipbo_sim.games.shared.deck import card_odds
from skipbo_sim.games.shared.imagine import card_imaginer

ENGINE = Engine(
    state=state.RawState.dtype,
    tallies=state.Tallies.dtype,
    max_moves=legal.MAX_MOVES,
    set_up=rounds.deal_round,
    fault=legal.fault,
    list_moves=legal.list_moves,
    open_part=play.open_part,
    chance_part=play.chance_part,
    odds=card_odds,
    finish=rounds.finish,
    imagine=card_imaginer(
        count_unseen=count_unseen, strike_out=strike_out, add_to_hand=add_to_hand
    ),
)
