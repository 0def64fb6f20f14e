"""Which key does what. `keys.toml` in the config folder overrides any of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from encounter_tui.engine.conform import Problem
from encounter_tui.engine.names import nearest
from encounter_tui.engine.views.questions import Choice
from encounter_tui.store import folders, toml
from encounter_tui.ui.look.text import Line, fit, flow, gap, marked


class Binding(NamedTuple):
    key: str
    label: str
    help: str


APP = {
    "help": Binding("?", "all keys", "List everything that can be done now."),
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
    "themes": Binding(",", "themes", "Choose the colours."),
    "quit": Binding("q", "quit", "Leave the game. It is already saved."),
    "more": Binding("space", "more", "List every choice now on offer."),
    "force": Binding("!", "overrule", "Run what was just refused, in spite of the rules."),
}
_BINDABLE = re.compile(r"[^\s0-9]|space|tab|backspace|delete|insert|f[1-9]|f1[0-2]|ctrl\+[abd-gk-ln-y]")


@dataclass(frozen=True)
class Keymap:
    app: dict[str, str] = field(default_factory=lambda: {id: binding.key for id, binding in APP.items()})
    game: dict[str, str] = field(default_factory=dict)

    def action(self, key: str) -> str | None:
        return next((id for id, bound in self.app.items() if bound == key), None)

    def bound(self, choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
        """The choices with the keys that they have here. One whose key was given to another has none."""
        taken = {*self.app.values(), *(self.game[choice.id] for choice in choices if choice.id in self.game)}
        keys = (self.game.get(choice.id, "" if choice.key in taken else choice.key) for choice in choices)
        return tuple(
            choice if key == choice.key else choice.but(key=key) for choice, key in zip(choices, keys, strict=True)
        )

    def hint(self, id: str) -> Line:
        return hint(self.app[id], APP[id].label)


def hint(key: str, label: str, detail: str = "") -> Line:
    """A key and what it does, as the footer shows them."""
    line = [(key, "key"), (f" {label}", "plain")]
    return [*line, (f" ({detail})", "dim")] if detail else line


def footer(hints: Sequence[Line], width: int) -> Line:
    """The bottom line, with as many of the hints as fit."""
    return marked(fit([gap(1), *(flow(hints, width - 2, 1) or [[]])[0]], width), "bar")


def load() -> Keymap:
    """The GM's keys, or a BadFile with every problem."""
    path = folders.config() / "keys.toml"
    if not path.exists():
        return Keymap()
    document, keymap = toml.read(path), Keymap()
    problems = []
    given: dict[tuple[str, str], str] = {}
    for name, table in document.tables.items():
        if name not in ("app", "game") or not isinstance(table, dict):
            problems.append(Problem((name,), f'"{name}" has no place here. Keys go under [app] or [game].'))
            continue
        for id, key in table.items():
            if name == "app" and id not in APP:
                problems.append(Problem((name, id), f'The app has no key named "{id}". {nearest(id, APP)}'))
            elif not (isinstance(key, str) and key.isprintable() and _BINDABLE.fullmatch(key)):
                mend = 'Give one letter or sign, or a name such as "space", "f2" or "ctrl+r".'
                problems.append(Problem((name, id), f'"{key}" cannot be bound. {mend}'))
            else:
                given[name, id] = (keymap.app if name == "app" else keymap.game)[id] = key
    for (name, id), key in given.items():
        if other := next((each for each in APP if keymap.app[each] == key and ("app", each) != (name, id)), None):
            problems.append(Problem((name, id), f'"{key}" is the key of {other}. Give {other} another under [app].'))
    if problems:
        raise document.refusal(problems)
    return keymap
