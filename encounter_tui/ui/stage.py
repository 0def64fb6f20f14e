"""Holds the page on show, and hands it each key and paste in order. It needs no Textual, which `app.py` adds."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Protocol, TypeVar

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import crashes
from encounter_tui.store.saving.file import Damaged
from encounter_tui.table.table import Table
from encounter_tui.ui.game.page import GamePage
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.page import Page
from encounter_tui.ui.pages.settings import Settings
from encounter_tui.ui.tty.calling import Calling
from encounter_tui.ui.tty.frame import Frame
from encounter_tui.ui.tty.keyboard import Sent, key_for

T = TypeVar("T")
_SAME_PASTE_SECONDS = 0.5


class Runner(Protocol):
    """Whatever has the terminal: the opening, and then the app."""

    def exit(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def meanwhile(self, work: Callable[[], T], then: Callable[[T], None]) -> None: ...

    def away(self, work: Callable[[], T]) -> T: ...


class Stage:
    runner: Runner

    def __init__(self, table: Table | None, *, theme: str | None = None, damage: Damaged | None = None) -> None:
        self.settings = Settings(theme, table.seat.name if table and table.seat.remote else None)
        self.has_home = table is None
        self.frame = Frame(ascii_only=self.settings.ascii_only)
        self.calling = Calling()
        self._stopped = False
        self._pasting_until = 0.0
        self.page: Page = GamePage(self, table) if table else self._home_page()
        if isinstance(self.page, GamePage) and (edits := self.page.table.edits()):
            from encounter_tui.ui.home import offer_edits

            offer_edits(self.page, edits)
        if damage:
            self._refused(damage)
        if self.settings.problems:
            self.page.warn("\n".join(self.settings.problems))

    # What a page may ask for

    def show(self, page: Page) -> None:
        self.page.leave()
        self.page = page

    def go_home(self) -> None:
        self.show(self._home_page())
        self.has_home = True

    def stop(self) -> None:
        self._stopped = True
        self.runner.exit()

    def copy_to_clipboard(self, text: str) -> None:
        self.runner.copy_to_clipboard(text)

    def meanwhile(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        self.runner.meanwhile(work, then)

    def away(self, work: Callable[[], T]) -> T:
        self.frame.forget()
        return self.runner.away(work)

    def _home_page(self) -> Page:
        from encounter_tui.ui.home import HomePage

        return HomePage(self)

    # What the terminal sends

    def hear(self, sent: Sent) -> None:
        if sent.kind == "key":
            self._pasting_until = 0.0
            self._press(sent.text)
        elif sent.kind == "paste":
            self.safely(partial(self._paste, sent.text))
        elif sent.kind == "burst" and len(sent.text) == 1:
            self._press(key_for(sent.text))
        elif sent.kind == "burst":
            self.safely(partial(self._burst, sent.text))

    def click(self, x: int, y: int) -> None:
        from encounter_tui.ui.pages import pointing

        pointing.click(self.page, self._picture(*self.frame.size), x, y)

    def _press(self, key: str) -> None:
        if key == "ctrl+l":
            self.frame.forget()
        elif not self._stopped:
            self.safely(partial(self.page.press, key))

    def _paste(self, text: str) -> None:
        page = self.page
        if not text or self._stopped:
            return
        page.notice = None
        if page.takes(text):
            page.paste(text)
        elif text.strip() and isinstance(page, GamePage):
            from encounter_tui.ui.game import pasting

            pasting.place(page.play, text, partial(page.act, "command"))
        elif text.strip():
            page.review(text)

    def _burst(self, text: str) -> None:
        """Presses it line by line, as far as one that would be words with nowhere to go. The rest is a paste."""
        from encounter_tui.ui.pages import bursts

        lines = bursts.lines_of(text)
        pasted = monotonic() < self._pasting_until or bursts.is_prose(text, self._opens_command_line)
        while lines and not pasted and (self.page.takes(lines[0]) or not bursts.is_text(lines[0], self._starts_typing)):
            for sign in lines.pop(0).replace("\r\n", "\r"):
                self._press(key_for(sign))
        if lines:
            self._pasting_until = monotonic() + _SAME_PASTE_SECONDS
            self._paste("".join(lines))

    def _opens_command_line(self, key: str) -> bool:
        return self.settings.keys.action(key) == "command"

    def _starts_typing(self, key: str) -> bool:
        if not isinstance(page := self.page, GamePage):
            return False
        typed_in = self.settings.keys.action(key) in ("command", "search", "help")
        return typed_in or any(choice.asks and not choice.blocked for choice in page.play.sight.on_key(key))

    # Drawing

    def draw(self, width: int, height: int) -> None:
        self.frame.hold(self._picture(width, height) if width and height else [], width, height)

    def paint(self, width: int, height: int) -> str:
        """Draws the next frame, and returns what the terminal must be sent."""
        self.draw(width, height)
        changes = self.frame.changes(self.settings.shown, self.page.dialog.corner if self.page.dialog else None)
        ring, self.page.rings = self.page.rings, False
        with suppress(Exception):  # the picture has met the same fault, and shows it
            changes += self.calling.changes(self.page.window_title(), ring=ring)
        return changes

    def _picture(self, width: int, height: int) -> list[Line]:
        try:
            return self.page.picture(width, height)
        except Refusal as refusal:
            return self.page.wreck(refusal.message, width)
        except Exception as error:
            return self.page.wreck(self.reported(error), width)

    # Trouble

    def safely(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Refusal as refusal:
            self._refused(refusal)
        except Exception as error:
            self.page.warn(self.reported(error))

    def reported(self, error: BaseException) -> str:
        message = crashes.report(error)
        return "Something went wrong. The game is saved." if self.settings.remote else message

    def _refused(self, refusal: Refusal) -> None:
        if isinstance(refusal, Damaged) and refusal.backup and not self.settings.remote:
            from encounter_tui.ui import restoring

            with suppress(Refusal, OSError):
                restoring.offer(self.page, refusal)
                return
        self.page.warn(refusal.message)
