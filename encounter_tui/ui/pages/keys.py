"""Which key does what. `keys.toml` in the config folder overrides any of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from encounter_tui.engine.names import fold_key
from encounter_tui.engine.views.questions import Choice
from encounter_tui.ui.look.text import Line, fit, flow, gap, marked


class Binding(NamedTuple):
    key: str
    label: str
    help: str


APP = {
    "help": Binding("?", "help", "Explain the keys, and find any command by typing."),
    "command": Binding(":", "command", "Type a command."),
    "undo": Binding("u", "undo", "Take back one command."),
    "undo-action": Binding("U", "undo action", "Take back a whole action."),
    "redo": Binding("y", "redo", "Bring back one undone command."),
    "redo-action": Binding("Y", "redo action", "Bring back a whole undone action."),
    "sheet": Binding("i", "sheet", "Show the sheet of whoever is selected or acting."),
    "panes": Binding("tab", "panes", "Move among the panes, to scroll one or to correct an entry."),
    "search": Binding("/", "search", "Search the transcript."),
    "export": Binding("x", "export", "Write the transcript as Markdown, or copy it."),
    "update-party": Binding("ctrl+s", "update the party", "Bring the party file up to date with this game."),
    "host": Binding("@", "host", "Invite players, by ssh or in a browser, and give out heroes."),
    "themes": Binding(",", "themes", "Choose the colours."),
    "quit": Binding("q", "quit", "Leave the game. It is already saved."),
    "more": Binding("space", "actions", "What can be done in a turn, or every answer to a question."),
    "rulings": Binding(";", "rulings", "Hurt, heal, place or change someone."),
    "scene-menu": Binding(".", "scene", "Bring in people, zones, timers and tables, or move on."),
    "table-menu": Binding("-", "table", "Notes, dice, sheets, the transcript and the other seats."),
    "force": Binding("!", "overrule", "Run what was just refused, in spite of the rules."),
}
MENUS = {id: APP[id].label for id in ("more", "rulings", "scene-menu", "table-menu")}


@dataclass(frozen=True)
class Keymap:
    app: dict[str, str] = field(default_factory=lambda: {id: binding.key for id, binding in APP.items()})
    game: dict[str, str] = field(default_factory=dict)
    """By each name as it is folded."""
    also: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """Each key after a command's first, with the table and the name of all that it is given to."""

    def action(self, key: str) -> str | None:
        further = (id for part, id in self.also.get(key, ()) if part == "app")
        return next((id for id, bound in self.app.items() if bound == key), None) or next(further, None)

    def first(self, key: str, choices: Iterable[Choice]) -> str:
        """The key that is shown for whatever this one is also given to."""
        if key not in self.also:
            return key
        if action := self.action(key):
            return self.app[action]
        names = [name for _, name in self.also[key]]
        return next((choice.key for choice in choices if fold_key(choice.id) in names), key)

    def bound(self, choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
        """The choices with the keys that they have here. One whose key was given to another has none."""
        own = {each.id: self.game[id] for each in choices if self.game and (id := fold_key(each.id)) in self.game}
        named = {("game", fold_key(id)) for id in own}
        further = (key for key, given in self.also.items() if self.action(key) or named.intersection(given))
        taken = {*self.app.values(), *own.values(), *further}
        return tuple(
            [each.but(key=own.get(each.id, "")) if each.id in own or each.key in taken else each for each in choices]
        )

    def hint(self, id: str) -> Line:
        return hint(self.app[id], APP[id].label)


class Hinted(str):
    """Text that remembers the key, or the several keys, that a click on it stands for."""

    keys: str

    def __new__(cls, text: str, keys: str) -> Self:
        hinted = super().__new__(cls, text)
        hinted.keys = keys
        return hinted


def hint(key: str, label: str, detail: str = "") -> Line:
    """A key and what it does, as the footer shows them."""
    spans = ((key, "key"), (f" {label}", "plain"), (f" ({detail})" if detail else "", "dim"))
    return [(Hinted(text, key), role) for text, role in spans if text]


def footer(hints: Sequence[Line], width: int, last: Line | None = None) -> Line:
    """The bottom line, with as many of the hints as fit. Room is made for `last`."""
    return marked(fit([gap(1), *(flow(hints, width - 2, 1, last) or [[]])[0]], width), "bar")
