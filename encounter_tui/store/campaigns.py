"""Campaign files: a party, and the scenes that it goes through."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import field

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Conformer, Problems, Refers, fields_of
from encounter_tui.engine.core.scenes import Foreword
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import Layout, Party, Prologue, collections_of, lay_out, top_keys
from encounter_tui.engine.files.stock import Raw, given
from encounter_tui.engine.names import exactly, fold, fold_key, quoted
from encounter_tui.engine.specs import Header, Label
from encounter_tui.engine.state import State
from encounter_tui.engine.system import System
from encounter_tui.engine.text import printable
from encounter_tui.procedures import facts, rehearsal, triggers
from encounter_tui.procedures.campaigns import Campaign, Carry, Scene
from encounter_tui.procedures.facts import FactText
from encounter_tui.procedures.flags import Flags
from encounter_tui.store import parties
from encounter_tui.store.text import guessing, toml

MOST_SCENES = 100


class CarryBlock(Record):
    who: Label
    """A name, a side or a tag."""
    zone: Annotated[str, Refers("zone")] | None = None
    """The zone in which they start the new scene."""


class SceneBlock(Record):
    file: str
    """An encounter file, found from the campaign's folder, or a bundled name."""
    facts: tuple[FactText, ...] = field(default=(), name="if")
    """Facts that must all hold as the scene before ends, such as "not warned". Otherwise this scene is passed over."""
    carry: tuple[Label | CarryBlock, ...] = ()
    """The names, sides or tags of those who come from the scene before, beside the surviving heroes."""
    before: tuple[str, ...] = ()
    """Commands to run as the scene opens, ahead of its own triggers."""
    after: tuple[str, ...] = ()
    """Commands to run as the scene ends, after the game's own recovery. Neither follows a campaign's loss."""


class CampaignKeys(Record):
    scenes: tuple[SceneBlock, ...] = ()
    """A campaign's scenes, in order and up to 100. Each is a file's name, or a table. A file with scenes is a
    campaign."""
    flags: tuple[Label, ...] = ()
    """In a campaign, the flags that a scene's `if` asks about and that only the GM raises, with `flag`."""


def is_campaign(tables: Raw) -> bool:
    return given(tables, "scenes") is not None


