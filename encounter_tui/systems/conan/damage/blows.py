"""A hit: its combat dice, its Effects, and the soak against it."""

import re

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Faces, read_faces
from encounter_tui.engine.dice.sums import Reasons, itemised, total
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, faces, listed, titled
from encounter_tui.systems.conan.figures.people import BODY, MIND, Fighter, Person, Words
from encounter_tui.systems.conan.figures.terrain import ground
from encounter_tui.systems.conan.figures.things import Thing
from encounter_tui.systems.conan.figures.weapons import Weapon, location_of, read_cd

RULES = Chapter()
PIERCING = RULES.option(
    "piercing", "rating", "Piercing X ignores X soak per Effect, or 1 whatever X", values=("rating", "effects")
)
INTENSE = RULES.option("intense", "harm", "Intense adds a Harm, or 1 damage", values=("harm", "damage"))
EXPLOIT_PIERCING = 2
_ROLLED = ("Cover", "Morale")
_CALLED = re.compile(r"([0-9]{1,3}) ?d(?:[ ,]*([0-9]{1,2}) ?e?)?", re.IGNORECASE)


class Blow(Record):
    target: str
    weapon: Weapon
    attacker: str | None = None
    """None for a hazard or the like, which no Cover stops."""
    extra: Reasons = ()
    """Combat dice beyond the weapon's."""
    exploit: bool = False
    charge: bool = False
    fire: bool = False
    """It is both physical and mental, and ignores Armor."""
    faces: Faces | None = None
    called: tuple[int, int] | None = None
    cover: Faces = ()
    location: int | None = None
    aimed: str = ""
    """A Called Shot's location, or `leader`."""
    spends: dict[str, int] = {}
    secondary: tuple[str, ...] = ()
    caught: tuple[str, ...] = ()
    disarm: str = ""
    avoided: tuple[str, ...] = ()
    sacrifice: str = ""
    """`armor`, or the shield's name."""

    @property
    def rolled(self) -> bool:
        return self.faces is not None or self.called is not None

    @property
    def words(self) -> Words:
        return MIND if self.weapon.kind == "threaten" else BODY

    @property
    def dice(self) -> Reasons:
        return ((self.weapon.name, self.weapon.damage or 0), *self.extra)

    @property
    def shown(self) -> tuple[int, int]:
        """The damage and the Effects on its dice."""
        return self.called or read_cd(self.faces or (), improvised="Improvised" in self.weapon.qualities)

    @property
    def where(self) -> str | None:
        if self.aimed and self.aimed != "leader":
            return self.aimed
        return location_of(self.location) if self.location else None

    @property
    def intense(self) -> bool:
        return bool(self.weapon.has("Intense") or (self.exploit and self.weapon.has("Unforgiving")))

    def per_effect(self) -> Reasons:
        """The damage that each Effect adds."""
        if not self.weapon.qualities:
            return ()
        has = self.weapon.has
        every = (
            ("Vicious", has("Vicious")),
            ("Unforgiving", has("Unforgiving") * self.exploit),
            ("Cavalry", has("Cavalry") * self.charge),
        )
        return tuple([reason for reason in every if reason[1]])

    def piercing(self, state: State) -> int:
        """The soak that each Effect ignores. Exploit's adds to the weapon's (house)."""
        rating = self.weapon.has("Piercing") + EXPLOIT_PIERCING * self.exploit
        return min(1, rating) if rating > 1 and PIERCING.of(state) == "effects" else rating

    def damage(self) -> Reasons:
        shown, effects = self.shown
        more = [(name, rating * effects) for name, rating in self.per_effect()] if effects else []
        if bought := self.spends.get("bonus-damage"):
            more.append(("Bonus Damage", bought))
        return (("dice" if self.faces is not None else "called", shown), *more)


def bare(name: str, dice: int, target: Combatant, *, mental: bool = False) -> Blow:
    """Damage that is nobody's attack."""
    return Blow(target=target.id, weapon=Weapon(name=name, kind="threaten" if mental else "melee", damage=dice))


def fixed_soak(who: Fighter, words: Words, location: str | None) -> tuple[str, int]:
    if isinstance(who, Person):
        return ("Armor", who.armor_on(location)) if words is BODY else ("Courage", who.courage)
    return "Soak", who.soak if isinstance(who, Thing) else 0


def soak_dice(state: State, who: Fighter, words: Words) -> int:
    """Cover from the zone and a shield, or Morale from the zone and Confidence."""
    zone = ground(state, who.zone)
    if not isinstance(who, Person):
        return zone.cover
    if words is MIND:
        confident = who.condition("confident")
        return zone.morale + ((confident.rating or 1) if confident else 0)
    shield = who.best("Shield")
    return zone.cover + (shield if shield and who.has_guard else 0)


