"""One seat's game: what each key does, and keeping up with the other seats."""

import atexit
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from itertools import groupby
from time import monotonic
from typing import TYPE_CHECKING

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.waiving import TAKE_OVER
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.text import printable
from encounter_tui.engine.views.questions import Choice
from encounter_tui.store import crashes
from encounter_tui.table import company
from encounter_tui.table.awaiting import marked_away
from encounter_tui.table.table import Table
from encounter_tui.ui.game import dialogue, drawing
from encounter_tui.ui.game.command_line import CommandLine
from encounter_tui.ui.game.picking import Picking
from encounter_tui.ui.game.play import HISTORY, Play
from encounter_tui.ui.game.sight import Sight
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.keys import APP
from encounter_tui.ui.pages.page import Host, Notice, Page
from encounter_tui.ui.pages.reader import Reader, stride

if TYPE_CHECKING:
    from encounter_tui.ui.game.tools import Tools
    from encounter_tui.ui.hosting.panel import Hosting

_COMPANY_SECONDS = 0.5
_READING_SECONDS = 0.3
_RECALLED = 200


class GamePage(Page):
    def __init__(self, host: Host, table: Table) -> None:
        super().__init__(host)
        self.table = table
        seat = table.viewer
        self.company: Sequence[str] = ()
        self.play = Play(self, table)
        self.hosting: Hosting | None = None
        self._connected: list[Seat] = []
        self._card: ExitStack | None = None
        self._company_due = 0.0
        self._unread_until = 0.0
        self._reckoning = False
        self._just_moved = False
        self._trouble = ""
        if table.save.paused():
            from encounter_tui.table.sessions import previously

            self.notice = Notice(previously(table.save, gm=seat.gm), "note")
        if seat.role == "player" and seat.name:
            from encounter_tui.ui.game.story.rejoining import welcome_back

            welcome_back(self.play)
        if host.settings.keys_file and (doubts := host.settings.keys_file.doubts(table.system)):
            self.warn(doubts)

    @property
    def seat_name(self) -> str:
        seat = self.table.viewer
        return printable(seat.name) or ("" if seat.gm else "no GM" if seat.host else "players' view")

    @cached_property
    def _tools(self) -> "Tools":
        """What few keys need is imported only then."""
        from encounter_tui.ui.game.tools import Tools

        return Tools(self.play, self.act, lambda: self.company)

    @cached_property
    def history(self) -> list[str]:
        """For the command line. A GM's begins with what they did before, by key or by line."""
        earlier = self.table.save.standing(most=_RECALLED) if self.table.viewer.gm else ()
        mine = (saved.move.command for saved in earlier if saved.move.seat.name == self.table.seat.name)
        return [line for line, _ in groupby(mine)]

    def draw(self, width: int, height: int) -> list[Line]:
        name = "hosting" if self.hosting and self.hosting.serving.server else self.seat_name
        return drawing.draw(self.play, name, self._listed(), width, height)

    def _listed(self) -> Sequence[str]:
        return marked_away(self.play.sight.guide.state, self.table.seat, self._connected, self.company)

    def window_title(self) -> str:
        return self.play.sight.offering.call if self.table.seat.role == "player" else ""

    def leave(self) -> None:
        if self.hosting:
            self.hosting.serving.stop()
        if self._card:
            self._card.close()
        self.table.close()

    # Keeping up with the game

    def poll(self) -> bool:
        try:
            changed, put_off = self.table.refresh(), self._just_moved
            self._just_moved = changed
            if changed:
                self._moved_on()
            elif put_off:
                self.painted()
            changed |= self._company_changed() | bool(self.hosting and self.hosting.poll())
            if news := self.table.news():
                self.tell(printable(news), "note", title="The save")
                changed = True
        except Exception as error:
            return self._troubled(error)
        self._trouble = ""
        return changed

    def _moved_on(self) -> None:
        """Another seat has acted. A key that is already on its way was meant for the question before."""
        old, called = self.play.sight, self.window_title()
        self.play.look_again(self._connected)
        self.rings |= self.window_title() not in ("", called)
        if self.notice and self.notice.role == "dim":
            self.notice = None  # it said what a key does now
        if old.moment == self.play.sight.moment:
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
        self.warn("The game cannot be read just now. Tell the GM." if self.table.seat.remote else message)
        return True

    def _company_changed(self) -> bool:
        if monotonic() < self._company_due:
            return False
        self._company_due = monotonic() + _COMPANY_SECONDS
        seats, self._connected = self._connected, self.table.connected()
        if seats != self._connected:
            self.play.look_again()  # the table waits only for those who are connected
            self._show_the_gm()
        if self.table.seat.role == "player" and not self.table.seat.host:  # whose screen always lists them
            self.company = tuple(map(printable, company.beside(self.table.seat, self._connected)))
            return seats != self._connected
        before, self.company = self.company, tuple(map(printable, self.table.company()))
        news = [f"{name} joined." for name in self.company if name not in before]
        news += [f"{name} left." for name in before if name not in self.company]
        if news and not self.notice:
            self.notice = Notice(" ".join(news), "note")
        return (before, seats) != (self.company, self._connected)

    def _show_the_gm(self) -> None:
        """The GM at the machine takes a card only once there is someone to see it."""
        seat, path = self.table.booked, self.table.save.path
        if path and seat.gm and not seat.remote and not self._card:
            self._card = ExitStack()
            self._card.enter_context(company.seated(path, seat, guest=True))
            atexit.register(self._card.close)

    def painted(self) -> None:
        if self._just_moved:
            return  # every screen shows another seat's move before any works out the odds
        sight = self.play.sight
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
            small = self._if_small(key)
            self._game_key(key)
            if small and not (self.notice and self.notice.role != "dim"):
                self.tell(small, "dim")
            elif small and self.notice and not self.notice.overrule:
                self.tell(f"{self.notice.text} {small}", self.notice.role)

    def _if_small(self, key: str) -> str:
        """Few terminals tell Caps Lock from Shift, so a capital is carried out, with a word on its small letter."""
        if not (len(key) == 1 and key.isupper()):
            return ""
        if key in (offered := self.play.sight.shadowed) and key.lower() not in offered:
            return ""  # it was read off the screen
        action = self.host.settings.keys.action(key.lower())
        small = [APP[action].label] if action else [each.label for each in self._meant(key.lower()) if not each.blocked]
        capital = next((f"is {each.label}" for each in self._meant(key)), "does nothing now")
        return f"Caps Lock? {key} {capital}, and {key.lower()} is {small[0]}." if small else ""

    def _meant(self, key: str) -> list[Choice]:
        keys, sight = self.host.settings.keys, self.play.sight
        return sight.on_key(keys.first(key, (*sight.choices, *sight.commands)) if key in keys.also else key)

    def _pane_key(self, key: str) -> bool:
        drawn = self.play.stale_desk
        if key == "shift+tab":
            self.play.desk.turn_focus(-1)
        elif key == "pagedown" and self.play.overflows and not (drawn.focus or drawn.transcript.scrolled):
            sight, prose = self.play.sight, self.host.settings.prose
            self.open(Reader(self, prose(dialogue.title(sight)), lambda width: dialogue.story(sight, width, prose)))
        elif stride(key, 1):
            panel = self.play.desk.focus or self.play.desk.transcript
            (panel.move if self.play.desk.focus else panel.scroll)(stride(key, self.play.desk.height_of(panel)))
        elif key == "escape" and (drawn.focus or drawn.transcript.scrolled):
            drawn.rest()
        elif key == "enter" and drawn.focus is drawn.transcript:
            from encounter_tui.ui.game.story.correcting import correct

            transcript = self.play.desk.transcript
            correct(self, self.table, transcript.entry(transcript.cursor), self._type)
        elif key == "enter" and drawn.focus and drawn.focus.folding():
            drawn.focus.toggle()
        elif key == "enter" and drawn.focus and drawn.focus.selected():
            self.act("sheet")
        else:
            return False
        return True

    def _game_key(self, key: str) -> None:
        sight = self.play.sight
        question = sight.question
        digit = len(key) == 1 and key in "0123456789"
        if monotonic() < self._unread_until:
            self.warn("Another seat answered first, so that key was not applied. Look again.")
        elif key == "enter" and sight.default:
            Picking(self.play).take(sight.default)
        elif (key == "enter" or digit) and sight.offering.awaiting.ahead:
            take = next((f" {each.key} takes over." for each in sight.choices if each.id == TAKE_OVER and each.key), "")
            self.tell(f"That is a player's to answer.{take}", "dim")
        elif question and question.typed and (digit or key in ("enter", dialogue.DIGITS)):
            self._type(f"{question.typed} {key if digit else ''}")
        elif digit and not question and any(each.id == "dice" for each in sight.commands):
            self._type(f"roll {key}", "A free roll, such as 2d6+1 or 1d20.")
        elif key == "enter" and question and sight.choices and not sight.offering.looks_on:
            self.act("more")
        elif key == "escape" and sight.cancel:
            Picking(self.play).take(sight.cancel)
        elif len(meant := self._meant(key)) > 1:
            Picking(self.play).offer(question.title if question else "Which?", meant)
        elif meant:
            Picking(self.play).take(meant[0])
        elif len(key) == 1 or key == "enter":
            name = "Enter" if key == "enter" else key
            self.tell(
                f"{name} does nothing now. {self.host.settings.keys.app['help']} lists what can be done.",
                "dim",
            )

    def act(self, action: str) -> None:
        """Does what one of the app's own keys stands for."""
        if action in HISTORY:
            self.play.submit(HISTORY[action], self.play.sight.moment)
        elif action == "command":
            self._type()
        elif action == "host":
            self._own_word("host", "")
        elif action == "panes":
            self.play.desk.turn_focus(1)
        elif action == "quit" and self.host.has_home:
            self.host.go_home()
        elif action == "quit":
            self.host.stop()
        elif action == "force":
            self.tell("Nothing has just been refused, so there is nothing to overrule.", "dim")
        else:
            self._tools.open(action)

    def review(self, text: str = "") -> None:
        from encounter_tui.ui.game.pasting import review

        review(self.play, text)

    def _type(self, text: str = "", help: str = "") -> None:
        self.open(CommandLine(self.play, self.history, self._own_word, text, help))

    def _own_word(self, word: str, rest: str) -> None:
        if word in ("host", "invite"):
            from encounter_tui.ui.hosting.panel import Hosting

            self.hosting = self.hosting or Hosting(
                self, self.table, lambda line: self.play.submit(line, self.play.sight.moment)
            )
            self.hosting.word(word, rest)
        else:
            self._tools.own_word(word, rest)

    # The mouse

    def wheel(self, x: int, y: int, lines: int) -> None:
        place = self.play.desk.place_at(x, y - 1)
        if place and not (self.dialog and self.dialog.place != "dialogue"):
            place.panel.scroll(lines)
        else:
            super().wheel(x, y, lines)

    def point(self, x: int, y: int, line: Line) -> None:
        from encounter_tui.ui.game import clicking

        if self.dialog and self.dialog.fills_screen:
            self.click(x, y)
        else:
            clicking.click(self.play, x, y, line)


def _odds(sight: Sight) -> tuple[str, ...]:
    try:
        return sight.guide.odds()
    except Exception as error:
        crashes.report(error)
        return ("The odds could not be worked out.",)
