"""What decides a scene besides who is left standing: a chase, or a trial whose end the file calls a win or a loss."""

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.names import fold
from encounter_tui.engine.preparing.tactics import Winner
from encounter_tui.engine.state import State
from encounter_tui.procedures.campaigns import called_for, victor
from encounter_tui.procedures.triggers import Triggers
from encounter_tui.systems.conan.scenes import tasks
from encounter_tui.systems.conan.scenes.pursuit import SIDES, Chase, Chases
from encounter_tui.systems.conan.scenes.trials import Trial, Trials
from encounter_tui.systems.conan.tactics import targets

_OTHER: dict[str, Winner] = {"heroes": "foes", "foes": "heroes"}


class Goal(Value):
    task: str
    side: Winner
    """It wins if the task is done, and loses if that fails."""
    outlasts: bool
    """The heroes have it still to do once no foe stands."""


def won_by(state: State, trial: Trial) -> Winner | None:
    """The side that would win the scene by this trial, if it is there to be worked at and names its skills."""
    if trial.hidden or not (trial.live and trial.skills):
        return None
    triggers = (each for each in state.part(Triggers).triggers if each.when == "trial-done" and not each.facts)
    after = (line for each in triggers if fold(each.who or trial.name) == fold(trial.name) for line in each.do)
    return called_for((*trial.do, *after))


def _escaping(state: State, chase: Chase) -> Winner | None:
    """The side that gains by the quarry's escape."""
    ahead, behind = (ref if ref in SIDES else state.combatants[ref].side for ref in (chase.quarry, chase.pursuer))
    if chase.hidden or not chase.live or ahead == behind:
        return None
    return "heroes" if ahead == "heroes" or behind == "foes" else "foes"


def of(state: State) -> list[Goal]:
    chases = ((each, _escaping(state, each)) for each in state.part(Chases).chases.values())
    trials = ((each, won_by(state, each)) for each in state.part(Trials).trials.values())
    return [
        Goal(task=task.name, side=side, outlasts=type(task) is Trial and side == "heroes")
        for task, side in (*chases, *trials)
        if side
    ]


def winner(state: State, goals: list[Goal]) -> Winner | None:
    """None while the fight goes on. `goals` are those that were open when it began."""
    if called := victor(state):
        return called
    for goal in goals:
        if not (task := tasks.every(state)[goal.task]).live:
            return goal.side if task.status == "done" else _OTHER[goal.side]
    standing = targets.sides_standing(state)
    if len(standing) > 1 or (goals and "heroes" in standing and any(goal.outlasts for goal in goals)):
        return None
    return "heroes" if "heroes" in standing else "foes" if standing else "nobody"