def dice_against(state: State, blow: Blow, target: Fighter) -> int:
    """No Cover stops a hazard or the like, but Morale meets any fright."""
    return soak_dice(state, target, blow.words) if blow.attacker or blow.words is MIND else 0


def soak(state: State, blow: Blow) -> Reasons:
    target = state.get(blow.target, Fighter)
    reasons = [] if blow.fire and isinstance(target, Person) else [fixed_soak(target, blow.words, blow.where)]
    if blow.cover:
        reasons.append(("Cover" if blow.words is BODY else "Morale", read_cd(blow.cover)[0]))
    if (rating := blow.piercing(state)) and (pierced := rating * blow.shown[1]):
        reasons.append(("Piercing", -pierced))
    if bought := blow.spends.get("penetration"):
        reasons.append(("Penetration", -2 * bought))
    return tuple(reasons)


def past_soak(state: State, blow: Blow, damage: int) -> int:
    left = max(0, damage - total(soak(state, blow)))
    return left + (left > 0 and blow.intense and INTENSE.of(state) == "damage")


def read_called(typed: str) -> tuple[int, int] | None:
    """`7d 2e`, or `7d2`: a total and its Effects."""
    found = _CALLED.fullmatch(typed.strip())
    return (int(found[1]), int(found[2] or 0)) if found else None


def with_damage(step: Step, blow: Blow, roller: Combatant | str, typed: str) -> Blow:
    """The blow with its dice, typed, called or rolled."""
    if called := read_called(typed):
        return placed(step, blow.but(called=called))
    if blow.weapon.damage is None and typed.strip() not in ("", "?"):
        return placed(step, blow.but(faces=read_faces(typed, 6)))
    if blow.weapon.damage is None:
        raise Refusal(
            "unknown-stat",
            f"The damage of {blow.weapon.name} is not known. Type its faces, or call it out, like `damage 7d 2e`.",
        )
    why = itemised(blow.dice) if typed else ""
    return placed(step, blow.but(faces=step.faces(roller, total(blow.dice), 6, typed, why)))


def placed(step: Step, blow: Blow) -> Blow:
    """Rolls where it lands and the Cover against it. `location` and `cover` overrule both."""
    target = step.state.get(blow.target, Fighter)
    located = isinstance(target, Person) and blow.words is BODY and not blow.fire
    dice = dice_against(step.state, blow, target)
    return blow.but(
        location=step.roll(f"{target.id}:location", 1, 20)[0] if located else None,
        cover=step.roll(f"{target.id}:cover", dice, 6) if dice else (),
    )


def told(state: State, blow: Blow) -> str:
    """The dice and the sum, as the transcript has them."""
    (shown, effects), damage = blow.shown, blow.damage()
    dice = f"Damage {faces(blow.faces)} = {shown}" if blow.faces else f"Damage {shown}"
    shows = f" with {count(effects, 'Effect')}" if effects else ""
    added = "".join(f", +{number} {name}" for name, number in damage[1:])
    return f"{dice}{shows}{added}{met(state, blow, total(damage))}"


def met(state: State, blow: Blow, damage: int) -> str:
    """The end of a sentence about damage: where it lands, and what stops it."""
    where = f", to the {titled(blow.where).lower()}." if blow.where else "."
    soaked = soak(state, blow)
    layers = [
        f"{name} {number}" + (f" (dice {faces(blow.cover)})" if name in _ROLLED else "")
        for name, number in soaked
        if number > 0 or name in _ROLLED
    ]
    ignored = [f"{-number} for {name}" for name, number in soaked if number < 0]
    less = f", less {listed(ignored)}," if ignored else ""
    left = past_soak(state, blow, damage)
    intense = ", with 1 for Intense" * (left > max(0, damage - total(soaked)))
    sum_ = f" {listed(layers)}{less} {'leaves' if len(layers) == 1 else 'leave'} {left}{intense}."
    return where + (state.combatants[blow.target].private(sum_) if layers else "")


def explained(state: State, blow: Blow) -> tuple[str, ...]:
    damage, soaked = blow.damage(), soak(state, blow)
    return (
        f"Damage {total(damage)}: {itemised(damage)}.",
        f"Soak {total(soaked)}, never below 0: {itemised(soaked) or 'none'}.",
        "One Harm for 5 or more after soak, and one for reaching 0 stress or taking damage there.",
    )
