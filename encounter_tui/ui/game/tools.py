"""What the app's own keys and words open."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import listed
from encounter_tui.table.offers.foremost import MOST
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.dialogs.themes import ThemePicker
from encounter_tui.ui.game import dialogue
from encounter_tui.ui.game.menus import Menu, contents
from encounter_tui.ui.game.picking import Picking
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.game.sheets import Sheets
from encounter_tui.ui.game.story.exporting import export, export_line, export_party, update_party
from encounter_tui.ui.game.story.searching import Search
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.keys import APP, MENUS

_NOW = "What can be done now"
_WORDS = {"who": ("Who is connected", "The other seats.")}
"""The GM's own words that have no key, for the table's menu and the help: each with its label, and what it does."""


class Help(Picker):
    """At first the keys that are hinted, and the menus. Typing finds anything, and says why if it cannot be done."""

    place = "body"
    numbered = False
    widest_label = 22

    def __init__(self, play: Play, own: Mapping[str, Item]) -> None:
        sight, keys, picking = play.sight, play.page.host.settings.keys, Picking(play)
        now = [sight.default.but(key="enter")] if sight.default else []
        now += [choice.but(key=choice.key or "esc") if choice is sight.cancel else choice for choice in sight.choices]
        commands = {
            each.id: replace(
                picking.item(each.but(key="") if each.key in sight.shadowed else each, each.group), alias=each.id
            )
            for each in sorted(sight.commands, key=lambda each: bool(each.blocked))
            if each.id not in APP
        }
        answers = [picking.item(choice, "Now") for choice in now]
        every = [*answers, *(item for item in commands.values() if not item.blocked), *own.values()]
        self._title = f"{_NOW}. Type to find any of {len(commands) + len(own)} commands"
        super().__init__(play.page, self._title, [*every, *(item for item in commands.values() if item.blocked)])
        hinted = (replace(commands[each.id], group="Now") for part in dialogue.commands(sight, keys) for each in part)
        self.shown = self._brief = [
            *[*(item for item in answers if item.key), *hinted][:MOST],
            *(replace(own[id], group="Menus") for id in (*MENUS, "command")),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        self.title = self._title if len(self._title) + 2 <= width else _NOW
        return super().draw(width, height)

    def _filter(self) -> None:
        super()._filter()
        if not self.editor.text.strip():
            self.shown = self._brief


@dataclass(frozen=True)
class Tools:
    play: Play
    act: Callable[[str], None]
    """Does what any of the app's own keys stands for."""
    company: Callable[[], Sequence[str]]

    def open(self, action: str) -> None:
        play, page = self.play, self.play.page
        tools: dict[str, Callable[[], None]] = {
            "help": self._help,
            **{id: partial(self._menu, id) for id in MENUS},
            "sheet": lambda: page.open(Sheets(play)),
            "search": lambda: page.open(Search(play)),
            "themes": lambda: page.open(ThemePicker(page)),
            "update-party": lambda: update_party(page, play.table),
            "export": lambda: export(page, play.table),
        }
        tools[action]()

    def own_word(self, word: str, rest: str) -> None:
        """A command that is the app's, and not the game's."""
        page, table = self.play.page, self.play.table
        if word == "theme" and rest:
            page.host.settings.keep(rest)
        elif word == "export" and rest:
            export_line(page, table, rest)
        elif word == "party" and rest.strip().casefold() == "update":
            update_party(page, table)
        elif word == "party":
            export_party(page, table)
        elif word == "who":
            self._who()
        elif word == "home" and table.seat.remote:
            raise Refusal("not-yours", "This seat has no home screen. `quit` leaves the table.")
        elif word == "home":
            page.host.go_home()
        elif word == "quit":
            page.host.stop()
        else:
            self.open("themes" if word == "theme" else word)

    def _own(self) -> dict[str, Item]:
        """What the app itself does for this seat."""
        play, keys = self.play, self.play.page.host.settings.keys

        def item(label: str, help: str, key: str, run: Callable[[], None]) -> Item:
            def alone() -> None:
                play.page.dialogs.clear()
                run()

            return Item(label, alone, detail=help, key=key, group="The app")

        items = {
            id: item(binding.label.capitalize(), binding.help, keys.app[id], partial(self.act, id))
            for id, binding in APP.items()
            if play.may(id) and id not in ("help", "force")
        }
        for word, (label, help) in _WORDS.items() if play.table.viewer.gm else ():
            items[word] = item(label, help, "", partial(self.own_word, word, ""))
        return items

    def _help(self) -> None:
        self.play.page.open(Help(self.play, self._own()))

    def _menu(self, id: str) -> None:
        play, sight = self.play, self.play.sight
        if id == "more" and sight.question and sight.choices:
            # Those with no key come first, since the list is the only way to them.
            choices = sorted(sight.choices, key=lambda choice: (choice is sight.cancel, bool(choice.key)))
            Picking(play).offer(dialogue.title(sight) or "On offer", choices)
            return
        own = [item for name, item in self._own().items() if name not in (*MENUS, "panes")]
        menus = contents(play, own)
        if id in menus or id == "more":
            play.page.open(Menu(play, menus, id if id in menus else next(iter(menus))))
        else:
            play.page.tell(f"This seat has nothing under {MENUS[id]} now.", "dim")

    def _who(self) -> None:
        if self.play.table.viewer.role == "spectator":
            raise Refusal("not-yours", "`who` is for the GM and the players.")
        page, company = self.play.page, self.company()
        page.dialogs.clear()
        page.tell(f"Connected: {listed(company, most=50)}." if company else "Nobody else is connected.", "note")
