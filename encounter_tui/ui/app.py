"""The Textual app: it runs the stage at a terminal, or with none for a test."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver

from encounter_tui import machine
from encounter_tui.store import crashes
from encounter_tui.store.saving.file import Damaged
from encounter_tui.table.table import Table
from encounter_tui.ui.look import signs
from encounter_tui.ui.pages.page import Page
from encounter_tui.ui.stage import Stage
from encounter_tui.ui.tty import terminal
from encounter_tui.ui.tty.keyboard import Sent

if TYPE_CHECKING:
    from encounter_tui.ui.tty.canvas import Canvas

T = TypeVar("T")
POLL_SECONDS = 0.05
_SENDING_SECONDS = 0.002
_WHEEL_LINES = 3


class EncounterApp(App[None], inherit_bindings=False):
    TITLE = "encounter"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, at: Stage | Table | None, *, theme: str | None = None, damage: Damaged | None = None) -> None:
        """Takes over a stage, or sets one at a table or at the home screen."""
        self.stage = at if isinstance(at, Stage) else Stage(at, theme=theme, damage=damage)
        self.stage.runner = self
        self.settings = self.stage.settings
        super().__init__(ansi_color=True)
        self._room: tuple[int, int] | None = None
        self._paint_due = False
        self._last_words = ""

    @property
    def page(self) -> Page:
        return self.stage.page

    @cached_property
    def canvas(self) -> "Canvas":
        from encounter_tui.ui.tty.canvas import Canvas

        return Canvas(self.stage.frame, self.stage.draw, lambda: self.settings.shown)

    def get_driver_class(self) -> type[Driver]:
        return terminal.Terminal

    def compose(self) -> ComposeResult:
        if self.is_headless:
            yield self.canvas

    def on_load(self) -> None:
        loop = asyncio.get_running_loop()
        if not self.is_headless:
            machine.on_ending(self._hang_up)
            machine.on_ring(self._poll)
        # A bare timer of the loop's: Textual's own costs several times as much while idle.
        self._poller = loop.call_later(POLL_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self._poller.cancel()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, terminal.Heard):
            self._hear(event.sent)
        elif isinstance(event, events.Key):
            self._hear(Sent("key", terminal.key_of(event)))
        elif isinstance(event, events.Paste):
            self._hear(Sent("paste", event.text))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            lines = _WHEEL_LINES if isinstance(event, events.MouseScrollDown) else -_WHEEL_LINES
            self._handle(lambda: self.page.wheel(event.x, event.y, lines))
        elif isinstance(event, events.MouseDown):
            self._handle(lambda: self.stage.click(event.x, event.y))
        elif not isinstance(event, events.InputEvent):
            if isinstance(event, events.Resize):
                self._resized(*event.size)
            await super().on_event(event)

    def _hear(self, sent: Sent) -> None:
        if sent == ("key", "ctrl+z") and not self.settings.remote:
            self._suspend()
        elif not self._exit:
            self._handle(lambda: self.stage.hear(sent))

    def _suspend(self) -> None:
        if sys.platform == "win32":
            self._handle(lambda: self.page.tell("Windows cannot suspend the app. Open another window.", "note"))
        else:
            self.action_suspend_process()

    # What the stage may ask for

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        if not self.is_headless:
            terminal.Terminal.opening.device.copy(text)

    def meanwhile(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        # A worker that has ended lingers until the collector comes, so it is left holding nothing.
        job = [(work, then)]

        def run() -> None:
            work, then = job.pop()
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

    def _resized(self, width: int, height: int) -> None:
        if self.stage.frame.size != (width, height):
            self.stage.frame.forget()
        self._room = width, height
        self._handle(lambda: None)

    def _handle(self, work: Callable[[], object]) -> None:
        self.stage.safely(work)
        if not self._paint_due:
            # It comes after the keys that are waiting, so a burst is painted once.
            self._paint_due = True
            self._after(0, self._paint)

    def _after(self, seconds: float, work: Callable[[], None]) -> None:
        """By the loop, which is quicker than Textual's queue. A test waits only for the queue."""
        if self.is_headless:
            self.call_later(work)
        else:
            asyncio.get_running_loop().call_later(seconds, self._or_crash, work)

    def _or_crash(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self._handle_exception(error)

    def _paint(self) -> None:
        self._paint_due = False
        if self._exit or not (self._room and self._driver):
            return
        if changes := self.stage.paint(*self._room):
            self._begin_update()
            self._driver.write(changes)
            self._end_update()
            self._driver.flush()
        # Another thread sends the frame, and would have to wait for any work that began at once.
        self._after(_SENDING_SECONDS, self._painted)

    def _painted(self) -> None:
        if not self._exit:
            self.stage.safely(self.page.painted)

    def _display(self, *_: object, **__: object) -> None:
        """Textual paints nothing itself."""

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

    def _handle_exception(self, error: Exception) -> None:
        self._last_words = self._last_words or self.stage.reported(error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        """One line in place of Textual's traceback, whose local variables hold the GM's secrets."""
        if self._exit_renderables and not self._last_words:
            self._last_words = self.stage.reported(RuntimeError("Textual stopped the app"))
        self._exit_renderables.clear()
        if self._last_words:
            with suppress(OSError):
                print(signs.in_ascii(self._last_words), file=sys.__stderr__)
            self._last_words = ""
