"""A turn in a chase: a leader runs the round's struggle, and the rest attack at the chase's range, or help."""

from collections.abc import Container

from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.actions import attacking, skill_tests
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.scenes import chases, working
from encounter_tui.systems.conan.scenes.chases import Running
from encounter_tui.systems.conan.scenes.pursuit import OUT_OF_SIGHT, Chase, Chases
from encounter_tui.systems.conan.tactics import arms, targets, worth


def joined(state: State, who: Person) -> Chase | None:
    """The chase that this one is running in. One that has not begun waits for the GM."""
    for chase in state.part(Chases).chases.values():
        ends = [chase.party(state, pursuing=end) for end in (False, True)] if chase.live and chase.begun else []
        if all(ends) and any(each.id == who.id for end in ends for each in end):
            return chase
    return None


def struggle(step: Step, who: Person, chase: Chase) -> bool:
    """The quarry's leader runs it. The pursuers' leader does if the other's turn has gone by without one."""
    state = step.state
    if chase.round == state.round:
        return False
    quarry, pursuer = (chases.leader_of(state, chase, None, pursuing=end) for end in (False, True))
    passed_up = quarry.id in state.acted or not targets.fights(quarry)
    if not (who.id == quarry.id or (who.id == pursuer.id and passed_up)):
        return False
    chases.chase(step, chase.name)
    return True


def help_out(step: Step, frame: Running, sides: Container[str]) -> None:
    """Those of these sides who have no attack to make across the gap give their action to the struggle."""
    state = step.state
    chase, testing = state.part(Chases).chases[frame.chase], {hand.who for each in frame.efforts for hand in each.hands}
    for pursuing, effort in enumerate(frame.efforts) if frame.action and chase.gap() else ():
        for who in chase.party(state, pursuing=bool(pursuing)):
            if type(who) is not Person or who.side not in sides or who.id in testing or not _idle(who, chase):
                continue
            skill = working.best_skill(who, chase.following if pursuing else chase.ways)
            if who.rating(skill):
                skill_tests.assist(step, who, skill, state.combatants[effort.who])


def _idle(who: Person, chase: Chase) -> bool:
    shoots = chase.gap() < OUT_OF_SIGHT and any(weapon.kind == "ranged" for weapon in who.in_hand)
    return budget.has_standard(who) and not (shoots or who.hampered or who.held or who.hidden)


def _aim(step: Step, who: Person, chase: Chase) -> tuple[Person, str] | None:
    """The target and the weapon of the best attack across the gap."""
    if (gap := chase.gap()) == OUT_OF_SIGHT or not (found := targets.choose(step, who, Person)):
        return None
    target = found[0]
    if not chase.parts(step.state, who, target):
        return None
    weapon = worth.weigh(step.state, who, target, arms.against(step, who, target), gap)[-1][1]
    return (target, weapon) if weapon else None


def strike(step: Step, who: Person, chase: Chase) -> bool:
    if aimed := _aim(step, who, chase):
        attacking.attack(step, targets.shown(step, who, aimed[0]), aimed[1])
    return aimed is not None


def shoot_on_the_run(step: Step) -> bool:
    """Between the struggles of a chase that is run without turns, one foe who has a shot takes it, drawn by lot."""
    state = step.state
    if state.turn or state.acted or state.stack:
        return False
    foes = (who for who in state.able() if type(who) is Person and who.side == "foes" and not who.held)
    shots = [(who, *aimed) for who in foes if (chase := joined(state, who)) and (aimed := _aim(step, who, chase))]
    if shots:
        who, target, weapon = shots[step.roll("foes:lot", 1, len(shots))[0] - 1 if len(shots) > 1 else 0]
        chases.shot(step, who, targets.shown(step, who, target), weapon)
    return bool(shots)
