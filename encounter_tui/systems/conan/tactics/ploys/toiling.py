"""A trial that would win the scene: the side's ablest works at it, while the others fight."""

from encounter_tui.engine.step import Step
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.scenes import trials, working
from encounter_tui.systems.conan.scenes.trials import Trials
from encounter_tui.systems.conan.tactics import goals, targets


def work(step: Step, who: Person) -> bool:
    state = step.state
    for trial in state.part(Trials).trials.values():
        if goals.won_by(state, trial) != who.side:
            continue
        side = [each for each in state.able() if each.side == who.side and targets.fights(each)]
        if working.ablest(side, trial.ways)[0].id == who.id:
            trials.trial(step, trial.name, who)
            return True
    return False
