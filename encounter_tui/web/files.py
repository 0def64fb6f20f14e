"""The page's own files, which are the same for every seat and every game."""

import gzip
from pathlib import Path
from zlib import crc32

from starlette.requests import Request
from starlette.responses import Response

from encounter_tui.web.page.colours import stylesheet

# Not from `mimetypes`, whose answers vary with the machine.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class File:
    def __init__(self, suffix: str, body: bytes) -> None:
        self._type = _TYPES[suffix]
        self._body = body
        self._packed = gzip.compress(body)
        self._headers = {
            "ETag": f'W/"{crc32(body):08x}"',
            "Cache-Control": "private, no-cache",
            "Vary": "Accept-Encoding",
        }

    def reply(self, request: Request) -> Response:
        if request.headers.get("if-none-match") == self._headers["ETag"]:
            return Response(None, 304, self._headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._packed, 200, {**self._headers, "Content-Encoding": "gzip"}, self._type)
        return Response(self._body, 200, self._headers, self._type)


def by_path() -> dict[str, File]:
    """All are read at the start, so no request ever names a file on the disk."""
    folder = Path(__file__).with_name("static")
    files = {
        f"/static/{path.relative_to(folder).as_posix()}": File(path.suffix, path.read_bytes())
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }
    return {**files, "/": files["/static/index.html"], "/colours.css": File(".css", stylesheet().encode())}
