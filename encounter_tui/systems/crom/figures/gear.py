"""Items and powers: data that a file or the library gives, and fighters hold."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold
from encounter_tui.engine.specs import DiceCount, Label, Positive
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.text import count
from encounter_tui.systems.crom.figures.splits import Use

R = TypeVar("R", bound=Record)


def dice(number: int, kind: str = "") -> str:
    return count(number, f"{kind} die".strip(), f"{kind} dice".strip())


def answers_to(who: Combatant, names: Iterable[str]) -> bool:
    """Whether a name, kind or tag of this combatant is among the names."""
    return bool({*map(fold, (who.name, who.stock, *who.tags))} & {*map(fold, names)})


class Item(Record):
    """Items and traps that stat blocks and markers can name. One that is `from` its own name changes the library's."""

    name: Label
    """The item's name."""
    text: str = ""
    """A few words about it."""
    dice: DiceCount = 0
    """Dice that are added to its holder's pool."""
    movement: DiceCount = 0
    """Extra dice each round, for moving alone."""
    combat: DiceCount = 0
    """Extra combat dice each round."""
    defence: DiceCount = 0
    """Extra dice each round, for defence alone."""
    heals: DiceCount = 0
    """The lost dice that it gives back, once."""
    bane: tuple[Label, ...] = ()
    """The names or tags of those against whom each of its dice is a six, or two sixes if burnt. They cannot daunt its
    holder."""
    burns: bool = False
    """Its dice can be burnt. It breaks with the last."""
    unique: bool = False
    """Only one figure holds it, so granting it takes it from any other."""
    bound: bool = False
    """It cannot be handed over or taken from the dead."""
    thrown: bool = False
    """It can be handed to someone in the next zone."""
    missile: bool = False
    """Its holder can shoot when the option `need-missiles` is on."""
    trap: bool = False
    """It is not kept, but deals its `hits` and `condition` to the finder."""
    hits: DiceCount = 0
    """The hits that a trap deals to its finder."""
    condition: Label | None = None
    """The condition that a trap gives its finder."""

    def share_for(self, use: Use) -> str | None:
        """Which of its own dice serve that use."""
        shares = {"defence": ("defence", "combat"), "any": ("defence", "combat", "movement")}.get(use, (use,))
        return next((share for share in shares if getattr(self, share, 0)), None)

    def describe(self) -> str:
        extra = (f"+{dice(getattr(self, use), use)}" for use in ("movement", "combat", "defence") if getattr(self, use))
        parts = (
            f"+{dice(self.dice)}" if self.dice else "",
            *extra,
            f"once, {dice(self.heals)} back" if self.heals else "",
            "a missile" if self.missile else "",
            f"bane of {', '.join(self.bane)}" if self.bane else "",
        )
        return ". ".join(filter(None, (", ".join(filter(None, parts)), self.text)))


class Held(Record):
    item: Item
    used: int = 0
    """Its dice that were rolled this round, by whichever holder."""
    broken: bool = False

    @property
    def name(self) -> str:
        return self.item.name

    def free(self, use: Use) -> int:
        share = self.item.share_for(use)
        return max(0, getattr(self.item, share) - self.used) if share else 0


class Power(Record):
    """Spells and gazes that stat blocks can name. One that is `from` its own name changes the library's."""

    name: Label
    """The power's name."""
    effect: Literal["bolt", "shield", "heal", "cure", "gaze"]
    """A bolt deals hits, a shield gives another figure defence dice, and a heal gives back lost dice with no roll. A
    cure is a Difficult action that lifts a condition, and a gaze uses up the target's dice for the round."""
    text: str = ""
    """A few words about it."""
    hits: DiceCount = 0
    """The hits that a bolt deals, before one more for each six."""
    condition: Label | None = None
    """The condition that a bolt gives on any six, or that a cure lifts."""
    resist: Literal["combat", "special", "any"] = "combat"
    """The dice with which the target opposes a bolt or a gaze."""
    per: Positive = 6
    """For a shield or a gaze, the points of the total that make one die. For a heal, the dice spent for each one given
    back."""
    magic: bool = True
    """Its dice stay out of the pool, and return one a round. If this is false, they all come back next round."""

    def describe(self) -> str:
        said = {
            "bolt": f"{count(self.hits, 'hit')}, +1 per six" + f"; on any six, {self.condition}" * bool(self.condition),
            "shield": f"a defence die for another per {self.per} points",
            "heal": f"a die back per {dice(self.per)} spent",
            "cure": f"a Difficult action: no longer {self.condition}",
            "gaze": f"on a win, one die used per {self.per} points",
        }[self.effect]
        return ". ".join(filter(None, (said, self.text)))


def looked_up(name: str, collection: str, kind: type[R], shelf: Shelf) -> R:
    return conformed(stock.entry({"from": name}, collection, kind, shelf), kind)
