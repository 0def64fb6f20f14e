"""The home screen: resume a game, or start one."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import printable
from encounter_tui.store import encounters
from encounter_tui.store.save import Save, Summary
from encounter_tui.table import opening
from encounter_tui.table.edits import COMMAND, Edits
from encounter_tui.table.table import Table
from encounter_tui.ui.dialogs.ask import Ask
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.dialogs.themes import ThemePicker
from encounter_tui.ui.game.page import GamePage
from encounter_tui.ui.look.text import Line, paragraphs
from encounter_tui.ui.pages.keys import hint
from encounter_tui.ui.pages.menu import MenuPage
from encounter_tui.ui.pages.page import Host

_BANNER = (
    "╭─╮ ╭─╮ ╭─╮ ╭─╮ ╷ ╷ ╭─╮ ─┬─ ╭─╮ ╭─╮",
    "├─╯ │ │ │   │ │ │ │ │ │  │  ├─╯ │  ",
    "╰─╴ ╵ ╵ ╰─╯ ╰─╯ ╰─╯ ╵ ╵  ╵  ╰─╴ ╵  ",
)
_MOST_GAMES = 200
_AROUND_THE_LIST = 14


class HomePage(MenuPage):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.open(_Front(self, "", self.items()))

    def items(self) -> list[Item]:
        game, others = opening.latest_game()
        latest = [self._game_item(game, "Resume ")] if game else []
        more = min(others, _MOST_GAMES - 1)
        earlier = [Item("Resume an earlier game", self._earlier, detail=f"{more} more")]
        return [
            *latest,
            Item("Start a bundled encounter", self._bundled, detail="the first one teaches the keys"),
            Item("Start an unprepared fight", self._unprepared, detail="from the heroes' names alone"),
            Item("Build an encounter", self._build, detail="from a party and the library"),
            Item("Open a file", partial(self._files, self.start), detail="an encounter or a save"),
            Item("Edit, import and check files", self._prepare, detail="parties, your library, Foundry VTT"),
            Item("Make a party", self._party, detail="a sheet to fill in for each hero"),
            Item("Play with no GM", self._alone, detail="the app plays the foes"),
            *(earlier if more > 0 else ()),
            Item("Choose the colours", lambda: self.open(ThemePicker(self))),
            Item("Quit", self.host.stop),
        ]

    def heading(self, width: int, height: int) -> list[Line]:
        if isinstance(self.dialog, Picker) and len(self.dialog.items) > height - _AROUND_THE_LIST:
            return []
        plain = self.host.settings.ascii_only or height < 20
        name = [[(line, "key")] for line in (("e n c o u n t e r",) if plain else _BANNER)]
        return [[], *name, [("Run a tabletop fight", "dim")], []] if height >= 16 else []

    def review(self, text: str = "") -> None:
        from encounter_tui.ui.dialogs.review import Review

        self.open(Review(self, text))

    def play(self, save: Save, *, no_gm: bool = False) -> GamePage:
        try:
            game = GamePage(self.host, Table(save, no_gm=no_gm))
        except Refusal:
            save.close()
            raise
        self.host.show(game)
        if edits := game.table.edits():
            offer_edits(game, edits)
        return game

    def start(self, name: str, *, no_gm: bool = False) -> None:
        """An encounter or a save, by path or by bundled name. An encounter that has a save can be resumed."""
        path = encounters.find(name)
        source = opening.source_of(path)
        if opening.is_save(path):
            self.play(Save.open(path), no_gm=no_gm)
        elif saved := next((game for game in opening.games(_MOST_GAMES) if game.source == source), None):
            items = [
                self._game_item(saved, "Resume ", no_gm=no_gm),
                Item("Start afresh", partial(self._afresh, path, no_gm), detail="the old game is kept"),
            ]
            self.open(Picker(self, "This has been begun before", items))
        else:
            self._afresh(path, no_gm)

    def _afresh(self, path: Path, no_gm: bool) -> None:
        self.play(opening.open_game(str(path), new=True), no_gm=no_gm)

    def _game_item(self, game: Summary, verb: str = "", *, no_gm: bool = False) -> Item:
        facts = []
        with suppress(OSError):
            facts.append(_when(datetime.fromtimestamp(game.path.stat().st_mtime)))
        if game.system:
            scene = f"scene {game.scene}, " if game.campaign or game.scene > 1 else ""
            facts += [f"{scene}round {game.round}", printable(game.system)]
        return Item(
            verb + printable(game.name), lambda: self.play(Save.open(game.path), no_gm=no_gm), detail=" · ".join(facts)
        )

    def _earlier(self) -> None:
        self.open(Picker(self, "Resume a game", [self._game_item(game) for game in opening.games(_MOST_GAMES)]))

    def _bundled(self) -> None:
        self.open(Picker(self, "Bundled encounters", self._encounters(self.start)))

    def _alone(self) -> None:
        start = partial(self.start, no_gm=True)
        own = Item("Open a file", partial(self._files, start), detail="an encounter or a save", group="Your own")
        self.open(Picker(self, "Play with no GM", [*self._encounters(start), own]))

    def _encounters(self, start: Callable[[str], object]) -> list[Item]:
        return [
            Item(
                each.title,
                partial(start, str(each.path)),
                detail=each.summary,
                group=_game_name(each.system),
                alias=each.name,
            )
            for each in encounters.bundled()
        ]

    def _build(self) -> None:
        from encounter_tui.ui.builder import menu

        menu.new(self)

    def _party(self) -> None:
        from encounter_tui.ui import party

        party.choose(self)

    def _prepare(self) -> None:
        from encounter_tui.ui.builder import menu

        menu.offer(self)

    def _files(self, start: Callable[[str], object]) -> None:
        self.choose_file("Open a file", start, ("*.toml", f"*{opening.SUFFIX}"))

    def choose_file(self, title: str, then: Callable[[str], object], patterns: tuple[str, ...] = ("*.toml",)) -> None:
        """A file in the current folder, or a path that is typed."""
        found = sorted(path for pattern in patterns for path in Path().glob(pattern) if path.name != "pyproject.toml")
        items = [Item(printable(path.name), partial(then, str(path))) for path in found]
        lines = ["Pick one from this folder, or type a path." if items else "Type a path."]
        self.open(Picker(self, title, items, typed=then, lines=lines))

    def _unprepared(self) -> None:
        lines = ["Their names, with commas between. Players keep their own sheets and roll their own dice."]
        self.open(Ask(self, "Who are the heroes?", self._choose_game, lines=lines))

    def _choose_game(self, typed: str) -> None:
        names = [name.strip() for name in re.split("[,;]", typed) if name.strip()]
        items = [Item(_game_name(system), partial(self._improvise, names, system)) for system in systems.NAMES]
        self.open(Picker(self, "Which game?", items, lines=[f"Heroes: {' · '.join(names)}"]))

    def _improvise(self, names: list[str], system: str) -> None:
        try:
            game = self.play(opening.improvise(names, system=system))
        except Refusal:
            self.dialogs.pop()
            raise
        keys = {choice.id: choice.key or f":{choice.id}" for choice in game.play.sight.commands}
        game.tell(f"Now the foes: {keys['create']} makes one up, and {keys['add']} adds some from the library.")


def offer_edits(game: GamePage, edits: Edits) -> None:
    """Says what has changed in a resumed game's files, and asks what to do. Esc puts the question off."""
    save = game.table.save

    def take() -> None:
        if game.play.submit(COMMAND, game.play.sight.moment):
            game.tell("The edits are taken in. Undo takes them back.")

    def go_on() -> None:
        game.dialogs.clear()
        with suppress(Refusal):  # it is only asked again
            save.pass_over(edits.mark)

    def afresh() -> None:
        game.host.show(GamePage(game.host, Table(opening.afresh(save))))

    items = [
        *(() if edits.trouble else [Item("Take the edits in", take, detail="wounds and positions stay")]),
        Item("Go on without them", go_on, detail=f":{COMMAND} takes them in later"),
        Item("Start afresh", afresh, detail="the old game is kept"),
    ]
    game.open(_Offer(game, edits.headline, items, edits.trouble.split("\n") if edits.trouble else edits.changes))


