"""What each stage of a spell does. One is a d100, some dice, or a deed that needs neither."""

from collections.abc import Callable
from dataclasses import dataclass

from encounter_tui.engine import conditions
from encounter_tui.engine.core.cast import bring_in, template_of
from encounter_tui.engine.edges.events import Attacked, Revealed
from encounter_tui.engine.names import exactly
from encounter_tui.engine.state import Side, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count, listed
from encounter_tui.systems.basic.dice import percentile
from encounter_tui.systems.basic.dice.percentile import Chance
from encounter_tui.systems.basic.figures import effects, wounds
from encounter_tui.systems.basic.figures.characters import Character, character
from encounter_tui.systems.basic.figures.effects import Area, Areas
from encounter_tui.systems.basic.figures.gear import Avoidance, Bonds, Effect
from encounter_tui.systems.basic.figures.skills import DODGE
from encounter_tui.systems.basic.figures.spells import Revival, Summons
from encounter_tui.systems.basic.magic.work import Work, touch_of


@dataclass(frozen=True)
class Test:
    chance: Callable[[State, Work], Chance]
    decide: Callable[[Step, Work, bool], Work]


@dataclass(frozen=True)
class Dice:
    what: str
    dice: Callable[[Work], str | None]
    apply: Callable[[Step, Work, int], Work]
    by_target: bool = False


# Tests


def _pow_against_pow(state: State, work: Work) -> Chance:
    caster, target = work.people(state)
    return percentile.of_resistance(caster, "pow", (target, "pow"))


def _resisted(step: Step, work: Work, overcome: bool) -> Work:
    step.emit(Attacked(who=character(step.state, work.caster), weapon=work.spell.name, hit=overcome))
    if not overcome:
        step.say(f"{character(step.state, work.target)} resists {work.spell}.")
    return work.then() if overcome else work.ended()


def ailment(who: Character) -> Effect | None:
    """The poison or disease that a cure goes for: one that counts down to death, else the most virulent."""
    curable = (influence.effect for influence, _ in who.under() if influence.effect.virulence)
    return max(curable, key=lambda effect: (bool(effect.kills_in), effect.virulence), default=None)


def _pow_against_virulence(state: State, work: Work) -> Chance:
    caster, target = work.people(state)
    return percentile.of_resistance(caster, "pow", ((found := ailment(target)) and found.virulence) or 0)


def _cured(step: Step, work: Work, passed: bool) -> Work:
    target = character(step.state, work.target)
    if passed and (found := ailment(target)):
        step.say(f"The cure takes hold of {target}.")
        conditions.lift(step, target, found.name)
    else:
        step.say(f"{target} is not cured.")
    return work.then()


def _avoidance(state: State, work: Work) -> Chance:
    unless = work.effect.unless or Avoidance(characteristic="con")
    return percentile.of_characteristic(character(state, work.target), unless.characteristic, unless.times)


def _avoided(step: Step, work: Work, passed: bool) -> Work:
    if passed:
        step.say(f"{character(step.state, work.target)} withstands {work.spell}.")
    return work.ended() if passed else work.then()


def _pow_against_summoned(state: State, work: Work) -> Chance:
    return percentile.of_resistance(character(state, work.caster), "pow", (character(state, work.chosen[0]), "pow"))


def _obeyed(step: Step, work: Work, passed: bool) -> Work:
    caster, creature = character(step.state, work.caster), character(step.state, work.chosen[0])
    if passed:
        step.update(creature, side=caster.side, master=caster.id)
    step.say(f"{creature} {'obeys' if passed else 'does not obey'} {caster}.")
    return work.but(chosen=work.chosen[1:]).then()


def _str_against_pow(state: State, work: Work) -> Chance:
    caster, captive = work.people(state)
    return percentile.of_resistance(captive, "str", (caster, "pow"))


def _escaped(step: Step, work: Work, passed: bool) -> Work:
    captive = character(step.state, work.target)
    step.say(f"{captive} {'breaks' if passed else 'cannot break'} {work.spell}.")
    if passed:
        conditions.lift(step, captive, work.effect.name)
    return work.then() if passed else work.ended()


TESTS = {
    "resist": Test(_pow_against_pow, _resisted),
    "cure": Test(_pow_against_virulence, _cured),
    "avoid": Test(_avoidance, _avoided),
    "obey": Test(_pow_against_summoned, _obeyed),
    "escape": Test(_str_against_pow, _escaped),
}

# Dice


def _damaged(step: Step, work: Work, amount: int) -> Work:
    caster, target = work.people(step.state)
    step.explain(f"{work.spell}: {amount} damage, which armor does not stop.")
    wounds.wound(step, target, amount, f" from {work.spell}", caster)
    return work.then()


def _wasted(step: Step, work: Work, amount: int) -> Work:
    target = character(step.state, work.target)
    wounds.wound(step, target, amount, f" from {work.spell}")
    if work.effect.until_dead and step.fresh(target).hp == 0:
        wounds.kill(step, target)
    return work.then()


def _drained(step: Step, work: Work, amount: int) -> Work:
    if amount:
        wounds.drain(step, character(step.state, work.target), amount)
    return work.then()


def _bonds(work: Work) -> Bonds:
    return work.effect.holds or Bonds()


def _strained(step: Step, work: Work, amount: int) -> Work:
    captive = character(step.state, work.target)
    if amount:
        wounds.wound(step, captive, amount, " from the struggle")
    return work.ended() if step.fresh(captive).out and not captive.out else work.then()


