"""What the hosting key, and the words `host` and `invite`, open."""

from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic

from encounter_tui import machine
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.typed import APP_ONLY
from encounter_tui.engine.params import split
from encounter_tui.engine.text import listed
from encounter_tui.table.seats import addresses, bookings, groups
from encounter_tui.table.seats.bookings import Booking
from encounter_tui.table.table import Table
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.hosting.guests import Guests
from encounter_tui.ui.hosting.lines import Lines
from encounter_tui.ui.hosting.links import Link, Links
from encounter_tui.ui.hosting.serving import Serving, port_in
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.page import Page

_LOOK_SECONDS = 0.5
_NAME = "Their name at the table"
_DISPLAY = "display"
_ROLES = {"player": "a player", "spectator": "a spectator", "gm": "a second GM"}


class _List(Picker):
    place = "body"
    warnings: Sequence[str] = ()

    def banner(self, width: int, height: int) -> list[Line]:
        return paragraphs(self.warnings, "warn", width)[: height // 2]


class Hosting:
    def __init__(self, page: Page, table: Table, submit: Callable[[str], object]) -> None:
        if table.seat.remote or not table.viewer.in_charge:
            raise Refusal("not-yours", "Only the GM can host and invite, at the machine that has the save.")
        if not table.save.path:
            raise Refusal("no-files", "This game has no save, so nobody can join it.")
        self._page = page
        self._table = table
        self._submit = submit
        self._guests = Guests(table)
        self.serving = Serving(page, table.save.path, self._guests.groups[0], self._guests.all)
        self._panel: _List | None = None
        self._shown: object = None
        self._due = 0.0

    def poll(self) -> bool:
        """Whether the screen has changed."""
        if not self.serving.server or monotonic() < self._due:
            return False
        self._due = monotonic() + _LOOK_SECONDS
        ended, panel = self.serving.ended(), self._panel
        if ended and panel in self._page.dialogs:
            self.open()
        elif panel and self._page.dialog is panel and not panel.editor.text and self._shown != self._news():
            self.open(panel.cursor)
            return True
        return ended

    def _news(self) -> object:
        return self.serving.status(), self._table.company()

    # Words

    def word(self, word: str, rest: str) -> None:
        """`host [others|local|stop] [PORT]` or `invite [NAME [HERO, ...|ROLE]]`"""
        words = [each.text for each in split(rest)]
        if word == "invite":
            self._invite_line(words)
        elif not words:
            self.open()
        elif (how := words[0].casefold()) == "stop" and not words[1:]:
            self._stop()
        elif how in ("others", "local") and not words[2:]:
            port = {"port" if machine.SERVES_SSH else "web_port": port_in(word) for word in words[1:]}
            self.serving.start(how == "others", **port)
            self.open()
        else:
            raise Refusal("bad-value", "Write `host`, `host others [PORT]`, `host local [PORT]` or `host stop`.")

    def _invite_line(self, words: Sequence[str]) -> None:
        if not words:
            self._hosted(self._ask_whom)
            return
        name, part = words[0], " ".join(words[1:])
        role = part.casefold() if part.casefold() in _ROLES else ""
        plays = [] if role else self._guests.heroes_in(part)
        old = self._guests.named(name)
        if not machine.SERVES_SSH and not plays and (role or (old and old.role)) == "gm":
            raise Refusal("bad-seat", addresses.NO_SECOND_GM)
        self._hosted(lambda: self._show([self._guests.invite(old, name, "player" if plays else role, plays)]))

    # The panel

    def open(self, cursor: int = 0) -> None:
        serving, guests, here = self.serving, self._guests, self._table.company()
        items = (
            [*self._invitations(), Item("Invite one", self._ask_whom), *self._for_browsers()] if serving.server else []
        )
        items = items or serving.starts(self.open)
        items += (
            Item(each.name, partial(self._seat, each), detail=_about(each, each.name in here)) for each in guests.all()
        )
        if serving.server:
            items.append(Item("Stop hosting", self._stop, detail="codes work again when you next host"))
            items.append(Item("Address", partial(serving.ask_address, self.open), detail="that the lines lead to"))
            items += serving.starts(self.open)
        port, web_port = serving.ports
        if machine.SERVES_SSH:
            items.append(Item("Port", partial(serving.ask_port, self.open), detail=str(port)))
        items.append(Item("Page's port", partial(serving.ask_web_port, self.open), detail=str(web_port)))
        if guests.elsewhere():
            items.append(Item("Bring seats here", self._ask_group, detail="from another game or party"))
        only = bool(self._table.state.options.get(APP_ONLY))
        turn = partial(self._app_dice, not only, len(items))
        items.append(Item("App dice only", turn, detail=f"{'on' if only else 'off'}, for the players"))
        title = f"{'Hosting' if serving.server else 'Host'} {groups.named(guests.groups[0])}"
        self._panel, self._shown = _List(self._page, title, items, lines=serving.status()), self._news()
        self._panel.warnings = serving.changes()
        self._panel.cursor = min(cursor, len(items) - 1)
        self._page.dialogs[:] = [self._panel]

    def _app_dice(self, only: bool, cursor: int) -> None:
        self._submit(f"option {APP_ONLY} {str(only).lower()}")
        self.open(cursor)

    def _hosted(self, then: Callable[[], object]) -> None:
        """A line needs a port, and so a server."""
        if self.serving.server:
            then()
        else:
            self._page.open(_List(self._page, "Start hosting first", self.serving.starts(then)))

    def _stop(self) -> None:
        said = "Hosting has stopped, and the players have been told." if self.serving.server else "You are not hosting."
        self.serving.stop()
        self._page.dialogs.clear()
        self._page.tell(said)

    def _done(self, said: str) -> None:
        self.open()
        self._page.tell(said)

    # Inviting

    def _invitations(self) -> list[Item]:
        heroes, guests = self._guests.unplayed(), self._guests

        def invite() -> None:
            self._show([guests.invite(None, guests.free_name(hero), "player", [hero]) for hero in guests.unplayed()])

        return [Item("Invite everyone", invite, detail=f"a line for {listed(heroes)}")] if heroes else []

    def _for_browsers(self) -> list[Item]:
        guests = self._guests

        def display() -> None:
            self._show_links([guests.invite(None, _DISPLAY, "spectator")])

        known = [each for each in guests.all() if each.code_hash in guests.codes and each.role != "gm"]
        items = [Item("QR codes", partial(self._show_links, known), detail="for phones")] if known else []
        if not guests.named(_DISPLAY):
            items.append(Item("Shared display", display, detail="a spectator's link, for a wide screen"))
        return items

    def _ask_whom(self) -> None:
        guests = self._guests
        items = [
            Item(f"A player for {hero}", partial(self._ask_name, hero, "player", [hero]), alias=hero, detail=whose)
            for hero, whose in sorted(self._heroes().items(), key=lambda pair: bool(pair[1]))
        ]
        for role, label in _roles().items():
            detail = {"player": "with no hero yet", "gm": "who sees every secret"}.get(role, "")
            items.append(Item(label.capitalize(), partial(self._ask_name, role, role, []), detail=detail))
        self.open()
        self._page.open(_List(self._page, f"Invite to {groups.named(guests.groups[0])}", items))

    def _heroes(self, but: str = "") -> dict[str, str]:
        """Each with a word on who has them now."""
        names = {hero: [at.name for at in seats if at.name != but] for hero, seats in self._guests.heroes().items()}
        return {hero: f"takes them from {listed(others)}" if others else "" for hero, others in names.items()}

    def _ask_name(self, usual: str, role: str, plays: list[str]) -> None:
        def named(name: str) -> None:
            self._show([self._guests.invite(None, name, role, plays)])

        self._page.open(Ask(self._page, _NAME, named, stand_in=self._guests.free_name(usual)))

    def _show(self, invited: Sequence[Booking]) -> None:
        if not machine.SERVES_SSH:
            if any(each.role == "gm" for each in invited):
                raise Refusal("bad-seat", addresses.NO_SECOND_GM)
            self.open()
            self._show_links(invited)
            return
        address = self.serving.address
        lines = {_whom(each): address.line(self._guests.codes[each.code_hash]) for each in invited}
        notes = ["Whoever has a line has its seat. Once you leave this game it cannot be shown again, but still works."]
        notes += ["Only this machine can reach it."] * addresses.is_loopback(address.host)
        notes += self.serving.changes()
        self.open()
        linked = [each for each in invited if each.role != "gm"]
        self._page.open(Lines(self._page, lines, notes, partial(self._show_links, linked) if linked else None))

    def _show_links(self, invited: Sequence[Booking]) -> None:
        site = self.serving.site
        links = [Link(each.name, _whom(each), site.link(self._guests.codes[each.code_hash])) for each in invited]
        notes = ["Whoever scans it has the seat.", *[addresses.BARE_HTTP] * site.exposed]
        notes += ["No phone can reach it until you host for others."] * addresses.is_loopback(site.host)
        notes += self.serving.changes()
        if not self._page.dialogs:
            self.open()
        self._page.open(Links(self._page, links, notes, self._table.company))

    # One seat

    def _seat(self, seat: Booking) -> None:
        guests, again = self._guests, partial(self._hosted, lambda: self._show([self._guests.invite(seat)]))
        items = [Item("Heroes", partial(self._ask_heroes, seat.name), detail="give them out, or take them back")]
        if seat.code_hash in guests.codes:
            items.append(
                Item("Show the line", partial(self._hosted, partial(self._show, [seat])), detail="to copy or scan")
            )
        if seat.code_hash:
            items.append(Item("Replace the code", again, detail="the old one stops at once"))
            gone = "their key still works" if seat.key else "and remove the seat"
            items.append(Item("Withdraw the code", partial(self._withdraw, seat), detail=gone))
        else:
            items.append(Item("Give a code", again, detail="beside their key"))
        items.append(Item("Name", partial(self._rename, seat)))
        items += (
            Item(f"Make them {label}", partial(self._change, seat, role=role, plays=()))
            for role, label in _roles().items()
            if role != seat.role
        )
        if not seat.group:
            items.append(Item("Keep to this group", partial(self._bring, [seat]), detail="and out of your other games"))
        if seat.key:
            items.append(Item("Remove the seat", partial(self._remove, seat)))
        self._page.open(_List(self._page, str(seat), items))

    def _change(self, seat: Booking, **fields: object) -> None:
        self._done(f"Changed {bookings.book(self._guests.path, seat, **fields)}.")

    def _rename(self, seat: Booking) -> None:
        self._page.open(Ask(self._page, _NAME, lambda name: self._change(seat, name=name), stand_in=seat.name))

    def _withdraw(self, seat: Booking) -> None:
        self._done(bookings.withdraw(self._guests.path, seat))

    def _remove(self, seat: Booking) -> None:
        bookings.remove(self._guests.path, seat)
        self._done(f"Removed {seat}.")

    def _ask_heroes(self, name: str, cursor: int = 0) -> None:
        """Each pick takes effect at once."""
        guests = self._guests
        self.open()
        if not (seat := guests.named(name)):
            return

        def turn(hero: str, at: int) -> None:
            (guests.take_back if hero in own else guests.give)(seat, hero)
            self._ask_heroes(name, at)

        own = [hero for hero, seats in guests.heroes().items() if seat in seats]
        items = [
            Item(hero, partial(turn, hero, at), detail="" if hero in own else whose, ticked=hero in own)
            for at, (hero, whose) in enumerate(self._heroes(but=seat.name).items())
        ]
        self._page.open(heroes := _List(self._page, f"Whom {seat.name} plays", items))
        heroes.cursor = cursor

    # Other groups

    def _ask_group(self) -> None:
        items = [
            Item(groups.named(group), partial(self._bring, seats), detail=listed(each.name for each in seats))
            for group, seats in self._guests.elsewhere().items()
        ]
        self._page.open(_List(self._page, "Move the seats, with their codes, from", items))

    def _bring(self, seats: Sequence[Booking]) -> None:
        moving = [each for each in seats if not (each.group and self._guests.named(each.name))]
        for each in moving:
            self._guests.adopt(each)
        here, left = groups.named(self._guests.groups[0]), [each.name for each in seats if each not in moving]
        said = [f"Now in {here}: {listed(each.name for each in moving)}."] if moving else []
        self._done(" ".join(said + [f"Not moved, since the name is taken: {listed(left)}."] * bool(left)))


def _roles() -> dict[str, str]:
    """The page has no seat for a GM."""
    return {role: label for role, label in _ROLES.items() if machine.SERVES_SSH or role != "gm"}


def _whom(seat: Booking) -> str:
    return seat.name if seat.plays == (seat.name,) else str(seat)


def _about(seat: Booking, connected: bool) -> str:
    everywhere = not seat.group and bool(seat.key)
    return "; ".join([seat.seat.part, *["connected"] * connected, *["in all your games"] * everywhere])
