"""What trials and chases have in common: progress towards a total, and the GM's rulings on it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, Self

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.conform import Check
from encounter_tui.engine.edges.events import Happened
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import exactly, quoted
from encounter_tui.engine.params import Amount, Change, Context, Pick, one_of
from encounter_tui.engine.specs import Count, Label
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import timers
from encounter_tui.procedures.naming import Named
from encounter_tui.procedures.timers import FAIL, Timers
from encounter_tui.procedures.triggers import check_lines, run_lines
from encounter_tui.systems.conan.scenes.working import HARDEST

RULES = Chapter()


def read_rating(text: str) -> tuple[int, int]:
    """The progress needed, and the difficulty."""
    found = re.fullmatch(r"([0-9]{1,3}) ?[-–] ?D([0-9]{1,2})", text.strip(), re.IGNORECASE)
    if not found or not int(found[1]) or int(found[2]) > HARDEST:
        raise Refusal(
            "bad-rating", f'"{text}" is not a rating. Write the progress needed and the difficulty, like "10-D2".'
        )
    return int(found[1]), int(found[2])


Rating = Annotated[str, Check(lambda text: "{}-D{}".format(*read_rating(text)), choices=("5-D1", "10-D2", "15-D1"))]


class TaskBlock(Named):
    name: Label
    """Its name."""
    progress: Count = 0
    """The progress already made as the scene opens. In a chase, it is the quarry's head start."""
    hidden: bool = False
    """Players do not see it until someone works at it."""
    text: str = ""
    """What everyone is told when the total is reached."""
    do: tuple[str, ...] = ()
    """Commands to run when the total is reached."""
    ticks: bool = False
    """Outside a fight, each test takes a round off every running timer, except the test that finishes it."""


class Task(Record):
    name: str
    needed: int
    difficulty: int
    skills: tuple[str, ...] = ()
    progress: int = 0
    status: Literal["live", "done", "failed"] = "live"
    hidden: bool = False
    text: str = ""
    do: tuple[str, ...] = ()
    ticks: bool = False

    @property
    def live(self) -> bool:
        return self.status == "live"

    @property
    def ways(self) -> dict[str, int]:
        return dict.fromkeys(self.skills, self.difficulty)

    def told(self, text: str) -> str:
        return gm_only(text) if self.hidden else text

    def veiled(self) -> Self:
        return self.but(text="", do=())

    def ending(self, state: State) -> str:
        return f"{self.name} {'is done' if self.status == 'done' else 'has failed'}."

    def keep(self, step: Step) -> None:
        raise NotImplementedError

    def moved(self, step: Step) -> None:
        """Called when its progress has changed."""


class Tasks(Part):
    def tasks(self) -> Iterable[Task]:
        raise NotImplementedError


def every(state: State) -> dict[str, Task]:
    return {task.name: task for part in state.parts.values() if isinstance(part, Tasks) for task in part.tasks()}


def check(layout: Layout, path: tuple[str, int], task: Task) -> None:
    check_lines(layout, task.do, *path, "do")
    if task.progress >= task.needed:
        layout.problem((*path, "progress"), f"{task.name} would be over at {task.needed}. Give it less progress.")


@RULES.reads(Record)
def _check_timers(layout: Layout, _: Record) -> None:
    """This chapter comes after those that read trials and chases."""
    # A trial with a problem of its own is missing here, and would be blamed twice.
    if not any(problem.path[:1] in (("trials",), ("chases",)) for problem in layout.problems):
        for at, timer in enumerate(layout.state.part(Timers).timers.values()):
            with layout.at("timers", at, "fails"):
                if timer.fails:
                    exactly(timer.fails, every(layout.state), "trial")


def check_live(step: Step, task: Task) -> None:
    if not task.live:
        step.refuse("trial-over", f"{task.ending(step.state)} `progress` with a lower figure opens it again.")


def within(task: Task, progress: int) -> int:
    return max(0, min(task.needed, progress))