def _lashed_back(step: Step, work: Work, amount: int) -> Work:
    caster, captive = work.people(step.state)
    if amount:
        wounds.drain(step, caster, amount)
    if hp := _bonds(work).caster_hp:
        wounds.wound(step, caster, hp, " from the broken spell", captive)
    return work.then()


DICE = {
    "damage": Dice("damage", lambda work: work.spell.dodged if work.dodged else work.spell.damage, _damaged),
    "drain": Dice("Magic Points lost", lambda work: work.spell.drain, _drained),
    "days": Dice("days", lambda work: work.effect.days, lambda _, work, days: work.but(days=max(1, days)).then()),
    "waste": Dice("damage", lambda work: work.effect.each_round, _wasted),
    "strain": Dice("damage", lambda work: _bonds(work).struggle, _strained, by_target=True),
    "backlash": Dice("Magic Points lost", lambda work: _bonds(work).caster_mp, _lashed_back),
}

# Deeds


def _heal(step: Step, work: Work) -> Work:
    wounds.heal(step, character(step.state, work.target), work.spell.heals * max(1, work.points))
    return work.then()


def _revive(step: Step, work: Work) -> Work:
    who, revival = character(step.state, work.target), work.spell.revives or Revival()
    known = {name: by for name, by in revival.characteristics.items() if name in who.characteristics}
    who = step.update(who, **who.rescored({name: max(1, who.characteristics[name] + by) for name, by in known.items()}))
    base = {DODGE: 2 * who.characteristics.get("dex", 0)}
    skills = {name: max(now + revival.skills, min(now, base.get(name, 0))) for name, now in who.skills.items()}
    weapons = tuple(
        each.but(chance=max(0, each.chance + revival.skills)) if each.chance else each for each in who.weapons
    )
    mp = None if who.max_mp is None else min(revival.mp, who.max_mp)
    step.update(who, skills=skills, weapons=weapons, mp=mp)
    changes = [f"{name.upper()} {by:+}" for name, by in revival.characteristics.items()]
    changes += [f"skills {revival.skills:+}%"] if revival.skills else []
    step.say(f"{who} lives again, with {listed((f'{revival.hp} HP', f'{revival.mp} MP', *changes))}.")
    wounds.restore(step, who, None if who.max_hp is None else min(revival.hp, who.max_hp))
    return work.then()


def _rounds(state: State, work: Work) -> int | None:
    score = work.effect.rounds_from
    return (score and character(state, work.caster).score(score)) or work.effect.rounds


def _lay(step: Step, work: Work) -> Work:
    (caster, target), effect = work.people(step.state), work.effect
    # A ward that is cast on an enemy stays in the caster's hand, and touches them at once.
    brandished = effect.ward and target.id != caster.id and (target.evil or target.side != caster.side)
    bearer = caster if brandished else target
    if not bearer.dead:
        effects.lay(step, bearer, work.influence(), points=work.points, rounds=_rounds(step.state, work))
        if work.days:
            step.say(f"{work.spell} lasts {count(work.days, 'day')} on {bearer}.")
    return touch_of(caster, target, work.influence()) if brandished else work.then()


def _spend(step: Step, work: Work) -> Work:
    if work.effect.ward and work.effect.ward.once:
        conditions.lift(step, character(step.state, work.caster), work.effect.name)
    return work.then()


def _fill(step: Step, work: Work) -> Work:
    rounds, enemies = _rounds(step.state, work), work.spell.area == "enemies"
    areas = step.state.part(Areas).areas
    names = (work.spell.name, *(f"{work.spell.name} {number}" for number in range(2, len(areas) + 2)))
    name = next(each for each in names if each not in areas)
    area = Area(influence=work.influence().but(source=name), points=work.points, rounds=rounds, enemies_only=enemies)
    step.put(Areas(areas={**areas, name: area}))
    if not work.chosen:
        step.say(f"Nobody is in {name} yet.")
    effects.fill(step, area, [character(step.state, id) for id in work.chosen])
    return work.then()


def _detect(step: Step, work: Work) -> Work:
    found = []
    for who in (character(step.state, id) for id in work.chosen):
        found.append(step.update(who, hidden=False, tags=who.judged(True)))
        if who.hidden:
            step.emit(Revealed(who=found[-1]))
    step.say(f"{character(step.state, work.caster)} senses {f'evil in {listed(found)}' if found else 'no evil'}.")
    return work.then()


def _summon(step: Step, work: Work) -> Work:
    caster, summons = character(step.state, work.caster), work.spell.summons or Summons(creature="")
    name = exactly(summons.creature, (*step.state.roster, *step.shelf.entries("combatants")), "creature")
    template = as_kind(template_of(step, name), Character).but(until_sunrise=summons.until_sunrise, hidden=False)
    side: Side = "neutral" if summons.resists else caster.side
    master = None if summons.resists else caster.id
    came = bring_in(step, template.but(side=side, master=master, zone=caster.zone), summons.count)
    return work.but(chosen=tuple(who.id for who in came)).then(*["obey"] * (len(came) * summons.resists))


DEEDS: dict[str, Callable[[Step, Work], Work]] = {
    "heal": _heal,
    "revive": _revive,
    "effect": _lay,
    "spend": _spend,
    "fill": _fill,
    "detect": _detect,
    "summon": _summon,
}
