"""Users' house rules at the coach: matching a game with them, and what they say of themselves."""

from skipbo_sim.engine.game import Game, UsersRules
from skipbo_sim.house.docstrings import docstrings
from skipbo_sim.house.reading import HouseRules, read_house_rules
from skipbo_sim.support.errors import InputError, shown


def given_rules(given: object) -> HouseRules | None:
    return None if given is None else read_house_rules(given)


def check_same_rules(played_by: UsersRules | None, given: HouseRules | None) -> None:
    """Refuse house rules that are given for a game, unless it was played by that very code."""
    if given is None:
        return
    if played_by is None:
        raise InputError("This game was played without house rules. Leave them out.")
    if given.digest != played_by.digest:
        raise InputError(
            f"This game was played by the house rules {shown(played_by.name)}, and the code of"
            f" {shown(given.name)} is not theirs. Give them as they were then, with --house-rules"
            " or house_rules=."
        )


def described(game: Game) -> dict[str, object] | None:
    rules = game.house_rules
    return {"name": rules.name, "sentences": list(docstrings(game).values())} if rules else None
