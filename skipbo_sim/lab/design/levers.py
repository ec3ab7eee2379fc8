"""What a handicap can change from seat to seat."""

from collections.abc import Iterable
from dataclasses import dataclass

from skipbo_sim.engine.game import Game
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.options import Option
from skipbo_sim.support.wording import counted


@dataclass(frozen=True)
class Lever:
    option: Option
    heading: str
    holding: str  # What a player gets, with {} for "9 cards".
    piece: str
    more_helps: bool
    cost: float = 0  # How much nearer to equal the shares must come, to justify moving one piece.
    in_all: tuple[int, int] | None = (
        None  # The fewest and most pieces, if they are only shared out.
    )

    @property
    def name(self) -> str:
        return self.option.name

    def words(self, amount: int) -> str:
        return self.holding.format(counted(amount, self.piece))


def _levers_of(game: Game) -> dict[str, Lever]:
    options = {option.name: option for option in game.options if option.per_seat}
    has_stocks = "stock_size" in options  # Otherwise, the hand is what a player must get rid of.
    kinds = {
        "stock_size": ("Stock", "a stock of {}", "card", False, 0.0015),
        "orange_chips": ("Orange chips", "{}", "orange chip", True, 0.0005),
        "hand_size": ("Hand", "a hand of {}", "card", has_stocks, 0.0015),
    }
    return {name: Lever(options[name], *kind) for name, kind in kinds.items() if name in options}


def read_levers(game: Game, vary: object) -> list[Lever]:
    """The first does most of the work, and the others fine-tune."""
    levers = _levers_of(game)
    if vary is None:
        return [levers[name] for name in levers if name != "hand_size" or len(levers) == 1]
    names = vary.split(",") if isinstance(vary, str) else vary
    if not isinstance(names, Iterable) or not (names := list(names)):
        raise InputError(f"vary takes some of {', '.join(levers)}, not {shown(vary)}.")
    names = [known_name("option for a handicap", name, levers) for name in names]
    return [levers[name] for name in dict.fromkeys(names)]
