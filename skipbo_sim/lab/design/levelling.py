"""The search for a handicap: rough steps with the main lever, then whole cards and chips.

The first lever is the main one, unless its pieces are only shared out.
A set-up is an array of amounts, indexed by [lever, seat].
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import optimize

from skipbo_sim.lab.design.levers import Lever
from skipbo_sim.support.arrays import Array

ROUGH_STEPS, FINE_STEPS = 14, 10
_FIRST_GAIN, _LONGEST_STEP = 0.25, 0.6  # In logarithms of amounts.
_NUDGE_SHARE, _FINE_NUDGE = 0.12, 3  # Of the main lever's amount, and in pieces of another.
_MAIN_STRIDE, _FINE_STRIDE = 2, 4  # How many pieces one step may move, or a nudge if that is more.
_FREE = 1e-5  # The cost of a move that needs no justifying. It breaks ties.


def _log_shares(wins: Array) -> Array:
    """Less their mean. They follow the amounts more nearly in a line than shares do."""
    logs = np.log(wins + 0.5)
    return logs - logs.mean()


@dataclass
class Levelling:
    levers: Sequence[Lever]
    usual: Array
    near_enough: float  # No piece is moved to bring the farthest share nearer to equal than this.
    can_play: Callable[[Array], bool]
    wins: Callable[[Array, bool], Array]  # By seat, under a set-up; in a small run, if asked.
    _tried: dict[bytes, tuple[Array, Array]] = field(default_factory=dict)

    @property
    def _has_main_lever(self) -> bool:
        return not self.levers[0].in_all

    def _is_in_the_box(self, amounts: Array) -> bool:
        fewest, most = self.levers[0].in_all or (0, np.inf)
        return bool(fewest <= amounts[0].sum() <= most)

    def best(self) -> Array:
        start = self._rough() if self._has_main_lever else self.usual
        prices = self._prices(start)

        def badness(amounts: Array) -> float:
            moved = (prices * abs(amounts - self.usual)).sum()
            return max(self._farthest(amounts), self.near_enough) + moved

        def best_so_far() -> Array:
            tried = (amounts for amounts, _ in self._tried.values())
            return min(filter(self._is_in_the_box, tried), key=badness)

        for amounts in (self.usual, start):
            if self._farthest(amounts) <= self.near_enough:
                return amounts
        for amounts in self._nudged(start):
            self._measured(amounts)
        for _ in range(FINE_STEPS):
            here = best_so_far()
            proposals = [self._step(here, prices)]
            if self._farthest(here) > 2 * self.near_enough:  # The fitted slopes may mislead.
                proposals += filter(self._is_in_the_box, self._neighbours(here))
            if not (new := [one for one in proposals if one.tobytes() not in self._tried]):
                break
            self._measured(new[0])
        return best_so_far()

    def _measured(self, amounts: Array) -> Array:
        if amounts.tobytes() not in self._tried:
            self._tried[amounts.tobytes()] = amounts, self.wins(amounts, False)
        return self._tried[amounts.tobytes()][1]

    def _farthest(self, amounts: Array) -> float:
        wins = self._measured(amounts)
        return float(abs(wins / wins.sum() - 1 / len(wins)).max()) if wins.any() else 1

    def _rough(self) -> Array:
        """Each seat's help follows its share of wins, in steps that halve when they overshoot."""
        helps, last = np.zeros((2, self.usual.shape[1]))
        gains, tried = np.full(len(helps), _FIRST_GAIN), []
        for _ in range(ROUGH_STEPS):
            amounts = self._with_help(helps)
            wins = self.wins(amounts, True)
            ahead = _log_shares(wins)
            tried.append((abs(ahead).max() if wins.any() else np.inf, amounts))
            gains *= np.where(ahead * last < 0, 0.5, 1.3)
            helps, last = helps - np.clip(gains * ahead, -_LONGEST_STEP, _LONGEST_STEP), ahead
            helps -= helps.min()
        return min(tried, key=lambda one: one[0])[1]

    def _with_help(self, helps: Array) -> Array:
        """Whoever has no help keeps the usual amount, unless the others' help is at its limit."""
        lever, amounts = self.levers[0], self.usual.copy()
        low, high = lever.option.low, lever.option.high
        sign, shift = 1 if lever.more_helps else -1, 1 - low  # Shifted so that the least is 1.
        logs = np.log(self.usual[0] + shift) + sign * helps
        room = np.log(high + shift) - logs.max() if lever.more_helps else logs.min()
        amounts[0] = np.clip(np.exp(logs + sign * min(room, 0)).round() - shift, low, high)
        while not self.can_play(amounts):  # The deck is too small.
            amounts[0, (amounts[0] - self.usual[0]).argmax()] -= 1
        return amounts

    def _prices(self, start: Array) -> Array:
        """The main lever moves freely, but for the strongest player, who should play as usual."""
        prices = np.repeat([[lever.cost] for lever in self.levers], start.shape[1], axis=1)
        if self._has_main_lever:
            helped = (start[0] - self.usual[0]) * (1 if self.levers[0].more_helps else -1)
            prices[0, np.arange(len(helped)) != helped.argmin()] = _FREE
        return prices

    def _nudge_sizes(self, amounts: Array) -> Array:
        sizes = np.full(amounts.shape, _FINE_NUDGE)
        if self._has_main_lever:
            sizes[0] = np.maximum(1, (_NUDGE_SHARE * amounts[0]).round())
        return sizes

    def _nudged(self, start: Array) -> list[Array]:
        """A set-up for each amount, with that one changed, to learn what it does."""
        nudged, sizes = [], self._nudge_sizes(start)
        for at in np.ndindex(start.shape):
            nudge = np.zeros_like(start)
            nudge[at] = sizes[at]
            # Downwards first: any set-up can be played with fewer cards or chips.
            nudged += [one for one in (start - nudge, start + nudge) if self.can_play(one)][:1]
        return nudged

    def _slopes(self, here: Array) -> Array:
        """What one more piece does to each share, by [seat, amount], fitted to the nearby runs."""
        tried = [one for one in self._tried.values() if one[1].any()] or list(self._tried.values())
        moves = np.array([(amounts - here).ravel() for amounts, _ in tried])
        ahead = np.array([_log_shares(wins) for _, wins in tried])
        distances = np.linalg.norm(moves / self._nudge_sizes(here).ravel(), axis=1)
        weights = 1 / (1 + (distances[:, None] / 2) ** 2)
        design = np.column_stack([moves, np.ones(len(moves))])
        fitted = np.linalg.lstsq(design * weights, ahead * weights, rcond=None)[0]
        return fitted[:-1].T / ahead.shape[1]

    def _neighbours(self, here: Array) -> list[Array]:
        """The set-ups that are one piece of the main lever away, the most promising first."""
        slopes, seats = self._slopes(here), here.shape[1]
        edges, steps = (
            _log_shares(self._measured(here)) / seats,
            np.eye(seats, here.size, dtype=int),
        )
        moves = sorted([*steps, *-steps], key=lambda move: abs(edges + slopes @ move).max())
        return list(filter(self.can_play, (here + move.reshape(here.shape) for move in moves)))

    def _step(self, here: Array, prices: Array) -> Array:
        """The whole amounts nearby that should do best, by mixed-integer linear programming.

        The unknowns are the amounts, how far each is from the usual one, and the farthest share.
        """
        (levers, seats), count, usual = here.shape, here.size, self.usual.ravel()
        slopes, same, none = self._slopes(here), np.eye(count), np.zeros((seats, count))
        at_zero = _log_shares(self._measured(here)) / seats - slopes @ here.ravel()
        ones, zeros = np.ones((seats, 1)), np.zeros((count, 1))
        totals = np.kron(np.eye(levers), np.ones(seats))
        rows = np.block(
            [
                [slopes, none, -ones],
                [-slopes, none, -ones],
                [same, -same, zeros],
                [-same, -same, zeros],
                [totals, np.zeros((levers, count + 1))],
                [-totals[:1], np.zeros((1, count + 1))],
            ]
        )
        stride = np.full(here.shape, _FINE_STRIDE)
        if self._has_main_lever:
            stride[0] = np.maximum(_MAIN_STRIDE, self._nudge_sizes(here)[0])
        else:  # No rough steps came first, so it may have far to go.
            stride[0] = max(_FINE_STRIDE, here[0].max() // 3)
        ranges = np.array([[lever.option.low, lever.option.high] for lever in self.levers])
        low, high = (np.clip(here + way * stride, ranges[:, :1], ranges[:, 1:]) for way in (-1, 1))
        bounds = optimize.Bounds(
            [*low.ravel(), *np.zeros(count), self.near_enough],
            [*high.ravel(), *np.full(count + 1, np.inf)],
        )
        # Fine-tuning moves pieces between players, and takes no more than the box holds.
        fewest, of_first = self.levers[0].in_all or (0, high[0].sum())
        most = np.array([of_first, *self.usual[1:].sum(axis=1)])
        while True:
            limits = np.concatenate([-at_zero, at_zero, usual, -usual, most, [-fewest]])
            solved = optimize.milp(
                [*np.zeros(count), *prices.ravel(), 1],
                integrality=np.arange(2 * count + 1) < count,
                bounds=bounds,
                constraints=optimize.LinearConstraint(rows, ub=limits),
            )
            if solved.x is None:
                return here
            proposed = solved.x[:count].round().astype(here.dtype).reshape(here.shape)
            if self.can_play(proposed):
                return proposed
            most[0] = proposed[0].sum() - 1  # The deck is too small.
