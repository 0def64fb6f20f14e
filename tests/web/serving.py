"""A real `encounter serve --web` on a free loopback port, and a plain HTTP client for it."""

import http.client
import json
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

from encounter_tui.store.save import Save
from encounter_tui.table.seats import bookings
from encounter_tui.table.table import Table
from tests.ssh.serving import eventually

_WITH_LIMITS = """
from functools import partial
from encounter_tui import cli
from encounter_tui.web import limits
limits.Limits = partial(limits.Limits, **{!r})
cli.main()
"""


class Served(ExitStack):
    """
    with Served(tmp_path).start("skirmish") as served:
        page.goto(served.invite("ana", "Brenna"))
        served.table().submit("turn Brenna")
    """

    def __init__(self, folder):
        super().__init__()
        self.save, self.seats = Path(folder, "game.save"), Path(folder, "seats.toml")
        self.seats.touch()
        self.port, self.process = 0, None
        self.callback(self.stop)

    def start(self, encounter, *flags, ssh=False, **limits):
        """After `stop`, it starts again on the same port and save."""
        self._said = self.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115
        files = ("--save", self.save, "--seats", self.seats, "--seed", 1)
        serve = ("serve", encounter, *files, "--web", self.port, *(("--port", 0) if ssh else ("--no-ssh",)), *flags)
        self.process = subprocess.Popen(
            [sys.executable, "-c", _WITH_LIMITS.format(limits), *map(str, serve)],
            stdin=subprocess.DEVNULL,
            stdout=self._said,
            stderr=self._said,
        )
        eventually(lambda: "Seats:" in self.said or self.process.poll() is not None, lambda: self.said)
        assert self.process.poll() is None, self.said
        self.port = int((re.search(r"listening on \S+ port (\d+)", self.said) or re.search(r":(\d+)/", self.said))[1])
        self.url = f"{'https' if '--tls-cert' in flags else 'http'}://127.0.0.1:{self.port}"
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(30)

    @property
    def said(self):
        return Path(self._said.name).read_text()

    def booking(self, name):
        return next((each for each in bookings.read(self.seats) if each.name == name), None)

    def invite(self, name, *plays, role="player"):
        """The seat's link. A seat that is there already gets a new code."""
        _, code = bookings.invite(self.seats, self.booking(name), name=name, role=role, plays=plays)
        return f"{self.url}/join/{code}"

    def withdraw(self, name):
        bookings.withdraw(self.seats, self.booking(name))

    def table(self):
        """The GM's, on the same save."""
        return self.enter_context(closing(Table(Save.open(self.save))))

    def client(self, tls=None):
        return self.enter_context(Client(self.port, tls))

    def join(self, name, *plays, role="player"):
        client = self.client()
        assert client.follow(self.invite(name, *plays, role=role)).status == 303
        return client


class Client(ExitStack):
    """It keeps its cookies, as a browser does."""

    def __init__(self, port, tls=None):
        super().__init__()
        self.port, self.cookies, self._tls = port, {}, tls

    def open(self, path, body=None, method=None, **headers):
        """The reply, unread. A header's name has underscores for its hyphens."""
        kind, how = (
            (http.client.HTTPSConnection, {"context": self._tls}) if self._tls else (http.client.HTTPConnection, {})
        )
        connection = self.enter_context(closing(kind("127.0.0.1", self.port, timeout=30, **how)))
        sent = {"Cookie": "; ".join(map("=".join, self.cookies.items())), "Content-Type": "application/json"}
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method or ("GET" if body is None else "POST"), path, body, sent)
        reply = self.enter_context(connection.getresponse())
        if cookie := reply.getheader("Set-Cookie"):
            self.cookies.update([cookie.partition(";")[0].split("=")])
        return reply

    def ask(self, path, body=None, method=None, **headers):
        """The reply, with its `body`."""
        reply = self.open(path, body, method, **headers)
        reply.body = reply.read()
        return reply

    def follow(self, link, **headers):
        return self.ask(urlsplit(link).path, **headers)

    def answer(self, request):
        return json.loads(self.ask("/answer", json.dumps(request)).body)

    def events(self):
        reply = self.open("/events")
        assert reply.status == 200, reply.read()
        return Events(reply)


class Events:
    def __init__(self, reply):
        self.reply = reply

    def __iter__(self):
        """Each event's name and its text, until the server ends them."""
        for line in self.reply:
            if line.startswith(b"event: "):
                yield line[7:].decode().strip(), self.reply.readline()[6:].decode().strip()

    def until(self, text="", event="view"):
        """The data of the next such event that holds the text."""
        beats = 0
        for name, data in self:
            if name == event and text in data:
                return json.loads(data)
            assert (beats := beats + (name == "beat")) < 6, f"no {event} with {text!r} came"
        raise AssertionError(f"the events ended before any {event} with {text!r}")

    def close(self):
        self.reply.close()
