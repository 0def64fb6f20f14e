"""Abilities and powers: each is used when trying it shows that it is worth its cost."""

from collections.abc import Container, Iterable
from functools import partial

from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.abilities import taking
from encounter_tui.systems.conan.checks import choosing, offering
from encounter_tui.systems.conan.checks.offering import Use
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.damage import deeds
from encounter_tui.systems.conan.figures import budget, openings
from encounter_tui.systems.conan.figures.people import Person, Power
from encounter_tui.systems.conan.figures.pools import Pools
from encounter_tui.systems.conan.sheet import costs
from encounter_tui.systems.conan.sheet.modifiers import ON_A_TEST
from encounter_tui.systems.conan.spending import doom
from encounter_tui.systems.conan.tactics import arms, judging, targets, worth
from encounter_tui.systems.conan.tactics.judging import DOOM_KEPT, Work

Sides = Container[str]
MOST_TAKEN = 12
"""In one action. Only an ability that is free and repeatable comes to it."""
_SLIGHT = 0.01
"""The least gain for which anything is taken."""
_A_POWER = "use a power"
_ON_THE_DICE = ON_A_TEST | {"reroll_damage"}


class Watched(Step):
    """A step that keeps the names of the abilities, powers and spells that the tactics use, by their bearers."""

    used: set[tuple[str, str]]


def note(step: Step, who: Combatant, name: str) -> None:
    if isinstance(step, Watched):
        step.used.add((who.id, name))


def on_offer(state: State, sides: Sides) -> list[Use]:
    return among(state, offering.uses(state), sides)


def among(state: State, uses: Iterable[Use], sides: Sides) -> list[Use]:
    """Without those that need a ruling: one with an `if`, or one that only a line of `talents` names."""
    frame = state.frame
    return [
        use
        for use in uses
        if use.bearer.side in sides
        and not use.row.if_
        and use.ability in use.bearer.abilities
        and (not isinstance(frame, Standing) or _timely(state, frame, use))
    ]


def _timely(state: State, frame: Standing, use: Use) -> bool:
    """As for a key, except that what one would do to a rolled blow is left to the trial, which lands it anyway."""
    if use.row.given & _ON_THE_DICE or not (frame.blow and frame.blow.rolled):
        return choosing.worth_a_key(state, frame, use)
    return not (offering.used_up(frame, use) or offering.untimely(frame, use))


def _least(use: Use) -> float:
    return worth.USED_UP.get(use.row.uses or "", _SLIGHT)


def _taking(use: Use, new: str = "", target: Combatant | None = None) -> Work:
    strikes = use.row.then and use.place in ("opening", "turn") and not (use.opening and use.opening.weapon)
    weapon = arms.at_hand(use.served) if strikes and isinstance(use.served, Person) else None
    return partial(taking.take, use=use, terms=weapon.name if weapon else "", new=new, target=target)


def take(step: Step, use: Use, target: Combatant | None = None) -> bool:
    if taken := step.attempt(_taking(use, target=target)) is None:
        note(step, use.bearer, use.ability.name)
    return taken


def _value(step: Step, use: Use) -> float | None:
    """A reroll is tried with faces that are given, and weighed by their chances."""
    frame, row = step.state.frame, use.row
    if row.reroll and isinstance(frame, Standing):
        failed = offering.failed_faces(frame, use)
        rating = frame.efforts[use.at].hands[failed[0][0]].rating
        assert rating
        same = [str(face) for _, face in failed]
        better = judging.value(step, use.bearer, _taking(use, " ".join([str(min(rating.tn, 19)), *same[1:]])))
        no_better = judging.value(step, use.bearer, _taking(use, " ".join(same)))
        none = (1 - min(rating.tn, 20) / 20) ** len(failed)
        return None if better is None or no_better is None else none * no_better + (1 - none) * better
    if row.reroll_damage and isinstance(frame, Standing) and frame.blow:
        ones = "1 " * len(frame.blow.blanks[: row.reroll_damage])
        return judging.value(step, use.bearer, _taking(use, ones))
    return judging.value(step, use.bearer, _taking(use), kept=0 if use.place in ("opening", "hit") else DOOM_KEPT)


