"""A game at one moment. Systems subclass Combatant, Zone, Frame and Part, each with a tag."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, Literal, Protocol, Self, TypeAlias, TypeVar
from zlib import crc32

import msgspec

from encounter_tui.engine.base.grammar import number_of
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import quoted
from encounter_tui.engine.text import gm_only, plural, titled, unseen
from encounter_tui.engine.views.pieces import Gauge, Section
from encounter_tui.engine.views.questions import Question

Side = Literal["heroes", "foes", "neutral"]
Setting = bool | int | str
EARNINGS = {"xp": "XP", "gold": "gold", "renown": "renown"}
"""A combatant's fields that `award` adds to, each as a sentence has it."""
AnyStep: TypeAlias = Any
"""A Step, which is made of states and frames and so cannot be imported here. A subclass of Frame names it."""


class Condition(Record):
    name: str
    rating: int | None = None
    until: Literal["cleared", "shed", "scene", "rounds", "turn-start", "turn-end"] = "cleared"
    """One that is `shed` lasts until it is shaken off, and no longer than the scene."""
    rounds: int = 0
    whose: str | None = None
    begun: bool = False
    """The turn at whose end this lapses has started."""
    deferred: bool = False
    """Its rounds are counted from the next one."""
    secret: bool = False

    def __str__(self) -> str:
        return titled(self.name) + ("" if self.rating is None else f" {self.rating}")


class Combatant(Record):
    public: ClassVar[tuple[str, ...]] = ()
    """Those of its game's fields that players may know of one who is no hero. The rest are blanked for them."""
    id: str = ""
    name: str
    alias: str = ""
    """The name that players see, if not the true one."""
    stock: str = ""
    """The name in the file or library, of which this is copy `number`."""
    number: int = 0
    side: Side = "foes"
    zone: str | None = None
    reach: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    reactions: int = 0
    """Made this round."""
    out: bool = False
    hidden: bool = False
    away: bool = False
    removed: bool = False
    """Nobody is deleted, so an id in a condition or an open action always finds its combatant."""
    rolls: Literal["app", "table"] = "app"
    orders: str = ""
    """Standing orders, in the words of `base/orders.py`."""
    morale: int | None = None
    reaction: int | None = None
    tags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    xp: int = 0
    gold: int = 0
    renown: int = 0
    gear: tuple[str, ...] = ()

    def __str__(self) -> str:
        """The name for any sentence: players never read a hidden one."""
        name = self.name if number_of(self.name) == "one" or not self.several else plural(self.name)
        if self.hidden:
            return unseen(name)
        return gm_only(name, str(self.but(name=self.alias, alias=""))) if self.alias else name

    @property
    def known_as(self) -> str:
        return self.alias or self.name

    @property
    def several(self) -> bool:
        """Whether the name takes a plural verb."""
        number = number_of(self.name)
        return number == "several" or (number == "either" and self.headcount()[1] > 1)

    @property
    def ref(self) -> str:
        """The name as one word of a command line."""
        return quoted(self.name)

    @property
    def hero(self) -> bool:
        return self.side == "heroes"

    @property
    def hostile(self) -> bool:
        """Whether the tactics play this one in a live game."""
        return self.side == "foes"

    @property
    def able(self) -> bool:
        return not (self.out or self.away or self.removed)

    @property
    def carrier(self) -> str | None:
        """The id of what this one is aboard."""
        return None

    def placing(self, who: Combatant) -> str:
        """Where someone is who is placed by this one."""
        return "in Reach of"

    def starting_in(self, zone: str) -> Self:
        """A fresh copy that starts there, wherever its stat block would have it."""
        return self.but(zone=zone)

    def private(self, text: object, instead: str = "") -> str:
        """Marks exact numbers, which players may read for heroes alone."""
        return str(text) if self.side == "heroes" else gm_only(text, instead)

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def voices(self) -> tuple[str, ...]:
        """The ids of those whose players may act for this combatant."""
        return (self.id,)

    def headcount(self) -> tuple[int, int]:
        """How many this combatant stands for: those still standing, and all that there were."""
        return int(not self.out), 1

    def gauges(self) -> tuple[Gauge, ...]:
        """Bars for the Initiative pane, the main one first."""
        return ()

    def badges(self) -> tuple[str, ...]:
        """Short words to show beside the conditions, such as `2 Wounds`."""
        return ()

    def fate(self) -> str:
        """What being out means for this one."""
        return "out"

    def numbers(self) -> dict[str, Any]:
        """This game's fields of the `state` answer. Players get null for all but heroes."""
        return {}

    def sheet(self, state: State) -> tuple[Section, ...]:
        return ()

    def veiled(self) -> Self:
        """What a player's panes, completions and pick lists may draw on."""
        return self if self.hero else type(self)(**{name: getattr(self, name) for name in (*_SEEN, *self.public)})

    def carried(self, ids: Mapping[str, str]) -> Self:
        """This combatant in a new scene, where those who came along have new `ids`."""
        return self


_SEEN = (
    *("id", "name", "stock", "number", "side", "zone", "reach", "conditions"),
    *("reactions", "out", "hidden", "away", "removed", "rolls"),
)


class Zone(Record, tag="zone"):
    name: str
    adjacent: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def marks(self) -> tuple[str, ...]:
        """Short words for the map, such as `Cover 2`."""
        return ()


