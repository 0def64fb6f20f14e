"""The lines to give to players, whole."""

from collections.abc import Callable, Mapping, Sequence

from encounter_tui.ui.look.text import Line, gap, paragraphs, wrap
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.page import Page
from encounter_tui.ui.pages.reader import Reader


class Lines(Reader):
    def __init__(
        self, page: Page, lines: Mapping[str, str], notes: Sequence[str], links: Callable[[], None] | None
    ) -> None:
        """`lines` are by whom they are for. A lone one is copied at once. `links` shows the same seats for phones."""
        super().__init__(page, "Give each player their own line" if len(lines) > 1 else "Give this line", self._laid)
        self._given = list(lines.items())
        self._notes = notes
        self._links = links
        if len(lines) == 1:
            self.press("c")

    def _laid(self, width: int) -> list[Line]:
        phones = [("p ", "key"), ("shows QR codes and links, for phones. Or in a terminal:", "plain")]
        laid = [*wrap(phones, width, hang=2), []] if self._links else []
        for number, (whom, line) in enumerate(self._given, 1):
            laid += wrap([(f"{number} " if number <= 9 else "  ", "key"), (whom, "plain")], width, hang=2)
            laid += ([gap(2), *part] for part in wrap([(line, "strong")], width - 2))
        return [*laid, [], *paragraphs(self._notes, "dim", width)]

    def hints(self) -> list[Line]:
        several = [hint(f"1-{min(9, len(self._given))}", "copy one"), hint("c", "copy all")]
        copying = several if len(self._given) > 1 else [hint("c", "copy")]
        return [*[hint("p", "phones")] * bool(self._links), *copying, hint("enter", "done"), hint("esc", "back")]

    def press(self, key: str) -> None:
        if key == "c" and len(self._given) > 1:
            self._copy("every line", "\n".join(f"{whom}: {line}" for whom, line in self._given))
        elif key == "c" or (key in tuple("123456789") and int(key) <= len(self._given)):
            whom, line = self._given[0 if key == "c" else int(key) - 1]
            self._copy(f"the line for {whom}", line)
        elif key == "p" and self._links:
            self._links()
        elif key == "enter":
            self.page.dialogs.clear()
        else:
            super().press(key)

    def _copy(self, what: str, text: str) -> None:
        self.page.host.copy_to_clipboard(text)
        self.page.tell(f"Copied {what}, if this terminal allows it.")
