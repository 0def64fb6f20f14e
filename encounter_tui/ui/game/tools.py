"""What the app's own keys and words open."""

from collections.abc import Callable
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import listed
from encounter_tui.ui.dialogs.picker import Item, Picker
from encounter_tui.ui.dialogs.themes import ThemePicker
from encounter_tui.ui.game import dialogue
from encounter_tui.ui.game.exporting import export, export_line, export_party
from encounter_tui.ui.game.page import GamePage
from encounter_tui.ui.game.picking import Picking
from encounter_tui.ui.game.searching import Search
from encounter_tui.ui.game.sheets import Sheets
from encounter_tui.ui.pages.keys import APP


class Help(Picker):
    """Everything that can be done now, with its key. Any of it can be run from here."""

    place = "body"
    numbered = False
    widest_label = 22

    def __init__(self, game: GamePage) -> None:
        sight, keys, picking = game.sight, game.host.settings.keys, Picking(game)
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
                partial(self._act, game, id),
                detail=binding.help,
                key=keys.app[id],
                group="The app",
            )
            for id, binding in APP.items()
            if game.may(id) and id not in ("help", "more", "force")
        ]
        if game.table.viewer.gm:
            items.append(Item("Who is connected", partial(_who, game), detail="The other seats.", group="The app"))
        items += [picking.item(each, f"{each.group}, with no key") for each in usable if not each.key]
        items += [picking.item(each, "Not now") for each in commands if each.blocked]
        super().__init__(game, "What can be done now", items)

    def _act(self, game: GamePage, action: str) -> None:
        self.back()
        game.act(action)


def _more(game: GamePage) -> None:
    """Those with no key come first, since the list is the only way to them."""
    sight = game.sight
    choices = sorted(sight.choices, key=lambda choice: (choice is sight.cancel, bool(choice.key)))
    if choices:
        Picking(game).offer(dialogue.title(sight) or "On offer", choices)
    else:
        game.open(Help(game))


def _who(game: GamePage) -> None:
    if not game.table.viewer.gm:
        raise Refusal("not-yours", "`who` is for the GM.")
    game.dialogs.clear()
    game.tell(f"Connected: {listed(game.company, most=50)}." if game.company else "Nobody else is connected.", "note")


def own_word(game: GamePage, word: str, rest: str) -> None:
    """A command that is the app's, and not the game's."""
    if word == "theme" and rest:
        game.host.settings.keep(rest)
    elif word == "export" and rest:
        export_line(game, rest)
    elif word == "party":
        export_party(game)
    elif word == "who":
        _who(game)
    elif word == "home" and game.remote:
        raise Refusal("not-yours", "This seat has no home screen. `quit` leaves the table.")
    elif word == "home":
        game.host.go_home()
    elif word == "quit":
        game.host.stop()
    else:
        game.act("themes" if word == "theme" else word)


TOOLS: dict[str, Callable[[GamePage], None]] = {
    "help": lambda game: game.open(Help(game)),
    "more": _more,
    "sheet": lambda game: game.open(Sheets(game)),
    "search": lambda game: game.open(Search(game)),
    "themes": lambda game: game.open(ThemePicker(game)),
    "export": export,
}
