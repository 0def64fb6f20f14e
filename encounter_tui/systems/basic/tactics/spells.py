"""What a spell promises, read from its keys."""

from collections.abc import Iterator, Sequence

from encounter_tui.engine.core.cast import template_of
from encounter_tui.engine.names import exactly, quoted
from encounter_tui.engine.state import as_kind
from encounter_tui.engine.step import Step
from encounter_tui.procedures.tactics.skirmishing import Plan, standing
from encounter_tui.systems.basic.combat.defences import dodge_of
from encounter_tui.systems.basic.dice import percentile
from encounter_tui.systems.basic.dice.percentile import Chance
from encounter_tui.systems.basic.figures.characters import Character, everyone
from encounter_tui.systems.basic.figures.gear import Effect
from encounter_tui.systems.basic.figures.spells import Spell, Summons
from encounter_tui.systems.basic.magic.stages import ailment
from encounter_tui.systems.basic.tactics.blows import USUAL_CHANCE, hp_of, mean, threat, toll, value

_POINT, _POW = 0.1, 2
"""What a Magic Point, and a point of POW, are worth keeping."""
_AHEAD = 3
"""The rounds of an effect that count."""
_IDLE, _TURNED, _DOOMED = 0.4, 0.9, 0.5
"""The share of someone's worth that is lost while they do nothing, fight their friends, or await death."""
_MOST_POINTS = 20


def _odds(chance: Chance) -> float:
    return percentile.passing(USUAL_CHANCE if chance.total is None else chance.total)[0] / 100


def only_words(effect: Effect) -> bool:
    return effect == Effect(
        name=effect.name, text=effect.text, rounds=effect.rounds, rounds_from=effect.rounds_from, days=effect.days
    )


def playable(spell: Spell) -> bool:
    """Whether it is quick enough for a fight, and its keys say what it would do there."""
    effect = spell.effect
    lasting = effect and (
        (spell.resisted and only_words(effect))
        or any((effect.each_round, effect.kills_in, effect.holds, effect.ward, effect.turns_on_friends))
        or effect.skills + effect.physical
    )
    return not spell.delay and any((spell.damage, spell.drain, spell.heals, spell.cures, spell.summons, lasting))


def _blight(effect: Effect, who: Character, points: int) -> float:
    """What an effect takes from its bearer's worth. It is below 0 for one that helps."""
    rounds = min(effect.rounds or _AHEAD, _AHEAD)
    change = (effect.skills + effect.physical) * (points if effect.per_point else 1)
    share = -change / 100 + _IDLE * bool(effect.holds) + _TURNED * effect.turns_on_friends
    worth = value(who) * (share * rounds / _AHEAD + _DOOMED * bool(effect.kills_in))
    if effect.each_round:
        unless = effect.unless
        spared = _odds(percentile.of_characteristic(who, unless.characteristic, unless.times)) if unless else 0
        worth += threat(who) * toll(effect.each_round, hp_of(who), rounds * (1 - spared))
    return worth


def _harm(caster: Character, spell: Spell, who: Character, points: int) -> float:
    """What a spell takes from one on whom it is cast. It is below 0 for one that helps."""
    if spell.evil_only and not who.evil:
        return 0
    hp, danger, worth = hp_of(who), threat(who), 0.0
    if spell.damage:
        dodges = _odds(dodge_of(who).chance(who)) if spell.dodged and not who.bonds else 0
        worth += danger * ((1 - dodges) * toll(spell.damage, hp) + dodges * toll(spell.dodged, hp))
    if spell.drain and who.spells:
        worth += 3 * _POINT * min(mean(spell.drain), who.mp or 0)
    if spell.heals and who.max_hp:
        worth -= standing(danger, min(hp + spell.heals * max(1, points), who.max_hp)) - standing(danger, hp)
    if spell.cures and (ill := ailment(who)):
        worth -= _odds(percentile.of_resistance(caster, "pow", ill.virulence or 0)) * _blight(ill, who, 1)
    if (effect := spell.effect) and effect.ward:
        worth += danger * toll(effect.ward.damage, hp) if who.evil and who.side != caster.side else 0
    elif effect and not who.condition(effect.name):
        worth += _IDLE * value(who) if spell.resisted and only_words(effect) else _blight(effect, who, points)
    return worth * _odds(percentile.of_resistance(caster, "pow", (who, "pow"))) if spell.resisted else worth


def _summoned(step: Step, caster: Character, summons: Summons) -> float:
    name = exactly(summons.creature, (*step.state.roster, *step.shelf.entries("combatants")), "creature")
    creature = as_kind(template_of(step, name), Character)
    obeys = _odds(percentile.of_resistance(caster, "pow", (creature, "pow"))) if summons.resists else 1
    return summons.count * obeys * value(creature)


def caught(
    spell: Spell, caster: Character, at: Character, points: int, enemies: Sequence[Character]
) -> list[Character]:
    """Who is in an area: one enemy for each point (house), from the caster's zone or from that of its target."""
    zone = caster.zone if spell.area == "enemies" else at.zone
    there = (who for who in enemies if who.zone == zone)
    return sorted(there, key=lambda who: who.id != at.id)[: max(1, points)]


def castings(step: Step, caster: Character, enemies: Sequence[Character]) -> Iterator[Plan]:
    for spell in filter(playable, caster.spells):
        for points in spell.worthwhile[:_MOST_POINTS]:
            if caster.mp is not None and points > caster.mp:
                break
            cost, cast = _POINT * points + _POW * spell.pow, f"cast {quoted(spell.name)}"
            for worth, target in _uses(step, caster, spell, points, enemies):
                line = f"{cast}{f' on {target.ref}' if target else ''} for {points}"
                yield Plan(worth - cost, line, target, close=spell.range == "touch")


def _uses(
    step: Step, caster: Character, spell: Spell, points: int, enemies: Sequence[Character]
) -> Iterator[tuple[float, Character | None]]:
    if spell.summons:
        yield _summoned(step, caster, spell.summons), None
    elif spell.area:
        for at in enemies:
            yield sum(_harm(caster, spell, who, points) for who in caught(spell, caster, at, points, enemies)), at
    elif spell.caster_only:
        yield -_harm(caster, spell, caster, points), None
    else:
        if not spell.heals or spell.hostile:
            yield from ((_harm(caster, spell, who, points), who) for who in enemies)
        for who in () if spell.hostile else everyone(step.state):
            if who.side == caster.side and who not in enemies and not (who.dead or who.away or who.hidden):
                yield -_harm(caster, spell, who, points), who
