"""Where players find this machine, and the line that takes them there."""

import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import msgspec

from encounter_tui import machine
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import folders
from encounter_tui.store.writing import write_text

HERE, EVERYWHERE = "127.0.0.1", "0.0.0.0"
PORT, WEB_PORT = 2222, 8222
BARE_HTTP = "Bare HTTP is for a network that you trust: others on it can read the page and take a seat."
NO_SSH = "Windows cannot serve SSH, so players join in a browser."
NO_SECOND_GM = "A second GM joins by SSH, which Windows cannot serve. Open the save in another window instead."
_TYPED = re.compile(r"(?:\[([0-9a-f:]+)\]|(\w[\w.-]{0,252}))(?::([0-9]{1,5}))?", re.ASCII | re.IGNORECASE)
_URL = re.compile(r"(https?)://([^/]+)((?:/[\w~-][\w.~-]*)*)/?", re.ASCII | re.IGNORECASE)
_GROUPS_KEPT = 100
_WEB_PORTS = {"http": 80, "https": 443}


class Address(Value):
    host: str
    port: int

    def line(self, code: str) -> str:
        return f"ssh -p {self.port} {code}@{self.host}"

    def site(self, *, tls: bool = False) -> "Site":
        return Site("https" if tls else "http", self.host, self.port)


class Site(Value):
    """Where a browser finds the page."""

    scheme: str
    host: str
    port: int
    prefix: str = ""
    """The path under which a proxy serves it, with no slash at its end."""

    @property
    def origin(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}" + (f":{self.port}" if self.port != _WEB_PORTS[self.scheme] else "")

    @property
    def exposed(self) -> bool:
        """Whether it crosses a network unencrypted."""
        return self.scheme == "http" and not is_loopback(self.host)

    def __str__(self) -> str:
        return self.origin + self.prefix

    def link(self, code: str) -> str:
        return f"{self}/join/{code}"


class Given(Value):
    """What one group's players were last given. Their lines and links work for as long as it stays the same."""

    port: int
    web_port: int
    address: Address | None = None
    site: Site | None = None

    def changes(self, now: "Given") -> list[str]:
        """What players must alter, in words for the GM."""
        said = []
        if self.site and now.site and self.site != now.site:
            said.append(f"Links have changed: players must put {now.site} in place of {self.site}.")
        if (old := self.address) and (new := now.address) and old != new:
            parts = [f"-p {new.port}"] * (new.port != old.port) + [f"@{new.host}"] * (new.host != old.host)
            said.append(f"Lines have changed: players must use {' and '.join(parts)}.")
        return said


class Kept(Value):
    """What is remembered from one evening to the next."""

    port: int = PORT
    """The first that the app tries."""
    outside: str = ""
    """The address that the GM has chosen to give to players."""
    latest: Address | None = None
    """Where the latest server was reached."""
    web_port: int = WEB_PORT
    """The first that the app tries for the page."""
    web_url: str = ""
    """The proxy that the GM has chosen for it."""
    site: Site | None = None
    """Where the latest server's page was reached, if it had one."""
    given: dict[str, Given] = {}
    """By group, the latest last. Its ports are tried before the usual ones."""


def _file() -> Path:
    return folders.data() / "ssh" / "hosting.json"


def kept() -> Kept:
    try:
        return msgspec.json.decode(_file().read_bytes(), type=Kept)
    except (OSError, msgspec.DecodeError):
        return Kept()


def keep(**fields: object) -> None:
    _file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_text(_file(), msgspec.json.encode(msgspec.structs.replace(kept(), **fields)).decode(), overwrite=True)


def keep_given(group: str, given: Given) -> None:
    others = [pair for pair in kept().given.items() if pair[0] != group]
    keep(given=dict([*others[-_GROUPS_KEPT:], (group, given)]))


def typed(text: str, port: int) -> Address:
    """`HOST` or `HOST:PORT`. Players paste the result into a shell, so nothing else is let through."""
    if not (found := _TYPED.fullmatch(text)) or not 0 < int(found[3] or 1) < 2**16:
        raise Refusal("bad-value", f'"{text}" is no address. Give a name or a number, with :PORT if that differs.')
    return Address(found[1] or found[2], int(found[3] or port))


def typed_site(text: str) -> Site:
    """`https://HOST`, perhaps with a port and a path."""
    if found := _URL.fullmatch(text):
        with suppress(Refusal):
            address = typed(found[2].lower(), _WEB_PORTS[scheme := found[1].lower()])
            return Site(scheme, address.host, address.port, found[3])
    raise Refusal("bad-value", f'"{text}" is no web address. Write it like https://example.org/table.')


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def reached_at(host: str, port: int) -> Address:
    """For a server that listens there."""
    with suppress(ValueError):
        if ip_address(host).is_unspecified:
            return typed(kept().outside or next(iter(own())), port)
    return Address(host, port)


def own() -> dict[str, str]:
    """This machine's addresses and where each is from, the likeliest first. No other machine is asked."""
    found = {}
    with suppress(OSError, UnicodeError):
        found = machine.own_addresses()
    found = {host: at for host, at in found.items() if not (is_loopback(host) or ip_address(host).is_link_local)}
    name = socket.gethostname()
    return {**found, name if _TYPED.fullmatch(name) else "localhost": "this machine's name"}