class _Offer(Picker):
    """However many the changes, the choices stay in view."""

    place = "body"

    def __init__(self, page: GamePage, title: str, items: Sequence[Item], changes: Sequence[str]) -> None:
        super().__init__(page, title, items)
        self._changes = changes

    def draw(self, width: int, height: int) -> list[Line]:
        shown = list(self._changes[:height])
        while shown and len(paragraphs(shown, "plain", width)) > height - len(self.items) - 3:
            shown.pop()
        more = len(self._changes) - len(shown)
        self._lines = [*shown, *([f"And {more} more."] if more else []), ""]
        return super().draw(width, height)


def _when(played: datetime) -> str:
    now = datetime.now()
    if day := {0: "today", 1: "yesterday"}.get((now.date() - played.date()).days):
        return f"{day} {played:%H:%M}"
    return f"{played.day} {played:%b %H:%M}" if played.year == now.year else f"{played.day} {played:%b %Y}"


def _game_name(system: str) -> str:
    try:
        return systems.load(system).title
    except (Refusal, ImportError):
        return printable(system)


class _Front(Picker):
    """The first list, which Esc does not leave."""

    def hints(self) -> list[Line]:
        return (
            [*super().hints()[:-2], self.page.host.settings.keys.hint("quit")]
            if not self.editor.text
            else [hint("esc", "clear")]
        )

    def press(self, key: str) -> None:
        action = None if self.editor.text else self.page.host.settings.keys.action(key)
        if action == "quit":
            self.page.host.stop()
        elif action == "themes":
            self.page.open(ThemePicker(self.page))
        else:
            super().press(key)
            if self.page.dialog is not self:
                self.back()

    def back(self) -> None:
        """Clears the filter, and keeps the cursor where it was."""
        item = self.current
        self.editor.set("")
        self._filter()
        self.cursor = self.shown.index(item) if item else 0
