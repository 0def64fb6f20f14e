"""A GURPS character: enough for turns, HP and 3d6 rolls."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.conform import Check
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import name_of
from encounter_tui.engine.specs import Count, DefenceOrders, Label, Positive, StatBlock, mirrored
from encounter_tui.engine.state import State
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.pieces import Gauge, Section
from encounter_tui.procedures.attitude.minds import Creature

ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Perception"}
DEFAULTS = {"observation": ("per", -5), "stealth": ("dx", -5)}
"""The skills that surprise calls for, and what someone without them rolls."""
TRAITS = {
    "Combat Reflexes": "+1 to defences, +2 to morale and +6 to shake off surprise. Never freezes.",
    "Combat Paralysis": "-2 to morale.",
    "Fearlessness 1": "+1 to morale for each level.",
    "Fearfulness 1": "-1 to morale for each level.",
    "Cowardice 1": "-1 to morale for each level, up to 4.",
    "Daredevil": "+1 to morale.",
    "Unfazeable": "Never checks morale.",
    "Charisma 1": "A hero adds 1 for each level to thinking creatures' reactions.",
    "Savage": "Reacts as a beast, and attacks at 6 or less.",
    "Thinking": "Reacts as a thinking creature, however low its IQ.",
}
"""Those that the app applies, and what it does for each."""
AVERAGE = 10


def skill_key(name: str) -> str:
    key = "-".join(name_of(name).casefold().replace("_", " ").split())
    return {"perception": "per", "fasttalk": "fast-talk"}.get(key, key)


def shown(skill: str) -> str:
    return ATTRIBUTES.get(skill) or ("Fast-Talk" if skill == "fast-talk" else titled(skill))


class Character(Creature, tag="gurps.character"):
    """A figure is None where a player keeps it."""

    public = ("hp", "max_hp", "speed", "dx", "sm", "stunned_turns")
    """Speed and DX give the order of turns."""
    st: int | None = None
    dx: int | None = None
    ht: int | None = None
    per: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    speed: float | None = None
    sm: int = 0
    dr: int = 0
    stunned_turns: int = 0
    """Turns gone since the stun began."""

    def score(self, skill: str) -> int | None:
        if skill in ATTRIBUTES:
            found: int | None = getattr(self, skill)
            return found
        if (
            known := next((score for name, score in self.skills.items() if fold(name) == fold(skill)), None)
        ) is not None:
            return known
        attribute, penalty = DEFAULTS.get(skill, ("", 0))
        base = self.score(attribute) if attribute else None
        return None if base is None else base + penalty

    def scored(self, skill: str, score: int) -> dict[str, Any]:
        """The fields that change when a score is given."""
        return {skill: score} if skill in ATTRIBUTES else {"skills": {**self.skills, skill: score}}

    def gauges(self) -> tuple[Gauge, ...]:
        return (Gauge(label="HP", value=self.hp, maximum=self.max_hp),)

    def fate(self) -> str:
        return "down"

    def numbers(self) -> dict[str, Any]:
        return {"hp": self.hp, "max_hp": self.max_hp}

    def carried(self, ids: Mapping[str, str]) -> Self:
        return self.but(conditions=tuple(each for each in self.conditions if each.name not in ("stunned", "frozen")))

    def sheet(self, state: State) -> tuple[Section, ...]:
        known = (f"{name} {score}" for key, name in ATTRIBUTES.items() if (score := self.score(key)) is not None)
        lines = (
            ("Attributes", ", ".join(known)),
            ("HP", "not known" if self.hp is None else f"{self.hp} of {self.max_hp}"),
            ("Basic Speed", "not known" if self.speed is None else f"{self.speed:g}"),
            ("Size Modifier", f"{self.sm:+}" if self.sm else ""),
            ("DR", str(self.dr or "")),
            ("Skills", ", ".join(f"{shown(name)} {score}" for name, score in self.skills.items())),
            ("Traits", ", ".join(self.traits)),
        )
        return (Section(title="Stats", lines=tuple(line for line in lines if line[1])),)


Score = Annotated[int, Meta(ge=0, le=1000)]
Speed = Annotated[float, Meta(ge=0, le=1000)]
SizeModifier = Annotated[int, Meta(ge=-30, le=30)]


class Now(Record):
    hp: int | None = None
    """Their present HP."""


class CharacterBlock(StatBlock):
    """The heroes, their foes and any bystanders."""

    orders: DefenceOrders = ""
    """Standing orders for meeting attacks without being asked: "defend", "defend N" within a limit, or "never"."""
    st: Score | None = None
    """Strength. If it is left out, it is 10, or for a hero it is not known."""
    dx: Score | None = None
    """Dexterity. If it is left out, it is 10, or for a hero it is not known."""
    iq: Score | None = None
    """Intelligence. If it is left out, it is 10, or for a hero it is not known."""
    ht: Score | None = None
    """Health. If it is left out, it is 10, or for a hero it is not known."""
    will: Score | None = None
    """Will, if it is not their IQ."""
    per: Score | None = None
    """Perception, if it is not their IQ."""
    hp: Positive | None = None
    """Their most HP, if that is not their ST."""
    speed: Speed | None = None
    """Basic Speed, if it is not (DX + HT) / 4."""
    sm: SizeModifier = 0
    """Size Modifier."""
    dr: Count = 0
    """Damage Resistance, which is taken off each blow."""
    skills: dict[Annotated[str, Check(skill_key)], Score] = {}
    """Levels, under any names. A weapon is a skill that one of their `notes` names with its damage, as in "Spear 1d+1
    imp". A skill named dodge, parry or block replaces that defence."""
    traits: tuple[Annotated[Label, Check(str, choices=tuple(TRAITS))], ...] = ()
    """Any advantages and disadvantages. Those that bear on surprise, reaction and morale are applied."""
    now: Now = Now()
    """Their present figures, where those are below the maxima."""

    def build(self, shelf: Shelf) -> Character:
        # A player keeps a hero's sheet, so only the GM's creatures are taken to be average.
        usual = None if self.side == "heroes" else AVERAGE
        st, dx, iq, ht = (usual if score is None else score for score in (self.st, self.dx, self.iq, self.ht))
        full = self.hp or (None if st is None else max(1, st))
        hp = full if self.now.hp is None else self.now.hp
        return mirrored(
            self,
            Character,
            st=st,
            dx=dx,
            iq=iq,
            ht=ht,
            will=iq if self.will is None else self.will,
            per=iq if self.per is None else self.per,
            hp=hp,
            max_hp=full or (None if hp is None else max(1, hp)),
            out=hp is not None and hp <= 0,
            speed=(dx + ht) / 4 if self.speed is None and dx is not None and ht is not None else self.speed,
        )


def written(who: Character) -> CharacterBlock:
    return mirrored(who, CharacterBlock, hp=who.max_hp, now=Now(hp=None if who.hp == who.max_hp else who.hp))
