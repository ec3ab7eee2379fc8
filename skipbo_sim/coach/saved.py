"""A game as a small file: how it was dealt, and its moves in words. docs/format.md describes it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from skipbo_sim.coach.users_rules import check_same_rules
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.games import find_game
from skipbo_sim.house.reading import HouseRules
from skipbo_sim.positions.move import Move, move_code
from skipbo_sim.positions.state import dealt
from skipbo_sim.positions.timeline import Timeline
from skipbo_sim.runs.plan import MAX_GAMES
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.replay import replay_steps
from skipbo_sim.runs.stored import stored_run_of
from skipbo_sim.support.errors import IllegalMoveError, InputError, shown
from skipbo_sim.support.files import first_slip
from skipbo_sim.support.options import Settings, whole_number

KIND, VERSION = "skipbo-sim saved game", 2
MAX_BYTES = 2_000_000
MAX_MOVES = 30_000
MAX_NAME = 500
YOU = "You"  # The person's name in a game that `play` saved.
ENDED = "ended"  # The part of `play`'s folder that holds the games which have ended.


def usual_folder() -> Path:
    """Where `play` keeps a person's games."""
    return user_data_path("skipbo-sim", appauthor=False) / "games"


@dataclass(frozen=True)
class SavedGame:
    """A game, finished or not. Its seed tells all the hidden cards."""

    game: Game
    rules: Settings
    names: tuple[str, ...]  # By seat. They are only labels: no bot is loaded by them.
    seed: int
    deal: int = 0
    seat: int | None = None  # The person's, from 1.
    moves: tuple[Move, ...] = ()  # Their words, as in the file, are accepted too.
    peeked: bool = False  # Whether a move was taken back after it had shown a hidden card.
    ended_early: bool = False  # By the person, who could then see every hand.
    # `versions_of` each bot, by its name. A bot whose versions are all 1 is left out.
    versions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        game, players = self.game, len(self.names)
        vars(self).update(
            rules=game.settle_rules(self.rules, players),
            names=tuple(self.names),
            seat=None if self.seat is None else whole_number("seat", self.seat, 1, players),
            moves=tuple(Move(game, move_code(game, move)) for move in self.moves),
        )

    def states(self) -> Timeline:
        """The opening position, and the one after each move."""
        opening = dealt(self.game, self.rules, len(self.names), self.seed, self.deal)
        return Timeline(opening, self.moves)

    def to_json(self) -> str:
        house = self.game.house_rules
        fields = {
            "kind": KIND,
            "version": VERSION,
            "game": self.game.name,
            "play_version": self.game.play_version,
            "rules": self.game.changed_rules(self.rules, len(self.names)),
            **({"house_rules": {"name": house.name, "digest": house.digest}} if house else {}),
            "names": self.names,
            **({"versions": self.versions} if self.versions else {}),
            "seed": str(self.seed),  # JavaScript would round a number this large.
            "deal": self.deal,
            "seat": self.seat,
            "peeked": self.peeked,
            "ended_early": self.ended_early,
            "moves": list(map(str, self.moves)),
        }
        return json.dumps(fields, indent=1)


class _NamedRules(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, Field(max_length=MAX_NAME)]
    digest: Annotated[str, Field(max_length=MAX_NAME)]


class _Versions(BaseModel):
    version: int
    calls: dict[str, int]


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: str
    version: int
    game: Annotated[str, Field(max_length=MAX_NAME)]
    play_version: int
    rules: dict[str, Any] = {}
    house_rules: _NamedRules | None = None
    names: list[Annotated[str, Field(max_length=MAX_NAME)]]
    versions: dict[str, _Versions] = {}
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    deal: Annotated[int, Field(ge=0, le=MAX_GAMES)] = 0
    seat: int | None = None
    peeked: bool = False
    ended_early: bool = False
    moves: Annotated[list[str], Field(max_length=MAX_MOVES)]


def _fields_in(data: bytes) -> _File:
    if len(data) > MAX_BYTES:
        raise InputError(f"This is no saved game: it has over {MAX_BYTES:,} bytes.")
    way_out = "Give a file that `skipbo-sim play` saved."
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is no saved game: it is not JSON ({error}). {way_out}") from None
    if not isinstance(fields, dict) or fields.get("kind") != KIND:
        raise InputError(f'This is no saved game: it lacks "kind": "{KIND}". {way_out}')
    if isinstance(fields.get("version"), int) and fields["version"] > VERSION:
        raise InputError("This game was saved by a newer skipbo-sim. Upgrade to open it.")
    try:
        return _File.model_validate(fields)
    except ValidationError as refusal:
        location, reason = first_slip(refusal)
        place = " ".join(str(at + 1) if isinstance(at, int) else at[:40] for at in location)
        raise InputError(f"The saved game is damaged, at {place}: {reason}.") from None


def _game_of(file: _File, offered: HouseRules | None) -> Game:
    if file.house_rules is None:
        return find_game(file.game)
    if offered is None:
        raise InputError(
            f"This game was played by the house rules {shown(file.house_rules.name)}, and doesn't"
            " keep their code. If you have them and trust them, give them to this command with"
            " --house-rules, or in Python with house_rules=."
        )
    check_same_rules(HouseRules(file.house_rules.name, file.house_rules.digest), offered)
    return find_game(file.game, offered)


def read_saved(data: bytes, house_rules: HouseRules | None = None) -> SavedGame:
    """Every move is checked against the rules. Nothing in the data names code or a file.

    `house_rules` are used if the game was played by them. Any others are never looked for.
    """
    file = _fields_in(data)
    game = _game_of(file, house_rules)
    if file.play_version != game.play_version:
        raise InputError(
            f"This game was played under version {file.play_version} of {game.title}'s rules, and"
            f" they are now version {game.play_version}. Open it with the skipbo-sim that saved it."
        )
    moves = []
    for number, words in enumerate(file.moves, 1):
        try:
            moves.append(Move(game, move_code(game, words)))
        except IllegalMoveError as error:
            cause = str(error).partition(". Take one")[0]
            raise InputError(f"The saved game is damaged, at move {number}: {cause}.") from None
    dealing = file.rules, tuple(file.names), file.seed, file.deal
    versions = {name: its.model_dump() for name, its in file.versions.items()}
    marks = file.peeked, file.ended_early, versions
    saved = SavedGame(game, *dealing, file.seat, tuple(moves), *marks)
    saved.states()
    return saved


def read_saved_file(path: Path, house_rules: HouseRules | None = None) -> SavedGame:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Can't read the saved game or run {path}: {error.strerror}.") from None
    return read_saved(data, house_rules)


def of_run(run: Any, game_number: int, house_rules: HouseRules | None = None) -> SavedGame:
    """A game of a Run, or of the run in a folder, counted from 0."""
    stored = stored_run_of(run)
    check_same_rules(stored.plan.game.house_rules, house_rules)
    plan, (names, steps) = stored.plan, replay_steps(stored, game_number)
    # Through the supervisor, so that Ctrl-C ends a stuck bot.
    moves = tuple(Supervisor().results(lambda: (step.move for step in steps)))
    deal = int(game_number) // plan.games_per_deal
    return SavedGame(plan.game, plan.rules, tuple(names), plan.seed, deal, moves=moves)
