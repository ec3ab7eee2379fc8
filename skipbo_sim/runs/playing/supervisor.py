"""Playing in other threads, while this one stays free to show progress and hear Ctrl-C.

Python can't interrupt compiled code. So the loop looks at a flag before each move, and a thread
that doesn't answer the flag, because a bot never returns, is left behind.
"""

import queue
import threading
import time
import traceback
import uuid
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.engine.loop import STOPPED
from skipbo_sim.native.jit import NUMBA_FOLDER
from skipbo_sim.positions.move import bots_refusal, move_words
from skipbo_sim.positions.state import State
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.errors import BotError, HouseRuleError
from skipbo_sim.support.messages import say

T = TypeVar("T")

_NOT_A_BOTS = {Path(__file__).parents[2], NUMBA_FOLDER}
_SECONDS_TO_STOP = 0.5
_SECONDS_BETWEEN_LOOKS = 0.1
_MOST_WAITING = 16  # Play pauses while more results than this are not yet taken, as on a slow disk.


class StoppedError(Exception):
    """A batch was told to stop, and did."""


class GameFailedError(BotError):
    """Takes its arguments in `args` alone, so that it crosses from another machine whole."""

    def __str__(self) -> str:
        return self.args[0]

    @property
    def game(self) -> int:
        return self.args[1]


def error_words(error: Exception) -> str:
    """What a bot raised, and in which of its lines. Compiled code knows only those of `raise`."""
    if isinstance(error, HouseRuleError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if _NOT_A_BOTS.isdisjoint(Path(frame.filename).parents)]
    lines = [frame.lineno for frame in theirs if frame.filename == theirs[0].filename]
    where = f" ({theirs[0].filename}, line {lines[-1]})" if lines else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + where


def _whereabouts(plan: Plan, batch: Batch) -> tuple[int, str]:
    """The game that a batch is in, and who is to move there."""
    nth, seat = int(batch.control["games"]), int(batch.state["table"]["seat"])
    bot, game = plan.bot_names[batch.bot_to_move], int(batch.game_numbers(plan.games_per_deal)[nth])
    move = int(batch.state["table"]["moves"]) + 1
    return game, f"The bot {bot} in seat {seat + 1}, at move {move} of game {game},"


def _failure(plan: Plan, batch: Batch, what: str, *, of_a_rule: bool = False) -> GameFailedError:
    game, who = _whereabouts(plan, batch)
    if of_a_rule:
        who = f"Game {game} (deal {game // plan.games_per_deal}) has stopped."
    return GameFailedError(f"{who} {what}\n\n{State(plan.game, batch.state.tobytes())}\n", game)


class Supervisor:
    """The batches that are being played in this process for one caller."""

    def __init__(self, name: str = "") -> None:
        self._playing: dict[int, tuple[Plan, Batch]] = {}
        self._handed: queue.SimpleQueue[tuple[list[Any], BaseException | None]] = (
            queue.SimpleQueue()
        )
        self.name = name or uuid.uuid4().hex
        self.stopped = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _stand_in, (self.name,)

    def watch(self, plan: Plan, batch: Batch) -> None:
        self._playing[id(batch)] = plan, batch
        if self.stopped:
            batch.control["stop"] = True

    def forget(self, batch: Batch) -> None:
        self._playing.pop(id(batch), None)

    def wait_for_room(self) -> None:
        while self._handed.qsize() > _MOST_WAITING and not self.stopped:
            time.sleep(_SECONDS_BETWEEN_LOOKS)

    def play(self, plan: Plan, batch: Batch) -> Batch:
        self.wait_for_room()
        self.watch(plan, batch)
        try:
            fault = batch.play()
        except HouseRuleError as error:
            raise _failure(plan, batch, str(error), of_a_rule=True) from error
        except Exception as error:
            if not batch.state["table"]["players"]:  # No game began, so no bot is to blame.
                raise
            raise _failure(plan, batch, f"raised {error_words(error)}") from error
        finally:
            self.forget(batch)
        if fault == STOPPED:
            raise StoppedError
        if fault != LEGAL:
            code = int(batch.control["move"])
            move, rule = (
                move_words(plan.game, code),
                bots_refusal(plan.game, batch.state, code, fault),
            )
            raise _failure(plan, batch, f"chose an illegal move ({move}): {rule}")
        return batch

    @property
    def games_under_way(self) -> int:
        """Games finished in batches that are not."""
        return sum(int(batch.control["games"]) for _, batch in list(self._playing.values()))

    def stop(self) -> list[str]:
        """Returns a sentence on each game that would not stop."""
        self.stopped = True
        for _, batch in list(self._playing.values()):
            batch.control["stop"] = True
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while self._playing and time.monotonic() < deadline:
            time.sleep(0.005)
        return [
            f"{_whereabouts(plan, batch)[1]} is stuck or very slow: it has not returned a move."
            " It keeps a core busy until it does, or until its process ends."
            for plan, batch in list(self._playing.values())
            if batch.state["table"]["players"] and batch.control["games"] < batch.games
        ]

    def results(
        self, work: Callable[[], Iterable[T]], meanwhile: Callable[[], object] = lambda: None
    ) -> Generator[T]:
        """What `work` yields in another thread. Closing this generator stops the work."""
        handed = self._handed

        def run() -> None:
            try:
                for result in work():
                    handed.put(([result], None))
                handed.put(([], None))
            except BaseException as error:
                handed.put(([], error))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            while True:
                with suppress(queue.Empty):
                    result, error = handed.get(timeout=_SECONDS_BETWEEN_LOOKS)
                    if error:
                        raise error
                    if not result:
                        return
                    yield result[0]
                meanwhile()
        finally:
            for sentence in self.stop():
                say(sentence)
            # If joblib closes its pool while Python's exit ends that pool too, the exit hangs.
            thread.join(_SECONDS_TO_STOP)


_stand_ins: WeakValueDictionary[str, Supervisor] = WeakValueDictionary()


def _stand_in(name: str) -> Supervisor:
    """The supervisor in this process that plays for one in another, which can thus stop it."""
    return _stand_ins.setdefault(name, Supervisor(name))
