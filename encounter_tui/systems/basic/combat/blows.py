"""An attack, from its d100 through the defence to the damage."""

from collections.abc import Iterator
from itertools import permutations
from typing import Literal, get_args

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.edges.events import Attacked
from encounter_tui.engine.names import quoted
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures import orders
from encounter_tui.systems.basic.combat import odds
from encounter_tui.systems.basic.combat.defences import Defence, Threat, wear
from encounter_tui.systems.basic.combat.turn import Bout
from encounter_tui.systems.basic.dice import percentile
from encounter_tui.systems.basic.dice.percentile import PASSES, Chance, Outcome
from encounter_tui.systems.basic.dice.rolling import (
    ask_d100,
    ask_dice,
    ask_done,
    check_roller,
    fumble,
    has_dice,
    throw,
    total_of,
)
from encounter_tui.systems.basic.figures import effects, wounds
from encounter_tui.systems.basic.figures.characters import Character, Influence, character
from encounter_tui.systems.basic.figures.gear import PLAIN_WEAPON, Weapon
from encounter_tui.systems.basic.figures.wounds import tell

Location = Literal["head", "left arm", "right arm", "trunk", "left leg", "right leg"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
"""In the order of the d6."""
AIMS = {"head": -20, "vital spot": -20, "left arm": -10, "right arm": -10, "arm": -10}
AIMS |= dict.fromkeys(("trunk", "left leg", "right leg", "leg"), 0)


class Blow(Threat, tag="basic-attack"):
    attacker: str
    target: str
    weapon: Weapon
    aim: str = ""
    riposte: bool = False
    stage: Literal["attack", "choose", "defend", "damage", "over"] = "attack"
    critical: bool = False
    location: str = ""
    landed: bool = False

    @property
    def over(self) -> bool:
        return self.stage == "over"

    @property
    def rolled(self) -> bool:
        return self.stage != "attack"

    @property
    def unparriable(self) -> str:
        return "A riposte" if self.riposte else ""

    def concerns(self, id: str) -> bool:
        # A blow that has landed stands, or clearing away the fallen would take it back.
        return not self.over and id in (self.attacker, self.target)

    def people(self, state: State) -> tuple[Character, Character]:
        return character(state, self.attacker), character(state, self.target)

    def defender(self, state: State) -> Character | None:
        return character(state, self.target) if self.stage == "choose" else None

    def test(self, state: State) -> Chance | None:
        attacker, target = self.people(state)
        if self.stage == "attack":
            chance = percentile.of_skill(attacker, self.weapon.skill_name, weapon=True)
            return chance.plus(self.aim, AIMS.get(self.aim, 0))
        return self.defence.chance(target) if self.stage == "defend" and self.defence else None

    # Asking

    def title(self, state: State) -> str:
        attacker, target = self.people(state)
        verb = "ripostes against" if self.riposte else "attacks"
        weapon = "" if self.weapon.name == PLAIN_WEAPON.name else f" with {self.weapon.name}"
        return f"{attacker} {verb} {target}{weapon}" + (f", aiming at the {self.aim}" * bool(self.aim))

    def question(self, state: State) -> Question:
        (attacker, target), title = self.people(state), self.title(state)
        hit = "A critical hit." if self.critical else "A hit."
        if chance := self.chance(state):
            if self.stage == "defend":
                return orders.rolled(state, target, ask_d100(title, chance, (hit,)))
            weapon = Choice(label="Weapon", line="wield", key="w", asks=True)
            return ask_d100(
                title, chance, (), Choice(label="Aim", line="aim", key="a", asks=True), weapon, *self._symbols(state)
            )
        if self.stage == "choose":
            return self.ask_defence(state, title, target, hit)
        place = [] if self.aim else [Choice(label="Location", line="location", key="l", asks=True)]
        if self.stage == "damage":
            armor = target.private(f", less {target.armor.protection} for armor") if target.armor.protection else ""
            what = f"damage{', doubled' * self.critical}{armor}"
            return orders.rolled(
                state, attacker, ask_dice(title, attacker, self.weapon.damage, what, self.summary, *place)
            )
        if state.part(Bout).riposte:
            # With no GM the app waits on the offer that follows, so to stop here too would ask twice.
            riposte = Choice(label="Riposte", line="riposte", key="r")
            return ask_done(title, self.summary, self.target, riposte, owed=not no_gm(state))
        return ask_done(
            title, self.summary, self.attacker, *(place if self.landed else ()), owed=self.landed and not self.location
        )

    def _symbols(self, state: State) -> Iterator[Choice]:
        """To come to blows may be to come near a holy symbol, which the GM judges."""
        for bearer, other in permutations(self.people(state)):
            for name, ward in effects.wards(bearer).items():
                if (
                    ward.effect.ward
                    and not ward.effect.ward.once
                    and other.evil is not False
                    and not self.weapon.missile
                ):
                    yield Choice(
                        label=f"{other} nears {ward.source}", line=f"touch {other.ref} with {quoted(name)}", key="h"
                    )

    def odds(self, state: State) -> tuple[str, ...]:
        target, chance = character(state, self.target), self.chance(state)
        if self.stage == "attack" and chance and chance.total is not None:
            best = self.best_defence(state, target) if target.able else None
            return (*super().odds(state), *odds.of_attack(chance.total, best, self.weapon.damage, target))
        if self.stage in ("choose", "damage"):
            return odds.of_damage(self.weapon.damage, target, critical=self.critical)
        return super().odds(state)

    # Answering

    def advance(self, step: Step) -> None:
        attacker, target = self.people(step.state)
        if self.stage == "over":
            step.close()
        elif self.stage == "choose":
            self.defend_by_default(step, target)
        else:
            if self.stage != "damage" or (self.weapon.damage and has_dice(self.weapon.damage)):
                step.may_roll_for(target if self.stage == "defend" else attacker)
            self.roll(step, "", None)

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        attacker, target = self.people(step.state)
        check_roller(who, target if self.stage in ("choose", "defend") else attacker)
        if self.stage == "choose":
            self.defend_and_roll(step, target, typed)
        elif (chance := self.chance(step.state)) is None:
            self.damage(step, typed)
        elif self.stage == "attack":
            self._struck(step, throw(step, chance, typed))
        else:
            self._defended(step, throw(step, chance, typed))

    def met(self, step: Step, defence: Defence | None) -> None:
        if defence:
            step.revise(self.but(stage="defend"))
        else:
            self._through(step)

    def damage(self, step: Step, typed: str) -> None:
        attacker, target = self.people(step.state)
        if self.stage == "choose":
            step.say(f"{target} makes no defence.", "dice")
            step.on_behalf(attacker)
        elif self.stage != "damage":
            owed = "This attack is rolled. `done` closes it." if self.over else "A d100 comes first: `roll`."
            raise Refusal("no-dice-owed", f"No damage is owed now. {owed}")
        dice, rolled = total_of(step, attacker, self.weapon.damage, typed)
        location = self.aim or self.location
        if not location and attacker.rolls == "app":
            location = LOCATIONS[step.roll(attacker, 1, 6)[0] - 1]
        damage, stopped = dice * (2 if self.critical else 1), target.armor.protection
        taken = wounds.past_armor(target, damage)
        doubled = f", doubled to {damage}" if self.critical else ""
        step.say(f"Damage {rolled}{doubled}{target.private(f', less {stopped} armor') if stopped else ''}.", "dice")
        step.explain(f"{self.weapon.name}, {rolled}{doubled}", f"-{stopped} {target.armor.name}", f"= {taken} damage")
        said = wounds.wound(step, target, taken, f" in the {location}" if location else "", attacker)
        step.revise(self.but(stage="over", landed=True, location=location, summary=(*self.summary, said)))
        self._decided(step, hit=True)
        self._after_damage(step, attacker, step.fresh(target), taken)

    def _struck(self, step: Step, outcome: Outcome) -> None:
        attacker, target = self.people(step.state)
        if outcome not in PASSES:
            miss = fumble(attacker) if outcome == "fumble" else f"{attacker} misses."
            step.revise(self.but(stage="over", summary=(tell(step, miss),)))
            self._decided(step, hit=False)
            return
        blow = step.revise(self.but(stage="choose", critical=outcome == "critical", modifier=0))
        if not target.able:
            blow._through(step)

    def _defended(self, step: Step, outcome: Outcome) -> None:
        (attacker, target), defence = self.people(step.state), self.defence or Defence()
        if outcome not in PASSES:
            deed = "parry" if defence.item else "dodge"
            self.but(summary=(tell(step, fumble(target, deed)),) if outcome == "fumble" else ())._through(step)
            return
        earned = defence.earns_riposte(step.state, target, outcome) and attacker.able and attacker.zone == target.zone
        deed = f"parries with {defence.item}" if defence.item else "dodges"
        said = tell(step, f"{target} {deed}{', and earns a riposte' * earned}.")
        step.revise(self.but(stage="over", summary=(said,)))
        step.put(step.state.part(Bout).but(riposte=earned))
        self._decided(step, hit=False)
        if self.critical and defence.item:
            wear(step, target, defence.item)

    def _through(self, step: Step) -> None:
        step.revise(self.but(stage="damage"))

    def _decided(self, step: Step, *, hit: bool) -> None:
        step.emit(Attacked(who=step.state.combatants[self.attacker], weapon=self.weapon.name, hit=hit))

    def _after_damage(self, step: Step, attacker: Character, target: Character, taken: int) -> None:
        if self.critical and (before := target.armor.protection):
            step.update(target, armor=target.armor.but(protection=before - 1))
            figures = target.private(f": it stops {count(before - 1, 'point')} from now on")
            step.say(f"{target}'s {target.armor.name} is damaged{figures}.")
        if taken and self.weapon.venom and not target.dead:
            effects.lay(step, target, Influence(effect=self.weapon.venom, source=self.weapon.name))
        step.emit(effects.Touched(bearer=attacker, other=target))
