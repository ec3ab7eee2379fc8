"""The `master` bot of any game: it makes the move whose line its network values highest."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from skipbo_sim.bots.network.choosing import chooser
from skipbo_sim.bots.network.levels import Ladder, with_levels
from skipbo_sim.bots.network.lookahead import lookahead
from skipbo_sim.bots.network.model import Model
from skipbo_sim.bots.network.never_missing import never_missing
from skipbo_sim.bots.network.parameters import Notes, Parameters, Settings, parameters_of
from skipbo_sim.bots.network.sure_wins import searching
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import options_of
from skipbo_sim.support.arrays import Array


@dataclass(frozen=True, kw_only=True)
class NetworkBot(Bot):
    model: Model
    shipped: Path  # A folder of trained networks.
    ladder: Ladder

    def write_addresses(self, record: Array, networks: Sequence[Array]) -> None:
        """`networks` has rows of one width by number of players, or for all. Keep them alive."""
        (units,) = {rows.shape[1] for rows in networks}
        parameters = parameters_of(record)
        parameters["code"] = tuple(one.address for one in lookahead(self.model).load_code(units))
        parameters["sure_wins"] = tuple(one.address for one in searching(self.model.sure_wins))
        parameters["networks"] = [rows.ctypes.data for rows in networks]


def master_bot(model: Model, shipped: Path, ladder: Ladder) -> NetworkBot:
    at_its_best = never_missing(model, chooser(model))
    return NetworkBot(
        "master",
        "Taught itself by playing. A small network values the positions that its moves lead to.",
        with_levels(at_its_best, ladder, Parameters, model.teacher.memory_words),
        options_of(Settings),
        8 * model.teacher.memory_words + Notes.dtype.itemsize,
        model.teacher,
        remake=lambda engine, referee: master_bot(model.under(engine, referee), shipped, ladder),
        model=model,
        shipped=shipped,
        ladder=ladder,
    )