class Frame(Record):
    """An action that waits for an answer. Actions nest, so the state holds a stack of these."""

    def question(self, state: State) -> Question:
        raise NotImplementedError

    def foretold(self, question: Question, scratch: AnyStep) -> Question:
        """Its question, with whatever else the default will do. That may be tried on `scratch`, which is not kept."""
        return question

    def advance(self, step: AnyStep) -> None:
        """Takes the default for the present question. `done` calls this until the frame closes."""
        raise NotImplementedError

    @property
    def rolled(self) -> bool:
        """Whether the next turn or action may finish this one unasked."""
        return False

    @property
    def begun(self) -> bool:
        """Whether any dice have fallen, after which a player may not cancel."""
        return self.rolled

    @property
    def shares_dice(self) -> bool:
        """Whether several seats roll at once. `roll` must then call `step.on_behalf` itself."""
        return False

    def roll(self, step: AnyStep, typed: str, who: Combatant | None) -> None:
        raise Refusal("no-dice-owed", "No dice are owed now. For a free roll, name them: `roll 2d6`.")

    def damage(self, step: AnyStep, typed: str) -> None:
        raise Refusal("no-dice-owed", "No damage is owed now. `hurt WHO N` deals some as a ruling.")

    def concerns(self, id: str) -> bool:
        """Whether it makes no sense without this combatant, and so is called off if they leave."""
        return False

    def why(self, state: State) -> tuple[str, ...]:
        """Its difficulty or its damage as things stand, itemised."""
        return ()

    def odds(self, state: State) -> tuple[str, ...]:
        """Exact chances, for the GM. They may be slow, so they are asked for after the question is shown."""
        return ()

    def open_odds(self, state: State) -> tuple[str, ...]:
        """The chances that rest on no foe's figures, for players."""
        return ()


class Part(Record):
    """What one chapter of the rules remembers. Every field needs a default."""

    def veiled(self) -> Self | None:
        """What players may know of this. Nothing, unless a subclass says otherwise."""
        return None

    def carried(self, ids: Mapping[str, str]) -> Self | None:
        """What of this goes on to a new scene, where those who came along have new `ids`."""
        return None


P = TypeVar("P", bound=Part)
C = TypeVar("C", bound=Combatant)


class State(Record):
    system: str
    title: str = ""
    scene: int = 1
    seed: int = 0
    rolls: dict[str, int] = {}
    """How many rolls each roller has made."""
    options: dict[str, Setting] = {}
    round: int = 1
    turn: str | None = None
    acted: tuple[str, ...] = ()
    """Those who have begun a turn this round."""
    late: tuple[str, ...] = ()
    """Those who arrived this round, and act last."""
    zones: dict[str, Zone] = {}
    combatants: dict[str, Combatant] = {}
    roster: dict[str, Combatant] = {}
    """Fresh copies for `add`, by name."""
    parts: dict[str, Part] = {}
    stack: tuple[Frame, ...] = ()
    ledgers: tuple[tuple[Any, ...], ...] = ()
    """For each frame, the patches that `cancel` takes back."""
    actions: int = 0
    why: tuple[str, ...] = ()

    def present(self) -> list[Combatant]:
        return [who for who in self.combatants.values() if not who.removed]

    def able(self) -> list[Combatant]:
        return [who for who in self.combatants.values() if who.able]

    def get(self, id: str, kind: type[C]) -> C:
        who = self.combatants[id]
        return who if isinstance(who, kind) else as_kind(who, kind)

    def carrier_of(self, who: Combatant) -> Combatant | None:
        """What this one is aboard. An older save may still name a ship that they have walked off."""
        found = self.combatants.get(who.carrier) if who.carrier else None
        return found if found and found.zone == who.zone and not found.removed else None

    def part(self, kind: type[P]) -> P:
        # Rules ask this more than anything else, so its key and its default are worked out once.
        try:
            key, blank = _SLOTS[kind]
        except KeyError:
            key, blank = _SLOTS[kind] = part_key(kind), kind()
        return self.parts.get(key, blank)  # type: ignore[return-value]

    def with_part(self, part: Part) -> State:
        parts = self.parts.copy()
        parts[part_key(type(part))] = part
        return self.but(parts=parts)

    @property
    def acting(self) -> Combatant | None:
        return self.combatants[self.turn] if self.turn else None

    @property
    def foes_turn(self) -> bool:
        return bool(self.turn and self.combatants[self.turn].hostile)

    @property
    def frame(self) -> Frame | None:
        return self.stack[-1] if self.stack else None

    def question(self) -> Question:
        """The open action's. Every seat asks, for each line that it tries, so the latest is kept."""
        global _asked
        if (asked := _asked) is None or asked[0] is not self:
            asked = _asked = self, self.stack[-1].question(self)
        return asked[1]


_asked: tuple[State, Question] | None = None


class TurnOrder(Protocol):
    """As much of a game as says who acts when. `System` explains each part."""

    def order(self, state: State) -> list[Combatant]: ...
    def takes_turn(self, state: State, who: Combatant) -> bool: ...
    def may_act(self, state: State, who: Combatant) -> bool: ...


_SLOTS: dict[type[Part], tuple[str, Part]] = {}


@cache
def part_key(kind: type[Part]) -> str:
    return str(kind.__struct_config__.tag)


def as_kind(who: Combatant, kind: type[C]) -> C:
    if not isinstance(who, kind):
        raise Refusal("wrong-kind", f"{who} is not a {kind.__name__.lower()}, and this needs one.")
    return who


def question_id(state: State) -> str:
    """Changes whenever the open action, the turn or the round does, but not for a note."""
    return checksum(state.scene, state.round, state.turn, state.actions, state.stack)


def checksum(*facts: object) -> str:
    return f"{crc32(msgspec.json.encode(facts)):08x}"
