"""Which of someone's attacks the tactics may use, and which promises most."""

from functools import lru_cache

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.state import Combatant, Setting, State, Zone
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import aiming
from encounter_tui.systems.conan.checks import paying
from encounter_tui.systems.conan.figures import bearing, budget
from encounter_tui.systems.conan.figures.people import Person, Track
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.qualities import VOLLEY
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import Weapon
from encounter_tui.systems.conan.tactics import worth

_USUAL_SKILL, _USUAL_DAMAGE = Skill(tn=10), 4
_WHOLE = Track()
Arms = list[tuple[Weapon, Skill]]
Ranking = tuple[tuple[float, str], ...]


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
        if _needs_a_ruling(who, weapon) or ((weapon.cost or weapon.uses) and not _affords(step, who, weapon)):
            continue
        skill = who.rating(weapon.tested)
        if skill and weapon.damage is not None:
            (listed if own else bare).append((weapon, skill))
        else:
            # In a live game the attack then asks for what is missing.
            unknown.append((weapon.but(damage=weapon.damage or _USUAL_DAMAGE), skill or _USUAL_SKILL))
    return listed or bare or unknown


def weigh(state: State, who: Person, target: Person, arms: Arms, farthest: int, edge: int | None = None) -> Ranking:
    """The worth and the name of the best weapon at each distance, from 0 to `farthest`. `edge` is the Momentum of an
    Exploit that it would use."""
    pressed = not farthest and target.id in who.reach
    if bearing.served(state, who) or bearing.served(state, target):
        return _weigh(state, who, target, arms, farthest, pressed, edge)
    body, mind = _harms(who.body), _harms(who.mind)
    pairing = _Pairing(
        who=who.but(body=body, mind=mind, zone=None, reach=(), spent_words=(), reactions=0, fortune=0, loads=None),
        target=target.but(body=_WHOLE, mind=_WHOLE, reach=(), spent_words=(), reactions=0, fortune=0, loads=None),
        zones=state.zones,
        options=state.options,
        arms=arms,
        farthest=farthest,
        pressed=pressed,
        edge=edge,
    )
    return _weigh_apart(pairing)


class _Pairing(Value):
    """Two people on whom no ability bears, without what changes from blow to blow and makes no weapon the better."""

    who: Person
    target: Person
    zones: dict[str, Zone]
    options: dict[str, Setting]
    arms: Arms
    farthest: int
    pressed: bool
    edge: int | None

    def __hash__(self) -> int:
        who, target = self.who, self.target
        aim = target.id, target.zone, target.conditions, target.behind, self.farthest, self.pressed, self.edge
        return hash((who.id, who.body.harms, who.conditions, who.behind, aim))


def _harms(track: Track) -> Track:
    return Track(harms=track.harms, ignored=track.ignored) if track.harms else _WHOLE


@lru_cache(maxsize=512)
def _weigh_apart(pair: _Pairing) -> Ranking:
    """The same two meet in fight after fight. They are weighed in a scene of their own, so nothing else can count."""
    both: dict[str, Combatant] = {pair.who.id: pair.who, pair.target.id: pair.target}
    scene = State(system="conan", zones=pair.zones, options=pair.options, combatants=both)
    return _weigh(scene, pair.who, pair.target, pair.arms, pair.farthest, pair.pressed, pair.edge)


def _weigh(
    state: State, who: Person, target: Person, arms: Arms, farthest: int, pressed: bool, edge: int | None
) -> Ranking:
    best = [(0.0, "")] * (farthest + 1)
    for weapon, skill in arms:
        if weapon.kind == "melee":
            added = [total(aiming.outreached(weapon, target))]
        else:
            crowded = pressed and weapon.kind == "ranged"
            added = [total(aiming.off_range(weapon.range or 0, apart)) + crowded for apart in range(farthest + 1)]
        for apart, value in enumerate(worth.of_attack(state, who, target, weapon, skill, added, edge)):
            if value > best[apart][0] or not best[apart][1]:
                best[apart] = value, weapon.name
    return tuple(best)
