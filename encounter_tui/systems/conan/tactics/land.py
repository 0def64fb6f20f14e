"""A person's turn: get up, close, and attack with the weapon that promises most.

First they face Fear, spend Fortune against heavy Harm, break a grapple, stand and pick up their weapon. They attack
from afar if that is worth half of their best, and otherwise Sprint. A spare Minor regains Guard or clears Burning.
"""

from functools import partial

from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import afflictions, attacks, minor_actions, movement
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.pools import Pools
from encounter_tui.systems.conan.sheet.condition_names import BURNING, GUARD_BROKEN, PRONE
from encounter_tui.systems.conan.spending import fortune
from encounter_tui.systems.conan.spending.spend import spend
from encounter_tui.systems.conan.tactics import arms, deck, gifts, spells, targets, worth
from encounter_tui.systems.conan.tactics.ploys import chasing, exploiting, protecting, sheltering, toiling
from encounter_tui.systems.conan.tactics.targets import Route

IGNORED_AT = 2
"""The Harms of a kind at which Fortune is spent to ignore them."""
SWIFT_AT = 4
"""What the pool must hold for a Swift Action."""
WORTH_A_TURN = 0.5
"""The share of its best attack for which someone will strike from afar rather than close."""


def act(step: Step, who: Person) -> bool:
    """Takes the turn's next action, and says whether there was one."""
    if who.conditions and who.condition("fleeing"):
        return False
    spent = who.spent
    if not who.spent_words and not who.hidden and _face_fear(step, who):
        return True
    if who.fortune and (use := _fortune_for(who)):
        fortune.fortune(step, use, who)
        return True
    if who.conditions and (held := who.held):
        if able := not spent.minor or budget.has_standard(who):
            minor_actions.clear(step, held.name)
        return able
    if not spent.minor and _get_ready(step, who):
        return True
    if who.powers and gifts.power(step, who):
        return True
    if budget.has_standard(who) and (not who.conditions or _can_pay_to_act(step.state, who)):
        if (chase := chasing.joined(step.state, who)) and chasing.struggle(step, who, chase):
            return True
        if chase and chase.gap():
            return chasing.strike(step, who, chase)
        return toiling.work(step, who) or _engage(step, who)
    if spent.passed and not spent.swift and who.tier in ("hero", "nemesis") and _swift(step, who):
        return True
    return bool(who.conditions and not spent.minor and _spare_minor(step, who)) or protecting.stand_by(step, who)


def _face_fear(step: Step, who: Person) -> bool:
    return bool(afflictions.unfaced(step.state, who)) and step.attempt(partial(afflictions.fear, who=who)) is None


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


def _engage(step: Step, who: Person) -> bool:
    if not (found := targets.choose(step, who, Person)):
        return False
    (target, route), distance = found, len(found[1])
    usable = arms.against(step, who, target)
    if who.aboard and deck.cut_off(step.state, who, target):
        return _across_water(step, who, target, distance, usable)
    if len(usable) == 1 and target.id in who.reach and not (who.abilities or who.spells):
        _attack(step, who, target, usable[0][0].name)
        return True
    by_distance = worth.weigh(step.state, who, target, usable, distance)
    if (who.abilities or who.spells) and _uses_a_gift(step, who, target, route, by_distance):
        return True
    if not usable:
        return False
    if target.id in who.reach:
        _attack(step, who, target, by_distance[-1][1])
        return True
    return _from_afar(step, who, target, route, usable, by_distance)


def _attack(step: Step, who: Person, target: Person, name: str) -> None:
    if who.hidden or target.hidden:
        target, who = targets.shown(step, who, target), step.fresh(who)
    weapon = attacks.weapon_named(who, name)
    attacks.start(step, who, target, weapon, budget.standard(step, who, weapon))