def advance(step: Step, task: Task, progress: int) -> None:
    """Sets the progress, and does what follows if that is the total."""
    done = progress >= task.needed
    moved = task.but(progress=within(task, progress), status="done" if done else "live")
    moved.keep(step)
    moved.moved(step)
    if done and task.status != "done":
        step.say(task.told(moved.ending(step.state)))
        if task.text:
            step.say(task.text, "note")
        step.later(partial(run_lines, lines=task.do))
        step.emit(Happened(what="trial-done", subject=task.name))


def _outside_a_fight(state: State) -> bool:
    """No round is under way, whose own end would tick the timers."""
    return state.turn is None and not state.acted


def pass_time(step: Step, name: str) -> None:
    """After a test. The one that finishes the task beats the clock (house)."""
    task = every(step.state)[name]
    if task.ticks and task.live and _outside_a_fight(step.state):
        timers.tick(step)


def timing(state: State, task: Task) -> Iterable[Choice]:
    if _outside_a_fight(state) and any(each.running for each in state.part(Timers).timers.values()):
        label, setting = ("Hold the timers", "off") if task.ticks else ("Let timers tick", "on")
        yield Choice(label=label, line=f"ticks {quoted(task.name)} {setting}", key="w", detail="at each test")


def standing(task: Task) -> tuple[str, str]:
    return task.name, f"{task.progress} of {task.needed}" if task.live else task.status


@dataclass(frozen=True, eq=False, repr=False)
class Which(Pick):
    """Only those that are live are offered. One that is over can be named, and then says so."""

    part: type[Tasks] = Tasks

    def known(self, context: Context) -> list[tuple[str, Any]]:
        return [(task.name, task.name) for task in context.state.part(self.part).tasks()]

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        return [standing(task) for task in context.state.part(self.part).tasks() if task.live]


def _none(state: State) -> str | None:
    return None if every(state) else "There is no trial or chase. `trial-new` and `chase-new` make one."


def _every(context: Context) -> Iterable[tuple[str, str]]:
    return map(standing, every(context.state).values())


_RULING: Traits = {"group": "Rulings", "aside": True, "when": _none}


@RULES.command("progress", Pick("trial", offers=_every), Amount("amount", offers=one_of("+1", "-1")), like=_RULING)
def progress(step: Step, trial: str, amount: Change) -> None:
    """Set the progress of a trial or a chase, or move it with +N or -N. One that was over is open again."""
    task = every(step.state)[trial]
    goal = within(task, amount.of(task.progress))
    step.say(task.told(f"{trial}: progress {task.progress} → {goal} of {task.needed}."), "ruling")
    advance(step, task, goal)


@RULES.command(FAIL, Pick("trial", offers=_every), label="Fail a trial or end a chase", like=_RULING)
def fail(step: Step, trial: str) -> None:
    """End a trial unfinished, or a chase with no escape."""
    task = every(step.state)[trial]
    if not task.live:
        raise Refusal("no-change", task.ending(step.state))
    failed = task.but(status="failed")
    failed.keep(step)
    step.say(task.told(failed.ending(step.state)))
    step.emit(Happened(what="trial-failed", subject=trial))


@RULES.command(
    "ticks",
    Pick("trial", offers=_every),
    Pick("setting", offers=one_of("on", "off")),
    label="Let a trial tick the timers",
    like=_RULING,
)
def ticks(step: Step, trial: str, setting: str) -> None:
    """Say whether each test of a trial or a chase, outside a fight, takes a round off every running timer."""
    task = every(step.state)[trial]
    task.but(ticks=setting == "on").keep(step)
    step.say(task.told(f"Each test of {trial} takes {'a round' if setting == 'on' else 'no time'}."), "ruling")


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    return {
        "trials": {
            name: {
                "progress": task.progress,
                "needed": task.needed,
                "done": task.status == "done",
                "failed": task.status == "failed",
            }
            for name, task in every(state).items()
        }
    }
