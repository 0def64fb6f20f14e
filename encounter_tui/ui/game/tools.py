"""What the app's own keys and words open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import listed
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.dialogs.themes import ThemePicker
from encounter_tui.ui.game import dialogue
from encounter_tui.ui.game.exporting import export, export_line, export_party, update_party
from encounter_tui.ui.game.picking import Picking
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.game.searching import Search
from encounter_tui.ui.game.sheets import Sheets
from encounter_tui.ui.pages.keys import APP


class Help(Picker):
    """Everything that can be done now, with its key. Any of it can be run from here."""

    place = "body"
    numbered = False
    widest_label = 22

    def __init__(self, play: Play, act: Callable[[str], None], who: Callable[[], None]) -> None:
        sight, keys, picking = play.sight, play.page.host.settings.keys, Picking(play)
        now = [sight.default.but(key="enter")] if sight.default else []
        now += [choice.but(key=choice.key or "esc") if choice is sight.cancel else choice for choice in sight.choices]
        commands = [
            each.but(key="") if each.key in sight.shadowed else each for each in sight.commands if each.id not in APP
        ]
        items = [picking.item(choice, "Now") for choice in now]
        usable = [each for each in commands if not each.blocked]
        items += [picking.item(each, each.group) for each in usable if each.key]
        items += [
            Item(
                binding.label.capitalize(),
                partial(self._act, act, id),
                detail=binding.help,
                key=keys.app[id],
                group="The app",
            )
            for id, binding in APP.items()
            if play.may(id) and id not in ("help", "more", "force")
        ]
        if play.table.viewer.gm:
            items.append(Item("Who is connected", who, detail="The other seats.", group="The app"))
        items += [picking.item(each, f"{each.group}, with no key") for each in usable if not each.key]
        items += [picking.item(each, "Not now") for each in commands if each.blocked]
        super().__init__(play.page, "What can be done now", items)

    def _act(self, act: Callable[[str], None], action: str) -> None:
        self.back()
        act(action)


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
            "more": self._more,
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

    def _help(self) -> None:
        self.play.page.open(Help(self.play, self.act, self._who))

    def _more(self) -> None:
        """Those with no key come first, since the list is the only way to them."""
        sight = self.play.sight
        choices = sorted(sight.choices, key=lambda choice: (choice is sight.cancel, bool(choice.key)))
        if choices:
            Picking(self.play).offer(dialogue.title(sight) or "On offer", choices)
        else:
            self._help()

    def _who(self) -> None:
        if not self.play.table.viewer.gm:
            raise Refusal("not-yours", "`who` is for the GM.")
        page, company = self.play.page, self.company()
        page.dialogs.clear()
        page.tell(f"Connected: {listed(company, most=50)}." if company else "Nobody else is connected.", "note")
