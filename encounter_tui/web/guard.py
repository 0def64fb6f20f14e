"""What every request passes through before any route, and what every reply carries."""

import socket
from collections.abc import Callable
from contextlib import suppress
from html import escape
from ipaddress import ip_address
from time import monotonic

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import crashes
from encounter_tui.table.seats import addresses
from encounter_tui.table.seats.addresses import Site
from encounter_tui.table.seats.guesses import Pace
from encounter_tui.web.cookies import Cookies
from encounter_tui.web.limits import Limits
from encounter_tui.web.room import TROUBLE

NO_SEAT = "This browser has no seat here, or its code was withdrawn. Open your link, or ask the GM for a new one."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_NOTICE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="light dark"><title>encounter</title><main><h1>encounter</h1><p>{}</p></main>'
)


class Guard:
    def __init__(
        self, app: ASGIApp, cookies: Cookies, site: Site | None, host: str, say: Callable[[str], None], limits: Limits
    ) -> None:
        """`site` is the address that the GM gave for the page, and `host` the one that it listens on."""
        self._app = app
        self._cookies = cookies
        self._site = site
        self._say = say
        self._limits = limits
        self._pace = Pace(at_once=limits.burst, seconds=1 / limits.per_second, longest=0)
        machine = socket.gethostname()
        names = ("localhost", machine, f"{machine.partition('.')[0]}.local", host, site.host if site else host)
        self._names = {name.lower() for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, begun = Request(scope, receive), False

        async def sending(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun, headers = True, MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await self._admit(request)
            await self._app(scope, receive, sending)
            return
        except ClientDisconnect:
            return
        except HTTPException as error:
            reply = _refusal(request, error.status_code, error.detail)
            reply.headers.update(error.headers or {})
        except Exception as error:
            if isinstance(error, Refusal) and error.code == "save-busy":
                reply = _refusal(request, 503, "The game is busy, so nothing changed. Try again.")
            else:
                self._say(crashes.report(error))
                reply = _refusal(request, 500, TROUBLE)
        if not begun:
            await reply(scope, receive, sending)

    async def _admit(self, request: Request) -> None:
        """Leaves the request's `address`, `proof` and `body` in its state."""
        scope, state, limits = request.scope, request.state, self._limits
        # h11 counts only a head that has yet to end.
        if len(scope["raw_path"]) + sum(len(name) + len(value) for name, value in scope["headers"]) > limits.head_bytes:
            raise HTTPException(431, f"A request's headers may hold up to {limits.head_bytes:,} bytes.")
        self._check_source(request)
        state.address, state.proof = self._address(request), self._cookies.proof_in(request.cookies)
        if self._site and (prefix := self._site.prefix):  # a proxy may or may not have taken it off
            if scope["path"] == prefix:
                raise HTTPException(308, "The page has moved.", {"Location": f"{prefix}/"})
            if scope["path"].startswith(f"{prefix}/"):
                scope["path"] = scope["path"].removeprefix(prefix)
        joining = scope["path"].startswith("/join/")
        # A code is paced by the door, where someone else's tries never keep its owner out.
        if not joining and self._pace.turn(state.proof or state.address, monotonic()) is None:
            why = f"Up to {limits.per_second:g} requests a second are taken. Try again."
            raise HTTPException(429, why, {"Retry-After": "1"})
        if not (state.proof or joining):
            raise HTTPException(401, NO_SEAT)
        state.body = await self._body(request)
        if not joining:
            state.connection.keep()

    def _check_source(self, request: Request) -> None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not self._is_ours(host):
            raise HTTPException(421, "This table is not served under that name. The GM can give it with --web-url.")
        site, scheme = self._site, request.scope["scheme"]
        if site and host == site.origin.partition("://")[2]:
            scheme = site.scheme  # a proxy may have taken TLS off
        ours = (None, f"{scheme}://{host}", site and site.origin)
        # A link from elsewhere may lead here, but no other site's page may fetch, frame or send anything.
        foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if origin not in ours or (foreign and request.headers.get("sec-fetch-dest") != "document"):
            raise HTTPException(403, "That came from another site's page.")

    def _is_ours(self, host: str) -> bool:
        """Any number will do, since only a name can be turned on this machine by a stranger's DNS."""
        try:
            name = addresses.typed(host, 80).host
        except Refusal:
            return False
        with suppress(ValueError):
            return bool(ip_address(name))
        # The GM may choose another address for the links while this runs.
        return name in self._names or bool((latest := addresses.kept().site) and name == latest.host.lower())

    def _address(self, request: Request) -> str:
        """Only a proxy on this machine is believed about whom it speaks for."""
        peer = request.client.host if request.client else "nowhere"
        if self._site and addresses.is_loopback(peer):
            with suppress(ValueError):
                named = ",".join(request.headers.getlist("x-forwarded-for")).rpartition(",")[2]
                return str(ip_address(named.strip().partition("%")[0]))
        return peer

    async def _body(self, request: Request) -> bytes:
        most, body = self._limits.body_bytes, b""
        too_long = HTTPException(413, f"A request may hold up to {most:,} bytes.", {"Connection": "close"})
        if int(request.headers.get("content-length", 0)) > most:
            raise too_long
        async for part in request.stream():
            if len(body := body + part) > most:
                raise too_long
        return body


def _refusal(request: Request, status: int, why: str) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(_NOTICE.format(escape(why)), status)
    return JSONResponse({"error": why}, status)
