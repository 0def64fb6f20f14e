"""The seam between the engine and a game: chapters of rules, gathered in a System."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, Unpack

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Command, Rule, Traits
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.edges.events import Event
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.params import Param
from encounter_tui.engine.specs import Option, Posts, StatBlock, ZoneBlock
from encounter_tui.engine.state import Combatant, Part, Setting, State, Zone, part_key
from encounter_tui.engine.step import Listeners, Step
from encounter_tui.engine.views.pieces import Gauge, Meter, Pane
from encounter_tui.engine.views.questions import Choice

if TYPE_CHECKING:
    from encounter_tui.engine.edges.shelf import Shelf
    from encounter_tui.engine.files.guesses import Guesses
    from encounter_tui.engine.files.layout import Layout
    from encounter_tui.engine.preparing.foundry import Importer
    from encounter_tui.engine.preparing.pasting.reading import Reader
    from encounter_tui.engine.preparing.tactics import Tactics
    from encounter_tui.engine.views.paper import Paper
    from encounter_tui.engine.views.queries import Maker

E = TypeVar("E", bound=Event)
R = TypeVar("R", bound=Record)
F = TypeVar("F", bound=Rule)
Listener = Callable[[Step, Any], None]


class Chapter:
    """One module's share of a game: its commands, listeners, file keys, options and views.

    Views are given the state as their seat may see it.
    """

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self.listeners: list[tuple[type[Event], str, Listener]] = []
        self.readers: list[tuple[type[Record], Callable[[Layout, Any], None]]] = []
        self.collections: dict[str, type[Record]] = {}
        """Kinds of table that the library may hold beside stat blocks, such as `spells`."""
        self.options: list[Option] = []
        self.panes: list[Callable[[State], Pane | None]] = []
        self.meters: list[Callable[[State], Iterable[Meter]]] = []
        self.offers: list[Callable[[State], Iterable[Choice]]] = []
        self.projections: list[Callable[[State], Mapping[str, Any]]] = []

    def command(
        self, name: str, *params: Param, like: Traits | None = None, **traits: Unpack[Traits]
    ) -> Callable[[F], F]:
        """Declares a command, with the traits of `Command`. Those `like` others' can be named once.

        The rule's docstring is its help.
        """

        def declare(rule: F) -> F:
            every: Traits = {**(like or {}), **traits}
            self.commands.append(Command(name, params, rule, help=" ".join((rule.__doc__ or "").split()), **every))
            return rule

        return declare

    def on(self, event: type[E], *, given: type[Part] | None = None) -> Callable[[Callable[[Step, E], None]], Listener]:
        """With `given`, the listener hears nothing until the scene has that part."""

        def listen(listener: Callable[[Step, E], None]) -> Listener:
            self.listeners.append((event, part_key(given) if given else "", listener))
            return listener

        return listen

    def reads(self, keys: type[R]) -> Callable[[Callable[[Layout, R], None]], Callable[[Layout, R], None]]:
        """Adds the record's fields to the file's top-level keys. The reader runs once the cast is laid out."""

        def read(reader: Callable[[Layout, R], None]) -> Callable[[Layout, R], None]:
            self.readers.append((keys, reader))
            return reader

        return read

    def option(self, name: str, default: Setting, help: str, **bounds: Any) -> Option:
        self.options.append(Option(name, default, help, **bounds))
        return self.options[-1]

    def pane(self, view: Callable[[State], Pane | None]) -> Callable[[State], Pane | None]:
        self.panes.append(view)
        return view

    def meter(self, view: Callable[[State], Iterable[Meter]]) -> Callable[[State], Iterable[Meter]]:
        self.meters.append(view)
        return view

    def offer(self, view: Callable[[State], Iterable[Choice]]) -> Callable[[State], Iterable[Choice]]:
        """Choices to put first while no action is open, such as a riposte that was earned."""
        self.offers.append(view)
        return view

    def projection(self, view: Callable[[State], Mapping[str, Any]]) -> Callable[[State], Mapping[str, Any]]:
        """Adds keys to the `state` answer. Tables under the same key are merged."""
        self.projections.append(view)
        return view


class _Listeners(dict[type[Event], Sequence[tuple[str, Listener]]]):
    """Those of these chapters, gathered for each kind of event when it first happens."""

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self._every = [each for chapter in chapters for each in chapter.listeners]

    def __missing__(self, event: type[Event]) -> Sequence[tuple[str, Listener]]:
        self[event] = [(part, listener) for kind, part, listener in self._every if issubclass(event, kind)]
        return self[event]


def _gathered(chapters: Iterable[Chapter]) -> dict[str, Command]:
    commands: dict[str, Command] = {}
    taken: set[str] = set()
    for command in (command for chapter in chapters for command in chapter.commands):
        if command.replaces != (fold_key(command.name) in taken):
            fault = "replaces nothing" if command.replaces else "is declared twice, and does not say replaces=True"
            raise TypeError(f"The command `{command.name}` {fault}.")
        commands[command.name] = command
        taken.add(fold_key(command.name))
    return commands


class System(ABC):
    """A game. Subclass it, override what differs, and list the chapters.

    The modules beneath see only the share that they need: `TurnOrder`, `Format`, `Vocabulary` or `Referee`. A new
    member that a rule reaches through `step.system` or `context.system` is named there too.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    casts: ClassVar[Mapping[str, type[StatBlock]]]
    """The file's lists of combatants, by key. `create` makes one of the first."""
    zone_block: ClassVar[type[ZoneBlock]] = ZoneBlock
    special_dice: ClassVar[Mapping[str, tuple[int, Callable[[Faces], tuple[int, str]]]]] = {}
    """For free rolls, by name: the sides, and what the faces come to, as a total and a remark."""
    conditions: ClassVar[Sequence[str]] = ()
    reactions: ClassVar[Sequence[str]] = ()
    """The commands that answer someone else's action. A screen waits for a connected player who is offered one."""
    deeds: ClassVar[Sequence[str]] = ()
    """The commands that need no turn, yet are what a foe does with one. Between turns, their keys start the foe's."""
    hurts: ClassVar[Sequence[str]] = ()
    """The words that may follow `hurt WHO N`."""
    heals: ClassVar[Sequence[str]] = ()
    """The words that may follow `heal WHO N`, the usual one first."""
    rests: ClassVar[Mapping[str, str]] = {"day": "", "adventure": ""}
    """What comes back in a rest until the next of each, in a few words."""
    abbreviations: ClassVar[Sequence[str]] = ()
    """The words of its stats that are written in capitals."""
    terms: ClassVar[Sequence[str]] = ()
    """Its keys, such as skills, that a pick list shows as a sheet prints them."""
    examples: ClassVar[Sequence[tuple[str, str]]] = ()
    """Fields for `create`, ready to pick, each with a description."""
    sorts: ClassVar[Sequence[str]] = ()
    """Keys of a stat block that say what sort of thing it is. The library's list shows the first that is given."""
    posts: ClassVar[Mapping[str, Posts]] = {}
    """By cast, for those that other combatants crew."""
    wear: ClassVar[Mapping[str, str]] = {}
    """The saved keys of present values, which an edit of a file leaves alone, each with its maximum's key if any."""
    foreknown: ClassVar[Sequence[str]] = ()
    """Its own commands whose every pick list is fixed by the files, so that an unknown name is a file's mistake."""
    tried: ClassVar[Sequence[str]] = ()
    """Its own commands that read some of their words only as they run, so that checking a file must try them."""

    def __init__(self, *chapters: Chapter) -> None:
        if lacking := [name for name in ("name", "title", "casts") if not hasattr(self, name)]:
            raise TypeError(f"{type(self).__name__} has no {', '.join(lacking)}.")
        self.chapters = chapters
        self.commands = _gathered(chapters)
        self.by_fold = {fold_key(name): command for name, command in self.commands.items()}
        self.projections = [view for chapter in chapters for view in chapter.projections]
        self.listeners: Listeners = _Listeners(chapters)

    @cached_property
    def options(self) -> dict[str, Option]:
        return {option.name: option for chapter in self.chapters for option in chapter.options}

    # Turns

    def order(self, state: State) -> list[Combatant]:
        """Everyone present, in this round's order. The engine moves latecomers to the end."""
        return state.present()

    def takes_turn(self, state: State, who: Combatant) -> bool:
        return who.able

    def may_act(self, state: State, who: Combatant) -> bool:
        """Whether this one may be given a turn by name, even if the round does not wait for them."""
        return self.takes_turn(state, who)

    def check_turn(self, step: Step, who: Combatant, ahead: Sequence[Combatant]) -> None:
        """Refuses a turn out of order. `ahead` are still waiting, and come before `who`."""
        if ahead:
            step.refuse("out-of-order", f"{ahead[0]} comes before {who}.")

    def upcoming(self, step: Step, waiting: Sequence[Combatant]) -> Combatant:
        """Whose turn `next` starts."""
        return waiting[0]

    def foregone_turn(self, seen: State) -> str:
        """Between two turns of a round, a line that starts the next, if that is nobody's to choose.

        A screen gives it while players are seated, so what they see of it must not depend on anyone hidden.
        """
        return ""

    def rank(self, state: State, who: Combatant) -> str:
        """What sets this one's place in the order, for the Initiative pane, such as `DEX 14`."""
        return ""

    def zoned(self, state: State) -> bool:
        """Whether the map shows the scene's zones. If not, everyone is shown in one place."""
        return bool(state.zones)

    def spans(self, state: State, zone: Zone) -> tuple[str, ...]:
        """For the map: how far it is to each adjacent zone, if this game measures that."""
        return ()

    def tallies(self, who: Combatant) -> tuple[Gauge, ...]:
        """What this one has left to spend, for the Initiative pane. Each label gets a column."""
        return ()

    def status(self, state: State, who: Combatant) -> tuple[str, ...]:
        """What the one whose turn it is has left to do."""
        return ()

    def foremost(self, state: State) -> Sequence[str]:
        """Its own commands that are likeliest now, in order, for the hints. By default, those with small keys."""
        return ()

    def callouts(self, typed: str) -> Mapping[str, str]:
        """For a number pad: what besides figures may follow a question's `typed` command, and what each means."""
        return {}

    # Rulings

    @abstractmethod
    def stats(self, who: Combatant) -> Mapping[str, object]:
        """The fields that `set` offers, with their present values."""

    @abstractmethod
    def set_stat(self, step: Step, who: Combatant, field: str, value: str) -> None:
        """`field` is one of `stats`, or whatever else was typed. The engine logs the change."""

    @abstractmethod
    def hurt(self, step: Step, who: Combatant, amount: int, kind: str | None) -> None:
        """Deals damage as a ruling. `kind` is one of `hurts`."""

    def heal(self, step: Step, who: Combatant, amount: int | None, kind: str | None) -> None:
        """Gives so much back, or with None all, up to the maximum. `kind` is one of `heals`."""
        raise Refusal("no-change", f"{who} has nothing to heal.")

    def rest(self, step: Step, heroes: Sequence[Combatant], *, long: bool) -> None:  # noqa: B027
        """Gives back what a night does; or if `long`, the time between adventures."""

    def holdings(self, who: Combatant) -> Mapping[str, str]:
        """What `revoke` can take from this one, each with a few words on it."""
        return {}

    def take_away(self, step: Step, who: Combatant, name: str) -> None:  # noqa: B027
        """`name` is one of `holdings`. The engine logs the change."""

    def immunity(self, state: State, who: Combatant, condition: str) -> str:
        """What keeps this condition off this one, if anything does."""
        return ""

    def improvise(self, fields: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """Turns the `field=value` pairs of `create` into a cast's key and a table as in a file."""
        return next(iter(self.casts)), fields

    @abstractmethod
    def written(self, state: State, who: Combatant) -> StatBlock:
        """The stat block that would build this combatant as it now stands. The engine fills in the shared fields."""

    def carry(self, step: Step, old: State) -> None:  # noqa: B027
        """Brings pools and the like from the `old` scene into the new one, where the heroes already are."""

    def guesses(self) -> Guesses:
        """The other words that people use for its stats in a file."""
        from encounter_tui.engine.files.guesses import Guesses

        return Guesses()

    # Preparing. Play needs none of these, so a game imports them only when it is asked.

    def makers(self) -> Mapping[str, Maker]:
        """By collection, how the builder is to pick one from the library or make one up."""
        return {}

    def paper(self, table: dict[str, Any], shelf: Shelf) -> Paper | None:
        """The sheet on which this stat block, of its first cast, is filled in."""
        return None

    def tactics(self) -> Tactics | None:
        """What plays its fights for `simulate` and the builder's forecast."""
        return None

    def importer(self) -> Importer | None:
        """What reads its actors from Foundry VTT."""
        return None

    def reader(self) -> Reader | None:
        """What reads its stat blocks from text."""
        return None


class _Deaf(System):
    name = title = ""
    casts: ClassVar[Mapping[str, type[StatBlock]]] = {}

    def stats(self, who: Combatant) -> Mapping[str, object]:
        return {}

    def set_stat(self, step: Step, who: Combatant, field: str, value: str) -> None:
        raise Refusal("not-now", "A preview makes no rulings.")

    def hurt(self, step: Step, who: Combatant, amount: int, kind: str | None) -> None:
        raise Refusal("not-now", "A preview makes no rulings.")

    def written(self, state: State, who: Combatant) -> StatBlock:
        raise Refusal("not-now", "A preview writes no file.")


DEAF = _Deaf()
"""For the step of a preview: it has no listeners, and so sets off no trigger."""
