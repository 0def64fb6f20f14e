"""What a player is shown on coming back."""

from encounter_tui.table.absence import missed
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.reader import Reader
from encounter_tui.ui.panes.transcript import laid_out

_MOST = 200


def welcome_back(play: Play) -> None:
    """Whose go it is, and then what they have missed, if anything."""
    if not (entries := missed(play.table.save, play.table.seat)):
        return
    prose = play.page.host.settings.prose

    def lines(width: int) -> list[Line]:
        sight = play.sight
        now = [*sight.board.status[:1], *([sight.question.title, *sight.question.lines[-1:]] if sight.question else [])]
        told = [*paragraphs(map(prose, now), "strong", width, hang=2), []]
        if len(entries) > _MOST:
            told += paragraphs(["The transcript has what came before this."], "dim", width)
        for entry in entries[-_MOST:]:
            told += laid_out(entry.kind, prose(entry.text), "", width, "", sight.names)
        return told

    play.page.notice = None
    play.page.open(Reader(play.page, "Since you left", lines))
