"""A person's turn: get up, close, and attack with the weapon that promises most."""

from functools import partial

from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import afflictions, aiming, attacks, minor_actions, movement
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.pools import Pools
from encounter_tui.systems.conan.figures.spent import NOTHING
from encounter_tui.systems.conan.sheet.condition_names import BURNING, GUARD_BROKEN, PRONE
from encounter_tui.systems.conan.sheet.qualities import VOLLEY
from encounter_tui.systems.conan.sheet.skills import Skill
from encounter_tui.systems.conan.sheet.weapons import SKILL_FOR, Weapon
from encounter_tui.systems.conan.spending import fortune
from encounter_tui.systems.conan.spending.spend import spend
from encounter_tui.systems.conan.tactics import targets, worth
from encounter_tui.systems.conan.tactics.targets import Route

IGNORED_AT = 2
"""The Harms of a kind at which Fortune is spent to ignore them."""
SWIFT_AT = 4
"""What the pool must hold for a Swift Action."""
WORTH_A_TURN = 0.5
"""The share of its best attack for which someone will strike from afar rather than close."""
_USUAL_SKILL, _USUAL_DAMAGE = Skill(tn=10), 4
Arms = list[tuple[Weapon, Skill]]


def act(step: Step, who: Person) -> bool:
    """Takes the turn's next action, and says whether there was one."""
    if who.conditions and who.condition("fleeing"):
        return False
    if who.spent == NOTHING and not who.hidden and _face_fear(step, who):
        return True
    if who.fortune and (use := _fortune_for(who)):
        fortune.fortune(step, use, who)
        return True
    if held := who.held:
        if able := not who.spent.minor or budget.has_standard(who):
            minor_actions.clear(step, held.name)
        return able
    if not who.spent.minor and _get_ready(step, who):
        return True
    if budget.has_standard(who) and _can_pay_to_act(step.state, who):
        return _engage(step, who)
    return _swift(step, who) or (not who.spent.minor and _spare_minor(step, who))


def _face_fear(step: Step, who: Person) -> bool:
    fearsome = [other for other in step.state.combatants.values() if isinstance(other, Person) and other.fear]
    return bool(fearsome) and step.attempt(partial(afflictions.fear, who=who)) is None


def _fortune_for(who: Person) -> str | None:
    for track, stress, harms in ((who.body, "vigor", "wounds"), (who.mind, "resolve", "trauma")):
        if track.harms >= IGNORED_AT and not track.ignored:
            return f"ignore-{harms}"
        if track.stress == 0 and track.missing:
            return stress
    return None


def _get_ready(step: Step, who: Person) -> bool:
    if who.conditions and who.condition(PRONE):
        minor_actions.stand(step)
    elif who.attacks[0].dropped:
        minor_actions.pick_up(step, who.attacks[0].name)
    else:
        return False
    return True


def _can_pay_to_act(state: State, who: Person) -> bool:
    return not who.hampered or who.hero or state.part(Pools).doom > 0


def known(who: Person, weapon: Weapon) -> bool:
    return weapon.damage is not None and who.rating(SKILL_FOR[weapon.kind]) is not None


def _arms(who: Person, target: Person) -> Arms:
    """What could be used on this target. A shield, bare hands and a glare are a last resort."""
    listed: Arms = []
    bare: Arms = []
    unknown: Arms = []
    for weapon in who.attacks:
        kind = weapon.kind
        if weapon.dropped or (kind == "ranged" and who.loads == 0 and not weapon.has(VOLLEY)):
            continue
        if not weapon.listed and (listed or unknown):
            break
        if listed and weapon.shield and kind == listed[0][0].kind:
            continue
        if kind == "threaten" and target.mind.stress is None and who.attacks[0] is not weapon:
            continue
        skill = who.rating(SKILL_FOR[kind])
        if skill and weapon.damage is not None:
            (listed if weapon.listed else bare).append((weapon, skill))
        else:
            # In a live game the attack then asks for what is missing.
            unknown.append((weapon.but(damage=weapon.damage or _USUAL_DAMAGE), skill or _USUAL_SKILL))
    return listed or bare or unknown


def _weigh(state: State, who: Person, target: Person, arms: Arms, distance: int, pressed: bool) -> tuple[float, str]:
    """The worth and the name of the best weapon at this distance."""
    best, dice = (0.0, ""), (1 if who.tier == "minion" else 2) + who.behind
    for weapon, skill in arms:
        if weapon.kind == "melee":
            if distance:
                continue
            added = total(aiming.outreached(weapon, target))
        else:
            added = total(aiming.off_range(weapon.range or 0, distance)) + (pressed and weapon.kind == "ranged")
        blow = Blow(target=target.id, weapon=weapon)
        if (value := worth.of(state, blow, skill, dice, 1 + added)) > best[0] or not best[1]:
            best = value, weapon.name
    return best


def _engage(step: Step, who: Person) -> bool:
    if not (found := targets.choose(step, who, Person)) or not (arms := _arms(who, found[0])):
        return False
    (target, route), distance = found, len(found[1])
    if not distance:
        name = (
            arms[0][0].name if len(arms) == 1 else _weigh(step.state, who, target, arms, 0, target.id in who.reach)[1]
        )
        attacks.attack(step, targets.shown(step, who, target), name)
        return True
    by_distance = [_weigh(step.state, who, target, arms, apart, False) for apart in range(distance + 1)]
    (here, name), nearer = by_distance[-1], by_distance[-2][0]
    enough = WORTH_A_TURN * max(value for value, _ in by_distance)
    hindered = who.slowed
    steps = not who.spent.minor and not hindered
    if steps and nearer > here and nearer >= enough:
        return _close(step, who, target, route, 1)
    if name and here >= enough:
        attacks.attack(step, targets.shown(step, who, target), name)
        return True
    if who.hidden and _awaited(step.state, who):
        return False
    return _close(step, who, target, route, 1 if hindered or (steps and distance != 2) else 2)


def _awaited(state: State, who: Person) -> bool:
    """Someone hidden lies in wait for as long as an ally is in the open to draw the enemy on."""
    return any(other.side == who.side and not other.hidden and targets.fights(other) for other in state.able())


def _close(step: Step, who: Person, target: Person, route: Route, most: int) -> bool:
    if len(route) > most:
        movement.start_move(step, who, route[most - 1])
        return True
    arms = _arms(who, target)
    name = _weigh(step.state, who, target, arms, 0, False)[1]
    into_reach = attacks.weapon_named(who, name).kind == "melee" and not target.hidden
    if into_reach:
        targets.shown(step, who, target)
    movement.start_move(step, step.fresh(who), target if into_reach else route[-1])
    return True


def _swift(step: Step, who: Person) -> bool:
    if not who.spent.passed or who.spent.swift or who.tier not in ("hero", "nemesis"):
        return False
    pools = step.state.part(Pools)
    if (pools.momentum if who.hero else pools.doom) < SWIFT_AT or not (found := targets.choose(step, who, Person)):
        return False
    if found[1] and all(weapon.kind == "melee" for weapon, _ in _arms(who, found[0])):
        return False
    spend(step, "swift-action", who=who)
    return True


def _spare_minor(step: Step, who: Person) -> bool:
    if not who.conditions:
        return False
    if who.condition(GUARD_BROKEN):
        minor_actions.regain_guard(step)
    elif who.condition(BURNING) and not reacting.enemies_in_reach(step.state, who):
        minor_actions.clear(step, BURNING)
    else:
        return False
    return True
