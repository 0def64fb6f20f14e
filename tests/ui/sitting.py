"""Sits at the real app, presses keys and reads the screen."""

import asyncio
import re
from contextlib import AsyncExitStack
from contextvars import copy_context

from textual import events

from encounter_tui.ui.app import EncounterApp
from encounter_tui.ui.look.text import width_of


def presses(script):
    """`a1<enter>` as keys."""
    return [name or ("space" if sign == " " else sign) for name, sign in re.findall(r"<([a-z+]{2,}|f\d)>|(.)", script)]


class Sitting:
    """Use as a context manager. The app runs only while one of these calls does."""

    def __init__(self, table, size=(80, 24), **options):
        self.table = table
        self._size = size
        self._options = options
        self._runner = asyncio.Runner()
        self._context = copy_context()
        self._stack = AsyncExitStack()

    def _run(self, work):
        return self._runner.run(work, context=self._context)

    def __enter__(self):
        self.app = EncounterApp(self.table, **self._options)
        self.pilot = self._run(self._stack.enter_async_context(self.app.run_test(size=self._size)))
        self._run(self._settle())
        return self

    def __exit__(self, *_):
        self._run(self._stack.aclose())
        self._runner.close()

    async def _settle(self):
        """Until every key is handled, the odds are in, and both are painted."""
        for _ in range(3):
            done = asyncio.Event()
            if self.app._exit or not self.app.call_later(done.set):
                return
            await done.wait()
            await self.app.workers.wait_for_complete()

    def send(self, *sent):
        async def send():
            for event in sent:
                self.app.post_message(event)
            await self._settle()

        self._run(send())
        assert "Something went wrong" not in self.screen
        return self.screen

    def __call__(self, script):
        """Sends the keys in one burst, and returns the screen."""
        return self.send(*(events.Key(key, " " if key == "space" else None) for key in presses(script)))

    def paste(self, text):
        return self.send(events.Paste(text))

    def until(self, text):
        """Waits for something that no key causes."""
        for _ in range(300):
            if text in self.screen:
                return self.screen
            self._run(asyncio.sleep(0.01))
        raise AssertionError(f"{text!r} never came:\n{self.screen}")

    def resize(self, width, height):
        self._run(self.pilot.resize_terminal(width, height))
        return self.send()

    @property
    def page(self):
        return self.app.page

    @property
    def lines(self):
        frame = self.app.canvas.frame
        assert {width_of(line) for line in frame} <= {self.app.size.width}
        return ["".join(text for text, _ in line) for line in frame]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen without its frames and line breaks, for a message that was wrapped."""
        return " ".join(re.sub("[│╭╮╰╯─]", " ", self.screen).split())

    @property
    def commands(self):
        return [saved.move.command for saved in self.page.table.save.standing()]
