"""How the fight is likely to go, kept up to date as the draft changes."""

from copy import copy

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.prep import simulation
from encounter_tui.prep.draft import Draft
from encounter_tui.ui.builder.page import BuilderPage
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.reader import Reader

FIGHTS = 1000


def _fight(draft: Draft) -> object:
    """A new title, as from saving, is no change to the fight."""
    return draft.problems or draft.scene().but(title="")


class Forecast:
    """Every run has the same seed, so a difference comes from the change and not from the dice."""

    def __init__(self, page: BuilderPage) -> None:
        self._page = page
        self._draft: Draft = page.draft
        self._run: simulation.Background | None = simulation.Background(page.draft.scene(), fights=FIGHTS, seed=0)
        self._before: simulation.Tally | None = None
        self._trouble = ""

    def poll(self) -> bool:
        if self._page.draft is self._draft or _fight(self._page.draft) == _fight(self._draft):
            self._draft = self._page.draft
            return bool(self._run and self._run.poll())
        self._before = self._run.tally if self._run and self._run.done else self._before
        self.stop()
        self._draft, self._run = self._page.draft, None
        try:
            self._run = simulation.Background(self._draft.scene(), fights=FIGHTS, seed=0)
        except Refusal as refusal:
            self._trouble = refusal.message
        return True

    def stop(self) -> None:
        if self._run:
            self._run.stop()

    def summary(self) -> str:
        if not (run := self._run) or run.problem:
            return f"No forecast: {run.problem if run else self._trouble}"
        if not run.tally.fights:
            return "Playing it out…"
        return simulation.headline(run.tally, before=self._before) + " …" * (not run.done)

    def report(self, width: int) -> list[Line]:
        if not (run := self._run) or run.problem or not run.tally.fights:
            return paragraphs([self.summary()], "dim", width)
        tally = copy(run.tally)
        tally.scene = tally.scene.but(title=self._page.scene.title)
        lines = simulation.report(tally, width, ascii=self._page.host.settings.ascii_only)
        return paragraphs(lines, "plain", width, hang=2)


def show(page: BuilderPage) -> None:
    forecast = page.forecast if isinstance(page.forecast, Forecast) else Forecast(page)
    page.forecast = forecast
    page.open(Reader(page, "Forecast: it follows each change, such as + or - on a foe", forecast.report))
