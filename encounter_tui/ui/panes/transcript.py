"""The transcript. Only its tail is loaded until it is scrolled or searched, and only what is in view is laid out."""

import re
from collections.abc import Callable
from functools import lru_cache

from encounter_tui.store.save import Entry
from encounter_tui.ui.look.names import Names
from encounter_tui.ui.look.text import Line, fit, gap, marked, wrap
from encounter_tui.ui.panes.pane import Panel

TAIL = 80
_LOOKS = {
    "scene": ("", "title"),
    "turn": ("▶ ", "strong"),
    "action": ("", "plain"),
    "dice": ("  ", "dim"),
    "result": ("  ", "plain"),
    "cancelled": ("  ✗ ", "dim"),
    "note": ("│ ", "note"),
    "secret": ("│ GM only: ", "secret"),
    "ruling": ("Ruling: ", "warn"),
    "standing": ("  ", "dim"),
}
_NAMING = ("turn", "action", "result")


@lru_cache(maxsize=512)
def laid_out(kind: str, text: str, seat: str, width: int, sought: str, names: Names) -> list[Line]:
    lead, role = _LOOKS.get(kind, ("", "title"))
    text = " · ".join(filter(None, text.split("\t")))
    parts = re.split(f"({re.escape(sought)})", text, flags=re.IGNORECASE) if sought else [text]
    words = [(part, "found" if at % 2 else role) for at, part in enumerate(parts)]
    words = names.line(words) if kind in _NAMING and len(parts) == 1 else words
    words += [(f" ({seat})", "dim")] if seat else []
    if kind == "round":
        return [fit([("── ", "border"), *words, gap(1)], width, ("─", "border"))]
    if lead.startswith("│"):
        return [[("│ ", role), *line] for line in wrap([(lead[2:], role), *words], width - 2)]
    return wrap([(lead, role), *words], width, hang=4 if lead.startswith(" ") else 2)


class TranscriptPanel(Panel):
    """Entries are counted from the latest, which is 0."""

    title = "Transcript"

    def __init__(self, load: Callable[[int], list[Entry]], prose: Callable[[str], str]) -> None:
        self._load = load
        self._prose = prose
        self._entries: list[Entry] = []
        self._asked = 0
        self._names = Names()
        self._size = (40, 10)
        self._on_line: list[int] = []
        self.rest()

    def rest(self) -> None:
        self.cursor = 0
        self.sought = ""
        self._bottom = (0, 0)
        """The lowest entry in view, and how many of its lines are below the edge."""

    @property
    def scrolled(self) -> bool:
        return self._bottom != (0, 0)

    def update(self, names: Names) -> None:
        """Takes in new entries, without moving what a reader is looking at."""
        self._names = names
        reading = self._entries and (self.cursor or self.scrolled)
        latest = self._entries[0].step if reading else 0
        # At rest only what can be in view is read, since each step that is read is checked.
        self._fetch(max(TAIL, self._bottom[0] + TAIL) if reading else self._size[1] + 2)
        if reading:
            fresh = next((at for at, entry in enumerate(self._entries) if entry.step <= latest), 0)
            self.cursor = self._clamped(self.cursor + fresh)
            self._bottom = (self._clamped(self._bottom[0] + fresh), self._bottom[1])

    def _fetch(self, most: int) -> None:
        self._entries, self._asked = self._load(most)[::-1], most

    def entry(self, at: int) -> Entry | None:
        if at >= len(self._entries) == self._asked:
            self._fetch(max(at + TAIL, 4 * self._asked))
        return self._entries[at] if at < len(self._entries) else None

    def _clamped(self, at: int) -> int:
        return at if at > 0 and self.entry(at) else max(0, min(at, len(self._entries) - 1))

    def _lines(self, at: int) -> list[Line]:
        if not (entry := self.entry(at)):
            return []
        earlier = self.entry(at + 1)
        first = not earlier or earlier.step != entry.step
        opens = not earlier or earlier.action != entry.action or earlier.kind in ("round", "scene")
        kind = "action" if entry.kind in ("result", "dice") and opens else entry.kind
        return laid_out(
            kind, self._prose(entry.text), entry.credit if first else "", self._size[0], self.sought, self._names
        )

    def height_wanted(self, width: int, most: int) -> int:
        return most

    def draw(self, width: int, height: int, focused: bool) -> list[Line]:
        self._size = width, height
        shown = self._in_view()
        if len(shown) < height and self.scrolled:
            self.scroll(height - len(shown))
            shown = self._in_view()
        self._on_line = [at for at, _ in shown]
        earlier = shown and (self.entry(shown[0][0] + 1) or shown[0][1] != self._lines(shown[0][0])[0])
        self.note = f"↓{self._bottom[0]}" if self._bottom[0] else "↑ pgup" if earlier else ""
        return [marked(fit(line, width), "selected") if focused and at == self.cursor else line for at, line in shown]

    def _in_view(self) -> list[tuple[int, Line]]:
        at, hidden = self._bottom
        upward: list[tuple[int, Line]] = []
        while len(upward) < self._size[1] and (lines := self._lines(at)):
            upward += [(at, line) for line in lines[::-1][hidden:]]
            at, hidden = at + 1, 0
        return upward[: self._size[1]][::-1]

    def scroll(self, lines: int) -> None:
        at, hidden = self._bottom[0], self._bottom[1] - lines
        if abs(lines) > 1000:
            self._bottom = (self._clamped(-lines), 0)
            return
        while hidden < 0 and at:
            at -= 1
            hidden += len(self._lines(at))
        while hidden >= len(self._lines(at)) and self.entry(at + 1):
            hidden -= len(self._lines(at))
            at += 1
        self._bottom = at, max(0, min(hidden, len(self._lines(at)) - 1))

    def move(self, lines: int) -> None:
        self.go_to(self._clamped(self.cursor - lines))

    def go_to(self, at: int) -> None:
        self.cursor = at
        if (at, 0) < self._bottom:
            self._bottom = (at, 0)
        elif sum(each == at for each, _ in self._in_view()) < len(self._lines(at)):
            self._bottom = (at, 0)
            self.scroll(self._size[1] - len(self._lines(at)))

    def point(self, line: int) -> None:
        if 0 <= line < len(self._on_line):
            self.cursor = self._on_line[line]

    def take_cursor(self) -> None:
        """Brings the cursor to what is in view."""
        if all(at != self.cursor for at, _ in self._in_view()):
            self.cursor = self._bottom[0]

    def find(self, sought: str) -> list[int]:
        """Marks a text wherever it is, and returns the entries that hold it, latest first."""
        self.sought = sought
        if not sought:
            return []
        self.entry(10**9)
        wanted = sought.casefold()
        return [at for at, entry in enumerate(self._entries) if wanted in f"{entry.text} {entry.seat}".casefold()]
