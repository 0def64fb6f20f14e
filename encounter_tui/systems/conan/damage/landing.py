"""Landing a blow, with all that its qualities and its spends do."""

from encounter_tui.engine import conditions, zones
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.state import Condition, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import DEAF
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.damage import blows, harm
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.figures.people import BODY, MIND, Fighter, Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.figures.weapons import LOCATIONS, Weapon


def land(step: Step, blow: Blow) -> None:
    state = step.state
    target, damage, effects = state.get(blow.target, Fighter), total(blow.damage()), blow.shown[1]
    others = area_of(state, blow) if "Area" in blow.weapon.qualities else []
    step.tell(lambda: blows.told(state, blow), "dice")
    step.itemise(lambda: blows.explained(state, blow))
    _hit(step, blow, damage)
    if blow.sacrifice and isinstance(target, Person):
        _give_up(step, step.fresh(target), blow)
    if blow.spends and isinstance(target, Person):
        _disarm_and_break_guard(step, step.fresh(target), blow)
    if effects:
        _on_effects(step, blow, effects)
        for _ in range(effects * blow.weapon.has("Spread")):
            _hit_again(step, blow, target, half(damage), "The blow spreads")
        _on_attacker(step, blow, effects)
    for other in others:
        step.say(f"{other} is caught too.")
        _hit_again(step, blow, other, damage, "Area")
        _on_effects(step, blow.but(target=other.id, avoided=()), effects)
    for id in blow.secondary:
        step.say(f"{state.combatants[id]} is struck too.")
        _hit_again(step, blow, state.get(id, Fighter), half(damage), "Secondary Target")


def preview(state: State, blow: Blow) -> tuple[str, ...]:
    """What landing it would say."""
    scratch = Step(DEAF, state, SeededDice())
    land(scratch, blow)
    first, *rest = (text for _, text in scratch.entries)
    return first, " ".join(rest)


def half(damage: int) -> int:
    return (damage + 1) // 2


def area_of(state: State, blow: Blow) -> list[Fighter]:
    """All in Reach of the target, and one more at Close per Effect: those named by `catch`, then its allies."""
    target = state.combatants[blow.target]
    near = [who.id for who in zones.in_reach(state, target)]
    allies = [who.id for who in state.able() if (who.zone, who.side) == (target.zone, target.side)]
    further = [id for id in dict.fromkeys((*blow.caught, *allies)) if id not in (*near, target.id, blow.attacker)]
    hit = [state.get(id, Fighter) for id in (*near, *further[: blow.shown[1]]) if id != blow.attacker]
    return [who for who in hit if isinstance(target, Ship) or not isinstance(who, Ship)]


def manner_of(state: State, blow: Blow) -> harm.Manner:
    return harm.Manner(
        intense=blow.intense and blows.INTENSE.of(state) == "harm",
        non_lethal="Non-lethal" in blow.weapon.qualities or "subdue" in blow.spends,
        blinding="Blinding" in blow.weapon.qualities,
        spared=bool(blow.sacrifice),
        leader=blow.aimed == "leader",
    )


def _hit(step: Step, blow: Blow, damage: int) -> None:
    target = step.state.get(blow.target, Fighter)
    harm.suffer(step, target, blows.past_soak(step.state, blow, damage), blow.words, manner_of(step.state, blow))
    if blow.fire and isinstance(target, Person):
        _frighten(step, target, damage, "Burning")


def _hit_again(step: Step, blow: Blow, target: Fighter, damage: int, opening: str) -> None:
    again = blows.placed(step, blow.but(target=target.id, aimed="", sacrifice=""))
    again = again.but(cover=blow.cover) if target.id == blow.target else again
    step.tell(lambda: f"{opening}: {damage} damage{blows.met(step.state, again, damage)}", "dice")
    _hit(step, again, damage)


def _frighten(step: Step, target: Person, damage: int, cause: str) -> None:
    fright = blows.placed(step, blows.bare(cause, 0, target, mental=True))
    step.tell(lambda: f"{cause}: {damage} mental damage{blows.met(step.state, fright, damage)}", "dice")
    harm.suffer(step, target, blows.past_soak(step.state, fright, damage), MIND)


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


def _disarm_and_break_guard(step: Step, target: Person, blow: Blow) -> None:
    for weapon in target.in_hand:
        if weapon.name == blow.disarm:
            step.update(target, attacks=target.with_weapon(weapon.but(dropped=True)))
            step.say(f"{target} drops {weapon.name}.")
    if "break-guard" in blow.spends and target.able:
        conditions.give(step, target, Condition(name="guard broken", until="shed"))


def _on_effects(step: Step, blow: Blow, effects: int) -> None:
    target, has = step.state.get(blow.target, Fighter), blow.weapon.has
    if not (effects and target.able and blow.weapon.qualities):
        return
    # It lasts for as many of the target's turns as there are Effects.
    rounds = effects + (target.id in step.state.acted)
    for quality, name in (("Incendiary", "burning"), ("Persistent", "persistent")):
        if has(quality):
            conditions.give(step, target, Condition(name=name, rating=has(quality), until="rounds", rounds=rounds))
    if not isinstance(target, Person):
        return
    if has("Stun") and "stun" not in blow.avoided:
        conditions.give(step, target, Condition(name="staggered", until="turn-end", whose=target.id))
    if has("Knockdown") and "knockdown" not in blow.avoided:
        conditions.give(step, target, Condition(name="prone", until="shed"))
    if has("Grappling"):
        conditions.give(step, target, Condition(name="grappled", rating=effects, until="shed"))
    if has("Fearsome"):
        _frighten(step, target, has("Fearsome") * effects, "Fearsome")


def _on_attacker(step: Step, blow: Blow, effects: int) -> None:
    if blow.attacker is None:
        return
    attacker, weapon = step.state.get(blow.attacker, Fighter), blow.weapon
    if weapon.has("Backlash"):
        step.say(f"{weapon.name} lashes back.", "dice")
        harm.suffer(
            step, attacker, weapon.has("Backlash") * effects, blow.words if isinstance(attacker, Person) else BODY
        )
    if weapon.has("Fragile") and weapon.damage is not None:
        left = max(0, weapon.damage - effects)

        def worn(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
            return tuple(each.but(damage=left) if each.name == weapon.name else each for each in weapons)

        if isinstance(attacker, Person):
            step.update(attacker, attacks=worn(attacker.attacks))
        elif isinstance(attacker, Ship):
            step.update(attacker, engines=worn(attacker.engines))
        step.say(f"{weapon.name} is Fragile{attacker.private(f': {weapon.damage} → {left} cd')}.")
