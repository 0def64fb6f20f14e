"""A plain attack: the roll, the target's best active defence, and damage past DR."""

import re
from collections.abc import Iterable
from functools import cache

from encounter_tui.engine import turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.rounds import spent
from encounter_tui.engine.dice.typed import left_to_app
from encounter_tui.engine.edges.events import Attacked, TurnEnded
from encounter_tui.engine.params import Context, Pick, Where, Who
from encounter_tui.engine.state import Combatant, Frame, Part, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice, Lull, Question
from encounter_tui.procedures import orders
from encounter_tui.procedures.attitude.modifiers import Factor
from encounter_tui.procedures.attitude.success import outcome, share
from encounter_tui.systems.gurps import arms, injury, stun
from encounter_tui.systems.gurps.arms import Weapon
from encounter_tui.systems.gurps.characters import Character, shown, skill_key
from encounter_tui.systems.gurps.rolls import Attempt, Rolling

RULES = Chapter()
_UNNAMED = Weapon(skill="weapon")
_STOPS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


class Bout(Part, tag="gurps.bout"):
    spent: bool = False
    """This turn's attack is made."""
    moved: bool = False

    def veiled(self) -> "Bout":
        return self


@RULES.on(TurnEnded)
def _at_turn_end(step: Step, _: TurnEnded) -> None:
    step.put(Bout())


@RULES.offer
def _end(state: State) -> Iterable[Choice]:
    return spent(Lull()) if state.acting and state.acting.side == "foes" and state.part(Bout).spent else ()


@cache
def lands(skill: int, defence: int | None) -> float:
    """The exact chance that an attack gets through. There is no defence against a critical success."""
    criticals = share(lambda total: outcome(total, skill).success and outcome(total, skill).critical)
    stops = 0 if defence is None else share(lambda total: outcome(total, defence).success)
    return criticals + (share(lambda total: outcome(total, skill).success) - criticals) * (1 - stops)


def _title(state: State, attacker: str, target: str, weapon: Weapon) -> str:
    means = "" if weapon == _UNNAMED else f" with {weapon.name}"
    return f"{state.combatants[attacker]} attacks {state.combatants[target]}{means}"


class Striking(Rolling, tag="gurps.attack"):
    """The attack is the first attempt, and any defence the second."""

    victim: str
    weapon: Weapon

    def title(self, state: State) -> str:
        return _title(state, self.attempts[0].who, self.victim, self.weapon)

    def factors(self) -> tuple[Factor, ...]:
        return tuple(Factor(name=name) for name in ("range", "darkness", "shock", "hit location"))

    def concerns(self, id: str) -> bool:
        return id in (self.attempts[0].who, self.victim)

    def question(self, state: State) -> Question:
        roller = state.combatants[self.attempts[-1].who]
        asked = super().question(state)
        return orders.rolled(state, roller, asked) if self.begun else asked

    def odds(self, state: State) -> tuple[str, ...]:
        if (skill := self.target(state, self.attempts[-1])) is None:
            return ()
        if self.begun:
            return (f"Stops it {share(lambda total: outcome(total, skill).success):.1%}",)
        defence = arms.defence(state.get(self.victim, Character), self.weapon)
        stops = self.target(state, defence) if defence else None
        against = f"{defence.name} {stops}" if defence and stops is not None else "no defence"
        return (f"Against {against} it lands {lands(skill, stops):.1%}",)

    def conclude(self, step: Step) -> None:
        attacker, victim = (step.state.get(id, Character) for id in (self.attempts[0].who, self.victim))
        last = self.attempts[-1]
        assert last.result
        if last.result.success == last.opposing:
            fumble = " critically" * last.result.critical
            step.say(f"{victim} {_STOPS[last.skill]}." if last.opposing else f"{attacker} misses{fumble}.")
            step.emit(Attacked(who=attacker, weapon=self.weapon.name, hit=False))
            step.close()
        elif not (last.opposing or last.result.critical) and (defence := arms.defence(victim, self.weapon)):
            step.update(victim, reactions=victim.reactions + 1)
            step.revise(self.but(attempts=(last, defence)))
        else:
            step.say(f"{attacker} hits{'' if last.opposing or not last.result.critical else ' critically'}.")
            step.emit(Attacked(who=attacker, weapon=self.weapon.name, hit=True))
            wounding = step.revise(Wounding(attacker=attacker.id, victim=victim.id, weapon=self.weapon))
            if self.weapon.dice and attacker.rolls == "app":
                wounding.damage(step, "")


