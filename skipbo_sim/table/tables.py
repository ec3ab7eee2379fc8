"""All that a page can ask. Questions and answers are plain data.

While a game goes on, every answer about it is made from its person's view. The one exception is
the saved game, which they ask for as a file.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from skipbo_sim.coach.saved import SavedGame, of_run, read_saved
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.errors import InputError
from skipbo_sim.table.coaching import hint_data, position_data
from skipbo_sim.table.ended import EndedGame
from skipbo_sim.table.frames import Data, frame_of, ways_to_move
from skipbo_sim.table.narration import log_of, story_of
from skipbo_sim.table.offer import Offer, Setup
from skipbo_sim.table.ongoing import OngoingGame
from skipbo_sim.table.progress import Progress
from skipbo_sim.table.refusals import NO_CARD, why_not
from skipbo_sim.table.results import result_of
from skipbo_sim.table.rules_box import rules_box
from skipbo_sim.table.storage import GameFolder, Kept, NoSuchGameError, new_key

_OF_THE_RUN = "run-"  # And then the game's number: the key of a game that is watched.
_MOST_OPEN = 8
_SECONDS_OF_BOTS_MOVES = 0.05  # Then the page gets an answer, and asks for more.

_Text = Annotated[str, Field(max_length=200)]


class StaleError(InputError):
    """The game is no longer where the page saw it: a second click, or a second tab."""


class Action(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    token: _Text  # Of the position that the page shows.
    do: Literal["move", "shortcut", "bot", "bots", "take_back", "end"]
    move: _Text = ""


class Attempt(BaseModel):
    """Clicks that make no legal move."""

    model_config = ConfigDict(extra="forbid", strict=True)

    source: _Text = ""
    card: int = NO_CARD
    target: _Text | None = None


class Try(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    move: _Text


def _as_bytes(saved: SavedGame) -> bytes:
    return saved.to_json().encode()


def _can_go_on(saved: SavedGame) -> bool:
    return bool(saved.seat) and not (saved.ended_early or saved.states()[-1].is_over)


def _as_ended(saved: SavedGame) -> SavedGame:
    """For a game whose hands are all on show."""
    return replace(saved, ended_early=True) if _can_go_on(saved) else saved


def _frame(game: OngoingGame | EndedGame) -> Data:
    if isinstance(game, EndedGame):
        return game.frame()
    return {
        **frame_of(game.state, game.names, game.seat, seen_from=game.seat),
        **(ways_to_move(game.state) if game.is_my_turn else {}),
        **story_of(game.states, game.moves, game.seat),
        "has_ended": False,
        "token": game.token,
        "can_take_back": game.can_take_back,
    }


def _let_bots_move(ongoing: OngoingGame) -> None:
    """Up to the person's turn, or to news that they should stop and read."""
    deadline = time.monotonic() + _SECONDS_OF_BOTS_MOVES
    ongoing.let_a_bot_move()
    while not (ongoing.is_my_turn or ongoing.state.is_over or time.monotonic() > deadline):
        if log_of(ongoing.states, ongoing.moves, ongoing.seat, most=1)[0]["news"]:
            return
        ongoing.let_a_bot_move()


