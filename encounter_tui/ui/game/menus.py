"""The four menus, which between them have everything that can be done now."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from string import ascii_letters, digits

from encounter_tui.engine.params import Who
from encounter_tui.engine.views.questions import Choice
from encounter_tui.ui.dialogs.letters import Letters
from encounter_tui.ui.dialogs.picker import Item
from encounter_tui.ui.game.picking import Picking
from encounter_tui.ui.game.play import Play
from encounter_tui.ui.game.sight import Sight
from encounter_tui.ui.look.text import Line
from encounter_tui.ui.pages.keys import APP, MENUS, hint

_BY_GROUP = {"Scene": "scene-menu", **dict.fromkeys(("Dice", "Notes", "History", "Table"), "table-menu")}
_ONLY_HERE = "Only from this menu"


def _menu_of(sight: Sight, choice: Choice) -> str:
    """A ruling is the scene's unless it is about someone, or has a sign for its key, as a pool does."""
    if choice.group != "Rulings":
        return "scene-menu" if choice.id == "scene" else _BY_GROUP.get(choice.group, "more")
    command = sight.guide.system.commands[choice.id]
    personal = any(isinstance(param, Who) for param in command.params[:1])
    return "rulings" if personal or (command.key and not command.key.isupper()) else "scene-menu"


def lettered(items: Sequence[Item], reserved: set[str]) -> list[Item]:
    """Those that can be used, each with a key: its own, or else a letter that only the menu knows.

    Letters are dealt to the blocked too, so that each keeps its letter from one moment to the next.
    """
    keyless = [at for at, item in enumerate(items) if not item.key]
    taken, dealt = {*reserved, *(item.key for item in items)}, dict[int, str]()

    def deal(places: Sequence[int], wanted: Callable[[str], str]) -> None:
        for at in places:
            free = (letter for letter in wanted(items[at].label) if letter in ascii_letters + digits)
            if at not in dealt and (letter := next((letter for letter in free if letter not in taken), "")):
                dealt[at] = letter
                taken.add(letter)

    deal(keyless, lambda label: label[0].lower())
    deal(keyless, lambda label: label[0].upper() + "".join(word[0] for word in label.lower().split() if len(word) > 3))
    deal(keyless, lambda label: label.lower() + label.upper())
    taken -= {letter for at, letter in dealt.items() if items[at].blocked}
    deal([at for at in keyless if not items[at].blocked], lambda _: ascii_letters + digits)
    inner = (replace(items[at], key=dealt.get(at, ""), group=_ONLY_HERE) for at in keyless)
    every = (*(replace(item, group="") for item in items if item.key), *sorted(inner, key=lambda item: item.label))
    return [item for item in every if not item.blocked]


def contents(play: Play, own: Sequence[Item]) -> dict[str, list[Item]]:
    """Each menu that has something in it. `own` are the app's items, which are the table's."""
    sight, picking, keys = play.sight, Picking(play), play.page.host.settings.keys
    menus: dict[str, list[Item]] = {id: [] for id in MENUS}
    offers = [] if sight.question else sorted(sight.choices, key=lambda choice: bool(choice.key))
    for number, offer in enumerate(offers, 1):
        shared = len(sight.on_key(offer.key)) > 1
        key = str(number) * (number < 10) if shared or not offer.key else offer.key
        menus["more"].append(replace(picking.item(offer), key=key))
    lines = {offer.line for offer in offers}
    for each in sight.commands:
        if each.id not in APP and each.line not in lines:
            key = "" if each.key in sight.shadowed else each.key
            menus[_menu_of(sight, each)].append(replace(picking.item(each), key=key))
    menus["table-menu"] += own
    reserved = {*keys.app.values(), *keys.also}
    return {id: shown for id, items in menus.items() if (shown := lettered(items, reserved))}


class Menu(Letters):
    def __init__(self, play: Play, menus: Mapping[str, Sequence[Item]], id: str) -> None:
        super().__init__(play.page, MENUS[id].capitalize(), menus[id])
        self._play = play
        self._menus = menus
        self._id = id

    def _beside(self, step: int) -> str:
        ring = list(self._menus)
        return ring[(ring.index(self._id) + step) % len(ring)]

    def hints(self) -> list[Line]:
        onward = [hint("tab", MENUS[self._beside(1)])] if len(self._menus) > 1 else []
        return [hint("↑↓ enter", "pick"), *onward, self.page.host.settings.keys.hint("help"), *super().hints()]

    def press(self, key: str) -> None:
        keys, sight = self.page.host.settings.keys, self._play.sight
        if step := {"tab": 1, "shift+tab": -1}.get(key):
            self.back()
            self.page.open(Menu(self._play, self._menus, self._beside(step)))
        else:
            super().press(keys.first(key, (*sight.choices, *sight.commands)))

    def other_key(self, key: str) -> None:
        """It means what it does outside the menu, except that the menu's own key only closes it."""
        self.back()
        if self.page.host.settings.keys.action(key) not in (self._id, "quit"):
            self.page.own_key(key)
