"""Reads a file's commands through before play, to find their mistakes and keep what they need of the library.

A command may name someone who comes only later, so it is read on a stage that holds everyone who ever could.
What depends on how play goes, such as the conditions that `lift` may name, is left to play.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Call, Command, find, parse
from encounter_tui.engine.conform import Path, Problems, conformed
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import Layout, Party, collections_of
from encounter_tui.engine.files.stock import Raw
from encounter_tui.engine.names import exactly, fold, fold_key, quoted
from encounter_tui.engine.params import Context, Where, Who
from encounter_tui.engine.play import carry_out
from encounter_tui.engine.state import Combatant, State, Zone
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.procedures import triggers
from encounter_tui.procedures.each import around_name
from encounter_tui.procedures.tables import TableBlock

Line = tuple[Path, str]
_FOREKNOWN = ("add", "hurt", "option")
"""Every game's commands whose pick lists are all fixed by the files. `System.foreknown` has a game's own."""
_TRIED = ("condition", "create", "option", "set")
"""Those that read some of their words only as they run. `System.tried` has a game's own."""
_MISTAKES = ("unknown-name", "not-a-number", "bad-value", "bad-field", "bad-ending", "bad-file")
_MISSHAPEN = ("missing-argument", "extra-argument", "not-a-number", "out-of-range", "unknown-command", "not-for-each")
_BLANK = re.compile(r"\{([^{}]+)\}")
_MAKING = ("create", "rename", "zone")


def lines_in(raw: object, path: Path = ()) -> Iterator[Line]:
    """Every line of a `do`, at any depth of a file's tables."""
    pairs: Iterable[tuple[Any, Any]] = (
        raw.items() if isinstance(raw, dict) else enumerate(raw) if isinstance(raw, list) else ()
    )
    for key, value in pairs:
        if isinstance(key, str) and fold_key(key) == "do":
            yield from (
                ((*path, key, at), line) for at, line in enumerate(stock.as_list(value)) if isinstance(line, str)
            )
        else:
            yield from lines_in(value, (*path, key))


def _names_in(plain: object) -> Iterator[str]:
    if isinstance(plain, dict) and isinstance(name := plain.get("name"), str):
        yield name
    for each in plain.values() if isinstance(plain, dict) else plain if isinstance(plain, list | tuple) else ():
        yield from _names_in(each)


class _Noting(dict[str, Raw]):
    """A collection that remembers which entries are read."""

    def __init__(self, entries: Mapping[str, Raw]) -> None:
        super().__init__(entries)
        self.read: dict[str, Raw] = {}

    def __getitem__(self, name: str) -> Raw:
        return self.read.setdefault(name, super().__getitem__(name))


class _NotingShelf(stock.Stacked):
    def __init__(self, under: Shelf) -> None:
        super().__init__(under, {})
        self.noted: dict[str, _Noting] = {}

    def entries(self, collection: str) -> Mapping[str, Raw]:
        if collection not in self.noted:
            self.noted[collection] = _Noting(super().entries(collection))
        return self.noted[collection]


