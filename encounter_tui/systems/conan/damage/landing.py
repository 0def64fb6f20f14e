"""Landing a blow, with all that its qualities and its spends do."""

from encounter_tui.engine import zones
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.edges.events import Event
from encounter_tui.engine.state import Condition, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import gm_only, titled
from encounter_tui.systems.conan.damage import blows, harm, hits, wording
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import Hit, hit_of
from encounter_tui.systems.conan.figures.bearing import proof_in
from encounter_tui.systems.conan.figures.people import BODY, Fighter, Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.condition_names import GUARD_BROKEN
from encounter_tui.systems.conan.sheet.conditions import rule_of
from encounter_tui.systems.conan.sheet.qualities import AREA, BACKLASH, FEARSOME, FRAGILE, QUALITIES, SPREAD
from encounter_tui.systems.conan.sheet.weapons import LOCATIONS, Weapon


class Landed(Event):
    hit: Hit
    state: State
    """As it was before."""


def land(step: Step, blow: Blow) -> list[tuple[Fighter, int]]:
    """Returns everyone else whom it strikes, each with the place among the step's entries where their part begins."""
    state, hit = step.state, hit_of(step.state, blow)
    target, damage, effects, ratings = hit.target, total(hit.damage()), hit.effects, hit.edge.ratings
    others = area_of(state, hit) if AREA in ratings else []
    step.recount(_tell, hit)
    _hit(step, hit, damage)
    if AREA in ratings and isinstance(target, Person):
        harm.sweep(step, target, hit.past_soak(damage), blow.words, hit.manner, effects - len(blow.caught))
    if blow.sacrifice and isinstance(target, Person):
        _give_up(step, step.fresh(target), blow)
    if (blow.disarm or "break-guard" in blow.spends) and isinstance(target, Person):
        _disarm_and_break_guard(step, step.fresh(target), hit)
    if effects and ratings:
        _on_effects(step, hit)
        for _ in range(effects * ratings.get(SPREAD, 0)):
            _hit_again(step, blow, target, half(damage), "The blow spreads")
        _on_attacker(step, hit)
    further = []
    for other in others:
        further.append((other, len(step.entries)))
        step.say(f"{other} is caught too.")
        _hit_again(step, blow, other, damage, "Area")
        _on_effects(step, hit_of(step.state, blow.but(target=other.id, avoided=(), wards=())))
    for id in blow.secondary:
        further.append((state.get(id, Fighter), len(step.entries)))
        step.say(f"{state.combatants[id]} is struck too.")
        whole = any(row.full_secondary for row in blow.rows)
        _hit_again(step, blow, state.get(id, Fighter), damage if whole else half(damage), "Secondary Target")
    step.emit(Landed(hit=hit, state=state))
    return further


def _tell(step: Step, hit: Hit) -> None:
    step.say(gm_only(wording.told(hit)) if hit.target.hidden else wording.told(hit), "dice")
    step.explain(*wording.explained(hit))


def half(damage: int) -> int:
    return (damage + 1) // 2


def area_of(state: State, hit: Hit) -> list[Fighter]:
    """All in Reach of the target, and one more at Close per Effect: those named by `catch`, then its allies.

    A mob's own members come before its allies.
    """
    blow, target = hit.blow, hit.target
    spare = blow.effects - harm.swept(target, hit.past_soak(), blow.words, hit.manner, blow.effects - len(blow.caught))
    near = [who.id for who in zones.in_reach(state, target)]
    allies = [who.id for who in state.able() if (who.zone, who.side) == (target.zone, target.side)]
    further = [id for id in dict.fromkeys((*blow.caught, *allies)) if id not in (*near, target.id, blow.attacker)]
    struck = [state.get(id, Fighter) for id in (*near, *further[:spare]) if id != blow.attacker]
    return [who for who in struck if isinstance(target, Ship) or not isinstance(who, Ship)]


def _hit(step: Step, hit: Hit, damage: int) -> None:
    harm.suffer(step, hit.target, hit.past_soak(damage), hit.words, hit.manner)
    if hit.blow.fire and isinstance(hit.target, Person):
        _frighten(step, hit.target, damage, hit.blow.weapon.name)