def _take_the_best(step: Step, uses: list[Use]) -> bool:
    for use in uses:
        # Only dice that scored nothing are rerolled, so there is nothing to lose.
        if use.free and (use.row.reroll or use.row.reroll_damage) and not deeds.has_deeds(use.row) and take(step, use):
            return True
    best, most, now = None, 0.0, None
    for use in uses:
        if use.bearer.side != uses[0].bearer.side or (after := _value(step, use)) is None:
            continue
        if now is None and (now := judging.value(step, use.bearer)) is None:
            return False
        if after - now - _least(use) > most:
            best, most = use, after - now - _least(use)
    if best:
        return take(step, best)
    others = [use for use in uses if use.bearer.side != uses[0].bearer.side]
    return bool(others) and _take_the_best(step, others)


def in_an_action(step: Step, sides: Sides) -> None:
    """Takes all that are worth it in the open test or blow, the best first."""
    while isinstance(frame := step.state.frame, Standing) and len(frame.used) < MOST_TAKEN:
        uses = among(step.state, offering.of_frame(step.state, frame, defences=False), sides)
        if not (uses and _take_the_best(step, uses)):
            return


def from_an_opening(step: Step, sides: Sides) -> bool:
    """Between actions: takes one such as a free attack, and says whether it did."""
    if not openings.now(step.state):
        return False
    uses = among(step.state, offering.of_openings(step.state), sides)
    return bool(uses) and _take_the_best(step, uses)


def friends(state: State, who: Person) -> list[Person]:
    """Those on whom help is tried: this one, and the worst hurt of its allies at Close."""
    near = [each for each in state.able() if (each.side, each.zone) == (who.side, who.zone) and each.id != who.id]
    allies = [each for each in near if isinstance(each, Person) and targets.fights(each)]
    return [who, max(allies, key=_hurts)] if allies else [who]


def _aims(step: Step, who: Person, enemy: Person | None) -> list[Person]:
    return [*([enemy] if enemy else []), *friends(step.state, who)]


def _hurts(who: Person) -> tuple[int, int, int]:
    return targets.harms(who), (who.body.missing or 0) + (who.mind.missing or 0), len(who.reach)


def in_a_turn(step: Step, who: Person, enemy: Person | None, attack: float, *, minor: bool) -> bool:
    """Uses one whose moment is the turn, each once at most. One that takes the Standard action must be worth more than
    the `attack`, and one that takes the Minor is used only if that is to spare."""
    best, most = None, 0.0
    for use in on_offer(step.state, (who.side,)):
        row = use.row
        if use.place != "turn" or (use.ability.attack and row.with_) or f"use {use.name}" in who.spent.free:
            continue
        prices = dict(costs.prices(row.cost))
        if "minor" in prices and not minor:
            continue
        for target in _aims(step, who, enemy) if choosing.needs_target(row, use) else (None,):
            if row.then and target is not enemy:
                continue
            gain = judging.gain(step, who, _taking(use, target=target), by_odds=bool(row.then))
            if (gain := gain - _least(use) - attack * ("standard" in prices)) > most:
                best, most = (use, target), gain
    if not (best and take(step, *best)):
        return False
    _remember(step, who, f"use {best[0].name}")
    return True


def _remember(step: Step, who: Person, deed: str) -> None:
    """As a Free action of this turn, which is not repeated."""
    if who.id in step.state.combatants and deed not in (free := step.fresh(who).spent.free):
        budget.note(step, who, free=(*free, deed))


def _trials(step: Step, who: Person, power: Power) -> list[Person | None]:
    """The words that say when a power fits cannot be read. So one that is aimed at an enemy follows a hit, and needs
    Reach unless the foe's first attack is from afar. Any other comes first in the turn."""
    aimed = any("{target}" in line for line in power.do)
    if not who.spent.standard:
        return (
            [each for each in friends(step.state, who) if each.conditions or any(_hurts(each)[:2])] if aimed else [None]
        )
    found = targets.choose(step, who, Person) if aimed and who.spent.passed else None
    return [found[0]] if found and (found[0].id in who.reach or who.attacks[0].kind != "melee") else []


def power(step: Step, who: Person) -> bool:
    """Uses the best of a foe's powers, one a turn."""
    if who.hero or who.hidden or _A_POWER in who.spent.free:
        return False
    best, most, spare = None, _SLIGHT, max(0, step.state.part(Pools).doom - DOOM_KEPT)
    for each in who.powers:
        for target in _trials(step, who, each) if each.do and each.cost <= spare else ():
            work = partial(doom.power, who=who, name=each.name, target=target)
            if (gain := judging.gain(step, who, work)) > most:
                best, most = (each.name, work), gain
    if not best or step.attempt(best[1]):
        return False
    note(step, who, best[0])
    _remember(step, who, _A_POWER)
    return True