class _Rehearsal:
    def __init__(self, layout: Layout, lines: Sequence[str]) -> None:
        self.layout = layout
        self.system = layout.system
        self.shelf = _NotingShelf(layout.shelf)
        state = layout.state
        self.cast = [*state.present(), *state.roster.values()]
        made = [found for line in lines if (found := self._made_by(line))]
        zones = {fold(name): Zone(name=name) for command, name in made if command == "zone"}
        zones |= {fold(name): zone for name, zone in state.zones.items()}
        self.zones = {zone.name: zone for zone in zones.values()}
        self.later = [
            *(name for command, name in made if command != "zone"),
            *(name for key in (*self.system.casts, triggers.KNOWN_NAMES) for name in layout.shelf.entries(key)),
            *_names_in(msgspec.to_builtins(list(state.parts.values()))),
        ]
        self.groups = [*triggers.group_names(layout), *self.later]
        self.lines = lines
        self.peopled = any(who.hero for who in self.cast)
        """A scene with no heroes of its own cannot know who will come."""

    def _made_by(self, line: str) -> tuple[str, str] | None:
        """The command, and the name that it makes up."""
        with suppress(Refusal):
            command, words, _ = find(self.system, line)
            if command.name in _MAKING and (words := words[command.name == "rename" :]):
                param = next(param for param in command.params if param.name == "name")
                cut = next((at for at, word in enumerate(words) if at and word.text == "beside"), len(words))
                return command.name, param.read(words[:cut], self._context(self.layout.state), last=False)[0]
        return None

    def _context(self, state: State) -> Context:
        return Context(self.system, state, self.layout.shelf)

    def _stage(self, numbers: Sequence[str], *, later: bool) -> State:
        """The scene with its fresh copies; and with `later`, stand-ins for all other names that play may bring."""
        people: dict[str, Combatant] = {}
        for who in self.cast:
            people.setdefault(fold(who.name), who)
        for who in [*people.values()]:
            for name in (f"{who.stock} {number}" for number in numbers if who.stock):
                people.setdefault(fold(name), who.but(name=name))
        for base in self.later if later and self.cast else ():
            for name in (base, *(f"{base} {number}" for number in numbers)):
                people.setdefault(fold(name), self.cast[0].but(name=name))
        # Those already there keep their ids, by which the rest of the state knows them.
        state = self.layout.state
        extras = [who for who in people.values() if who is not state.combatants.get(who.id)]
        combatants = {f"r{at}": who.but(id=f"r{at}", reach=()) for at, who in enumerate(extras)}
        return state.but(combatants={**state.combatants, **combatants}, zones=self.zones)

    def check(self, written: str) -> None:
        command = find(self.system, written)[0]
        if command.name in ("note", "secret", "conclude"):
            return
        kinds: dict[type, Combatant] = {type(who): who for who in reversed(self.cast)}
        mistakes = []
        # Whoever a blank stands for may be of any kind, so a line is wrong only if it is so for them all.
        for someone in [who.name for who in kinds.values()] or ["someone"]:
            try:
                self._check(_BLANK.sub(partial(self._fill, someone), written), someone)
                return
            except Refusal as refusal:
                mistakes.append(refusal)
        raise mistakes[0]

    def _fill(self, someone: str, found: re.Match[str]) -> str:
        if (blank := found[1]).casefold() == "zone":
            return quoted(next(iter(self.zones), "somewhere"))
        return quoted(someone) if blank.isalpha() and blank != "rank" else "1"

    def _check(self, line: str, someone: str) -> None:
        if (read := self._read(line)) is None:
            return
        call, stage = read
        name, args = call.command.name, call.args
        if name in ("each", "one-of"):
            self._check_group(args["group"])
            before, after = around_name(self.system, args["command"])
            self._check(f"{before} {quoted(someone)}{after}", someone)
        elif name == "timer" and args.get("command"):
            self._check(args["command"], someone)
        elif name == "table":
            self._keep_table(args["name"])
        elif name in (*_TRIED, *self.system.tried) and stage:
            self._try(stage, call)

    def _check_group(self, group: str) -> None:
        """Any word may be a condition that an earlier scene gave, so only a near miss is a mistake."""
        known = {fold(name) for name in self.groups}
        given = any(line.startswith("condition") and fold(group) in line for line in map(fold, self.lines))
        if fold(group) in known or given:
            return
        from difflib import get_close_matches  # slow to import, and seldom needed

        if get_close_matches(fold(group), known, cutoff=0.8):
            exactly(group, self.groups, "side, kind, tag or condition")

    def _read(self, line: str) -> tuple[Call, State | None] | None:
        """The command, and a stage to try it on if the stats of all whom it names are known.

        None if only play can tell what it means.
        """
        command, numbers = find(self.system, line)[0], re.findall("[0-9]{1,3}", line)
        refusals = []
        for later, copies in ((False, []), (False, numbers), (True, []), (True, numbers)):
            context = self._context(self._stage(copies, later=later))
            try:
                return parse(line, context), None if later else context.state
            except Refusal as refusal:
                if not self._is_mistake(command, refusal, context):
                    return None
                refusals.append((len(context.args), refusal))
        # The reading that got furthest; of equals the first, whose suggestions are the scene's own names.
        raise max(refusals, key=lambda each: each[0])[1]

    def _is_mistake(self, command: Command, refusal: Refusal, context: Context) -> bool:
        if refusal.code != "unknown-name":
            return refusal.code in _MISSHAPEN and not command.settles
        param = next((param for param in command.params if param.name not in context.args and not param.optional), None)
        if isinstance(param, Who) or (isinstance(param, Where) and param.or_who):
            return self.peopled
        if command.name == "table":
            return not any(fold(line).startswith("tablenew") for line in self.lines)
        return isinstance(param, Where) or command.name in (*_FOREKNOWN, *self.system.foreknown)

    def _try(self, stage: State, call: Call) -> None:
        name = call.command.name
        try:
            carry_out(Step(self.system, stage, StreamDice(0), shelf=self.shelf), call)
        except Refusal as refusal:
            wrong = refusal.code in _MISTAKES or name in ("create", "option")
            # Whoever has the name, or is named in a condition's end, may come or go before the line runs.
            if wrong and refusal.code != {"condition": "unknown-name", "create": "name-taken"}.get(name):
                raise

    def _keep_table(self, name: str) -> None:
        entries = self.shelf.entries("tables")
        if name in entries and name not in self.shelf.noted["tables"].read:
            conformed(raw := entries[name], TableBlock)
            for _, line in lines_in(raw):
                # The library's table serves many scenes, and its row may not fit this one.
                with suppress(Refusal):
                    triggers.check_line(self.layout, _BLANK.sub("1", line))
                    self.check(line)


def rehearsed(system: System, state: State, raw: Raw, shelf: Shelf, party: Party, others: Iterable[str] = ()) -> State:
    """The scene that `raw` laid out, with what its commands need of the library; or Problems."""
    own = {key: [*party.get(key, ()), *stock.as_list(stock.given(raw, key))] for key in collections_of(system)}
    layout = Layout(system, stock.Stacked(shelf, own))
    layout.state = state
    rehearse(layout, list(lines_in(raw)), others)
    if layout.problems:
        raise Problems(layout.problems)
    _stock_the_summoned(layout)
    return layout.state


def _stock_the_summoned(layout: Layout) -> None:
    """Keeps in the scene whoever a stat block's own commands would `add`, and whoever they would in turn."""
    done: set[str] = set()
    while waiting := [name for name in layout.state.roster if name not in done]:
        done.update(waiting)
        blocks = msgspec.json.encode([layout.state.roster[name] for name in waiting])
        for _, line in lines_in(msgspec.json.decode(blocks)) if b"add " in blocks.lower() else ():
            with suppress(Refusal):  # a library's stat block may name one whom only some scenes have
                triggers.check_line(layout, _BLANK.sub("1", line))


def rehearse(layout: Layout, lines: Sequence[Line], others: Iterable[str] = ()) -> None:
    """Reports what is wrong with the lines of a scene that is laid out. `others` only make up names."""
    if not lines:
        return
    rehearsal = _Rehearsal(layout, [*(line for _, line in lines), *others])
    for path, line in lines:
        with layout.at(*path):
            rehearsal.check(line)
    read = {key: list(noted.read.values()) for key, noted in rehearsal.shelf.noted.items() if noted.read}
    if read:
        layout.put(layout.state.part(triggers.Borrowed).adding(read))
