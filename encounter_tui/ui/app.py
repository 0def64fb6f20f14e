"""Wires the terminal to the page on show. Keys are handled in order, one whole press at a time, with no focus."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.store import crashes
from encounter_tui.store.saving.file import Damaged
from encounter_tui.table.company import BELL
from encounter_tui.table.table import Table
from encounter_tui.ui.game.page import GamePage
from encounter_tui.ui.look import signs
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.page import Page
from encounter_tui.ui.pages.settings import Settings
from encounter_tui.ui.tty import terminal
from encounter_tui.ui.tty.canvas import Canvas

T = TypeVar("T")
POLL_SECONDS = 0.05
_WHEEL_LINES = 3


class EncounterApp(App[None], inherit_bindings=False):
    TITLE = "encounter"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, table: Table | None, *, theme: str | None = None, damage: Damaged | None = None) -> None:
        self.settings = Settings(theme, table.seat.name if table and table.seat.remote else None)
        super().__init__(ansi_color=True)
        self.has_home = table is None
        self.canvas = Canvas(self._draw, self.settings.shown, ascii_only=self.settings.ascii_only)
        self._painted_in = self.settings.shown
        self._paint_due = False
        self._last_words = ""
        self.page: Page = GamePage(self, table) if table else self._home_page()
        if isinstance(self.page, GamePage) and (edits := self.page.table.edits()):
            from encounter_tui.ui.home import offer_edits

            offer_edits(self.page, edits)
        if damage:
            self._refused(damage)
        if self.settings.problems:
            self.page.warn("\n".join(self.settings.problems))

    def get_driver_class(self) -> type[Driver]:
        return terminal.Terminal

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        if not self.is_headless:
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
                loop.add_signal_handler(number, self._hang_up)
            loop.add_signal_handler(BELL, self._poll)
        # A bare timer of the loop's: Textual's own costs several times as much while idle.
        self._poller = loop.call_later(POLL_SECONDS, self._poll)
        self.call_after_refresh(self._safely, lambda: self.page.painted())

    def on_unmount(self) -> None:
        self._poller.cancel()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or len(self.screen_stack) > 1:
            await super().on_event(event)
        elif isinstance(event, events.Key):
            self._press([terminal.key_of(event)])
        elif isinstance(event, events.Paste) and self.page.is_for_review(event.text):
            self.page.notice = None
            self._handle(lambda: self.page.review(event.text))
        elif isinstance(event, events.Paste) and self.page.typing:
            self._handle(lambda: self.page.paste(event.text))
        elif isinstance(event, events.Paste):
            self._press(terminal.keys_in(event.text))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            lines = _WHEEL_LINES if isinstance(event, events.MouseScrollDown) else -_WHEEL_LINES
            self._handle(lambda: self.page.wheel(event.x, event.y, lines))
        elif isinstance(event, events.MouseDown):
            from encounter_tui.ui.pages import pointing

            self._handle(lambda: pointing.click(self.page, self._draw(*self.canvas.size), event.x, event.y))

    # What a page may ask for

    def show(self, page: Page) -> None:
        self.page.leave()
        self.page = page

    def go_home(self) -> None:
        self.show(self._home_page())
        self.has_home = True

    def stop(self) -> None:
        self.exit()

    def meanwhile(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        def run() -> None:
            try:
                result = work()
            except Exception as error:
                crashes.report(error)
            else:
                self.call_later(self._handle, lambda: then(result))

        self.run_worker(run, thread=True)

    def away(self, work: Callable[[], T]) -> T:
        if self.is_headless:
            return work()
        with self.suspend():
            return work()

    # Painting

    def first_frame(self, width: int, height: int) -> str:
        return self.canvas.first(width, height)

    def _home_page(self) -> Page:
        from encounter_tui.ui.home import HomePage

        return HomePage(self)

    def _press(self, keys: list[str]) -> None:
        for key in keys:
            if key == "ctrl+l":
                self.canvas.refresh()
            elif key == "ctrl+z" and not self.settings.remote:
                self.action_suspend_process()
            elif not self._exit:
                self._handle(partial(self.page.press, key))

    def _handle(self, work: Callable[[], object]) -> None:
        self._safely(work)
        if not self._paint_due:
            # It queues behind the keys that are waiting, so a burst is painted once.
            self._paint_due = self.call_later(self._paint)

    def _safely(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Refusal as refusal:
            self._refused(refusal)
        except Exception as error:
            self.page.warn(self._reported(error))

    def _refused(self, refusal: Refusal) -> None:
        if isinstance(refusal, Damaged) and refusal.backup and not self.settings.remote:
            from encounter_tui.ui import restoring

            with suppress(Refusal, OSError):
                restoring.offer(self.page, refusal)
                return
        self.page.warn(refusal.message)

    def _draw(self, width: int, height: int) -> list[Line]:
        try:
            return self.page.picture(width, height)
        except Refusal as refusal:
            return self.page.wreck(refusal.message, width)
        except Exception as error:
            return self.page.wreck(self._reported(error), width)

    def _paint(self) -> None:
        self._paint_due = False
        if self._exit or len(self.screen_stack) > 1:
            return
        changes = self.canvas.changes()
        if self._painted_in is not self.settings.shown:
            self._painted_in = self.settings.shown
            self.canvas.use(self._painted_in)
        elif changes and self._driver:
            self._begin_update()
            self._driver.write(changes)
            self._end_update()
            self._driver.flush()
        self._safely(self.page.painted)

    def _poll(self) -> None:
        self._poller.cancel()
        self._poller = asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)
        if self.page.poll():
            self._handle(lambda: None)

    # Ending

    def _hang_up(self) -> None:
        # Nothing is unsaved, so if the terminal is too dead to be restored, go anyway.
        last_resort = threading.Timer(2, os._exit, (0,))
        last_resort.daemon = True
        last_resort.start()
        self.exit()

    def _reported(self, error: BaseException) -> str:
        message = crashes.report(error)
        return "Something went wrong. The game is saved." if self.settings.remote else message

    def _handle_exception(self, error: Exception) -> None:
        self._last_words = self._last_words or self._reported(error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        """One line in place of Textual's traceback, whose local variables hold the GM's secrets."""
        if self._exit_renderables and not self._last_words:
            self._last_words = self._reported(RuntimeError("Textual stopped the app"))
        self._exit_renderables.clear()
        if self._last_words:
            with suppress(OSError):
                print(signs.in_ascii(self._last_words), file=sys.__stderr__)
            self._last_words = ""
