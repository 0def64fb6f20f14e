"""A server that lives no longer than whoever started it. It is `encounter serve`, in a process of its own."""

import errno
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal

_PORTS_TRIED = 20
_STOPPING_SECONDS = 5
_TAIL_BYTES = 2000


def _listening(host: str, port: int) -> socket.socket:
    """On that port, or the next that is free."""
    for each in range(port, min(port + _PORTS_TRIED, 2**16)):
        try:
            return socket.create_server((host, each))
        except OSError as error:
            if error.errno not in machine.PORT_TAKEN:
                cause = machine.socket_trouble(error.errno or errno.EINVAL)
                raise Refusal("cannot-listen", f"Cannot listen on port {each}: {cause}. Choose another port.") from None
    raise Refusal("cannot-listen", f"Port {port} is in use, and so are those after it. Choose another port.")


class Hosted:
    def __init__(self, save: Path, host: str, port: int, web_port: int, web_url: str, hook: str = "") -> None:
        """The ports are taken here and handed over, so that a player may knock before the server has loaded."""
        with ExitStack() as held:
            listener = held.enter_context(_listening(host, port)) if machine.SERVES_SSH else None
            page = held.enter_context(_listening(host, web_port))
            self.host: str = host
            self.port: int = listener.getsockname()[1] if listener else port
            self.web_port: int = page.getsockname()[1]
            sockets = {"--inherit-web": page.fileno()} | ({"--inherit": listener.fileno()} if listener else {})
            given = {**sockets, "--web-url": web_url} | ({"--hook": hook} if hook else {})
            flags = (f"{flag}={value}" for flag, value in given.items())
            # A file, since a pipe would fill while the app is suspended.
            says, self._said = machine.scratch()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "encounter_tui", "serve", *flags, "--", str(save.resolve())],
                stdin=subprocess.PIPE,  # however this process ends, the pipe closes, and the server stops
                stdout=held.enter_context(says),
                stderr=says,
                **machine.apart(list(sockets.values())),
            )

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    @property
    def failed(self) -> bool:
        """Whether it ended with a message."""
        return (self._process.poll() or 0) > 0

    def said(self) -> list[str]:
        """The server's first line, which gives its host key, and its latest."""
        first, latest = map(self._lines_at, (0, max(0, os.fstat(self._said.fileno()).st_size - _TAIL_BYTES)))
        return list(dict.fromkeys(filter(None, first[:1] + latest[-1:])))

    def _lines_at(self, place: int) -> list[str]:
        self._said.seek(place)
        return self._said.read(_TAIL_BYTES).decode(errors="replace").splitlines()

    def stop(self) -> None:
        """Returns once the players have been told, and the port is free."""
        if self.running:
            machine.hurry(self._process.pid)
        try:
            self._process.communicate(timeout=_STOPPING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._said.close()
