"""What one seat may see."""

from dataclasses import dataclass

from skipbo_sim.core.game import Game
from skipbo_sim.core.records import unpack


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """The table and one seat's hand. Nothing else of the game is in it."""

    _game: Game
    _table: bytes
    _hand: bytes
    seat: int

    def __str__(self) -> str:
        engine, words = self._game.engine, self._game.words
        hand = words.hand(unpack(engine.hand, self._hand))
        return f"{words.table(unpack(engine.table, self._table))}\nHand of seat {self.seat}: {hand}"

    __repr__ = __str__
