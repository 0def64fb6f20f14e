"""A page fills the screen. Dialogs open on it in a stack, and the top one gets every key."""

import re
from collections.abc import Callable
from typing import Literal, Protocol, TypeVar

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.settings import Settings

T = TypeVar("T")
_LONG_NOTICE_LINES, _LONG_NOTICE_LETTERS = 4, 500


def words_in(text: str) -> int:
    return len(re.findall(r"[^\W\d]{2,}", text[:2000]))


class Host(Protocol):
    """What the app does for a page."""

    settings: Settings
    has_home: bool

    def show(self, page: "Page") -> None: ...

    def go_home(self) -> None: ...

    def stop(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def meanwhile(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Does slow work in a thread, so that no key waits for it."""

    def away(self, work: Callable[[], T]) -> T:
        """Gives up the terminal while `work` runs, as for an editor."""


class Notice(Value):
    """A message that stays until the next key."""

    text: str
    role: str
    overrule: Callable[[], object] | None = None


class Dialog:
    title = ""
    place: Literal["dialogue", "side", "body"] = "dialogue"
    """Where a game draws it: under the panes, over the Transcript, or over them all."""
    typing = False
    """Whether it takes text, and so a paste."""
    filters = False
    """What it takes is only a few letters to find something by, so that a longer paste is not for it."""
    fills_screen = False
    """It draws the whole screen, with the notice and its own hints."""
    corner: tuple[int, int] | None = None
    """Where on the screen it was last drawn."""

    def __init__(self, page: "Page") -> None:
        self.page = page

    def draw(self, width: int, height: int) -> list[Line]:
        """At most `height` lines."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Any key but Esc."""
        raise NotImplementedError

    def hints(self) -> list[Line]:
        return [hint("esc", "back")]

    def paste(self, text: str) -> None:
        """Called only while `typing`."""

    def click(self, x: int, y: int) -> None:
        """Counted from its own corner."""

    def scroll(self, lines: int) -> None:
        self.press("down" if lines > 0 else "up")

    def back(self) -> None:
        self.page.dialogs.remove(self)


class Page:
    rings = False
    """The next paint rings the bell."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.dialogs: list[Dialog] = []
        self.notice: Notice | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def picture(self, width: int, height: int) -> list[Line]:
        """The page, unless a dialog fills the screen."""
        return (self.dialog if self.dialog and self.dialog.fills_screen else self).draw(width, height)

    def review(self, text: str = "") -> None:
        """Shows what is read from pasted stat blocks, for the GM to mend and keep."""
        raise Refusal("not-now", "Stat blocks can be pasted on the home screen, in the builder and in play.")

    def takes(self, text: str) -> bool:
        """Whether what is open has a place for this paste."""
        return bool(self.dialog and self.typing and not (self.dialog.filters and words_in(text) >= 5))

    def own_key(self, key: str) -> None:
        """A key pressed while no dialog is open."""

    def poll(self) -> bool:
        """Whether something has changed that no key caused."""
        return False

    def window_title(self) -> str:
        return ""

    def painted(self) -> None:
        """The moment for work that must not hold up a paint."""

    def leave(self) -> None:
        """Another page takes its place."""

    def click(self, x: int, y: int) -> None:
        """A mouse button went down."""
        if self.dialog and (corner := self.dialog.corner):
            self.notice = None
            self.dialog.click(x - corner[0], y - corner[1])

    def wheel(self, x: int, y: int, lines: int) -> None:
        if self.dialog:
            self.dialog.scroll(lines)

    @property
    def dialog(self) -> Dialog | None:
        return self.dialogs[-1] if self.dialogs else None

    @property
    def typing(self) -> bool:
        return bool(self.dialog and self.dialog.typing)

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def press(self, key: str) -> None:
        if key.startswith(("left_", "right_", "caps_")):
            return  # some terminals report Shift itself, on the way to `!`
        if key.startswith("alt+") and not self.typing:
            return
        notice, self.notice = self.notice, None
        if notice and notice.overrule and self.host.settings.keys.action(key) == "force":
            notice.overrule()
        elif self.dialog and key in ("escape", "ctrl+c"):
            self.dialog.back()
        elif self.dialog:
            self.dialog.press(key)
        elif not (notice and notice.role == "bad" and key == "escape"):
            self.own_key(key)

    def paste(self, text: str) -> None:
        if self.dialog:
            self.dialog.paste(text)

    def tell(
        self, text: str, role: str = "good", overrule: Callable[[], object] | None = None, title: str = ""
    ) -> None:
        """Shows a message, whole: a long one opens where it can be scrolled."""
        if not overrule and (text.count("\n") >= _LONG_NOTICE_LINES or len(text) > _LONG_NOTICE_LETTERS):
            from encounter_tui.ui.pages.reader import Reader

            prose = self.host.settings.prose(text)
            self.open(Reader(self, title, lambda width: paragraphs([prose], "plain", width, hang=2)))
        else:
            self.notice = Notice(text, role, overrule)

    def warn(self, text: str, overrule: Callable[[], object] | None = None) -> None:
        self.tell(text, "bad", overrule, "Problems")

    def notice_lines(self, width: int) -> list[Line]:
        if not (notice := self.notice):
            return []
        text = self.host.settings.prose(notice.text)
        lines = paragraphs([f"✗ {text}" if notice.role == "bad" else text], notice.role, width, hang=2)
        if notice.overrule:
            lines.append(hint(self.host.settings.keys.app["force"], "overrules this, and does it anyway"))
        return lines

    def wreck(self, message: str, width: int) -> list[Line]:
        """What is shown when drawing itself fails. The keys still work."""
        keys = self.host.settings.keys
        return [*paragraphs([message], "bad", width), [], keys.hint("undo"), keys.hint("quit")]
