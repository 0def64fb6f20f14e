"""Trials: tests made again and again, until their progress reaches a total."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, get_args

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Name, Pick, Text, one_of
from encounter_tui.engine.state import Combatant, Frame, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, gm_only
from encounter_tui.engine.views.pieces import Cell, Gauge, Pane, row
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures.naming import OneWord, by_name, check_new
from encounter_tui.procedures.timers import Timers
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest, Strike
from encounter_tui.systems.conan.damage import blows
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.scenes import tasks, working
from encounter_tui.systems.conan.scenes.tasks import Rating, Task, TaskBlock, Tasks, read_rating
from encounter_tui.systems.conan.scenes.tolls import Toll, Wear
from encounter_tui.systems.conan.sheet.skills import SKILLS, SkillName

RULES = Chapter()
Setback = Literal["difficulty", "progress", "damage", "note"]
Payer = Literal["leader", "party"]
MORE_PROGRESS = 2
Dice = Annotated[int, Meta(ge=1, le=20)]


class TrialBlock(TaskBlock):
    rating: Rating
    """The progress needed and the difficulty, such as 10-D2."""
    skills: tuple[SkillName, ...] = ()
    """The skills that may lead a test. If left out, any will do."""
    failure: Wear | None = None
    """What a failed test costs. If left out, it costs nothing."""
    failure_dice: Dice = 1
    """The combat dice of Fatigue or Despair that a failed test costs."""
    failure_for: Payer = "leader"
    """Who pays for a failure: the one who led the test, or everyone standing on that side, from one roll."""
    complication: Setback | None = None
    """What a Complication does. With "difficulty", the default, the next test is 1 harder. With "progress", 2 more are
    needed. With "damage", it deals `complication_dice`. With "note", the GM is only told the note."""
    complication_dice: Dice = 2
    """The combat dice of damage that a Complication deals, if `complication` is "damage"."""
    note: str = ""
    """What the GM is told at a Complication. Without `complication`, that is all that one does."""


class TrialKeys(Record):
    trials: tuple[TrialBlock, ...] = ()
    """Tasks that take several tests to finish."""


class Trial(Task):
    failure: Wear | None = None
    failure_dice: int = 1
    failure_for: Payer = "leader"
    complication: Setback = "difficulty"
    complication_dice: int = 2
    note: str = ""
    harder: int = 0
    """What Complications add to the next test."""

    def veiled(self) -> Self:
        return super().veiled().but(note="")

    def keep(self, step: Step) -> None:
        step.put(Trials(trials={**step.state.part(Trials).trials, self.name: self}))


class Trials(Tasks, tag="conan.trials"):
    trials: dict[str, Trial] = {}

    def tasks(self) -> Iterable[Task]:
        return self.trials.values()

    def veiled(self) -> Self:
        return self.but(trials={name: each.veiled() for name, each in self.trials.items() if not each.hidden})


def _made(block: TrialBlock) -> Trial:
    needed, difficulty = read_rating(block.rating)
    costs = ("failure", "failure_dice", "failure_for", "complication_dice", "note")
    same = ("name", "skills", "hidden", "text", "do", "ticks", *costs)
    return Trial(
        needed=needed,
        difficulty=difficulty,
        progress=block.progress,
        complication=block.complication or ("note" if block.note else "difficulty"),
        **{key: getattr(block, key) for key in same},
    )


@RULES.reads(TrialKeys)
def _read(layout: Layout, keys: TrialKeys) -> None:
    for at, block in enumerate(keys.trials):
        tasks.check(layout, ("trials", at), _made(block))
    if blocks := by_name(layout, "trials", keys.trials):
        layout.put(Trials(trials={name: _made(block) for name, block in blocks.items()}))


class Trying(Contest, tag="conan.trial"):
    trial: str

    @property
    def complications(self) -> int:
        """Those that the GM has not traded for Doom."""
        return max(0, self.efforts[0].complications - self.efforts[0].traded)

    def _set_back(self, state: State) -> Trial:
        """The trial after this test's Complications, which come before its progress (house)."""
        trial = state.part(Trials).trials[self.trial]
        return trial.but(
            needed=trial.needed + MORE_PROGRESS * self.complications * (trial.complication == "progress"),
            harder=self.complications * (trial.complication == "difficulty"),
        )

    def offers(self, state: State) -> Iterable[Choice]:
        return tasks.timing(state, state.part(Trials).trials[self.trial])

    def check(self, step: Step) -> None:
        tasks.check_live(step, step.state.part(Trials).trials[self.trial])

    def absorbs(self, state: State) -> int:
        trial = self._set_back(state)
        return trial.needed - trial.progress - 1

    def _progress(self, trial: Trial, absorbed: int) -> int:
        return tasks.within(trial, trial.progress + (1 + absorbed) * self.won)

    def _news(self, trial: Trial, absorbed: int) -> Iterable[str]:
        after, times = self._progress(trial, absorbed), self.complications
        change = f"{trial.progress} → {after}" if after != trial.progress else f"stays {after}"
        yield f"{trial.name}: progress {change} of {trial.needed}."
        setback = {
            "difficulty": f"+{times} difficulty on the next test" if after < trial.needed else "",
            "progress": f"{MORE_PROGRESS * times} more progress needed",
            "damage": f"{trial.complication_dice * times} cd of damage",
        }.get(trial.complication)
        if times and setback:
            yield f"{count(times, 'Complication')}: {setback}."

    def outlook(self, state: State) -> Iterable[str]:
        trial = self._set_back(state)
        price = f"{'the whole party ' * (trial.failure_for == 'party')}{trial.failure_dice} cd"
        cost = f"It costs {price} of {trial.failure.title()}." if trial.failure and not self.won else ""
        note = gm_only(trial.note) if self.complications else ""
        return (" ".join(filter(None, (*self._news(trial, self.absorbed(state)), cost, note))),)

    def damage(self, step: Step, typed_dice: str) -> None:
        """The dice of what the test costs may be typed straight after its d20s."""
        trial = step.state.part(Trials).trials[self.trial]
        if self.judged and (
            (trial.failure and not self.won) or (self.complications and trial.complication == "damage")
        ):
            self.finish(step)
            step.top(Frame, "No damage is owed now.").damage(step, typed_dice)
        else:
            super().damage(step, typed_dice)

    def conclude(self, step: Step, absorbed: int) -> None:
        trial, who = self._set_back(step.state), self.actor(step.state)
        step.say(" ".join(self._news(trial, absorbed)))
        if self.complications and (trial.note or trial.complication == "note"):
            step.say(f"Complication in {trial.name}: {trial.note or 'yours to narrate.'}", "secret")
        if trial.live:
            tasks.advance(step, trial, self._progress(trial, absorbed))
            tasks.pass_time(step, self.trial)
        step.book()  # cancelling what follows must not take the progress back
        if trial.failure and not self.won:
            step.open(Toll(who=who.id, wear=trial.failure, dice=trial.failure_dice, party=trial.failure_for == "party"))
        if self.complications and trial.complication == "damage":
            blow = blows.bare("Complication", trial.complication_dice * self.complications, who)
            contest.declare(step, Strike(title=f"{trial.name} hurts {who}", blow=blow))


