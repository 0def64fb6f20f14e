"""The parts of an encounter file that are the same in every game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, Protocol, TypeVar

from msgspec import Meta, field

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.change import Change
from encounter_tui.engine.base.orders import DEFEND, tidied
from encounter_tui.engine.base.records import Record, Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, Refers, Unit
from encounter_tui.engine.dice.expressions import read_expression
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import exactly, name_of
from encounter_tui.engine.state import Combatant, Setting, Side, State, Zone


def _expression(text: str) -> str:
    read_expression(text)
    return text.lower().replace(" ", "")


R = TypeVar("R", bound=Record)
Label = Annotated[str, Check(name_of)]
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
COMBAT_DICE = r" ?(?:cd|\[cd\]|§|combat dice|dice|d)"
DiceCount = Annotated[int, Meta(ge=0, le=100), Unit(COMBAT_DICE)]
Expression = Annotated[str, Check(_expression)]
DefenceOrders = Annotated[str, Check(lambda text: tidied(text, (DEFEND,)))]
"""For a game whose only reaction is to defend."""


class StatBlock(Record):
    """A combatant as a file gives it. Each game adds its own stats."""

    name: Label
    """The name, which must be unique in the file, ignoring case, spaces and accents. It may be left to `from`."""
    source: str | None = field(default=None, name="from")
    """The library entry that gives whatever is not given here."""
    count: Annotated[int, Meta(ge=0, le=limits.COMBATANTS)] = 1
    """How many there are: 3 makes Guard 1 to Guard 3. With 0, they wait to be brought in by `add`."""
    side: Side = "foes"
    """The side that they fight on. In a party or campaign file, whoever names none is a hero."""
    zone: Annotated[str, Refers("zone")] | None = None
    """The zone in which they start, if it is not the first."""
    hidden: bool = False
    """Players do not see them until `reveal`."""
    alias: Label | None = None
    """The name that players see, until `reveal` gives the true one. Copies are numbered under it."""
    rolls: Literal["app", "table"] = "app"
    """Who rolls their dice. With "table", Enter and `done` never roll for them."""
    orders: Annotated[str, Check(tidied)] = ""
    """Standing orders for meeting attacks without being asked, such as "defend 1"."""
    morale: Count | None = None
    """The score for morale checks."""
    reaction: int | None = None
    """A modifier to their reaction rolls."""
    conditions: tuple[Label, ...] = ()
    """The conditions that they start with, such as "prone" or "grappled 2"."""
    tags: tuple[Label, ...] = ()
    """Words that rules and the library's search go by, such as "undead"."""
    notes: tuple[str, ...] = ()
    """Lines for their sheet."""
    xp: Count = 0
    """Experience points, which `award` adds to."""
    gold: Count = 0
    """Their gold, which `award` adds to."""
    renown: Count = 0
    """Their renown, which `award` adds to."""
    gear: tuple[str, ...] = ()
    """What they carry that has no rules, such as "rope"."""

    def build(self, shelf: Shelf) -> Combatant:
        """A combatant with this game's stats, all looked up. The engine fills in the fields above."""
        raise NotImplementedError


def mirrored(source: Record, kind: type[R], /, **worked: Any) -> R:
    """A combatant from its stat block, or the other way: a stat that both call by one name needs no mention.

    `worked` has those that differ. The engine carries the fields that every game shares.
    """
    names = set(source.__struct_fields__) & set(kind.__struct_fields__) - _SHARED
    return kind(**{**{name: getattr(source, name) for name in names}, **worked})


_SHARED = set(StatBlock.__struct_fields__) - {"name"}


class Posts(Record):
    """A list in a stat block whose tables each seat a combatant, as the builder is to offer it."""

    key: str
    leader: str
    """The key of each table that names who leads there."""
    title: str
    """The key of each table that tells it from the others, when it has no `name`."""
    hands: str
    """Who fill a post that nobody leads, such as `the crew`."""
    rest: str
    """What else may be changed, in a few words."""


class ZoneBlock(Record):
    """The places of the scene, and which of them are adjacent."""

    name: Label
    """The zone's name."""
    adjacent: tuple[Annotated[str, Refers("zone")], ...] = ()
    """The zones next to it. It is enough to name a link from one side."""
    notes: tuple[str, ...] = ()
    """Notes on the zone, for the GM alone."""

    def build(self) -> Zone:
        """A zone with this game's terrain. The engine fills in the fields above."""
        return Zone(name=self.name)


class Header(Record):
    title: Label = "Encounter"
    """The encounter's name. A file that gives none goes by its own name."""
    system: str = "conan"
    """The game: conan, basic, crom or gurps. A library file that serves every game says "any"."""
    summary: str = ""
    """One line for lists of encounters."""
    intro: tuple[str, ...] = ()
    """Paragraphs that open the transcript."""
    secrets: tuple[str, ...] = ()
    """Opening notes for the GM alone."""
    party: tuple[str, ...] = ()
    """One or more party files, which are looked for beside this file and then in the parties folder."""
    absent: tuple[Label, ...] = ()
    """Members of the party who are left out."""
    heroes: tuple[Label, ...] = ()
    """Heroes by name alone, whose players keep the sheets and roll the dice."""
    options: dict[str, Any] = {}
    """The game's switches. The command `option` changes one in play."""


class Option(Value):
    """A switch in the file's `[options]`, which `option` changes in play."""

    name: str
    default: Setting
    help: str
    values: tuple[str, ...] = ()
    low: int = 0
    high: int = 1000

    def of(self, state: State) -> Setting:
        return state.options.get(self.name, self.default)

    def number(self, state: State) -> int:
        return int(self.of(state))

    def read(self, value: object) -> Setting:
        word = str(value).strip().casefold()
        if isinstance(self.default, bool):
            return exactly(word, ("true", "false", "on", "off", "yes", "no"), "setting") in (
                "true",
                "on",
                "yes",
            )
        if isinstance(self.default, str):
            return exactly(word, self.values, f"{self.name} setting")
        if not self.low <= (number := Change.read(word).number) <= self.high:
            raise Refusal("out-of-range", f"{self.name} must be from {self.low} to {self.high}, not {number}.")
        return number


class ChapterKeys(Protocol):
    """What a `Chapter` adds to a game's files."""

    collections: dict[str, type[Record]]

    @property
    def readers(self) -> Sequence[tuple[type[Record], Callable[..., None]]]: ...


class Format(Protocol):
    """As much of a game as says what its files may hold. `System` explains each part."""

    name: ClassVar[str]
    title: ClassVar[str]
    casts: ClassVar[Mapping[str, type[StatBlock]]]
    zone_block: ClassVar[type[ZoneBlock]]

    @property
    def chapters(self) -> Sequence[ChapterKeys]: ...
    @property
    def options(self) -> Mapping[str, Option]: ...
