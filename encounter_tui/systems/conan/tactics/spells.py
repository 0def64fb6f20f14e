"""Which spell to cast, what to buy for it, and whether to counter one."""

from functools import partial
from operator import attrgetter

from encounter_tui.engine import zones
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.checks import reacting
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import chances
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.qualities import AREA
from encounter_tui.systems.conan.sheet.spells import Form
from encounter_tui.systems.conan.sorcery import casting, commands
from encounter_tui.systems.conan.sorcery.casting import Cast
from encounter_tui.systems.conan.spending.spend import spend
from encounter_tui.systems.conan.tactics import gifts, judging, worth
from encounter_tui.systems.conan.tactics.gifts import Sides

RESOLVE_KEPT = 2
_RETALIATION = 3
"""What it costs to give one enemy that opening."""


class Plan(Value):
    worth: float
    spell: str
    target: Person | None


_NO_PLAN, _WORTH = Plan(worth=0, spell="", target=None), attrgetter("worth")


def _damage(state: State, working: Cast) -> float:
    if not (blow := working.blow_owed(state)):
        return 0
    hit, caster = hit_of(state, blow), working.actor(state)
    caught = zones.in_reach(state, hit.target) if AREA in hit.edge.ratings else []
    more = sum([-1 if each.side == caster.side else 1 for each in caught if each.id != caster.id])
    return worth.of_hit(hit) * (1 + more)


def _worth(step: Step, who: Person, spell: Form, target: Person | None) -> float:
    state, efforts = step.state, casting.efforts_of(who, spell, target)
    if not (chance := chances.to_win(state, efforts)):
        return 0
    working = Cast(title="", efforts=efforts, spell=spell, target=target.id if target else None, winner=0)
    effect = judging.gain(step, who, partial(working.conclude, absorbed=0)) if spell.do or spell.grants else 0
    return float(chance) * (_damage(state, working) + effect) - worth.PRICES["resolve"] * (spell.cost or 0)


def best(step: Step, who: Person, enemy: Person, distance: int) -> tuple[Plan, Plan]:
    """The spell that promises most with the enemy this far off, and one zone nearer. With none, a plan is worth 0."""
    here = nearer = _NO_PLAN
    resolve, risk = who.mind.stress, _RETALIATION * len(reacting.retaliators(step.state, who.id)) if who.spells else 0
    for spell in who.forms:
        idle = spell.damage is None and not (spell.do or spell.grants)
        if idle or (spell.cost and resolve is not None and resolve - spell.cost < RESOLVE_KEPT):
            continue
        marks: list[Person | None] = [who if spell.range == "self" else None]
        if spell.aimed:
            marks = [enemy] if casting.in_range(spell, max(0, distance - 1)) else []
            marks += [] if spell.hostile else gifts.friends(step.state, who)
        for target in marks:
            if target and spell.range == "touch" and decks.water_between(step.state, who, target):
                continue
            plan = Plan(worth=_worth(step, who, spell, target) - risk, spell=spell.name, target=target)
            if target is enemy and not casting.in_range(spell, distance):
                nearer = max(nearer, plan, key=_WORTH)
            else:
                here = max(here, plan, key=_WORTH)
    return here, nearer


def cast(step: Step, who: Person, plan: Plan) -> None:
    commands.focus_cast(step, plan.spell, plan.target and step.fresh(plan.target))
    gifts.note(step, who, plan.spell)


def counter(step: Step, frame: Cast, sides: Sides, dearest: int) -> None:
    for who in frame.counterers(step.state):
        if who.side in sides and not who.hidden and reacting.reaction_cost(who.reactions) <= dearest:
            work = partial(commands.counter, who=who)
            now, after = judging.value(step, who), judging.value(step, who, work, kept=0)
            if now is not None and after is not None and after > now and step.attempt(work) is None:
                return


def buy(step: Step, who: Person) -> None:
    """The spell's own spends, the best first. With damage to come, only those that add dice are bought before it."""
    while isinstance(frame := step.state.frame, Cast) and len(frame.used) < gifts.MOST_TAKEN:
        waiting = bool(frame.blow and not frame.blow.rolled)
        rows = [row for row in frame.own_spends() if not row.if_ and bool(row.damage_dice) == waiting]
        if not rows or (most := judging.value(step, who)) is None:
            return
        chosen = None
        for row in rows:
            work = partial(spend, name=row.name, who=who)
            if (value := judging.value(step, who, work)) is not None and value > most:
                chosen, most = work, value
        if not chosen or step.attempt(chosen):
            return
