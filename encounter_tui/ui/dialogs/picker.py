"""A pick list: digits pick at once, arrows and Enter pick, and letters filter."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from math import ceil

from encounter_tui.engine.names import begins, fold
from encounter_tui.ui.dialogs.editor import Editor
from encounter_tui.ui.look.text import Line, beside, block, cells, cut, fit, gap, marked, paragraphs
from encounter_tui.ui.pages.keys import Hinted, hint
from encounter_tui.ui.pages.page import Dialog, Page
from encounter_tui.ui.pages.reader import stride

_DIGITS = tuple("123456789")
_FEW = 6
_FEWEST = 3
"""The lines that a list keeps, however long the explanation beneath it."""
_CLICK = "click"
"""Picks as Enter does, even in a list that gives Enter another meaning."""


@dataclass(frozen=True)
class Item:
    label: str
    run: Callable[[], object]
    _: KW_ONLY
    detail: str = ""
    group: str = ""
    key: str = ""
    """Its key outside this list, shown so that it is learnt."""
    alias: str = ""
    """Another name by which the filter finds it."""
    blocked: str = ""
    overrule: Callable[[], object] | None = None
    ticked: bool | None = None


class Picker(Dialog):
    numbered = True
    widest_label = 100
    worded = False
    """What may be typed begins with a letter."""

    def __init__(
        self,
        page: Page,
        title: str,
        items: Sequence[Item],
        *,
        typed: Callable[[str], object] | None = None,
        lines: Sequence[str] = (),
    ) -> None:
        """With `typed`, an answer that is not on the list may be typed, digits and all. Picking does not close it."""
        super().__init__(page)
        self.title = title
        self.items = items
        self.editor = Editor()
        self.cursor = 0
        self.shown = list(items)
        self.typing = True
        self.filters = not typed
        self._typed = typed
        self._lines = lines
        self._top = 0
        self._rows = 10
        self._columns = 1
        self._drawn: Sequence[int | str] = ()
        """What each row in view holds, column by column: a place in `shown`, or a heading."""
        self._column = 1
        self._above = 0

    @property
    def current(self) -> Item | None:
        return self.shown[self.cursor] if self.shown else None

    def hints(self) -> list[Line]:
        if not self.items:
            return [hint("enter", "go on"), *super().hints()] if self._typed else super().hints()
        digits = [hint(f"1-{min(9, len(self.shown))}", "pick")] if self._counted and len(self.shown) > 1 else []
        letters = hint("type", "an answer" if self._typed else "to filter")
        forcing = [self.page.host.settings.keys.hint("force")] if self.current and self.current.overrule else []
        return [*digits, hint("↑↓ enter", "pick"), *forcing, letters, *super().hints()]

    def press(self, key: str) -> None:
        across = {"left": -self._rows, "right": self._rows} if self._columns > 1 and not self.editor.text else {}
        if step := stride(key, self._rows) or {"tab": 1, "shift+tab": -1, **across}.get(key, 0):
            self.scroll(step)
        elif key in _DIGITS and self._counted:
            if int(key) <= len(self.shown):
                self.cursor = int(key) - 1
                self._pick()
        elif key in ("enter", _CLICK):
            self._pick()
        elif self.page.host.settings.keys.action(key) == "force" and self.current and self.current.overrule:
            self.current.overrule()
        elif self.editor.press(key):
            self._filter()

    def paste(self, text: str) -> None:
        self.editor.insert(text)
        self._filter()

    def click(self, x: int, y: int) -> None:
        row = y - self._above
        place = x // self._column * self._rows + row
        if x >= 0 and 0 <= row < self._rows and place < len(self._drawn) and isinstance(at := self._drawn[place], int):
            self.cursor = at
            self.press(_CLICK)

    def offers(self, name: str) -> Item | None:
        return next((item for item in self.items if item.label == name), None)

    def answer(self, name: str) -> bool:
        """Picks the item of that name, or else narrows the list to those that end in it, as `Ram: Cog` does."""
        about = [item for item in self.items if item.label.endswith(f": {name}")]
        if item := self.offers(name):
            self.editor.set("")
            self.shown = list(self.items)
            self.cursor = self.shown.index(item)
            self.press(_CLICK)
        elif about:
            self.editor.set(name)
            self.shown, self.cursor, self._top = about, 0, 0
        return bool(item or about)

    def scroll(self, lines: int) -> None:
        if self.shown:
            goal = self.cursor + lines
            self.cursor = goal % len(self.shown) if abs(lines) == 1 else max(0, min(goal, len(self.shown) - 1))

    @property
    def _counted(self) -> bool:
        """Whether digits pick. Where an answer may be typed, they do only if it is plainly no number."""
        return self.numbered and (not self._typed or (self.worded and not self.editor.text))

    def _pick(self) -> None:
        if (item := self.current) and item.blocked:
            self.page.warn(item.blocked, item.overrule)
        elif item:
            item.run()

    def _filter(self) -> None:
        text = self.editor.text.strip()
        ranked = [(rank, item) for item in self.items if (rank := self._rank(item, text)) is not None]
        self.shown = [item for _, item in sorted(ranked, key=lambda pair: pair[0])]
        if self._typed and text and not any(item.label.casefold() == text.casefold() for item in self.shown):
            # A number is meant as it stands; letters are more likely the start of a name on the list.
            at = 0 if any(sign.isdigit() for sign in text) else len(self.shown)
            self.shown.insert(at, Item(text, partial(self._typed, text), detail="as typed"))
        self.cursor = self._top = 0
        self._drawn = ()

    def _rank(self, item: Item, text: str) -> int | None:
        if not text or text == item.key:
            return 0
        if not fold(text):
            return None
        tests = (
            fold(item.label) == fold(text),
            fold(item.label).startswith(fold(text)),
            begins(item.label, text, unfinished=True),
        )
        if item.alias and fold(item.alias).startswith(fold(text)):
            return 1 if fold(item.alias) == fold(text) else 2
        if any(tests):
            return 1 + tests.index(True)
        return 4 if not self._typed and begins(f"{item.detail} {item.group}", text, unfinished=True) else None

    def banner(self, width: int, height: int) -> list[Line]:
        """Lines that stand over all the rest."""
        return []

    def draw(self, width: int, height: int) -> list[Line]:
        banner = self.banner(width, height)
        lines = self._beneath(width, height - len(banner))
        self._above += len(banner)
        return [*banner, *lines]

    def _beneath(self, width: int, height: int) -> list[Line]:
        prompted = self._typed and not (self.worded and self.items)
        entry = [self.editor.draw("› ", width)] if prompted or self.editor.text else []
        above = paragraphs(self._lines, "plain", width)[: max(0, height - 2)]
        if not self.items and self._typed:
            return [*above, *entry]
        if not self.shown:
            return [*above, *entry, [("Nothing matches." if self.items else "There is nothing to choose.", "dim")]]
        lines = [*above, *entry, *self._list(width, max(1, height - len(above) - len(entry)))]
        self._above = len(above) + len(entry) - max(0, len(lines) - height)
        return lines[-height:]

    def _list(self, width: int, height: int) -> list[Line]:
        shown, keys = self.shown, max(cells(item.key) for item in self.shown)
        labels = min(max(cells(item.label) for item in shown), max(12, width * 3 // 5), self.widest_label)
        lead = 8 + keys + labels + 4 * (shown[0].ticked is not None)
        widest = lead + max(cells(item.blocked or item.detail) for item in shown)
        grouped = not self.editor.text and any(item.group for item in shown)
        self._columns = 1 if grouped else max(1, min(width // (widest + 2), ceil(len(shown) / min(_FEW, height))))
        rows: list[int | str] = []
        for at, item in enumerate(shown):
            rows += (
                [item.group, at] if grouped and item.group and (not at or item.group != shown[at - 1].group) else [at]
            )
        # What was cut from the row under the cursor is given whole beneath the list. Room is kept for the wordiest
        # row, so that the list seldom moves with the cursor.
        wordiest = max(shown, key=lambda item: cells(item.blocked or item.detail))
        whole, longest = (self._in_full(item, labels, lead, width) for item in (shown[self.cursor], wordiest))
        spare = max(2, height - ceil(len(rows) / self._columns))
        more = max(min(len(longest), spare, height // 4), min(len(whole), height - _FEWEST))
        self._rows = min(ceil(len(rows) / self._columns), height - more)
        overflows = self._rows * self._columns < len(rows)
        self._rows = max(1, self._rows - overflows)
        room, at = self._rows * self._columns, rows.index(self.cursor)
        self._top = max(0, at - room + 1, min(self._top, at - (grouped and room > 1), len(rows) - room))
        column = width if self._columns == 1 else widest + 2
        self._drawn, self._column = rows[self._top : self._top + room], column
        drawn = [
            [(row, "title")] if isinstance(row, str) else self._row(row, keys, labels, column) for row in self._drawn
        ]
        lines = beside(*(block(drawn[start:], column, self._rows) for start in range(0, room, self._rows)))
        if overflows:
            below = sum(isinstance(row, int) for row in rows[self._top + room :])
            lines.append([(Hinted(f"  ↓ {below} more", "pgdn") if below else Hinted("  ↑ more above", "home"), "dim")])
        warned = shown[self.cursor].blocked and self.page.notice
        return [*lines, *block([] if warned else whole, width, more)][:height]

    def _in_full(self, item: Item, labels: int, lead: int, width: int) -> list[Line]:
        """Nothing, if the item's own row has room for it."""
        text = self.page.host.settings.prose(item.blocked or item.detail)
        if cells(item.label) > labels:
            text = f"{item.label}: {text}" if text else item.label
        elif not text or lead + cells(text) <= width:
            return []
        return paragraphs([text], "warn" if item.blocked else "note", width)

    def _row(self, at: int, keys: int, labels: int, width: int) -> Line:
        item, here = self.shown[at], at == self.cursor
        line = [("▶ " if here else "  ", "key")]
        if self._counted:
            line.append((f"{at + 1} " if at < len(_DIGITS) else "  ", "dim" if item.blocked else "key"))
        if keys:
            line += fit([(item.key, "dim" if item.blocked else "key")], keys + 1)
        if item.ticked is not None:
            line.append(("[✓] ", "good") if item.ticked else ("[ ] ", "dim"))
        line += [*fit([(item.label, "dim" if item.blocked else "plain")], labels), gap(2)]
        line.append((self.page.host.settings.prose(f"✗ {item.blocked}" if item.blocked else item.detail), "dim"))
        return marked(fit(line, width - (self._columns > 1)), "selected") if here else cut(line, width)
