"""The four menus, which between them have everything that can be done now."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from string import ascii_letters, digits

from encounter_tui.engine.core.no_gm.chair import CHAIR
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
_WISHES: tuple[Callable[[str], str], ...] = (
    lambda label: label[0].lower(),
    lambda label: label[0].upper() + "".join(word[0] for word in label.lower().split() if len(word) > 3),
    lambda label: label.lower() + label.upper(),
    lambda _: ascii_letters + digits,
)
"""The letters that a label would like, best first."""


def _menu_of(sight: Sight, choice: Choice) -> str:
    """A ruling is the scene's unless it is about someone, or has a sign for its key, as a pool does."""
    if choice.group != "Rulings":
        return "scene-menu" if choice.id == "scene" else _BY_GROUP.get(choice.group, "more")
    command = sight.guide.system.commands[choice.id]
    personal = any(isinstance(param, Who) for param in command.params[:1])
    return "rulings" if personal or (command.key and not command.key.isupper()) else "scene-menu"


def _lettered(items: Sequence[Item], offers: Sequence[Item], reserved: set[str]) -> list[Item]:
    """The offers, and the items that can be used, each with its own key or else a letter that only the menu knows.

    Letters are first dealt as if nothing were blocked or offered, so that they last from one moment to the next.
    """
    keys = {at: item.key for at, item in enumerate(items) if item.key}

    def deal(places: Sequence[int], wanted: Callable[[str], str], kept_back: set[str]) -> None:
        for at in (at for at in places if at not in keys):
            free = {*ascii_letters, *digits} - kept_back - {*keys.values()}
            if letter := next((letter for letter in wanted(items[at].label) if letter in free), ""):
                keys[at] = letter

    for wanted in _WISHES[:-1]:
        deal(range(len(items)), wanted, reserved)
    offered = {offer.key for offer in offers}
    usable = [at for at, item in enumerate(items) if not item.blocked]
    keys = {at: key for at, key in keys.items() if key not in offered and (at in usable or items[at].key)}
    for wanted in _WISHES:
        deal(usable, wanted, reserved | offered)
    direct = [at for at in usable if keys.get(at) == items[at].key and not items[at].group]
    inner = (replace(items[at], key=keys.get(at, ""), group=_ONLY_HERE) for at in usable if at not in direct)
    return [*offers, *(items[at] for at in direct), *sorted(inner, key=lambda item: item.label)]


def contents(play: Play, own: Sequence[Item]) -> dict[str, list[Item]]:
    """Each menu that has something in it. `own` are the app's items, which are the table's."""
    sight, picking, keys = play.sight, Picking(play), play.page.host.settings.keys
    offered = [] if sight.question else sorted(sight.choices, key=lambda choice: bool(choice.key))
    offers = [
        replace(picking.item(offer), key=offer.key if offer.key and len(sight.on_key(offer.key)) == 1 else digit)
        for offer, digit in zip(offered, chain("123456789", repeat("")), strict=False)
    ]
    menus: dict[str, list[Item]] = {id: [] for id in MENUS}
    # A menu opens on its first item, and giving up the chair is the last thing that a GM came for.
    for each in sorted((each for each in sight.commands if each.id not in APP), key=lambda each: each.id == CHAIR):
        twin = any(each.line == offer.line or (each.id, each.label) == (offer.id, offer.label) for offer in offered)
        group = _ONLY_HERE if each.key in sight.shadowed else ""
        item = replace(picking.item(each), key=each.key, group=group, blocked="offered" if twin else each.blocked)
        menus[_menu_of(sight, each)].append(item)
    menus["table-menu"] += (replace(item, group="") for item in own)
    reserved = {*keys.app.values(), *keys.also}
    return {id: shown for id, items in menus.items() if (shown := _lettered(items, offers * (id == "more"), reserved))}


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
