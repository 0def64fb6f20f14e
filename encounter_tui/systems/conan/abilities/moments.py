"""The moments outside a roll at which abilities act or open, and when those that were used come back."""

from encounter_tui.engine.edges.events import (
    Arrived,
    Revealed,
    RoundEnded,
    SceneEnded,
    SceneOpened,
    TurnEnded,
    TurnStarted,
)
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.checks import offering
from encounter_tui.systems.conan.checks.contest import Finished
from encounter_tui.systems.conan.damage import deeds
from encounter_tui.systems.conan.damage.harm import Fatigued
from encounter_tui.systems.conan.damage.landing import Landed
from encounter_tui.systems.conan.figures import bearing, openings
from encounter_tui.systems.conan.figures.bearing import Occasion
from encounter_tui.systems.conan.figures.openings import Opening, Openings
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.sheet.modifiers import Rows

RULES = Chapter()
_AFTER_THE_FACT = ("parried", "turn-start", "enter", "fatigued")
"""Moments with no open action, at which an ability is taken from an opening."""


class Entrances(Part, tag="conan.entrances"):
    made: tuple[str, ...] = ()
    """Those who have entered this scene, so that hiding and coming out again counts for nothing."""


def _arises(
    step: Step, state: State, who: Fighter, occasion: Occasion, taken: Rows = (), *, times: int = 1, vigor: int = 0
) -> None:
    """Sets off what applies or was taken, and opens what may yet be. `state` is the one to judge the occasion by."""
    other = state.combatants[occasion.other] if occasion.other else None
    for row in bearing.applying(state, who, occasion) + taken:
        if deeds.has_deeds(row):
            deeds.set_off(step, row, who, other)
        if row.text and any(moment in _AFTER_THE_FACT and moment in row.on for moment in occasion.moments):
            step.say(f"{who}, {row.name}: {row.text}", "note" if who.hero else "secret")
    weapon = occasion.weapon.name if occasion.weapon and "attack" in occasion.moments else ""
    for bearer, ability, part in bearing.on_offer(state, who, occasion):
        row = ability.rows[part]
        paid = bool(row.then) and not offering.only_afterwards(row)
        arisen = any(moment in _AFTER_THE_FACT and moment in row.on for moment in occasion.moments)
        if row in taken if paid else arisen or row.then:
            opening = Opening(who=bearer.id, ability=ability.name, row=part, served=who.id, other=occasion.other)
            openings.add(step, opening.but(weapon=weapon, times=times, vigor=vigor, paid=paid))


@RULES.on(Finished)
def _after_a_test(step: Step, event: Finished) -> None:
    frame, state = event.frame, event.state
    if not (frame.efforts and (frame.efforts[0].taken or bearing.survey(state))):
        return
    if frame.winner is not None:
        effort = frame.efforts[frame.winner]
        occasion = effort.occasion
        if effort.defending and effort.leader.skill == "parry":
            occasion = occasion.but(moments=(*occasion.moments, "parried"))
        _arises(step, state, state.get(effort.leader.who, Fighter), occasion, effort.taken)
    attack = frame.efforts[0]
    # After a hit, the target's abilities have had their moment with the blow.
    if "attack" in attack.doing and attack.other and not (frame.blow and frame.blow.attacker):
        _arises(step, state, state.get(attack.other, Fighter), attack.as_attacked, attack.opposed)


@RULES.on(Landed)
def _after_a_blow(step: Step, event: Landed) -> None:
    hit = event.hit
    if bearing.survey(event.state) and hit.target.able:
        _arises(step, step.state, hit.target, hit.blow.occasion, hit.blow.wards)


def _at(step: Step, who: Combatant, moment: str, *, times: int = 1, vigor: int = 0) -> None:
    if isinstance(who, Person) and who.able and bearing.survey(step.state):
        _arises(step, step.state, who, Occasion(moments=(moment,)), times=times, vigor=vigor)


@RULES.on(TurnStarted)
def _turn_starts(step: Step, event: TurnStarted) -> None:
    if bearing.survey(step.state):
        for who in bearing.sharing_the_turn(step.state, event.who):
            _at(step, who, "turn-start")


@RULES.on(TurnEnded, given=Openings)
def _turn_ends(step: Step, event: TurnEnded) -> None:
    if openings.now(step.state):
        passed = (use.opening for use in offering.uses(step.state.but(stack=())) if "turn-start" in use.row.on)
        openings.drop(step, *filter(None, passed))


@RULES.on(Fatigued)
def _fatigued(step: Step, event: Fatigued) -> None:
    # A failure and its Complication may each bring some, and all of it can be bought off.
    uses = (use for use in offering.uses(step.state.but(stack=())) if "fatigued" in use.row.on)
    earlier = next((use.opening for use in uses if use.served.id == event.who.id), None)
    times, vigor = (earlier.times, earlier.vigor) if earlier else (0, 0)
    _at(step, event.who, "fatigued", times=event.amount + times, vigor=event.vigor + vigor)


def _enters(step: Step, who: Combatant) -> None:
    """One who is hidden enters on being revealed, or its Doom would give it away (house)."""
    made = step.state.part(Entrances).made
    rows = (row for ability in who.every_ability for row in ability.rows) if isinstance(who, Person) else ()
    if who.able and not who.hidden and who.id not in made and any("enter" in row.on for row in rows):
        step.put(Entrances(made=(*made, who.id)))
        _at(step, who, "enter")


@RULES.on(SceneOpened)
def _scene_opens(step: Step, _: SceneOpened) -> None:
    for who in step.state.present() if bearing.survey(step.state) else ():
        _enters(step, who)


@RULES.on(Arrived)
@RULES.on(Revealed)
def _arrives(step: Step, event: Arrived | Revealed) -> None:
    _enters(step, event.who)


def _refresh(step: Step, *lasting: str) -> None:
    for who in step.state.combatants.values():
        if type(who) is Person and who.used:
            step.update(who, used={name: period for name, period in who.used.items() if period in lasting})


@RULES.on(RoundEnded)
def _round_ends(step: Step, _: RoundEnded) -> None:
    _refresh(step, "scene", "day")


@RULES.on(SceneEnded)
def _scene_ends(step: Step, _: SceneEnded) -> None:
    _refresh(step, "day")
    openings.lapse(step)