class Wounding(Frame, tag="gurps.damage"):
    attacker: str
    victim: str
    weapon: Weapon

    @property
    def begun(self) -> bool:
        return True

    def concerns(self, id: str) -> bool:
        return id in (self.attacker, self.victim)

    def question(self, state: State) -> Question:
        who, known = state.combatants[self.attacker], bool(self.weapon.dice)
        rolls = (Choice(label="App rolls", line="damage ?", key="r"),) * known
        return Question(
            title=_title(state, self.attacker, self.victim, self.weapon),
            lines=(f"A hit. {who} rolls {who.private(f'{self.weapon.damage} ') * known}damage.",),
            owner=who.id,
            choices=(*rolls, Choice(label="Cancel", line="cancel")),
            typed="damage",
            hint="the total" if known else "the total and any type, as 7 cut",
        )

    def advance(self, step: Step) -> None:
        step.may_roll_for(step.state.combatants[self.attacker])
        self.damage(step, "")

    def damage(self, step: Step, typed: str) -> None:
        typed = typed.strip()
        if left_to_app(typed) and self.weapon.dice:
            typed = self.weapon.damage
        elif typed.isdecimal():
            typed += self.weapon.manner
        elif not re.fullmatch(rf"(?i)([0-9]{{1,4}}|[0-9]{{1,2}}d6?([+-][0-9]{{1,2}})?) *({injury.TYPE})?", typed):
            raise Refusal("bad-dice", "Give the damage as its total or its dice, and any type: `damage 7 cut`.")
        injury.injure(step, step.state.combatants[self.victim], typed)
        step.close()


def _weapons(context: Context) -> list[tuple[str, str]]:
    who = context.state.acting
    return [(each.name, each.damage) for each in arms.weapons(as_kind(who, Character))] if who else []


class Held(Pick):
    """Any skill may be named. The list is shown only to someone with a choice of weapons."""

    def needless(self, context: Context) -> bool:
        return len(self.candidates(context)) < 2


def _weapon(who: Character, target: Combatant, name: str | None) -> Weapon:
    held = arms.weapons(who)
    if name is None:
        return next((each for each in held if each.missile == (who.zone != target.zone)), held[0] if held else _UNNAMED)
    return next((each for each in held if each.name == name), Weapon(skill=skill_key(name)))


def _free(step: Step) -> Character:
    who = as_kind(turns.actor(step), Character)
    if idle := stun.idle(who):
        step.refuse("unable", f"{who} is {shown(idle)}, and does nothing.")
    return who


def _step_to(step: Step, who: Character, zone: str | None) -> None:
    """A turn has one step, into the next zone (house)."""
    bout, way = step.state.part(Bout), zones.way(step.state, who.zone, zone)
    if way is None:
        step.refuse("no-way", f"No way leads from {who.zone} to {zone}. `zone` can join them.")
    elif len(way) > 1:
        step.refuse("out-of-reach", f"{zone} is {len(way)} zones away, and a turn crosses one. `move` to {way[0]}.")
    elif bout.moved:
        step.refuse("out-of-reach", f"{who} has taken this turn's step, and cannot reach {zone}.")
    step.put(bout.but(moved=True))
    step.say(f"{who} moves to {zone}.", "action")
    zones.enter(step, who, zone)


def _may_move(state: State) -> str | None:
    return turns.needs_turn(state) or (None if len(state.zones) > 1 else "There is nowhere else. `zone` adds a place.")


@RULES.command("move", Where("zone"), key="m", when=_may_move, settles=True, players=True)
def move(step: Step, zone: str) -> None:
    """Step into the next zone, once a turn."""
    who = _free(step)
    if zone == who.zone:
        raise Refusal("no-change", f"{who} is already in {zone}.")
    _step_to(step, who, zone)


@RULES.command(
    "attack",
    Who("target", among=lambda context: injury.enemies_first(context, but=context.state.turn)),
    Held("weapon", after="with", optional=True, ask=True, unsaid="", open=True, offers=_weapons),
    key="f",
    when=turns.needs_turn,
    settles=True,
    players=True,
)
def attack(step: Step, target: Combatant, weapon: str | None = None) -> None:
    """Roll an attack, the target's best defence and the damage. A blow steps into the next zone by itself."""
    who = _free(step)
    if who.id == target.id:
        step.refuse("self-attack", f"{who} cannot be their own target.")
    if target.away:
        step.refuse("away", f"{target} is away. `back` returns them.")
    if step.state.part(Bout).spent:
        step.refuse("turn-spent", f"{who} has made this turn's attack. `next` starts the next turn.")
    step.put(step.state.part(Bout).but(spent=True))
    held = _weapon(who, target, weapon)
    if not held.missile and who.zone != target.zone:
        _step_to(step, who, target.zone)
    frame = Striking(attempts=(Attempt(who=who.id, skill=held.skill),), victim=target.id, weapon=held)
    step.say(f"{frame.title(step.state)}.", "action")
    step.open(frame)