def _from_afar(
    step: Step, who: Person, target: Person, route: Route, usable: arms.Arms, by_distance: worth.Ranking
) -> bool:
    """With the target out of Reach: takes shelter, Exploits, steps up, attacks or Sprints."""
    (here, name), distance, up_close = by_distance[-1], len(route), by_distance[0][1]
    enough, hindered = WORTH_A_TURN * max(by_distance)[0], who.slowed
    steps, shoots = not who.spent.minor and not hindered, not distance or (bool(name) and here >= enough)
    nearer = by_distance[-2][0] if steps and distance else here
    closes = nearer > here and nearer >= enough
    if closes and shoots:
        closes = nearer - sheltering.given_up(step, who, route[0]) > here
    attack = nearer if closes else here
    if steps and sheltering.seek(step, who, target, usable, attack, enough):
        return True
    if (closes or shoots) and exploiting.instead(step, who, target, attack, distance - closes):
        return True
    if closes:
        return _close(step, who, target, route, 1, up_close)
    if shoots:
        _attack(step, who, target, name)
        return True
    if who.hidden and _awaited(step.state, who):
        return False
    return _close(step, who, target, route, 1 if hindered or (steps and distance != 2) else 2, up_close)


def _across_water(step: Step, who: Person, target: Person, distance: int, usable: arms.Arms) -> bool:
    """Crosses to a ship in Reach for a melee. Otherwise it takes a missile, a threat or a spell."""
    if deck.would_cross(step, who, target):
        target = targets.shown(step, who, target)
        movement.start_move(step, step.fresh(who), target)
        return True
    value, name = worth.weigh(step.state, who, target, [arm for arm in usable if arm[0].kind != "melee"], distance)[-1]
    if who.spells and (plan := spells.best(step, who, target, distance)[0]).worth > max(0, value):
        targets.shown(step, who, plan.target or who)
        spells.cast(step, who, plan)
        return True
    if name:
        _attack(step, who, target, name)
    return bool(name)


def _uses_a_gift(step: Step, who: Person, target: Person, route: Route, by_distance: worth.Ranking) -> bool:
    """Takes an ability or casts a spell, if that beats the weapons."""
    weapons = [value for value, _ in by_distance]
    steps = bool(route) and not who.spent.minor and not who.slowed
    attack = max(weapons[-2:]) if steps else weapons[-1]
    plan, nearer = spells.best(step, who, target, len(route))
    spare = not who.spent.minor and weapons[-1] >= max(weapons)
    if not who.hidden and gifts.in_a_turn(step, who, target, max(attack, plan.worth), minor=spare):
        return True
    if steps and nearer.worth > max(attack, plan.worth):
        movement.start_move(step, who, route[0])
    elif plan.worth > max(0, attack):
        targets.shown(step, who, plan.target or who)
        spells.cast(step, who, plan)
    else:
        return False
    return True


def _awaited(state: State, who: Person) -> bool:
    """Someone hidden lies in wait for as long as an ally is in the open to draw the enemy on."""
    return any(other.side == who.side and not other.hidden and targets.fights(other) for other in state.able())


def _close(step: Step, who: Person, target: Person, route: Route, most: int, weapon: str) -> bool:
    if len(route) > most:
        movement.start_move(step, who, route[most - 1])
        return True
    into_reach = attacks.weapon_named(who, weapon).kind == "melee" and not target.hidden
    if into_reach:
        targets.shown(step, who, target)
    movement.start_move(step, step.fresh(who), target if into_reach else route[-1])
    return True


def _swift(step: Step, who: Person) -> bool:
    pools = step.state.part(Pools)
    if (pools.momentum if who.hero else pools.doom) < SWIFT_AT:
        return False
    if ((chase := chasing.joined(step.state, who)) and chase.gap()) or not (found := targets.choose(step, who, Person)):
        return False
    far = found[1] or (who.aboard and deck.cut_off(step.state, who, found[0]))
    if far and all(weapon.kind == "melee" for weapon, _ in arms.against(step, who, found[0])):
        return False
    spend(step, "swift-action", who=who)
    return True


def _spare_minor(step: Step, who: Person) -> bool:
    if who.condition(GUARD_BROKEN):
        minor_actions.regain_guard(step)
    elif who.condition(BURNING) and not reacting.enemies_in_reach(step.state, who):
        minor_actions.clear(step, BURNING)
    else:
        return False
    return True
