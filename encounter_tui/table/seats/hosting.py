"""A server that lives no longer than whoever started it. It is `encounter serve`, in a process of its own."""

import errno
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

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
            if error.errno != errno.EADDRINUSE:
                cause = os.strerror(error.errno or errno.EINVAL)
                raise Refusal("cannot-listen", f"Cannot listen on port {each}: {cause}. Choose another port.") from None
    raise Refusal("cannot-listen", f"Port {port} is in use, and so are those after it. Choose another port.")


class Hosted:
    def __init__(self, save: Path, host: str, port: int, web_port: int, web_url: str) -> None:
        """The ports are taken here and handed over, so that a player may knock before the server has loaded."""
        with _listening(host, port) as listener, _listening(host, web_port) as page:
            self.host: str = host
            self.port: int = listener.getsockname()[1]
            self.web_port: int = page.getsockname()[1]
            # A file, since a pipe would fill while the app is suspended.
            self._said = tempfile.TemporaryFile()  # noqa: SIM115 - `stop` closes it
            sockets = (f"--inherit={listener.fileno()}", f"--inherit-web={page.fileno()}")
            serve = ("serve", *sockets, f"--web-url={web_url}", "--", str(save.resolve()))
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "encounter_tui", *serve],
                stdin=subprocess.PIPE,  # however this process ends, the pipe closes, and the server stops
                stdout=self._said,
                stderr=self._said,
                pass_fds=[listener.fileno(), page.fileno()],
                start_new_session=True,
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
        file = self._said.fileno()
        ends = (os.pread(file, _TAIL_BYTES, at) for at in (0, max(0, os.fstat(file).st_size - _TAIL_BYTES)))
        first, latest = (end.decode(errors="replace").splitlines() for end in ends)
        return list(dict.fromkeys(first[:1] + latest[-1:]))

    def stop(self) -> None:
        """Returns once the players have been told, and the port is free."""
        self._process.terminate()
        try:
            self._process.communicate(timeout=_STOPPING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._said.close()
