"""Getting at a target: Reach, Guard, range and ammunition."""

from encounter_tui.engine import zones
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.state import Combatant, Part
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.sheet.qualities import THROWN, VOLLEY
from encounter_tui.systems.conan.sheet.weapons import RANGES, Weapon

THROWING = 2
OUTREACHED = "longer weapon"


class Spacing(Part):
    """A part that keeps distances of its own, as a chase does."""

    def apart(self, step: Step, attacker: Person, target: Fighter, *, melee: bool) -> int | None:
        """None where the zones decide."""
        raise NotImplementedError


def outreached(weapon: Weapon, target: Combatant) -> Reasons:
    longer = target.outreaches(weapon.reach) if isinstance(target, Person) and target.has_guard else 0
    return ((OUTREACHED, longer),) if longer > 0 else ()


def off_range(best: int | None, distance: int) -> Reasons:
    """+1 difficulty for each step away from a weapon's best range, nearer or farther."""
    if best is None or (band := min(distance, len(RANGES) - 1)) == best:
        return ()
    return ((f"{RANGES[band]} range", abs(band - best)),)


def apart(step: Step, attacker: Person, target: Fighter, *, melee: bool) -> int | None:
    for part in step.state.parts.values():
        if isinstance(part, Spacing) and (kept := part.apart(step, attacker, target, melee=melee)) is not None:
            return kept
    return zones.distance(step.state, attacker, target)


def aimed(step: Step, attacker: Person, target: Fighter, weapon: Weapon, thrown: bool) -> Reasons:
    """Checks that the weapon can get at the target, and gives what that adds to the difficulty."""
    distance = apart(step, attacker, target, melee=weapon.kind == "melee" and not thrown)
    if weapon.kind == "melee" and not thrown:
        footing = decks.check_touch(step, attacker, target, weapon.name)
        if footing and distance != 0:
            step.refuse(
                "out-of-reach", f"{target} is in {target.zone}, and {weapon.name} needs the same zone. `move` first."
            )
        elif footing:
            zones.engage(step, attacker, target)
        return outreached(weapon, target)
    if distance is None:
        step.refuse("out-of-range", f"No zones join {attacker.zone} to {target.zone}, so {target} is out of range.")
    reasons = off_range(0 if thrown else weapon.range, distance or 0)
    if thrown and not weapon.has(THROWN):
        reasons += (("not made for throwing", THROWING),)
    for enemy in reacting.enemies_in_reach(step.state, step.fresh(attacker)) if weapon.kind != "threaten" else ():
        # Nobody is put off by an enemy of whom they do not know (house).
        if attacker.hidden or not enemy.hidden:
            return (*reasons, ("enemy in Reach", 1))
    return reasons


def loose(step: Step, attacker: Person, weapon: Weapon) -> None:
    """A missile without Volley uses a Load, where Loads are counted (house)."""
    if weapon.kind == "ranged" and attacker.loads is not None and not weapon.has(VOLLEY):
        if not attacker.loads:
            step.refuse(
                "no-loads", f"{attacker} has no Loads left for {weapon.name}. `set {attacker.ref} loads 1` gives one."
            )
        step.update(attacker, loads=max(0, attacker.loads - 1))
