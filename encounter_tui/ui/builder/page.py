"""The builder's page: the cast and the zones as a list to move in, over the map that they make."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.showing import board
from encounter_tui.engine.state import State
from encounter_tui.prep.draft import Draft, Entry
from encounter_tui.ui.builder.rows import Row, lines_of, rows_of
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.look.text import Line, apart, fit, flow, gap, marked, paragraphs
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Host, Page
from encounter_tui.ui.pages.reader import stride
from encounter_tui.ui.panes.pane import MARGIN, framed, out_of_view
from encounter_tui.ui.panes.pointing import name_at
from encounter_tui.ui.panes.zones import ZonesPanel

_LEAST_LIST = 4


class Outlook(Protocol):
    """What the page needs of a forecast."""

    def poll(self) -> bool: ...

    def stop(self) -> None: ...

    def summary(self) -> str: ...


@dataclass(frozen=True)
class Action:
    keys: tuple[str, ...]
    label: str
    help: str
    run: Callable[["BuilderPage"], object]
    when: Callable[["BuilderPage"], object] = lambda _: True


class BuilderPage(Page):
    def __init__(self, host: Host, draft: Draft, actions: tuple[Action, ...]) -> None:
        super().__init__(host)
        self.actions = actions
        self.cursor = 0
        self.kept = draft.text
        """The draft as it was last saved or opened."""
        self.on_disk: bytes | None = None
        """What the builder last wrote, which it may write over unasked."""
        self.behind = False
        """The editor left the file with problems, so the draft could not follow it."""
        self.forecast: Outlook | None = None
        self.scene = State(system=draft.system.name)
        """The last that could be laid out."""
        self._earlier: list[Draft] = []
        self._later: list[Draft] = []
        self._map = ZonesPanel()
        self._top = self._room = 0
        self.show(draft)

    # The draft

    def show(self, draft: Draft) -> None:
        self.draft = draft
        self.scene = self.scene if draft.problems else draft.scene()
        self.rows = rows_of(draft, self.scene)
        self.cursor = max(0, min(self.cursor, len(self.rows) - 1))
        self._map.update(board.board(draft.system, self.scene, gm=True).zones)

    def change(self, draft: Draft) -> None:
        """The cursor goes to whatever is new, or else stays on what it was on."""
        if draft.text == self.draft.text:
            return
        before, here = [row.identity for row in self.rows], self.row
        self._earlier.append(self.draft)
        self._later.clear()
        self.show(draft)
        after = [row.identity for row in self.rows]
        wanted = [each for each in after if each not in before] or [here.identity if here else ()]
        self.cursor = after.index(wanted[-1]) if wanted[-1] in after else self.cursor

    def settle(self, draft: Draft) -> None:
        """Makes a change that must bring no problem, and closes the dialogs that led to it."""
        if fresh := [problem for problem in draft.problems if problem not in self.draft.problems]:
            raise Refusal("bad-file", "\n".join(fresh))
        self.change(draft)
        self.dialogs.clear()

    def undo(self, *, back: bool = True) -> None:
        source, sink = (self._earlier, self._later) if back else (self._later, self._earlier)
        if not source:
            raise Refusal("no-change", f"There is nothing to {'undo' if back else 'redo'}.")
        sink.append(self.draft)
        old, path = source.pop(), self.draft.path
        self.show(old.moved(path) if path and old.path != path else old)

    @property
    def unsaved(self) -> bool:
        return self.draft.text != self.kept

    @property
    def lag(self) -> str:
        return f"{self.draft.place.name} still has problems, so your edits to it are not shown. e opens it again."

    @property
    def row(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def entry(self) -> Entry | None:
        return self.row.entry if self.row else None

    @property
    def zone(self) -> int | None:
        return self.row.zone if self.row else None

    # Keys

    def own_key(self, key: str) -> None:
        if step := stride(key, 10):
            self.cursor = max(0, min(self.cursor + step, len(self.rows) - 1))
        elif key == "?":
            items = [
                Item(each.label.capitalize(), partial(self._from_list, each), detail=each.help, key=each.keys[0])
                for each in self._offered()
            ]
            picker = Picker(self, "What can be done now", items)
            picker.numbered = False
            self.open(picker)
        elif action := next((each for each in self._offered() if key.lower() in each.keys), None):
            action.run(self)

    def wheel(self, x: int, y: int, lines: int) -> None:
        if self.dialog:
            super().wheel(x, y, lines)
        else:
            self.own_key("down" if lines > 0 else "up")

    def point(self, x: int, y: int, line: Line) -> None:
        """A name answers a list that offers it. With none open, a row is chosen, and the chosen one is changed."""
        row = self._top + y - 2 if 0 <= y - 2 < self._room else len(self.rows)
        zone = name_at(line, x, {name: ("zone", name) for name in self.draft.zones})
        name = zone[1] if zone else self.rows[row].name if row < len(self.rows) else ""
        if self.dialog and self.dialog.corner and y >= self.dialog.corner[1] - 1:
            self.click(x, y)
        elif isinstance(self.dialog, Picker):
            self.dialog.answer(name)
        elif name and not self.dialog:
            self.notice = None
            at = row if row < len(self.rows) else [each.name for each in self.rows].index(name)
            again, self.cursor = at == self.cursor, at
            if again:
                self.own_key("enter")

    def review(self, text: str = "") -> None:
        from encounter_tui.ui.dialogs.review import Fight, Review, Tables

        def take(tables: Tables) -> None:
            self.settle(self.draft.with_blocks((next(iter(system.casts)), table) for table in tables))

        def restock() -> None:
            self.show(replace(self.draft, library=Draft.new(system).library))

        system = self.draft.system
        self.open(Review(self, text, Fight(system.name, self.draft.shelf, self.draft.zones, take, restock)))

    def poll(self) -> bool:
        return bool(self.forecast and self.forecast.poll())

    def leave(self) -> None:
        if self.forecast:
            self.forecast.stop()

    def _offered(self) -> list[Action]:
        return [action for action in self.actions if action.when(self)]

    def _from_list(self, action: Action) -> None:
        self.dialogs.clear()
        action.run(self)

    # Drawing

    def draw(self, width: int, height: int) -> list[Line]:
        inner = max(1, width - MARGIN)
        hints = self.dialog.hints() if self.dialog else [hint(each.keys[0], each.label) for each in self._offered()]
        last = None if self.dialog else hint("?", "all keys")
        keys = flow([*hints, *([last] if last else [])], max(1, width - 2), 2 if height >= 16 else 1, last)
        foot = [marked(fit([gap(1), *line], width), "bar") for line in keys]
        said = [fit([gap(2), *line], width) for line in (self.notice_lines(inner) or self._standing(inner))]
        room = max(1, height - 1 - len(foot) - len(said))
        box: list[Line] = []
        if self.dialog:
            inside = self.dialog.draw(inner, max(2, room - 2 - (_LEAST_LIST + 2) * (room > 16)))
            box = framed(self.dialog.title, inside, width, len(inside) + 2, focused=True)
            self.dialog.corner = MARGIN // 2, height - len(foot) - len(said) - 1 - len(inside)
        return [self._header(width), *self._body(width, max(0, room - len(box))), *box, *said, *foot][-height:]

    def _header(self, width: int) -> Line:
        where = "not saved yet" if not self.draft.path else self.draft.path.name + " · changed" * self.unsaved
        title = paragraphs([self.draft.title], "strong", 200)[0]
        left = [gap(1), *title, gap(3), (self.draft.system.title, "dim")]
        return marked(apart(left, [gap(1), *paragraphs([where], "dim", 200)[0], gap(1)], width), "bar")

    def _standing(self, width: int) -> list[Line]:
        if not (problems := [self.lag] if self.behind and not self.dialog else self.draft.problems):
            said = [self.forecast.summary()] if self.forecast and not self.dialog else []
            return paragraphs(said, "note", width)[:2]
        more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
        return paragraphs([self.host.settings.prose(f"✗ {problems[0]}{more}")], "bad", width, hang=2)[:3]

    def _body(self, width: int, height: int) -> list[Line]:
        inner = max(1, width - MARGIN)
        if height < 3:
            return [[]] * height
        lines, at = lines_of(self.rows, self.cursor, inner)
        spare = height - 4 - min(len(lines), max(_LEAST_LIST, height // 2))
        charted = self._map.height_wanted(inner, spare) if self.draft.zones and spare > 0 else 0
        self._room = room = height - 2 - (charted + 2) * bool(charted)
        self._top = max(0, at - room + 1, min(self._top, at - 1, len(lines) - room))
        note = out_of_view(self._top, len(lines) - self._top - room)
        body = framed("Encounter", lines[self._top :], width, room + 2, note=note, focused=not self.dialog)
        if charted:
            body += framed("Zones", self._map.draw(inner, charted, False), width, charted + 2, note=self._map.note)
        return body
