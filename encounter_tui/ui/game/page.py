"""One seat's game: what each key does, and the one place where a command is sent."""

import json
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import groupby
from time import monotonic

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import printable
from encounter_tui.store import crashes
from encounter_tui.table.table import Table
from encounter_tui.ui.dialogs.reader import stride
from encounter_tui.ui.game import drawing
from encounter_tui.ui.game.command_line import CommandLine
from encounter_tui.ui.game.picking import Picking
from encounter_tui.ui.game.sight import Sight
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.page import Host, Notice, Page
from encounter_tui.ui.panes.desk import Desk

_COMPANY_SECONDS = 0.5
_READING_SECONDS = 0.3
_RECALLED = 200
_HISTORY = {"undo": "undo", "undo-action": "undo action", "redo": "redo", "redo-action": "redo action"}


class GamePage(Page):
    def __init__(self, host: Host, table: Table) -> None:
        super().__init__(host)
        self.table = table
        self.remote = table.seat.remote
        seat = table.viewer
        self.seat_name = printable(seat.name) or ("" if seat.gm else "players' view")
        self.company: Sequence[str] = ()
        self.sight = Sight(table, host.settings.keys)
        self._desk = Desk(table, host.settings.prose)
        self._desk_shows: Sight | None = None
        self._company_due = 0.0
        self._unread_until = 0.0
        self._reckoning = False
        self._trouble = ""

    @property
    def desk(self) -> Desk:
        if self._desk_shows is not self.sight:
            self._desk.update(self.sight.board, self.sight.names)
            self._desk_shows = self.sight
        return self._desk

    @cached_property
    def history(self) -> list[str]:
        """For the command line. A GM's begins with what they did before, by key or by line."""
        earlier = self.table.save.standing(most=_RECALLED) if self.table.viewer.gm else ()
        mine = (saved.move.command for saved in earlier if saved.move.seat.name == self.table.seat.name)
        return [line for line, _ in groupby(mine)]

    def draw(self, width: int, height: int) -> list[Line]:
        return drawing.draw(self, width, height)

    def leave(self) -> None:
        self.table.close()

    # Keeping up with the game

    def submit(self, line: str, moment: str) -> bool:
        """Runs a command that was meant for that moment. If it is refused, what is open stays open."""
        try:
            answer = self.table.submit(line, question=moment)
        except Refusal as refusal:
            self._look_again()
            if refusal.code == "stale" and not isinstance(self.dialog, CommandLine):
                self.dialogs.clear()
            self.warn(refusal.message, partial(self.submit, f"force {line}", moment) if refusal.forceable else None)
            return False
        self._look_again()
        self.dialogs.clear()
        self._desk.rest()
        if answer.state is not None:
            self.tell(json.dumps(answer.state, indent=1, ensure_ascii=False), "plain", title=line)
        elif answer.log and not answer.recorded:
            self.tell("\n".join(answer.log), "note", title=line)
        return True

    def _look_again(self) -> None:
        self.sight = Sight(self.table, self.host.settings.keys)

    def poll(self) -> bool:
        try:
            changed = self._company_changed()
            if self.table.refresh():
                self._moved_on()
                changed = True
        except Exception as error:
            return self._troubled(error)
        self._trouble = ""
        return changed

    def _moved_on(self) -> None:
        """Another seat has acted. A key that is already on its way was meant for the question before."""
        old = self.sight
        self._look_again()
        if old.moment == self.sight.moment:
            return
        self.notice = None
        if old.question and (old.default or old.choices or old.question.typed):
            self._unread_until = monotonic() + _READING_SECONDS

    def _troubled(self, error: Exception) -> bool:
        """Says so once, however long it lasts."""
        if repr(error) == self._trouble:
            return False
        self._trouble = repr(error)
        message = error.message if isinstance(error, Refusal) else crashes.report(error)
        self.warn("The game cannot be read just now. Tell the GM." if self.remote else message)
        return True

    def _company_changed(self) -> bool:
        if monotonic() < self._company_due:
            return False
        self._company_due = monotonic() + _COMPANY_SECONDS
        before, self.company = self.company, tuple(map(printable, self.table.company()))
        news = [f"{name} joined." for name in self.company if name not in before]
        news += [f"{name} left." for name in before if name not in self.company]
        if news and not self.notice:
            self.notice = Notice(" ".join(news), "note")
        return before != self.company

    def painted(self) -> None:
        sight = self.sight
        if sight.odds is None and not self._reckoning and self.table.viewer.role != "spectator" and sight.question:
            self._reckoning = True
            self.host.meanwhile(partial(_odds, sight), partial(self._reckoned, sight))

    def _reckoned(self, sight: Sight, odds: tuple[str, ...]) -> None:
        sight.odds, self._reckoning = odds, False

    # Keys

    def own_key(self, key: str) -> None:
        action = self.host.settings.keys.action(key)
        if action or key == "ctrl+c":
            self.act(action or "quit")
        elif not self._pane_key(key):
            self._game_key(key)

    def _pane_key(self, key: str) -> bool:
        if key == "shift+tab":
            self.desk.turn_focus(-1)
        elif stride(key, 1):
            panel = self.desk.focus or self.desk.transcript
            (panel.move if self.desk.focus else panel.scroll)(stride(key, self.desk.height_of(panel)))
        elif key == "escape" and (self._desk.focus or self._desk.transcript.scrolled):
            self._desk.rest()
        elif key == "enter" and self._desk.focus is self._desk.transcript:
            from encounter_tui.ui.game.correcting import correct

            correct(self)
        elif key == "enter" and self._desk.focus and self._desk.focus.selected():
            self.act("sheet")
        else:
            return False
        return True

    def _game_key(self, key: str) -> None:
        sight = self.sight
        question = sight.question
        digit = len(key) == 1 and key in "0123456789"
        if monotonic() < self._unread_until:
            self.warn("Another seat answered first, so that key was not applied. Look again.")
        elif key == "enter" and sight.default:
            Picking(self).take(sight.default)
        elif question and question.typed and (digit or key == "enter"):
            self.open(CommandLine(self, f"{question.typed} {key if digit else ''}"))
        elif digit and not question and any(each.id == "dice" for each in sight.commands):
            self.open(CommandLine(self, f"roll {key}", "A free roll, such as 2d6+1 or 1d20."))
        elif key == "enter" and question and sight.choices:
            self.act("more")
        elif key == "escape" and sight.cancel:
            Picking(self).take(sight.cancel)
        elif len(meant := sight.on_key(key)) > 1:
            Picking(self).offer(question.title if question else "Which?", meant)
        elif meant:
            Picking(self).take(meant[0])
        elif len(key) == 1 or key == "enter":
            name = "Enter" if key == "enter" else key
            self.tell(
                f"{name} does nothing now. {self.host.settings.keys.app['help']} lists what can be done.",
                "dim",
            )

    def may(self, action: str) -> bool:
        """Whether one of the app's own keys is of any use to this seat."""
        role = self.table.seat.role
        return action not in _HISTORY or role == "gm" or (role == "player" and action.startswith("undo"))

    def act(self, action: str) -> None:
        """Does what one of the app's own keys stands for. What few keys need is imported only then."""
        if action in _HISTORY:
            self.submit(_HISTORY[action], self.sight.moment)
        elif action == "command":
            self.open(CommandLine(self))
        elif action == "panes":
            self.desk.turn_focus(1)
        elif action == "quit" and self.host.has_home:
            self.host.go_home()
        elif action == "quit":
            self.host.stop()
        elif action == "force":
            self.tell("Nothing has just been refused, so there is nothing to overrule.", "dim")
        else:
            from encounter_tui.ui.game.tools import TOOLS

            TOOLS[action](self)

    # The mouse

    def wheel(self, x: int, y: int, lines: int) -> None:
        place = self.desk.place_at(x, y - 1)
        if place and not (self.dialog and self.dialog.place != "dialogue"):
            place.panel.scroll(lines)
        else:
            super().wheel(x, y, lines)

    def click(self, x: int, y: int) -> None:
        if self.dialog:
            super().click(x, y)
        else:
            place = self.desk.place_at(x, y - 1)
            self.desk.focus = place.panel if place and place.panel in self.desk.panels else None
            if place and not self.desk.focus:
                self.act("sheet")
            elif place:
                place.panel.point(y - 2 - place.y)


def _odds(sight: Sight) -> tuple[str, ...]:
    try:
        return sight.guide.odds()
    except Exception as error:
        crashes.report(error)
        return ("The odds could not be worked out.",)
