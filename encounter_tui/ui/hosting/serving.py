"""The GM's server: starting it, stopping it, and the address that players are given."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.table.seats import addresses
from encounter_tui.table.seats.addresses import Address, Given, Site
from encounter_tui.table.seats.hosting import Hosted
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.hosting.consent import Consent
from encounter_tui.ui.pages.page import Page

_REACHES = (
    (True, "Host for others", "on your network, or beyond it"),
    (False, "Host for this machine only", "or for a tunnel"),
)


class Serving:
    def __init__(self, page: Page, save: Path, group: str, invited: Callable[[], object]) -> None:
        """`invited` says whether anyone has a seat in that group."""
        self._page = page
        self._save = save
        self._group = group
        self._invited = invited
        self._earlier: Given | None = None
        """Where players were sent before this server, if any were."""
        self._busy: list[str] = []
        self._outside = ""
        """The address that the GM chose at this sitting. An earlier one is no use to a server for this machine."""
        self._url = addresses.kept().web_url
        self.server: Hosted | None = None
        self.others = False

    @property
    def address(self) -> Address:
        assert self.server
        port = self.server.port
        return addresses.typed(self._outside, port) if self._outside else addresses.reached_at(self.server.host, port)

    @property
    def site(self) -> Site:
        return addresses.typed_site(self._url) if self._url else Address(self.address.host, self.ports[1]).site()

    @property
    def ports(self) -> tuple[int, int]:
        """For SSH and for the page: those in use, or else those to try."""
        if self.server:
            return self.server.port, self.server.web_port
        kept = addresses.kept()
        at = kept.given.get(self._group) or kept
        return at.port, at.web_port

    @property
    def _given(self) -> Given:
        return Given(*self.ports, self.address if machine.SERVES_SSH else None, self.site)

    def changes(self) -> list[str]:
        """Why the lines and links that players already have will not work, if so."""
        if not self.server:
            return []
        changed = self._earlier.changes(self._given) if self._earlier else []
        return [" ".join(self._busy), *changed] if self._busy else changed

    def status(self) -> list[str]:
        if not self.server:
            return ["Nobody can join until you host. Hosting ends when you leave this game."]
        whom = "Your whole network" if self.others else "Only this machine"
        said = [" ".join(line.split()) for line in self.server.said()]
        if not machine.SERVES_SSH:
            return [f"{whom} can reach port {self.server.web_port}. Links lead to {self.site}", addresses.NO_SSH, *said]
        where = f"{whom} can reach port {self.server.port}. Lines lead to {self.address.host} port {self.address.port}."
        page = f"The page is on port {self.server.web_port}. Links lead to {self.site}"
        return [where, page, *said]

    def start(self, others: bool, port: int | None = None, web_port: int | None = None) -> None:
        """In place of any server that is running."""
        wanted, page = port or self.ports[0], web_port or self.ports[1]
        self.stop()
        if not self._earlier and self._invited():
            self._earlier = addresses.kept().given.get(self._group)
        host = addresses.EVERYWHERE if others else addresses.HERE
        self.server = Hosted(self._save, host, wanted, page, self._url, self._page.host.settings.hook)
        self.others = others
        self._keep(**{name: given for name, given in (("port", port), ("web_port", web_port)) if given})
        ports = zip((wanted, page), self.ports, ("SSH", "the page"), strict=True)
        self._busy = [f"Port {old} is in use, so {what} has {new}." for old, new, what in ports if old not in (0, new)]

    def stop(self) -> None:
        if self.server:
            self.server.stop()
            self.server = None

    def ended(self) -> bool:
        """Whether the server has just stopped by itself, of which the GM is told."""
        if not self.server or self.server.running:
            return False
        last = self.server.said()[-1:] if self.server.failed else []
        self.stop()
        self._page.warn(" ".join(["Hosting has stopped.", *last]))
        return True

    def _keep(self, **fields: object) -> None:
        with suppress(Refusal, OSError):  # hosting goes on even if it cannot be remembered
            addresses.keep(latest=self.address if machine.SERVES_SSH else None, site=self.site, **fields)
            addresses.keep_given(self._group, self._given)

    # Choosing

    def starts(self, then: Callable[[], object]) -> list[Item]:
        """The ways to host, but for the one in use."""

        def start(others: bool) -> None:
            self.start(others)
            then()

        def picked(others: bool) -> None:
            if others:
                self._page.open(Consent(self._page, self._exposure(), partial(start, others)))
            else:
                start(others)

        return [
            Item(label, partial(picked, others), detail="players must join again" if self.server else detail)
            for others, label, detail in _REACHES
            if not (self.server and self.others == others)
        ]

    def _exposure(self) -> list[str]:
        port, web_port = self.ports
        ports = f"ports {port} (SSH) and {web_port} (the page)" if machine.SERVES_SSH else f"port {web_port}"
        return [
            f"Anyone on any network that this machine is on can then reach {ports}. So can the whole internet, "
            "if this machine has a public address or your router forwards to it.",
            "It takes a line, a link or a key of yours to get a seat.",
            addresses.BARE_HTTP,
        ]

    def ask_port(self, then: Callable[[], object]) -> None:
        self._ask_port("port", "The port to listen on", addresses.PORT, then)

    def ask_web_port(self, then: Callable[[], object]) -> None:
        self._ask_port("web_port", "The port for the page", addresses.WEB_PORT, then)

    def _ask_port(self, which: str, title: str, usual: int, then: Callable[[], object]) -> None:
        def chosen(text: str) -> None:
            if self.server:
                self.start(self.others, **{which: port_in(text)})
            else:
                addresses.keep(**{which: port_in(text)})
                if given := addresses.kept().given.get(self._group):
                    addresses.keep_given(self._group, replace(given, **{which: port_in(text)}))
            then()

        lines = ["Players who are connected must join again."] if self.server else []
        self._page.open(Ask(self._page, title, chosen, stand_in=str(usual), lines=lines))

    def ask_address(self, then: Callable[[], object]) -> None:
        def chosen(text: str) -> None:
            url = str(addresses.typed_site(text)) if "://" in text else ""
            if not url:
                addresses.typed(text, addresses.PORT)
                self._outside = text
                # The likeliest is not remembered, since a router may hand out another tomorrow.
                self._keep(**({"outside": "" if text == next(iter(own)) else text} if self.others else {}))
            if url != self._url:
                self._url = url
                self.start(self.others)
                self._keep(web_url=url)
            then()

        own = addresses.own() if self.others else {addresses.HERE: "this machine"}
        items = [Item(host, partial(chosen, host), detail=where) for host, where in own.items()]
        lines = ["From outside your network, type your router's or your tunnel's: HOST or HOST:PORT."]
        lines.append("For a proxy in front of the page, type its https:// address. Players must then join again.")
        self._page.open(Picker(self._page, "The address in players' lines", items, typed=chosen, lines=lines))


def port_in(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and 0 < int(text) < 2**16):
        raise Refusal("bad-value", f'"{text}" is no port. Give a number from 1024 to 65535.')
    return int(text)
