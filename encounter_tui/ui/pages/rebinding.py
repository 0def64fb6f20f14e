"""Reads `keys.toml`, and finds its mistakes and clashes."""

import re
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from encounter_tui import systems
from encounter_tui.engine.conform import Problem
from encounter_tui.engine.names import fold_key, nearest
from encounter_tui.engine.system import System
from encounter_tui.store.text import toml
from encounter_tui.ui.pages.keys import APP, Keymap

_BINDABLE = re.compile(r"[^\s0-9]|space|tab|backspace|delete|insert|f[1-9]|f1[0-2]|ctrl\+[abd-gk-ln-y]")
_APP = {fold_key(id): id for id in APP}
_ALSO_CALLED = {"spacebar": "space", "del": "delete", "ins": "insert"}
_TAKEN = {"c": "quits", "h": "is Backspace", "i": "is Tab", "j": "is Enter", "m": "is Enter", "z": "suspends"}
_YIELDING = ("rulings", "scene-menu", "table-menu", "host")
"""Newer than some files, which may have given their keys away. Each can still be reached through the menus."""


class KeysFile:
    def __init__(self, path: Path) -> None:
        """Raises a BadFile with every problem that does not depend on the game."""
        self._document = toml.read(path)
        self.keymap = Keymap()
        self._given: list[tuple[str, str, str]] = []
        """Each key that is given, after its table and its name as that was typed."""
        self._checked: set[str] = set()
        problems = list(toml.twice(self._document.tables))
        for name, table in self._document.tables.items():
            if (part := fold_key(name)) in ("app", "game") and isinstance(table, dict):
                problems += toml.twice(table, part)
                for id, key in table.items():
                    if why := self._bind(part, id, key):
                        problems.append(Problem((part, id), why))
            else:
                problems.append(Problem((name,), f'"{name}" has no place here. Keys go under [app] or [game].'))
        problems += self._app_clashes()
        if problems:
            raise self._document.refusal(problems)

    def _bind(self, part: str, id: str, typed: object) -> str:
        """Why it cannot be bound, if so."""
        if part == "app" and fold_key(id) not in _APP:
            return f'The app has no key named "{id}". {nearest(id, APP)}'
        several = (typed or [""]) if isinstance(typed, list) else [typed]
        if why := next(filter(None, (_fault(each, needed=part == "app" or len(several) > 1) for each in several)), ""):
            return why
        first, *others = keys = dict.fromkeys(_key(str(each)) for each in several)
        self._given += ((part, id, key) for key in keys)
        name = _APP[fold_key(id)] if part == "app" else fold_key(id)
        (self.keymap.app if part == "app" else self.keymap.game)[name] = first
        for key in others:
            self.keymap.also.setdefault(key, []).append((part, name))
        return ""

    def _keys(self, part: str, name: str, first: str) -> list[str]:
        return [first, *(key for key, given in self.keymap.also.items() if (part, name) in given)]

    def _app_clashes(self) -> Iterator[Problem]:
        named = {_APP[fold_key(id)] for part, id, _ in self._given if part == "app"}
        for part, id, key in self._given:
            for other, first in self.keymap.app.items():
                if not key or key not in self._keys("app", other, first):
                    continue
                if other in _YIELDING and other not in named:
                    self.keymap.app[other] = ""
                elif ("app", fold_key(other)) != (part, fold_key(id)):
                    yield Problem((part, id), f'"{key}" is the key of {other}. Give {other} another under [app].')

    def doubts(self, system: System) -> str:
        """What is amiss in this game, the first time that it is played. The file stays in force."""
        problems = [] if system.name in self._checked else [*self._unknown(system), *self._clashes(system)]
        self._checked.add(system.name)
        return self._document.refusal(problems).message if problems else ""

    def _unknown(self, system: System) -> Iterator[Problem]:
        """One file serves every game, so a name need only belong to one of them."""
        for part, id in dict.fromkeys((part, id) for part, id, _ in self._given):
            if part == "app" or _has(system, id):
                continue
            if not any(_has(systems.load(game), id) for game in systems.NAMES):
                mend = "It goes under [app]." if fold_key(id) in _APP else nearest(id, _names(system))
                yield Problem((part, id), f'No game has a command named "{id}". {mend}')

    def _clashes(self, system: System) -> Iterator[Problem]:
        """An answer may share a key with a command, which it hides only while its question is open."""
        commands = {fold_key(name): command for name, command in system.commands.items()}
        keys = {name: self._keys("game", name, self.keymap.game.get(name, each.key)) for name, each in commands.items()}
        said: set[frozenset[str]] = set()
        for part, id, key in reversed(self._given):
            own = commands.get(fold_key(id)) if part == "game" else None
            if not key or (part == "game" and not own):
                continue
            for name, other in commands.items():
                pair = frozenset((name, fold_key(id), f"={key}"))
                if key not in keys[name] or other is own or pair in said or (own and own.answers != other.answers):
                    continue
                if own and own.key == other.key == key:
                    continue  # the game itself has them share it
                said.add(pair)
                what = "is also given to" if name in self.keymap.game else "was the key of"
                mend = f'Give {other.name} another under [game], or "" for none.'
                yield Problem((part, id), f'"{key}" {what} {other.name}. {mend}')


def _names(system: System) -> list[str]:
    return [*system.commands, *systems.answers(system.name)]


def _has(system: System, id: str) -> bool:
    spellings = (fold_key(id), re.sub("[0-9]+$", "n", fold_key(id)))
    return any(fold_key(name) in spellings for name in _names(system))


def _fault(typed: object, *, needed: bool) -> str:
    """Why this is no key that can be bound, if so."""
    key = _key(typed) if isinstance(typed, str) else "0"
    if key.startswith("ctrl+") and key[5:] in _TAKEN:
        return f'"{typed}" cannot be bound, since in a terminal it {_TAKEN[key[5:]]}. Give another.'
    if (key or needed) and not (key.isprintable() and _BINDABLE.fullmatch(key)):
        return f'"{typed}" cannot be bound. Give one letter or sign, or a name such as "space", "f2" or "ctrl+r".'
    return ""


def _key(typed: str) -> str:
    """As the terminal names it. Only a letter on its own keeps its case."""
    if len(key := normalize("NFC", typed).strip() or (typed and "space")) <= 1:
        return key
    key = "".join(key.casefold().split())
    if shifted := re.fullmatch(r"shift[+-]([^\W\d_])", key):
        return shifted[1].upper()
    return _ALSO_CALLED.get(key) or re.sub(r"^(?:(?:ctrl|control|ctl|c)[+-]|\^)(?=[a-z]$)", "ctrl+", key)
