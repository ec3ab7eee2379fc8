"""The rules in force at one table, for a player to read."""

from dataclasses import asdict
from typing import Any

from skipbo_sim.coach.users_rules import described
from skipbo_sim.engine.game import Game
from skipbo_sim.scenes.voice import Passage
from skipbo_sim.support.options import Settings, spelled

_YES_OR_NO = {"true": "yes", "false": "no"}


def rules_box(game: Game, rules: Settings, players: int) -> list[dict[str, Any]]:
    """`rules` are settled."""
    passages = list(game.scenery.rulebook(rules, players))
    own: Any = described(game)
    if own:
        sentences = [*own["sentences"], "They come before the rules below."]
        passages.insert(0, Passage(f"The house rules in {own['name']}", sentences))
    changed = {name: spelled(one) for name, one in game.changed_rules(rules, players).items()}
    sentences = [
        f"{option.label}: {_YES_OR_NO.get(changed[option.name], changed[option.name])}."
        for option in game.options
        if option.name in changed
    ]
    if sentences:
        passages.append(Passage("Changed at this table", sentences, folded=True))
    return list(map(asdict, passages))