class CampaignFile:
    """Lays out the first scene with all the others inside it. Problems are placed in the file that has them."""

    def __init__(self, document: toml.Document, path: Path, shelf: Shelf, find: Callable[[str], Path]) -> None:
        self._document = document
        self._path = path
        self._shelf = shelf
        self._find = find
        self._system: System = parties.system_of(document)
        self._own = Conformer()
        self._elsewhere: list[str] = []
        self._earlier: list[State] = []
        self._lines: list[str] = []
        """The commands so far, which may make up names that later ones use."""

    def laid_out(self, title: str) -> State:
        raw = self._document.tables
        shared = (*self._system.casts, *collections_of(self._system), *fields_of(CampaignKeys))
        head = stock.without(raw, *shared)
        misplaced = [key for key in head if fold_key(key) in top_keys(self._system).keys() - fields_of(Header).keys()]
        for key in misplaced:
            self._own.problem((key,), f'A campaign holds its party and its scenes, so "{key}" belongs in a scene.')
        header = self._own.record(stock.without(head, *misplaced), Header) or Header()
        party = self._party(header)
        listed = {key: value for key, value in raw.items() if fold_key(key) == "flags"}
        flags = (self._own.record(listed, CampaignKeys) or CampaignKeys()).flags
        entries = stock.as_list(given(raw, "scenes"))
        if not 0 < len(entries) <= MOST_SCENES:
            self._own.problem(("scenes",), f'A campaign has from 1 to {MOST_SCENES} scenes, each with file = "...".')
        scenes: list[Scene] = []
        for at, entry in enumerate(entries[:MOST_SCENES]):
            block = self._own.record({"file": entry} if isinstance(entry, str) else entry, SceneBlock, ("scenes", at))
            if block and (state := self._state_of(block, header, party, at)):
                scenes.append(self._scene(block, state, flags, scenes, at))
        if self._own.problems or self._elsewhere:
            raise toml.BadFile(*dict.fromkeys((*self._document.refusal(self._own.problems).lines, *self._elsewhere)))
        title = header.title if given(raw, "title") is not None else title
        foreword = Foreword(title=title, prologue=Prologue(intro=header.intro, secrets=header.secrets))
        return scenes[0].state().with_part(Campaign(title=title, scenes=tuple(scenes))).with_part(foreword)

    def _party(self, header: Header) -> Party:
        """The party's tables. They are checked here, so that no scene is blamed for them."""
        system, raw = self._system, self._document.tables
        try:
            named = parties.named_by(self._document, self._path, system, self._shelf)
            own = parties.own_tables(
                self._own, {key: raw[key] for key in raw if self._is_party_key(key)}, system, named
            )
            head = {"heroes": list(header.heroes), "absent": list(header.absent), "options": header.options}
            lay_out(system, {**head, **own}, self._shelf, named)
        except Problems as found:
            self._own.problems += found.problems
        if self._own.problems:
            raise self._document.refusal(self._own.problems)
        return parties.merged(named, own, header, system)

    def _is_party_key(self, key: str) -> bool:
        return fold_key(key) in map(fold_key, (*self._system.casts, *collections_of(self._system)))

    def _state_of(self, block: SceneBlock, header: Header, party: Party, at: int) -> State | None:
        self._lines += (*block.before, *block.after)
        with self._own.at("scenes", at, "file"):
            path = self._find(block.file)
            try:
                return self._read(path, header, party)
            except toml.BadFile as refusal:
                self._elsewhere += refusal.lines
        return None

    def _read(self, path: Path, header: Header, party: Party) -> State:
        system, document = self._system, guessing.read(path, self._system.name, self._shelf)
        raw: dict[str, Any] = dict(document.tables)
        if is_campaign(raw):
            raise Refusal("circular", f"{path} is itself a campaign. List its scenes here instead.")
        if (other := parties.system_of(document, system.name)) is not system:
            raise Refusal("other-game", f"{path} is for {other.title}, and this campaign for {system.title}.")
        if given(raw, "title") is None:
            raw["title"] = printable(path.stem)[: limits.NAME]
        if isinstance(options := given(raw, "options") or {}, dict):
            raw = {**stock.without(raw, "options"), "options": stock.overlaid(header.options, options)}
        members = {fold(stock.name_in(table)) for cast in system.casts for table in party[cast]}
        if not members:
            own = parties.named_by(document, path, system, self._shelf)
            party = {key: [*party[key], *own.get(key, ())] for key in party}
        # Those whom a scene leaves out are still carried through it.
        names = stock.as_list(given(raw, "absent"))
        absent = [name for name in names if isinstance(name, str) and fold(name) in members]
        heroes = [name for name in stock.as_list(given(raw, "heroes")) if fold(str(name)) not in members]
        raw = {
            **stock.without(raw, "absent", "heroes"),
            "absent": [n for n in names if n not in absent],
            "heroes": heroes,
        }
        try:
            shelf = self._knowing()
            state = rehearsal.rehearsed(system, lay_out(system, raw, shelf, party), raw, shelf, party, self._lines)
        except Problems as found:
            raise document.refusal(found.problems) from None
        self._lines += (line for _, line in rehearsal.lines_in(raw))
        return _with_commands(state, *([f"each {quoted(name)} {verb}" for name in absent] for verb in ("away", "back")))

    def _knowing(self) -> Shelf:
        """A shelf that also knows the names in the scenes so far."""
        people = (who for state in self._earlier for who in (*state.present(), *state.roster.values()))
        names = {word for who in people for word in facts.labels(who) if word}
        return stock.Stacked(self._shelf, {triggers.KNOWN_NAMES: [{"name": name} for name in sorted(names)]})

    def _scene(self, block: SceneBlock, state: State, flags: Sequence[str], earlier: list[Scene], at: int) -> Scene:
        layout = Layout(self._system, self._knowing())
        layout.state = state
        triggers.check_lines(layout, block.before, "before")
        triggers.check_lines(layout, block.after, "after")
        if not layout.problems:
            commands = {"before": block.before, "after": block.after}
            lines = [((key, place), line) for key in commands for place, line in enumerate(commands[key])]
            rehearsal.rehearse(layout, lines, self._lines)
        if at == 0 and (block.facts or block.carry):
            layout.problem(("if" if block.facts else "carry",), "No scene comes before the first. Take this out.")
        carry = []
        for place, each in enumerate(CarryBlock(who=each) if isinstance(each, str) else each for each in block.carry):
            with layout.at("carry", place):
                exactly(each.who, triggers.group_names(layout), "combatant, side or tag")
                carry.append(Carry(who=each.who, zone=each.zone and layout.zone(each.zone)))
        # What is wrong in a scene that could not be read would be reported again here.
        for place, text in enumerate(block.facts if len(earlier) == at else ()):
            with layout.at("if", place):
                self._check_fact(layout, facts.read_fact(text), [*flags, *_flags_raised(earlier)])
        with self._own.at("scenes", at):
            if layout.problems:
                raise Problems(layout.problems)
        state = _with_commands(layout.state, block.before, block.after)
        state = state.with_part(Flags(known=tuple(dict.fromkeys((*state.part(Flags).known, *flags)))))
        self._earlier.append(state)
        laid_out = msgspec.json.encode(state).decode()
        return Scene(title=state.title, laid_out=laid_out, facts=block.facts, carry=tuple(carry))

    def _check_fact(self, layout: Layout, fact: facts.Fact, flags: Sequence[str]) -> None:
        if fact.flag and fold(fact.flag) not in map(fold, flags):
            mend = f'Give `flag {fact.flag}` in a trigger, or if the GM is to raise it, add flags = ["{fact.flag}"].'
            raise Refusal("unknown-name", f'No earlier scene raises the flag "{fact.flag}". {mend}')
        if fact.zone:
            exactly(fact.zone, (zone for state in self._earlier for zone in state.zones), "earlier scene's zone")
        triggers.check_fact(layout, fact.but(flag="", zone=""))


def _flags_raised(scenes: Sequence[Scene]) -> list[str]:
    """Commands lie in many parts of a state, such as markers and timers, so its text is searched."""
    found = (re.findall(r'"\s*flag\s+(?:\\")?([\w-]+)', scene.laid_out, re.IGNORECASE) for scene in scenes)
    return [name for names in found for name in names]


def _with_commands(state: State, before: Sequence[str], after: Sequence[str]) -> State:
    """Opening commands go ahead of the scene's own triggers, and closing ones after them."""
    opening = (triggers.Trigger(when="scene-start", do=tuple(before)),) if before else ()
    closing = (triggers.Trigger(when="scene-end", do=tuple(after)),) if after else ()
    return state.with_part(triggers.Triggers(triggers=(*opening, *state.part(triggers.Triggers).triggers, *closing)))
