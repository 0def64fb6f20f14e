"""Bringing a party file up to date with a game, with its comments and its absent members left as they are."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import lay_out
from encounter_tui.engine.files.typed import Sheet, Typed
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.system import System
from encounter_tui.prep.party import party_of, written
from encounter_tui.store import parties
from encounter_tui.store.text import guessing, tidy, toml

Table = Mapping[str, Any]
_PASSING = ("now", "conditions")
"""Keys that play always has the last word on."""


@dataclass(frozen=True)
class Update:
    path: Path
    text: str
    members: tuple[str, ...]
    """The heroes of the game whom the file has."""
    changed: dict[str, list[str]]
    """The keys that change, by member."""
    disputed: dict[str, list[str]]
    """The keys in which the file has a value that did not come from this scene, as after an edit."""


@dataclass(frozen=True)
class _Change:
    cast: str
    typed: Typed | None
    """Where the file lists this member, if it does."""
    old: Table
    new: Table


@dataclass(frozen=True)
class PartyFile:
    path: Path
    system: System
    shelf: Shelf
    past: Callable[[], Iterable[State]] | None = None
    """The game's earlier states. A value that the file has from one of them is no edit. Without them, only
    the values that the scene began with are known."""

    def update(self, state: State, *, whole: bool = False, overrule: bool = False) -> Update:
        """With `overrule`, the game wins every dispute. With `whole`, heroes who joined are added as well, and
        those who left are taken out."""
        document = guessing.read(self.path, self.system.name, self.shelf, scene=False)
        had, listed = self._members(document), self._listed(document)
        heroes = [who for who in state.combatants.values() if who.hero]
        changes, disputed, members = list[_Change](), {}, []
        fresh = lay_out(self.system, {}, self.shelf, party_of(self.system, state, self.shelf))
        again = {who.name: who for who in fresh.present()}
        for who in (who for who in heroes if not who.removed):
            key = next((key for key in _names(who) if key in had), "")
            own = [listed[key] for key in _names(who) if key in listed]
            if not (whole or (key and own)):
                continue
            # As a file would give them back, so that a second update finds nothing new.
            (cast, new), old = written(self.system, fresh, again[who.name], self.shelf), had.get(key, {})
            if key and not overrule and (keys := self._disputed(state, who, old, new)):
                disputed[who.name] = [_both_ways(key, old, new) for key in keys]
                new = {**stock.without(new, *keys), **{name: old[name] for name in keys if name in old}}
            members.append(who.name)
            changes.append(_Change(cast, own[0] if own else None, old, new))
        staying = [change.typed for change in changes]
        left = [listed[key] for who in heroes if whole and who.removed for key in _names(who) if key in listed]
        gone = [typed for typed in left if typed not in staying]
        changed = {each.new["name"]: keys for each in changes if (keys := _differences(each.old, each.new))}
        text = self._text(document, changes, gone) if changed or gone else document.text
        return Update(self.path, text, tuple(members), changed, disputed)

    def _members(self, document: toml.Document) -> dict[str, Table]:
        """Each as the app would write them, by folded name, so that only a real difference counts."""
        party = parties.checked(document, self.path, self.system, self.shelf)
        state = lay_out(self.system, {}, self.shelf, party)
        return {fold(who.name): written(self.system, state, who, self.shelf)[1] for who in state.present()}

    def _listed(self, document: toml.Document) -> dict[str, Typed]:
        top = Sheet(document.typed or Typed.of(document.tables))
        items = [item for key in ("heroes", *self.system.casts) if (found := top.get(key)) for item in found.items]
        return {fold(stock.name_in(item.plain()) if item.is_table else item.text): item for item in items}

    def _disputed(self, state: State, who: Combatant, old: Table, new: Table) -> list[str]:
        if (fresh := state.roster.get(who.stock)) is None:
            return []
        began = written(self.system, state, fresh.but(name=who.stock), self.shelf)[1]
        keys = [key for key in _differences(old, new) if key not in _PASSING]
        played = {key for key in keys if began.get(key) != new.get(key)}
        edited, last = {key for key in played if self.past or began.get(key) != old.get(key)}, who
        for earlier in self.past() if self.past and edited else ():
            if (then := earlier.combatants.get(who.id)) and then != last:
                had, last = written(self.system, earlier, then, self.shelf)[1], then
                if not (edited := {key for key in edited if had.get(key) != old.get(key)}):
                    break
        return [key for key in keys if key in edited or key not in played]

    def _text(self, document: toml.Document, changes: list[_Change], gone: list[Typed]) -> str:
        """Changes as little as it can. A member who then does not read back as they are is written out in full."""
        in_full: set[str] = set()
        for _ in range(2):
            text = _amended(document, changes, gone, in_full)
            back: dict[str, Table] = {}
            with suppress(Refusal):
                again = toml.parse(text, str(self.path))
                back = self._members(guessing.understood(again, self.system.name, self.shelf, scene=False))
            wrong = {each.new["name"] for each in changes if back.get(fold(each.new["name"])) != each.new}
            if back and not wrong:
                return text
            in_full = wrong
        mend = "Write the party to a new file instead."
        raise Refusal("cannot-write", f"{self.path} cannot be updated in place, and is left as it was. {mend}")


def _names(who: Combatant) -> list[str]:
    """A hero who was renamed is still the one whom the file names."""
    return [fold(who.name), fold(who.stock)]


def _both_ways(key: str, old: Table, new: Table) -> str:
    figures = isinstance(old.get(key), int) and isinstance(new.get(key), int)
    return f"{key} ({old[key]} there, {new[key]} in the game)" if figures else key


def _differences(old: Table, new: Table) -> list[str]:
    return [key for key in dict.fromkeys((*new, *old)) if old.get(key) != new.get(key)]


def _amended(document: toml.Document, changes: list[_Change], gone: list[Typed], in_full: set[str]) -> str:
    from encounter_tui.store.text.amending import Amendment  # slow to import

    file = Amendment(document)
    changing = [each.typed for each in changes if each.old != each.new]
    for each in changes:
        typed = each.typed
        if typed and typed in changing and sum(other.typed is typed for other in changes) > 1:
            # One table made several, who now differ.
            file.drop(typed.place)
            file.add(each.cast, each.new)
        elif each.old == each.new:
            continue
        elif typed is None:
            file.add(each.cast, each.new)
        elif not file.is_table(typed):
            file.drop(typed.place)
            file.add(each.cast, each.new)
        elif each.new["name"] in in_full:
            file.rewrite(typed, each.new)
        else:
            file.change(typed, each.old, each.new)
    for typed in gone:
        file.drop(typed.place)
    return file.text()


def files_of(source: str, system: System) -> list[Path]:
    """The party files that a game's encounter names, each after those that it builds on."""

    def named(path: Path, chain: tuple[Path, ...]) -> Iterator[Path]:
        tables = guessing.read(path, system.name, scene=not chain).tables
        for name in stock.as_list(stock.given(tables, "party")):
            if (found := parties.find(str(name), path.parent).resolve()) not in (*chain, path):
                yield from named(found, (*chain, path))
                yield found

    return list(dict.fromkeys(named(path, ()))) if (path := Path(source)).is_absolute() and path.is_file() else []


def party_text(path: Path | None, system: System, state: State, shelf: Shelf) -> str:
    """The heroes as a party file. If `path` is this party's own, it keeps its comments and its absent members.

    One that names them but cannot be read is refused, since whoever else is in it would be lost.
    """
    fresh = tidy.dumps(party_of(system, state, shelf))
    if not (path and path.is_file()):
        return fresh
    names = {name for who in state.combatants.values() if who.hero for name in _names(who)}
    try:
        party = parties.read(path, system, shelf)
    except Refusal as refusal:
        with suppress(toml.BadFile):
            text = fold(toml.read_text(path))
            if any(name in text for name in names):
                mend = f"{path} is left as it was, so that nobody in it is lost. Mend it, or choose another name."
                raise Refusal("bad-file", f"{refusal.message}\n{mend}") from None
        return fresh
    if not any(fold(stock.name_in(table)) in names for cast in system.casts for table in party[cast]):
        return fresh
    return PartyFile(path, system, shelf).update(state, whole=True, overrule=True).text
