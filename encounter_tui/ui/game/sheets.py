"""A combatant's sheet, and a walk through everyone's."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.reader import Reader
from encounter_tui.ui.panes.sheet import sheet_lines


class Sheets(Reader):
    def __init__(self, play: Play, who: str | None = None) -> None:
        super().__init__(play.page, "", self._sheet)
        self._play = play
        board, question, focus = play.sight.board, play.sight.question, play.desk.focus
        rows = [row for pane in board.panes for row in pane.rows if row.who]
        mapped = (token.who for zone in board.zones for group in zone.groups for token in group)
        self._everyone = list(dict.fromkeys((*(row.who for row in rows if row.who), *mapped)))
        if not self._everyone:
            raise Refusal("nobody-here", "Nobody is in the scene yet.")
        acting = next((row.who for row in rows if row.current), None)
        self._mine = play.table.seat.heroes(play.sight.guide.seen)
        own = sorted((id for id in self._everyone if id in self._mine), key=lambda id: id != acting)
        wanted = (who, focus and focus.selected(), *own, acting, question and question.owner)
        self._at = next((self._everyone.index(id) for id in wanted if id in self._everyone), 0)

    @property
    def _editable(self) -> bool:
        return self._play.table.seat.gm or self._everyone[self._at] in self._mine

    def hints(self) -> list[Line]:
        edit = [hint("e", "edit")] if self._editable else []
        return [hint("←→", f"someone else ({self._at + 1} of {len(self._everyone)})"), *edit, *super().hints()]

    def press(self, key: str) -> None:
        if step := {"left": -1, "right": 1, "tab": 1, "shift+tab": -1}.get(key):
            self._at, self.top = (self._at + step) % len(self._everyone), 0
        elif self.page.host.settings.keys.action(key) == "sheet":
            self.back()
        elif key == "e" and self._editable:
            from encounter_tui.ui.game.revising import revise

            revise(self._play, self._everyone[self._at])
        else:
            super().press(key)

    def _sheet(self, width: int) -> list[Line]:
        try:
            sections = self._play.table.sheet(self._everyone[self._at])
        except Refusal as refusal:
            return paragraphs([refusal.message], "dim", width)
        self.title = sections[0].title
        return sheet_lines(sections, width, self.page.host.settings.prose)
