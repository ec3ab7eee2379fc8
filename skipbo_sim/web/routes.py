"""The server's addresses. Each reads a request, and hands it to the tables in another thread."""

import json
import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, RootModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from skipbo_sim.coach.saved import MAX_BYTES
from skipbo_sim.native.activity import is_compiling
from skipbo_sim.support.errors import BotError, HouseRuleError, InputError, shown
from skipbo_sim.support.files import first_slip
from skipbo_sim.table.frames import failure_words
from skipbo_sim.table.offer import Setup
from skipbo_sim.table.storage import NoSuchGameError
from skipbo_sim.table.tables import Action, Attempt, StaleError, Tables, Try
from skipbo_sim.web.guard import Guard

M = TypeVar("M", bound=BaseModel)

_STATIC = Path(__file__).with_name("static")
_MOST_BYTES = 100_000  # In a request that is no saved game.
_Fields = RootModel[dict[str, Any]]


class _TooLargeError(InputError):
    pass


_STATUSES: dict[type, int] = {_TooLargeError: 413, StaleError: 409, NoSuchGameError: 404}


class _Asked(NamedTuple):
    path: dict[str, str]
    query: dict[str, str]
    body: bytes

    @property
    def key(self) -> str:
        return self.path["key"]

    def read(self, model: type[M]) -> M:
        try:
            return model.model_validate_json(self.body)
        except ValidationError as refusal:
            location, reason = first_slip(refusal)
            place = f" at {shown(' '.join(map(str, location)))}" if location else ""
            raise InputError(f"The request is damaged{place}: {reason}.") from None

    def number(self, name: str) -> int:
        text = self.query.get(name, "")
        if not text.isdecimal() or len(text) > 9:
            raise InputError(f"{name} must be a whole number, not {shown(text)}.")
        return int(text)

    def number_if_given(self, name: str) -> int | None:
        return self.number(name) if name in self.query else None


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most:
            raise _TooLargeError(f"That is too large: the table takes at most {most:,} bytes.")
    return bytes(body)


def _json(data: object, status: int = 200) -> Response:
    # In ASCII, since a name in an uploaded game may hold what UTF-8 can't.
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def _route(line: str, answer: Callable[[_Asked], object], most: int = _MOST_BYTES) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            asked = _Asked(
                request.path_params, dict(request.query_params), await _body(request, most)
            )
            result = await run_in_threadpool(answer, asked)
        except HouseRuleError as error:
            return _json({"error": failure_words(error)}, 400)
        except (InputError, BotError) as error:
            return _json({"error": str(error)}, _STATUSES.get(type(error), 400))
        except OSError as error:
            return _json({"error": f"Can't use {error.filename}: {error.strerror}."}, 500)
        except ClientDisconnect:
            return Response(status_code=400)
        return result if isinstance(result, Response) else _json(result)

    method, path = line.split()
    return Route(f"/api{path}", endpoint, methods=[method])


def _download(data: bytes) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="skipbo-game.json"'}
    return Response(data, headers=headers, media_type="application/json")


def application(tables: Tables) -> ASGIApp:
    def past_frame(asked: _Asked) -> object:
        return tables.past_frame(asked.key, asked.number("moves"), asked.number_if_given("seat"))

    def why_not(asked: _Asked) -> object:
        return tables.why_not(asked.key, asked.read(Attempt), asked.number_if_given("moves"))

    def try_move(asked: _Asked) -> object:
        return tables.try_move(asked.key, asked.number("moves"), asked.read(Try))

    # On Windows these come from the registry, where other programs may have changed them.
    for kind, suffix in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, suffix)
    answers: dict[str, Callable[[_Asked], object]] = {
        "GET /status": lambda _: {"is_compiling": is_compiling()},
        "GET /offer": lambda _: tables.offer(),
        "POST /rules": lambda asked: tables.rules(asked.read(Setup)),
        "GET /progress": lambda _: tables.progress(),
        "GET /games": lambda _: tables.listing(),
        "POST /games": lambda asked: tables.start(asked.read(Setup)),
        "GET /games/{key}": lambda asked: tables.frame(asked.key),
        "DELETE /games/{key}": lambda asked: tables.delete(asked.key),
        "POST /games/{key}/actions": lambda asked: tables.act(asked.key, asked.read(Action)),
        "POST /games/{key}/why-not": why_not,
        "GET /games/{key}/hint": lambda asked: tables.hint(asked.key),
        "GET /games/{key}/file": lambda asked: _download(tables.file(asked.key)),
        "GET /games/{key}/past": past_frame,
        "GET /games/{key}/review": lambda asked: tables.review(asked.key, asked.number("seat")),
        "GET /games/{key}/result": lambda asked: tables.result(asked.key),
        "GET /games/{key}/retry": lambda asked: tables.retry(asked.key, asked.number("moves")),
        "POST /games/{key}/retry": try_move,
        "GET /positions/{key}": lambda asked: tables.form(asked.key),
        "POST /positions/{key}": lambda asked: tables.position(asked.key, asked.read(_Fields).root),
    }
    routes = [
        *(_route(line, answer) for line, answer in answers.items()),
        _route("POST /uploads", lambda asked: tables.upload(asked.body), MAX_BYTES),
        Mount("/", StaticFiles(directory=_STATIC, html=True)),
    ]
    return Guard(Starlette(routes=routes))
