"""What a manifest.json must hold. Imported only to read one, because pydantic is slow to load."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.runs.plan import MAX_GAMES

_Whole = Annotated[int, Field(ge=0, le=MAX_SEED)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Bot(_Strict):
    name: str
    spec: str | None
    parameters: dict[str, Any]
    version: _Whole
    calls: dict[str, _Whole]


class ManifestFields(_Strict):
    package_version: str
    game: str
    play_version: _Whole
    rules: dict[str, Any]
    lineup: list[_Whole]
    bots: list[_Bot]
    rotate: bool
    seed: _Whole
    keeps_moves: bool
    luck: bool | None
    scorekeeper: dict[str, Any] | None = None
    deals: Annotated[int, Field(ge=1, le=MAX_GAMES)]
    games: int
    parts: list[str]
