"""Fighters as a file gives them."""

from typing import Annotated

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Check, Problem, Problems, Refers
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.specs import DefenceOrders, DiceCount, Label, Positive, StatBlock, mirrored
from encounter_tui.systems.crom.figures.fighters import CAPTIVE, Captures, Fighter, Source
from encounter_tui.systems.crom.figures.gear import Held, Item, Power, looked_up
from encounter_tui.systems.crom.figures.splits import MOST_DICE, Split, read_split

HERO_DICE = 10
SplitText = Annotated[str, Check(lambda text: str(read_split(text)))]


class Now(Record):
    dice: DiceCount | None = None
    """The dice that are left in the pool."""
    burnt: DiceCount = 0
    """The dice that have been burnt."""
    magic: DiceCount = 0
    """The dice that are locked in magic."""


class FighterBlock(StatBlock):
    """The heroes, their foes and any bystanders."""

    orders: DefenceOrders = ""
    """Standing orders for meeting attacks without being asked: "defend", "defend N" within a limit, or "never"."""
    dice: Annotated[int, Meta(ge=1, le=MOST_DICE)] | str | None = None
    """A pool such as 10, or a fixed split of movement, combat and special such as "2/2/0". A hero without it has as
    many dice as their first split, or else 10."""
    minion: bool | None = None
    """Its group shares a card, and a pool's dice are used as needed, with no split. It is true by default for a fixed
    split."""
    split: SplitText | None = None
    """The split that is offered in the first round. Without it, ten dice are offered as 3/5/2."""
    card: Label | None = None
    """All who name the same card act on it. By default, minions of one name that start in one zone do."""
    hits: Positive | None = None
    """How many hits fell it, if not as many as it has dice."""
    items: tuple[Annotated[Label, Refers("items")] | Item, ...] = ()
    """What it carries, as names from the library or this file, or as tables."""
    powers: tuple[Annotated[Label, Refers("powers")] | Power, ...] = ()
    """Its spells and gazes, as names from the library or this file, or as tables."""
    harmed_by: tuple[Label, ...] = ()
    """Only these can harm it. Give blows, shots, magic, poison, fire or traps, or an item whose holder's blows harm
    it."""
    immune: tuple[Source, ...] = ()
    """The things that cannot harm it."""
    daunts: DiceCount = 0
    """An opponent loses this many of their highest dice, unless they hold an item that is its `bane`."""
    regenerates: DiceCount = 0
    """The dice that it heals each round."""
    feeds: DiceCount = 0
    """The dice that it gains for each victim."""
    strikes: tuple[Annotated[Label, Refers("zone")], ...] = ()
    """Zones that its blows reach from wherever it is."""
    captures: Captures | None = None
    """A hero whom it brings to 0 is captured. With "holds" the captive stays there, and with "carries-off" its group
    leaves play with them."""
    wanders: bool = False
    """Found under a marker, it attacks the side that found it."""
    summoner: Annotated[Label, Refers("combatant")] | None = None
    """Once the combatant of this name is dead, it attacks at random."""
    wild: bool = False
    """It always attacks at random."""
    now: Now = Now()
    """The state of its pool as the scene opens."""

    def build(self, shelf: Shelf) -> Fighter:
        if self.dice is None and self.side != "heroes":
            raise Refusal("bad-value", f'{self.name} needs dice. Add a pool, dice = 10, or a split, dice = "2/2/0".')
        try:
            line = read_split(self.dice) if isinstance(self.dice, str) else None
        except Refusal as refusal:
            raise Problems([Problem(("dice",), refusal.message)]) from None
        minion = bool(line) if self.minion is None else self.minion
        if self.split and (line or minion):
            raise Refusal(
                "bad-value", f"{self.name} has no pool to split. Take out split, or give a plain number of dice."
            )
        items = (looked_up(each, "items", Item, shelf) if isinstance(each, str) else each for each in self.items)
        powers = (looked_up(each, "powers", Power, shelf) if isinstance(each, str) else each for each in self.powers)
        who = mirrored(
            self,
            Fighter,
            full=self.dice if isinstance(self.dice, int) else line.total if line else HERO_DICE,
            sized=self.dice is not None or self.now.dice is not None,
            style="fixed" if line else "loose" if minion else "split",
            minion=minion,
            card=self.card or (f"{self.name}, {self.zone or ''}" if minion else ""),
            burnt=self.now.burnt,
            magic=self.now.magic,
            split=line or (read_split(self.split) if self.split else Split()),
            items=tuple(Held(item=item) for item in items),
            powers=tuple(powers),
        )
        if self.split and who.split.total > who.most:
            raise Refusal("bad-value", f"{self.name}'s split takes {who.split.total} dice, of {who.most}. Lower it.")
        if self.now.dice is not None and self.now.dice != who.pool:
            if self.now.dice > who.pool:
                raise Refusal("bad-value", f"now.dice is {self.now.dice}, and {self.name} has {who.pool}. Lower it.")
            who = who.but(lost=who.pool - self.now.dice + who.toughness)
        return who.but(out=not who.pool or CAPTIVE in map(str.casefold, self.conditions)).refreshed()


def written(who: Fighter) -> FighterBlock:
    """The block that would build this fighter as it now stands."""
    fixed, hurt = who.style == "fixed", who.pool < who.most
    chosen = who.style == "split" and who.split.but(idle=0).total
    return mirrored(
        who,
        FighterBlock,
        dice=str(who.split) if fixed else who.full if who.sized else None,
        minion=None if who.minion == fixed else who.minion,
        split=str(who.split.fitted(min(who.most, who.split.total))) if chosen else None,
        card=who.named_card,
        items=tuple(held.item for held in who.items),
        now=Now(dice=who.pool if hurt else None, burnt=who.burnt, magic=who.magic),
    )
