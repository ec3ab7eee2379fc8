"""A rule of thumb in a player's words. The strategy guides and the reports both quote these."""

from collections.abc import Callable
from typing import NamedTuple

from skipbo_sim.runs.plan import Plan

PUPIL = "pupil"


class RuleOfThumb(NamedTuple):
    switch: str  # The parameter of pupil that follows it.
    title: str
    text: str
    card: str  # The gist in a line that stands alone, for a first page or a card for the table.
    applies: Callable[[Plan], bool] = lambda plan: True

    @property
    def bot_without(self) -> str:
        return f"{PUPIL}({self.switch}=false)"


def rules_of_thumb(plan: Plan) -> list[RuleOfThumb]:
    """Those that pupil follows under the plan's rules and players, in the order of a turn."""
    written = plan.game.part("", "rules of thumb", __name__.rpartition(".")[0]).RULES
    return [rule for rule in written if rule.applies(plan)]
