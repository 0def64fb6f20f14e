"""What a browser may ask for. The guard lets only a seat's requests get here, and those that show a code."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response, StreamingResponse
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.table.seats.addresses import Site
from encounter_tui.table.seats.door import Door
from encounter_tui.web import files
from encounter_tui.web.cookies import Cookies
from encounter_tui.web.game import Game
from encounter_tui.web.guard import NO_SEAT
from encounter_tui.web.room import GM_SEAT, Room

_COOKIE_SECONDS = 365 * 24 * 3600


class Routes:
    def __init__(
        self, game: Game, room: Room, door: Door, cookies: Cookies, site: Site | None, say: Callable[[str], None]
    ) -> None:
        self._game = game
        self._room = room
        self._door = door
        self._cookies = cookies
        self._site = site
        self._say = say
        self._files = files.by_path()
        routes = [
            Route("/join/{code}", self._join),
            Route("/events", self._events),
            Route("/answer", self._answer, methods=["POST"]),
            Route("/export", self._export),
            *(Route(path, self._file) for path in self._files),
        ]
        self.router = Router(routes, redirect_slashes=False)

    def _seat(self, proof: str) -> Seat:
        if (seat := self._door.seat_of(proof)) is None or seat.gm:
            raise HTTPException(401, GM_SEAT if seat else NO_SEAT)
        return seat

    async def _join(self, request: Request) -> Response:
        """It uses nothing up and seats nobody yet, so a chat's preview of the link does no harm."""
        try:
            proof = await self._door.knock(request.path_params["code"], request.state.address)
        except Refusal as refusal:
            if refusal.code == "bad-key":
                self._say(f"Turned away {request.state.address}: no seat has that code.")
            raise HTTPException(401 if refusal.code == "bad-key" else 429, refusal.message) from None
        self._seat(proof)
        reply, site = RedirectResponse("../", 303), self._site
        reply.set_cookie(
            self._cookies.name,
            self._cookies.signed(proof),
            max_age=_COOKIE_SECONDS,
            path=f"{site.prefix if site else ''}/",
            secure=(site.scheme if site else request.scope["scheme"]) == "https",
            httponly=True,
            samesite="lax",  # a strict one is not sent on arriving from a link in a chat
        )
        return reply

    async def _file(self, request: Request) -> Response:
        self._seat(request.state.proof)
        return self._files[request.scope["path"]].reply(request)

    async def _events(self, request: Request) -> Callable[..., Any]:
        state = request.state

        async def stream(scope: Scope, receive: Receive, send: Send) -> None:
            with self._room.opened(state.proof, self._seat(state.proof), state.connection, state.address) as events:
                headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform", "Connection": "close"}
                await StreamingResponse(events, 200, headers, "text/event-stream")(scope, receive, send)

        return stream

    async def _answer(self, request: Request) -> Response:
        # No form can send this type, and no other site's script may without asking first.
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise HTTPException(415, "An answer is sent as application/json.")
        try:
            asked = msgspec.json.decode(request.state.body, type=dict[str, Any])
        except (ValueError, RecursionError):
            raise HTTPException(400, "An answer is one JSON object.") from None
        seat = partial(self._seat, request.state.proof)
        answer = await self._game.answer(seat(), asked, still=seat)
        self._room.touch(request.state.proof)
        return Response(answer, media_type="application/json")

    async def _export(self, request: Request) -> Response:
        text = await self._game.export(self._seat(request.state.proof))
        self._seat(request.state.proof)  # it may have been withdrawn meanwhile
        return Response(text, 200, {"Content-Disposition": 'attachment; filename="story.md"'}, "text/markdown")
