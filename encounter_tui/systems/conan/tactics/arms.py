"""Which of someone's attacks the tactics may use."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.checks import paying
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.qualities import VOLLEY
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon

_USUAL_SKILL, _USUAL_DAMAGE = Skill(tn=10), 4
Arms = list[tuple[Weapon, Skill]]


def known(who: Person, weapon: Weapon) -> bool:
    return weapon.damage is not None and who.rating(weapon.tested) is not None


def _gives(abilities: tuple[Ability, ...], weapon: Weapon) -> bool:
    return not weapon.listed and any(each.attack and each.attack.name == weapon.name for each in abilities)


def _needs_a_ruling(who: Person, weapon: Weapon) -> bool:
    return bool(weapon.if_ or (who.recalled and _gives(who.recalled, weapon)))


def at_hand(who: Person) -> Weapon | None:
    """For a Retaliate or a free attack: the first melee weapon that asks nothing more."""
    plain = (each for each in who.in_hand if each.kind == "melee" and not (each.cost or each.uses))
    return next((each for each in plain if known(who, each) and not _needs_a_ruling(who, each)), None)


def _affords(step: Step, who: Person, weapon: Weapon) -> bool:
    """With its Standard action gone, as it will be."""
    scratch = Step(step.system, step.state, SeededDice(), unread=True)
    budget.note(scratch, scratch.update(who, extra=()), standard=True)
    try:
        paying.pay(scratch, who, weapon.name, weapon.cost, weapon.uses)
    except Refusal:
        return False
    return True


def against(step: Step, who: Person, target: Person) -> Arms:
    """What could be used on this target. A shield, bare hands and a glare are a last resort."""
    listed: Arms = []
    bare: Arms = []
    unknown: Arms = []
    for weapon in who.attacks:
        own = weapon.listed or (who.abilities and _gives(who.abilities, weapon))
        if not own and (listed or unknown):
            continue
        kind = weapon.kind
        if weapon.dropped or (kind == "ranged" and who.loads == 0 and not weapon.has(VOLLEY)):
            continue
        if who.extra and budget.barred(who, weapon):
            continue
        if listed and kind == listed[0][0].kind and weapon.shield:
            continue
        if kind == "threaten" and target.mind.stress is None and who.attacks[0] is not weapon:
            continue
        if (weapon.if_ or who.recalled) and _needs_a_ruling(who, weapon):
            continue
        if (weapon.cost or weapon.uses) and not _affords(step, who, weapon):
            continue
        skill = who.rating(weapon.tested)
        if skill and weapon.damage is not None:
            (listed if own else bare).append((weapon, skill))
        else:
            # In a live game the attack then asks for what is missing.
            unknown.append((weapon.but(damage=weapon.damage or _USUAL_DAMAGE), skill or _USUAL_SKILL))
    return listed or bare or unknown
