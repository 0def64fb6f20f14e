"""A blow as an open action holds it: the weapon, the dice that have fallen, and what has been bought for it."""

import re

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.state import Combatant
from encounter_tui.systems.conan.figures.bearing import Occasion
from encounter_tui.systems.conan.figures.people import BODY, MIND, Words
from encounter_tui.systems.conan.sheet.modifiers import Rows
from encounter_tui.systems.conan.sheet.weapons import CD_DAMAGE, Weapon, location_of, read_cd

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
    typed: bool = False
    """Its faces are from real dice, so a reroll asks for more."""
    how: tuple[str, ...] = ()
    """The moments of the attack that it comes from."""
    rows: Rows = ()
    """The attacker's abilities, as they stood at the hit or were taken since, and the GM's rulings."""
    wards: Rows = ()
    """The abilities that this target has taken against it, and the GM's rulings on its soak."""

    @property
    def occasion(self) -> Occasion:
        """Its target's."""
        moments = ("hit", "attacked") if self.attacker else ("hit",)
        return Occasion(moments=moments, other=self.attacker, weapon=self.weapon, how=self.how)

    @property
    def rolled(self) -> bool:
        return self.faces is not None or self.called is not None

    @property
    def words(self) -> Words:
        return MIND if self.weapon.kind == "threaten" else BODY

    @property
    def blanks(self) -> Faces:
        """Its dice that show no damage."""
        return tuple([face for face in self.faces or () if not CD_DAMAGE[face]])

    def fall(self, *, blunt: bool = False) -> tuple[int, int]:
        """The damage and the Effects on its dice."""
        return self.called or (read_cd(self.faces, blunt=blunt) if self.faces else (0, 0))

    @property
    def effects(self) -> int:
        return self.fall()[1]

    @property
    def where(self) -> str | None:
        if self.aimed and self.aimed != "leader":
            return self.aimed
        return location_of(self.location) if self.location else None


def bare(name: str, dice: int, target: Combatant, *, mental: bool = False) -> Blow:
    """Damage that is nobody's attack."""
    return Blow(target=target.id, weapon=Weapon(name=name, kind="threaten" if mental else "melee", damage=dice))


def read_called(typed: str) -> tuple[int, int] | None:
    """`7d 2e`, or `7d2`: a total and its Effects."""
    found = _CALLED.fullmatch(typed.strip())
    return (int(found[1]), int(found[2] or 0)) if found else None
