"""The lines that the tactics give, in a turn and to a question."""

from collections.abc import Iterator

from encounter_tui.engine.preparing.tactics import Attacks, Sides, Used
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import listed
from encounter_tui.procedures.attitude.morale import FLEEING
from encounter_tui.procedures.tactics.skirmishing import Plan, Skirmishing
from encounter_tui.systems.basic.combat.blows import Blow
from encounter_tui.systems.basic.combat.turn import Bout, turned
from encounter_tui.systems.basic.dice import percentile
from encounter_tui.systems.basic.figures.characters import Character, character, everyone
from encounter_tui.systems.basic.magic.casting import Casting
from encounter_tui.systems.basic.tactics import blows, spells

_HOPEFUL = 25
"""The least chance at which a struggle is worth its cost."""


def _bewitched(state: State, who: Character) -> bool:
    """Whether an enemy's POW has put them under something that only its words describe."""
    for influence, _ in who.under():
        caster = state.combatants.get(influence.caster or "")
        if isinstance(caster, Character) and caster.side != who.side and spells.only_words(influence.effect):
            known = [spell for spell in caster.spells if spell.name == influence.source]
            if not known or known[0].resisted:
                return True
    return False


def _struggles(state: State, who: Character) -> bool:
    bonds = who.bonds
    if not (bonds and bonds.effect.holds and bonds.caster in state.combatants):
        return False
    chance = percentile.of_resistance(who, "str", (character(state, bonds.caster), "pow")).total
    return (chance or 0) >= _HOPEFUL and blows.hp_of(who) > 2 * blows.mean(bonds.effect.holds.struggle)


class BasicTactics(Skirmishing):
    def left(self, state: State, who: Combatant) -> tuple[bool, bool]:
        bout = state.part(Bout)
        able = self.system.may_act(state, who) and not _bewitched(state, as_kind(who, Character))
        return not (bout.moved or who.out), able and not bout.spent

    def opposes(self, who: Combatant, other: Combatant) -> bool:
        if who.conditions and turned(as_kind(who, Character)):
            return other.side == who.side and other.id != who.id
        return super().opposes(who, other)

    def plans(self, step: Step, who: Combatant, enemies: list[Combatant]) -> Iterator[Plan]:
        who, targets = as_kind(who, Character), [as_kind(each, Character) for each in enemies]
        if not who.bonds:
            yield from blows.blows(step.state, who, targets)
            yield from spells.castings(step, who, targets)
        elif _struggles(step.state, who):
            yield Plan(1, "struggle")

    def answers(self, step: Step, sides: Sides) -> Iterator[str]:
        yield from super().answers(step, sides)
        state, frame = step.state, step.state.frame
        if isinstance(frame, Blow) and (defender := frame.defender(state)):
            if defender.side in sides and (defence := blows.guard(state, frame)):
                yield defence.line
        elif isinstance(frame, Blow) and frame.over and state.part(Bout).riposte:
            attacker, who = frame.people(state)
            if who.side in sides and self.opposes(who, attacker) and not (who.hidden or who.condition(FLEEING)):
                ripostes = blows.blows(state, who, [attacker], riposte=True)
                yield from (plan.line for plan in sorted(ripostes, key=lambda plan: -plan.worth))
        elif isinstance(frame, Casting) and frame.stage == "inside" and frame.work.spell.area:
            caster, at = frame.work.people(state)
            enemies = [who for who in everyone(state) if who.able and self.opposes(caster, who) and not who.hidden]
            # With no target named, it falls on the nearest.
            at = at if at.id != caster.id else min(enemies, key=lambda who: who.zone != caster.zone, default=at)
            inside = spells.caught(frame.work.spell, caster, at, frame.work.points, enemies)
            yield " ".join(("inside", *(who.ref for who in inside)))
        elif isinstance(frame, Casting) and (test := frame.test(state)) and test.missing:
            # A summoned creature may lack the score that a spell tests. Its chance is then even (house).
            ours = test.missing[0].side in sides and test.who.side in sides
            yield from [f"roll ?/{blows.USUAL_CHANCE}"] if ours else ()

    def theirs(self, state: State) -> bool:
        default = state.question().default
        return super().theirs(state) and not (default and (default.lull or default.line == "no-defence"))

    def lacks(self, who: Combatant) -> list[str]:
        who = as_kind(who, Character)
        armed = any(weapon.damage and who.skill(weapon.skill_name) for weapon in blows.usable(who))
        unknown = any(weapon.damage is None or who.skill(weapon.skill_name) is None for weapon in who.weapons)
        needs = {
            "HP": who.hp is None,
            "DEX": who.score("dex") is None,
            "MP": bool(who.spells) and who.mp is None,
            "chance and damage for a weapon": unknown or (who.sheetless and not (armed or who.spells)),
        }
        return [name for name, lacking in needs.items() if lacking]

    def unused(self, scene: State, attacks: Attacks, used: Used) -> list[str]:
        idle = {
            who.stock or who.name: names
            for who in everyone(scene)
            if (names := [spell.name for spell in who.spells if not spells.playable(spell)])
        }
        return [*(f"{name}: {listed(names)}" for name, names in idle.items()), *super().unused(scene, attacks, used)]
