"""Plain tactics: the attack that promises most, by the exact odds."""

from collections.abc import Iterator
from functools import lru_cache

from encounter_tui.engine.dice import ways
from encounter_tui.engine.dice.expressions import read_expression
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.names import quoted
from encounter_tui.engine.play import run_line
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.procedures.attitude.modifiers import net
from encounter_tui.procedures.tactics.skirmishing import USUAL_HP, Plan, Skirmishing, standing
from encounter_tui.systems.gurps import arms, injury, stun
from encounter_tui.systems.gurps.attacks import Bout, lands
from encounter_tui.systems.gurps.characters import Character
from encounter_tui.systems.gurps.meeting import Meeting
from encounter_tui.systems.gurps.rolls import Rolling

_WEAPON = 'weapon (a skill, and a note of its damage such as "Spear 1d+1 imp")'


@lru_cache(maxsize=1024)
def _injuries(damage: str, dr: int) -> tuple[tuple[int, float], ...]:
    """Each injury that a hit may do, with its chance."""
    dice, kind, divisor = injury.read_damage(damage.casefold())
    totals = ways.chances(read_expression(dice if "d6" in dice else dice.replace("d", "d6")))
    stops = injury.resisted(dr, kind, divisor)
    return tuple((injury.injury_of(total, stops, kind), float(chance)) for total, chance in totals.items())


def _threat(who: Character) -> float:
    blows = (
        lands(who.skills[each.skill], None) * sum(taken * chance for taken, chance in _injuries(each.damage, 0))
        for each in arms.weapons(who)
    )
    return max((1, *blows))


class GurpsTactics(Skirmishing):
    def left(self, state: State, who: Combatant) -> tuple[bool, bool]:
        bout = state.part(Bout)
        return not bout.moved, who.able and not (bout.spent or stun.idle(who))

    def plans(self, step: Step, who: Combatant, enemies: list[Combatant]) -> Iterator[Plan]:
        who = as_kind(who, Character)
        if not arms.weapons(who):
            step.say(f"The tactics cannot attack for {who}, who has no {_WEAPON}.", "secret")
        for target in (as_kind(each, Character) for each in enemies):
            # One who is kept up past 0 HP falls at the next wound.
            hp = USUAL_HP if target.hp is None else max(1, target.hp)
            for weapon in arms.weapons(who):
                defence = arms.defence(target, weapon)
                stops = None if not defence or defence.score is None else defence.score + net(defence.modifiers)
                left = sum(standing(1, hp - taken) * chance for taken, chance in _injuries(weapon.damage, target.dr))
                worth = _threat(target) * lands(who.skills[weapon.skill], stops) * (standing(1, hp) - left)
                yield Plan(worth, f"attack {target.ref} with {quoted(weapon.name)}", target, close=not weapon.missile)

    def theirs(self, state: State) -> bool:
        """The best defence is taken for a hero, so with the app's dice there is nothing to ask."""
        frame = state.frame
        return super().theirs(state) and not (state.foes_turn and isinstance(frame, Rolling) and frame.unaided(state))

    def lacks(self, who: Combatant) -> list[str]:
        who = as_kind(who, Character)
        needs = {
            "ST or HP": who.hp is None,
            "Basic Speed (or DX and HT)": who.speed is None,
            "IQ": who.iq is None,
            _WEAPON: not arms.weapons(who),
        }
        return [name for name, lacking in needs.items() if lacking]

    def staged(self, scene: State) -> State:
        """A scene that opens with the surprise rolls has them open."""
        step = Step(self.system, super().staged(scene), StreamDice(0), unread=True)
        if scene.part(Meeting).planned and scene.round == 1 and not (scene.acted or scene.stack):
            run_line(step, "surprise")
        return step.state