def _live(state: State) -> list[Trial]:
    return [each for each in state.part(Trials).trials.values() if each.live]


@RULES.command(
    "trial",
    tasks.Which("trial", part=Trials),
    *working.by_and_with(lambda context: context.state.part(Trials).trials[context.args["trial"]].ways),
    key="r",
    when=lambda state: None if state.part(Trials).trials else "There is no trial. `trial-new` makes one.",
    settles=True,
    players=True,
)
def trial(step: Step, trial: str, who: Combatant | None = None, skill: str | None = None) -> None:
    """Work at a trial. A pass gives 1 progress, and each Momentum 1 more unless you `bank` it."""
    found = step.state.part(Trials).trials[trial]
    tasks.check_live(step, found)
    person = working.worker(step, who, found.ways)
    skill = working.chosen_skill(step, person, skill, found.ways, trial)
    harder = (("Complication", found.harder),) if found.harder else ()
    effort = rolls.effort_of(person, skill, found.difficulty, *harder, *working.takes_action(step, person))
    found.but(hidden=False, status="live" if found.status == "failed" else found.status).keep(step)
    frame = Trying(title=f"{person} works at {trial}", efforts=(effort,), trial=trial)
    working.declare(step, person, frame)


class _Payer(Pick):
    def known(self, context: Context) -> list[tuple[str, str]]:
        return [(each, each) for each in get_args(Payer)]

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        return [(each, "") for each in get_args(Payer)] if context.args.get("cost") else []


def _ratings(_: Context) -> Iterable[str]:
    return (f"{needed}-D{difficulty}" for needed in (5, 10, 15) for difficulty in (1, 2, 3))


@RULES.command(
    "trial-new",
    Name("name"),
    OneWord("rating", offers=_ratings),
    Text(
        "skills",
        optional=True,
        ask=True,
        unsaid="Any skill",
        label="pick a skill, or type several",
        offers=one_of(*SKILLS),
    ),
    Pick(
        "setback",
        after="complication",
        optional=True,
        ask=True,
        label="a Complication brings",
        offers=one_of(*get_args(Setback)),
    ),
    Pick(
        "cost",
        after="failure",
        optional=True,
        ask=True,
        unsaid="Nothing",
        label="a failure costs",
        offers=one_of("fatigue", "despair"),
    ),
    _Payer("payer", after="for", optional=True, ask=True, unsaid="", label="who pays it"),
    label="Make up a trial",
    group="Scene",
    aside=True,
)
def trial_new(
    step: Step,
    name: str,
    rating: str,
    skills: str = "",
    setback: Setback = "difficulty",
    cost: Wear | None = None,
    payer: Payer = "leader",
) -> None:
    """Make up a trial: `trial-new Cliff 10-D2 athletics failure fatigue for party complication damage`."""
    check_new(name, tasks.every(step.state))
    block = TrialBlock(name=name, rating=rating, skills=working.read_skills(skills), failure=cost, complication=setback)
    (made := _made(block.but(failure_for=payer))).keep(step)
    step.say(f"A trial: {name}, {made.needed}-D{made.difficulty} {working.either(made.skills)}".strip() + ".")


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    shown = [each for each in _live(state) if not each.hidden]
    # Timers run on rounds, so with one running Enter must go on starting turns, unless the trial ticks them.
    if any(each.running for each in state.part(Timers).timers.values()):
        shown = [each for each in shown if each.ticks and not state.acted]
    if shown and working.at_leisure(state):
        yield Choice(label=f"Work at {shown[0].name}", line=f"trial {quoted(shown[0].name)}", asks=True)


@RULES.pane
def _pane(state: State) -> Pane | None:
    rows = []
    for each in _live(state):
        terms = f"D{each.difficulty + each.harder} {working.either(each.skills)}{', hidden' if each.hidden else ''}"
        bar = Gauge(label="", value=each.progress, maximum=each.needed, rising=True)
        rows.append(row(each.name, bar, Cell(text=terms.strip(), tone="warn" if each.harder else "dim")))
    return Pane(title="Trials", rows=tuple(rows)) if rows else None
