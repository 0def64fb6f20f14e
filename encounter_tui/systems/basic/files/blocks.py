"""Characters as an encounter file gives them."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeVar, cast

from msgspec import field

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Conformer, Problems, Refers, conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import fold_key
from encounter_tui.engine.specs import Count, DefenceOrders, Expression, Label, Positive, StatBlock, mirrored
from encounter_tui.systems.basic.figures.characters import Character, hit_points
from encounter_tui.systems.basic.figures.gear import PLAIN_WEAPON, Armor, Effect, Shield, Weapon
from encounter_tui.systems.basic.figures.skills import (
    CHARACTERISTICS,
    DODGE,
    SHIELD,
    Characteristic,
    Percent,
    Score,
    SkillName,
)
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files import library
from encounter_tui.systems.basic.files.weapon_lines import read_weapon

R = TypeVar("R", bound=Record)


class WeaponBlock(Record):
    """A weapon of one's own, or the library's of that name or `from` that name, with changes."""

    name: Label
    """The weapon's name. If the library has a weapon of that name, it gives whatever is not given here."""
    source: str | None = field(default=None, name="from")
    """The library's weapon that gives whatever is not given here."""
    damage: Expression | None = None
    """Dice such as "1d6+1". Without them, the player calls out the damage."""
    structure: Count | None = None
    """Its structure points. Without them, it cannot break."""
    skill: SkillName | None = None
    """The skill that it is used with, if that is not the weapon's own name."""
    chance: Percent | None = None
    """The chance, in percent, for a wielder who does not list the skill."""
    missile: bool | None = None
    """It reaches any zone."""
    parries: bool | None = None
    """It can parry."""
    venom: Effect | None = None
    """The effect that is left by any blow that gets past armor."""

    def build(self, shelf: Shelf) -> Weapon:
        like = Weapon(name=self.name)
        if self.source or library.has(shelf, Weapon, self.name):
            like = library.look_up(shelf, Weapon, self.source or self.name)
        given = {key: getattr(self, key) for key in self.__struct_fields__ if key != "source"}
        if fold_key(like.skill_name) != fold_key(self.name):
            like = like.but(skill=like.skill_name)
        return like.but(**{key: value for key, value in given.items() if value is not None})


class Now(Record):
    hp: Count | None = None
    """Their present Hit Points."""
    mp: Count | None = None
    """Their present Magic Points."""
    armor: Count | None = None
    """The points that their worn armor still stops."""
    dead: bool = False
    """They are dead, and not merely out of the fight."""


class CharacterBlock(StatBlock):
    """The heroes, their foes and any bystanders."""

    orders: DefenceOrders = ""
    """Standing orders for meeting attacks without being asked: "defend", "defend N" within a limit, or "never"."""
    people: Annotated[str, Refers("peoples")] = ""
    """Their people, such as "Northern". It is shown on the sheet, and changes no figure."""
    profession: Annotated[str, Refers("professions")] = ""
    """Their profession, such as "Thief". It is shown on the sheet, and changes no figure."""
    characteristics: dict[Characteristic, Score] = {}
    """Their scores. One that is left out is asked for when it is needed."""
    hp: Positive | None = None
    """Their most Hit Points, if that is not half of CON + SIZ, rounded up."""
    mp: Count | None = None
    """Their most Magic Points, if that is not their POW."""
    skills: dict[SkillName, Percent] = {}
    """Percentages, under any names. A weapon's skill has the weapon's name."""
    weapons: tuple[Annotated[str, Refers("weapons")] | WeaponBlock, ...] = ()
    """Names from the library, or tables. The first is the one in hand."""
    shield: Annotated[str, Refers("shields")] | Shield | None = None
    """"small", "medium", "great", or a table."""
    armor: Count | Annotated[str, Refers("armors")] | Armor = 0
    """A name from the library, the points that it stops, or a table."""
    spells: tuple[Annotated[str, Refers("spells")] | Spell, ...] = ()
    """Names from the library or this file, or tables."""
    now: Now = Now()
    """Their present figures, where those are below the maxima."""

    def build(self, shelf: Shelf) -> Character:
        found, hero = Conformer(), self.side == "heroes"
        fields: dict[str, Any] = {
            "weapons": _all(found, shelf, Weapon, "weapons", self.weapons) or ((PLAIN_WEAPON,) if hero else ()),
            "spells": _all(found, shelf, Spell, "spells", self.spells),
        }
        with found.at("shield"):
            fields["shield"] = _one(shelf, Shield, self.shield) if self.shield else None
        with found.at("armor"):
            armor = Armor(protection=self.armor) if isinstance(self.armor, int) else _one(shelf, Armor, self.armor)
            fields["armor"] = armor if self.now.armor is None else armor.but(protection=self.now.armor)
        for name, maximum, now in (
            ("hp", self.hp or hit_points(self.characteristics), 0 if self.now.dead else self.now.hp),
            ("mp", self.characteristics.get("pow") if self.mp is None else self.mp, self.now.mp),
        ):
            if now is not None and maximum is not None and now > maximum:
                found.problem(("now", name), f"now.{name} is {now}, above its maximum of {maximum}. Lower it.")
            fields |= {f"max_{name}": now if maximum is None else maximum, name: maximum if now is None else now}
        self._check_spelling(found, fields["weapons"], shelf)
        if found.problems:
            raise Problems(found.problems)
        whole = len(self.characteristics) == len(CHARACTERISTICS)
        armed = self.skills or any(weapon.chance is not None for weapon in fields["weapons"])
        sheetless = not whole and (hero or not armed)
        return mirrored(self, Character, sheetless=sheetless, out=fields["hp"] == 0, dead=self.now.dead, **fields)

    def _check_spelling(self, found: Conformer, weapons: Iterable[Weapon], shelf: Shelf) -> None:
        """Any skill may be listed, so a slip of the pen would leave a weapon at 0% unseen."""
        listed = set(map(fold_key, self.skills))
        needed = (DODGE, SHIELD, *(weapon.skill_name for weapon in weapons))
        for skill in (name for name in self.skills if fold_key(name) not in map(fold_key, needed)):
            for meant in needed:
                slip = fold_key(meant) not in listed and _one_slip(fold_key(skill), fold_key(meant))
                if slip and not library.has(shelf, Weapon, skill):
                    found.problem(("skills", skill), f'There is no skill "{skill}". Did you mean "{meant}"?')


def _one_slip(typed: str, meant: str) -> bool:
    def shortened(word: str) -> set[str]:
        return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}

    return len(meant) > 4 and bool(shortened(typed) & shortened(meant))


def _one(shelf: Shelf, kind: type[R], given: Any) -> R:
    if kind is Weapon and isinstance(given, str) and not library.has(shelf, kind, given):
        given = conformed(line, WeaponBlock) if (line := read_weapon(given)) else given
    if isinstance(given, str):
        return library.look_up(shelf, kind, given)
    return cast(R, given.build(shelf) if isinstance(given, WeaponBlock) else given)


def _all(found: Conformer, shelf: Shelf, kind: type[R], key: str, given: Iterable[object]) -> tuple[R, ...]:
    made: dict[str, R] = {}
    for at, each in enumerate(given):
        with found.at(key, at):
            item: Any = _one(shelf, kind, each)
            if fold_key(item.name) in made:
                raise Refusal("bad-value", f'"{item.name}" is here twice. Keep one, or rename the other.')
            made[fold_key(item.name)] = item
    return tuple(made.values())