def _hit_again(step: Step, blow: Blow, target: Fighter, damage: int, opening: str) -> None:
    # A Harm that was added or taken off counts once, on the first hit.
    rows, wards = (tuple(row.but(harm=0) for row in each) for each in (blow.rows, blow.wards))
    again = blow.but(
        target=target.id, aimed="", sacrifice="", rows=rows, wards=wards if target.id == blow.target else ()
    )
    again = hits.placed(step, again)
    hit = hit_of(step.state, again.but(cover=blow.cover) if target.id == blow.target else again)
    step.tell(lambda: f"{opening}: {damage} damage{wording.met(hit, damage)}", "dice")
    _hit(step, hit, damage)


def _frighten(step: Step, target: Person, damage: int, cause: str) -> None:
    fright = hit_of(step.state, hits.placed(step, blows.bare(cause, 0, target, mental=True)))
    step.tell(lambda: f"{cause}: {damage} mental damage{wording.met(fright, damage)}", "dice")
    _hit(step, fright, damage)


def _give_up(step: Step, target: Person, blow: Blow) -> None:
    if blow.sacrifice == "armor":
        where = blow.where or "torso"
        step.update(target, sacrificed=True, armor_at={**{at: target.armor_on(at) for at in LOCATIONS}, where: 0})
        step.say(f"{target} gives up the armor on the {titled(where).lower()}, which cancels a Wound.")
    else:
        step.update(
            target, sacrificed=True, attacks=tuple(each for each in target.attacks if each.name != blow.sacrifice)
        )
        step.say(f"{target} gives up {blow.sacrifice}, which cancels a Wound.")


def _disarm_and_break_guard(step: Step, target: Person, hit: Hit) -> None:
    blow = hit.blow
    for weapon in target.in_hand:
        if weapon.name == blow.disarm and not proof_in(blow.wards, "disarm"):
            step.update(target, attacks=target.with_weapon(weapon.but(dropped=True)))
            step.say(f"{target} drops {weapon.name}.")
    if "break-guard" in blow.spends and target.able and not proof_in(blow.wards, "break-guard"):
        harm.afflict(step, target, Condition(name=GUARD_BROKEN, until="shed"), hit.wards)


def _on_effects(step: Step, hit: Hit) -> None:
    target, effects, ratings = step.fresh(hit.target), hit.effects, hit.edge.ratings
    if not (effects and target.able):
        return
    for quality in hit.edge.inflicting:
        rule = QUALITIES[quality]
        given = Condition(name=rule.inflicts, until=rule.lasts)
        if rule.lasts == "rounds":
            # It lasts for as many of the target's turns as there are Effects.
            due = step.state.turn == target.id and rule_of(rule.inflicts).hurts_at == "turn-end"
            given = given.but(
                rating=ratings[quality], rounds=effects, deferred=target.id in step.state.acted and not due
            )
            harm.afflict(step, target, given, hit.wards)
        elif isinstance(target, Person) and quality.lower() not in hit.blow.avoided:
            whose = target.id if rule.lasts == "turn-end" else None
            harm.afflict(step, target, given.but(rating=effects if rule.by_effects else None, whose=whose), hit.wards)
    if FEARSOME in ratings and isinstance(target, Person):
        _frighten(step, target, ratings[FEARSOME] * effects, FEARSOME)


def _on_attacker(step: Step, hit: Hit) -> None:
    blow, effects, ratings = hit.blow, hit.effects, hit.edge.ratings
    if blow.attacker is None:
        return
    attacker, weapon = step.state.get(blow.attacker, Fighter), blow.weapon
    if BACKLASH in ratings:
        step.say(f"{weapon.name} lashes back.", "dice")
        harm.suffer(step, attacker, ratings[BACKLASH] * effects, blow.words if isinstance(attacker, Person) else BODY)
    if FRAGILE in ratings and weapon.damage is not None:
        left = max(0, weapon.damage - effects)

        def worn(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
            return tuple(each.but(damage=left) if each.name == weapon.name else each for each in weapons)

        if isinstance(attacker, Person):
            step.update(attacker, attacks=worn(attacker.attacks))
        elif isinstance(attacker, Ship):
            step.update(attacker, engines=worn(attacker.engines))
        step.say(f"{weapon.name} is Fragile{attacker.private(f': {weapon.damage} → {left} cd')}.")
