"""A character or a creature in play. A figure that nobody has given is None, and is never guessed."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.text import count
from encounter_tui.engine.views.pieces import Gauge, Section
from encounter_tui.systems.basic.figures.gear import FISTS, PLAIN_WEAPON, RULED, Armor, Effect, Shield, Weapon
from encounter_tui.systems.basic.figures.skills import CHARACTERISTICS, DODGE, Characteristic, shown
from encounter_tui.systems.basic.figures.spells import Spell

EVIL, NOT_EVIL = "evil", "not evil"


def hit_points(scores: Mapping[Characteristic, int]) -> int | None:
    return (scores["con"] + scores["siz"] + 1) // 2 if "con" in scores and "siz" in scores else None


class Influence(Record):
    """An effect at work on someone. It counts only while they have the condition of its name."""

    effect: Effect
    source: str = ""
    caster: str | None = None
    days: int | None = None
    form: Weapon | None = None


class Character(Combatant, tag="basic-character"):
    public = (
        *("characteristics", "hp", "max_hp", "mp", "max_mp", "weapons", "shield"),
        *("influences", "dead", "last_blow", "master"),
    )
    characteristics: dict[Characteristic, int] = {}
    skills: dict[str, int] = {}
    sheetless: bool = False
    """The player keeps the sheet, so an unlisted skill is unknown, and not 0."""
    hp: int | None = None
    max_hp: int | None = None
    mp: int | None = None
    max_mp: int | None = None
    weapons: tuple[Weapon, ...] = ()
    shield: Shield | None = None
    armor: Armor = Armor()
    spells: tuple[Spell, ...] = ()
    influences: dict[str, Influence] = {}
    people: str = ""
    profession: str = ""
    dead: bool = False
    days_dead: int = 0
    last_blow: int = 0
    """The round in which they were felled by an equal, and so still take a turn."""
    until_sunrise: bool = False
    master: str | None = None

    # Figures

    def under(self) -> Iterator[tuple[Influence, int | None]]:
        """Each effect now at work, with its condition's rating."""
        for condition in self.conditions:
            if condition.name in self.influences:
                yield self.influences[condition.name], condition.rating
            elif effect := RULED.get(condition.name):
                if effect.virulence and condition.rating and not effect.kills_in:
                    effect = effect.but(virulence=condition.rating)
                yield Influence(effect=effect, days=int(effect.days) if effect.days else None), condition.rating

    def score(self, name: Characteristic) -> int | None:
        if name not in self.characteristics or not self.conditions:
            return self.characteristics.get(name)
        changes = sum(influence.effect.characteristics.get(name, 0) for influence, _ in self.under())
        return max(0, self.characteristics[name] + changes)

    def listed(self, skill: str) -> str | None:
        """The sheet's own spelling of a skill that it has."""
        return next((name for name in self.skills if fold_key(name) == fold_key(skill)), None)

    def skill(self, name: str) -> int | None:
        if key := self.listed(name):
            return self.skills[key]
        if name == DODGE:
            dex = self.score("dex")
            return None if dex is None or (self.sheetless and self.hero) else dex * 2
        for weapon in self.arms():
            if fold_key(weapon.skill_name) == fold_key(name) and weapon.chance is not None:
                return weapon.chance
        return None if self.sheetless or name == PLAIN_WEAPON.name else 0

    def with_skill(self, name: str, value: int) -> dict[str, int]:
        return {**self.skills, self.listed(name) or name: max(0, value)}

    @property
    def form(self) -> Weapon | None:
        return next((influence.form for influence, _ in self.under() if influence.form), None)

    def arms(self) -> tuple[Weapon, ...]:
        """What they can strike with: whole weapons, then broken ones after their fists."""
        if form := self.form:
            return (form,)
        fists = () if any(fold_key(weapon.name) == FISTS.name for weapon in self.weapons) else (FISTS,)
        return tuple(sorted((*self.weapons, *fists), key=lambda weapon: weapon.structure == 0))

    @property
    def breakables(self) -> tuple[Weapon | Shield, ...]:
        """The weapons, then the shield."""
        return (*self.weapons, self.shield) if self.shield else self.weapons

    def swapped(self, old: Weapon | Shield, new: Weapon | Shield) -> dict[str, Any]:
        """The field that changes when one of those does."""
        if old is self.shield:
            return {"shield": new}
        return {"weapons": tuple(new if each is old else each for each in self.weapons)}

    @property
    def bonds(self) -> Influence | None:
        return next((influence for influence, _ in self.under() if influence.effect.holds), None)

    @property
    def evil(self) -> bool | None:
        """None until the file or the GM has said."""
        return True if EVIL in self.tags else False if NOT_EVIL in self.tags or "good" in self.tags else None

    def judged(self, evil: bool) -> tuple[str, ...]:
        return (*(tag for tag in self.tags if tag not in (EVIL, NOT_EVIL)), EVIL if evil else NOT_EVIL)

    def rescored(self, changes: Mapping[Characteristic, int]) -> dict[str, Any]:
        """The fields that follow from new scores. A maximum that was given outright stays."""
        old, scores = self.characteristics, {**self.characteristics, **changes}
        fields: dict[str, Any] = {"characteristics": scores}
        for name, before, after in (
            ("hp", hit_points(old), hit_points(scores)),
            ("mp", old.get("pow"), scores.get("pow")),
        ):
            now = getattr(self, name)
            if after is not None and after != before and getattr(self, f"max_{name}") == before:
                fields |= {f"max_{name}": after, name: after if now is None else min(now, after)}
        return fields

    # What the engine asks

    def voices(self) -> tuple[str, ...]:
        return (self.id, self.master) if self.master else (self.id,)

    def veiled(self) -> Self:
        if self.hero:
            return self
        # Of the scores, only DEX shows: in the order of turns.
        dex = {name: score for name, score in self.characteristics.items() if name == "dex"}
        return Combatant.veiled(self).but(characteristics=dex)

    def gauges(self) -> tuple[Gauge, ...]:
        hp = Gauge(label="HP", value=self.hp, maximum=self.max_hp)
        uses_magic = self.spells or self.mp != self.max_mp
        return (hp, Gauge(label="MP", value=self.mp, maximum=self.max_mp)) if uses_magic and self.max_mp else (hp,)

    def badges(self) -> tuple[str, ...]:
        return tuple(f"{item.name} broken" for item in self.breakables if item.structure == 0)

    def fate(self) -> str:
        return "dead" if self.dead else "out of the fight"

    def numbers(self) -> dict[str, Any]:
        return {
            "hp": self.hp,
            "max_hp": self.max_hp,
            "mp": self.mp,
            "max_mp": self.max_mp,
            "armor": self.armor.protection,
            "dead": self.dead,
            "defences": self.reactions,
            "characteristics": {name: self.score(name) for name in CHARACTERISTICS},
            "skills": {DODGE: self.skill(DODGE), **self.skills},
            "structure": {item.name: item.structure for item in self.breakables},
        }

    def carried(self, ids: Mapping[str, str]) -> Self:
        influences = {name: each.but(caster=ids.get(each.caster or "")) for name, each in self.influences.items()}
        return self.but(last_blow=0, master=ids.get(self.master or ""), influences=influences)

    def sheet(self, state: State) -> tuple[Section, ...]:
        scores = {name: score for name in CHARACTERISTICS if (score := self.score(name)) is not None}
        rolls = (("Luck", scores.get("pow")), ("Idea", scores.get("int")))
        figures = (
            ("Origin", f"{self.people} {self.profession}".strip()),
            ("Scores", "  ".join(f"{name.upper()} {score}" for name, score in scores.items())),
            ("HP", "unknown" if self.hp is None else f"{self.hp}/{self.max_hp}"),
            ("MP", "unknown" if self.mp is None else f"{self.mp}/{self.max_mp}"),
            *((name, f"{score * 5}%") for name, score in rolls if score is not None),
            ("Serves", str(state.combatants[self.master]) if self.master else ""),
        )
        skills = {DODGE: self.skill(DODGE), **self.skills}
        return (
            Section(title="Figures", lines=tuple(line for line in figures if line[1])),
            Section(title="Gear", lines=tuple(self._gear())),
            Section(title="Skills", lines=tuple((shown(name), percent(skills[name])) for name in sorted(skills))),
            Section(title="Spells", lines=tuple((each.name, f"{each.price}. {each.text}") for each in self.spells)),
            Section(
                title="Under",
                lines=tuple(
                    (shown(each.effect.name), each.effect.text + (f" ({count(each.days, 'day')})" if each.days else ""))
                    for each, _ in self.under()
                    if each.effect.text
                ),
            ),
        )

    def _gear(self) -> Iterator[tuple[str, str]]:
        for weapon in self.arms():
            chance = self.skill(weapon.skill_name)
            if weapon is not FISTS or chance:
                venom = f", {weapon.venom.name}" if weapon.venom else ""
                yield shown(weapon.name), f"{percent(chance)}, {weapon.damage or 'damage called'}{venom}{_wear(weapon)}"
        if self.shield:
            yield shown(self.shield.name), f"{self.shield.bonus:+}%{_wear(self.shield)}"
        if self.armor != Armor():
            penalty = f", -{self.armor.penalty}% on physical skills" if self.armor.penalty else ""
            yield shown(self.armor.name), f"stops {self.armor.protection}{penalty}"


def percent(chance: int | None) -> str:
    return "?%" if chance is None else f"{max(0, chance)}%"


def _wear(item: Weapon | Shield) -> str:
    return "" if item.structure is None else f", structure {item.structure}" if item.structure else ", broken"


def character(state: State, id: str) -> Character:
    return state.get(id, Character)


def everyone(state: State) -> list[Character]:
    return [who for who in state.present() if isinstance(who, Character)]