class Tables:
    """Any thread may call it."""

    def __init__(self, offer: Offer, folder: Path, watched: StoredRun | None = None) -> None:
        self._offer, self._folder, self._watched = offer, GameFolder(folder), watched
        self._progress = Progress(self._folder, offer.house_rules)
        self._open: dict[str, tuple[Kept | None, OngoingGame | EndedGame]] = {}
        self._locks = defaultdict[str, threading.Lock](threading.Lock)
        self._lock = threading.Lock()  # Of the two dicts.

    def offer(self) -> Data:
        run = self._watched
        watched = run and {
            "name": run.folder.name,
            "game": run.plan.game.name,
            "games": run.games,
            "bots": run.plan.bot_names,
        }
        return self._offer.described() | {"watched": watched}

    def listing(self) -> list[Data]:
        return self._folder.listing()

    def result(self, key: str) -> Data:
        """Without opening the game, which would close one that is being played."""
        kept = self._folder.read(key)
        if not kept.has_ended:
            raise InputError("This game is still going on.")
        return result_of(read_saved(kept.data, self._offer.house_rules))

    def progress(self) -> Data | None:
        return self._progress.rating()

    def rules(self, setup: Setup) -> Data:
        game, rules, names, _ = self._offer.seating(setup)
        return {"rules": rules_box(game, rules, len(names))}

    def start(self, setup: Setup) -> Data:
        saved = self._offer.deal(setup)
        ongoing, key = OngoingGame(saved, self._offer.bots_of(saved)), new_key()
        self._keep(key, ongoing, has_ended=ongoing.state.is_over)
        return {"key": key}

    def upload(self, data: bytes) -> Data:
        """It can be played on if it is unfinished and its bots are on offer."""
        saved, key, has_ended = read_saved(data, self._offer.house_rules), new_key(), True
        if _can_go_on(saved):
            with suppress(InputError):
                self._offer.bots_of(saved)
                has_ended = False
        self._folder.write(key, Kept(_as_bytes(saved), has_ended))
        return {"key": key, "has_ended": has_ended}

    def delete(self, key: str) -> None:
        with self._locked(key):
            self._folder.delete(key)

    def file(self, key: str) -> bytes:
        if key.startswith(_OF_THE_RUN):
            return _as_bytes(self._ended(key).saved)
        kept = self._folder.read(key)
        if kept.has_ended:  # A game that was ended early may be marked only by its folder.
            with suppress(InputError):  # A game that can't be opened is still the person's to keep.
                return _as_bytes(self._ended(key).saved)
        return kept.data

    def frame(self, key: str) -> Data:
        with self._game(key) as game:
            return _frame(game)

    def act(self, key: str, action: Action) -> Data:
        with self._ongoing(key) as ongoing:
            if action.token != ongoing.token:
                raise StaleError("The game has moved on, perhaps in another tab.")
            try:
                self._do(ongoing, action)
                has_ended = ongoing.state.is_over or action.do == "end"
                game = self._keep(key, ongoing, has_ended=has_ended)
            except BaseException as error:
                if not isinstance(error, InputError):  # An InputError changes nothing.
                    self._forget(key)  # It may be ahead of its file, so read that again.
                raise
            return _frame(game)

    @staticmethod
    def _do(ongoing: OngoingGame, action: Action) -> None:
        if action.do == "move":
            ongoing.play(action.move)
        elif action.do == "shortcut":
            ongoing.take_shortcut()
        elif action.do == "bot":
            ongoing.let_a_bot_move()
        elif action.do == "bots":
            _let_bots_move(ongoing)
        elif action.do == "take_back":
            ongoing.take_back()

    def why_not(self, key: str, attempt: Attempt, moves: int | None = None) -> Data:
        """In a game that goes on, or after so many `moves` of one that has ended."""
        if moves is None:
            with self._ongoing(key) as ongoing:
                ongoing.check_my_turn()
                state = ongoing.state
        else:
            state = self._ended(key).before_move(moves)
        return {"reason": why_not(state, attempt.source, attempt.card, attempt.target)}

    def hint(self, key: str) -> Data:
        with self._ongoing(key) as ongoing:
            ongoing.check_my_turn()
            view, token = ongoing.state.view(ongoing.state.seat), ongoing.token
        return hint_data(view) | {"token": token}

    def past_frame(self, key: str, moves: int, seen_from: int | None) -> Data:
        return self._ended(key).frame(moves, seen_from)

    def review(self, key: str, seat: int) -> Data:
        return self._ended(key).review(seat)

    def retry(self, key: str, moves: int) -> Data:
        return self._ended(key).retry(moves)

    def try_move(self, key: str, moves: int, attempt: Try) -> Data:
        return self._ended(key).try_move(moves, attempt.move)

    def form(self, game: str) -> Data:
        return asdict(self._offer.game_named(game).form)

    def position(self, game: str, fields: Mapping[str, Any]) -> Data:
        fields = dict(fields)
        is_housed = fields.pop("house_rules", False)
        if not isinstance(is_housed, bool):
            raise InputError("house_rules must be true or false.")
        return position_data(self._offer.game_named(game, with_house_rules=is_housed), fields)

    @contextmanager
    def _locked(self, key: str) -> Iterator[None]:
        with self._lock:
            lock = self._locks[key]
        with lock:
            yield

    @contextmanager
    def _game(self, key: str) -> Iterator[OngoingGame | EndedGame]:
        """The file is read each time, since another program may have played on."""
        with self._locked(key):
            kept = None if key.startswith(_OF_THE_RUN) else self._folder.read(key)
            known = self._open.get(key)
            game = known[1] if known and known[0] == kept else self._load(key, kept)
            self._remember(key, kept, game)
            yield game

    @contextmanager
    def _ongoing(self, key: str) -> Iterator[OngoingGame]:
        with self._game(key) as game:
            if not isinstance(game, OngoingGame):
                raise StaleError("This game has ended.")
            yield game

    def _ended(self, key: str) -> EndedGame:
        """It never changes, so it needs no lock, and a long review holds nothing up."""
        with self._game(key) as game:
            if not isinstance(game, EndedGame):
                raise InputError("This game is still going on. End it first, to see all its cards.")
            return game

    def _load(self, key: str, kept: Kept | None) -> OngoingGame | EndedGame:
        if kept:
            saved = read_saved(kept.data, self._offer.house_rules)
            if kept.has_ended or not _can_go_on(saved):
                return EndedGame(_as_ended(saved))
            return OngoingGame(saved, self._offer.bots_of(saved))
        number = key.removeprefix(_OF_THE_RUN)
        if not self._watched or not (number.isdecimal() and len(number) < 20):
            raise NoSuchGameError("There is no such game. To watch a run, start with --watch DIR.")
        return EndedGame(of_run(self._watched, int(number)))

    def _keep(self, key: str, ongoing: OngoingGame, *, has_ended: bool) -> OngoingGame | EndedGame:
        saved = _as_ended(ongoing.saved) if has_ended else ongoing.saved
        kept, game = Kept(_as_bytes(saved), has_ended), EndedGame(saved) if has_ended else ongoing
        self._folder.write(key, kept)
        self._remember(key, kept, game)
        return game

    def _remember(self, key: str, kept: Kept | None, game: OngoingGame | EndedGame) -> None:
        with self._lock:
            self._open.pop(key, None)
            self._open[key] = kept, game
            if len(self._open) > _MOST_OPEN:
                del self._open[next(iter(self._open))]

    def _forget(self, key: str) -> None:
        with self._lock:
            self._open.pop(key, None)
