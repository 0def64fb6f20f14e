"""Timers: named countdowns of rounds, and what they bring."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import Annotated, Any, Self

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import parse
from encounter_tui.engine.conform import Check
from encounter_tui.engine.dice.expressions import has_dice, reach, read_expression
from encounter_tui.engine.edges.events import Happened, RoundEnded, SceneOpened
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Change, Context, Param, Pick, Text, Word
from encounter_tui.engine.specs import Label
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, faces, gm_only
from encounter_tui.engine.views.pieces import Cell, Gauge, Pane, row
from encounter_tui.procedures.naming import Named, OldOrNew, OneWord, by_name
from encounter_tui.procedures.triggers import check_line, check_lines, run_lines

RULES = Chapter()
FAIL = "trial-fail"
"""The command by which a game that has trials fails one."""


def _rounds(text: str) -> str:
    try:
        terms = read_expression(text)
    except Refusal:
        terms = ()
    if not terms or not 1 <= reach(terms)[1] <= 1000:
        raise Refusal("bad-rounds", f'"{text}" is no number of rounds. Write 1 to 1000, or dice such as 1d4.')
    return text.lower().replace(" ", "")


class TimerBlock(Named):
    name: Label
    """The timer's name."""
    rounds: Annotated[str, Check(_rounds)]
    """How many rounds it runs: a number, or dice such as 1d4."""
    secret: bool = False
    """Players see neither the timer nor its name."""
    waits: bool = False
    """It does not run until `timer NAME start`, which a trigger or a clue can give."""
    text: str = ""
    """What everyone is told at 0."""
    brings: tuple[str, ...] = ()
    """Reinforcements at 0, each written as for `add`, such as "Ghoul 2 in Crypt". They cost no Doom."""
    fails: str | None = None
    """The name of a trial or a chase that fails at 0."""
    do: tuple[str, ...] = ()
    """Commands to run at 0."""


class TimerKeys(Record):
    timers: tuple[TimerBlock, ...] = ()
    """Countdowns, which lose 1 as each round ends."""


class Timer(TimerBlock):
    left: int = 0
    """Rounds to go. While it waits, how far it has been shifted."""
    of: int = 0
    over: bool = False

    @property
    def running(self) -> bool:
        return not (self.waits or self.over)

    @property
    def lines(self) -> tuple[str, ...]:
        fails = (f"{FAIL} {quoted(self.fails)}",) if self.fails else ()
        return (*(f"add {each}" for each in self.brings), *fails, *self.do)

    def told(self, text: str) -> str:
        return gm_only(text) if self.secret else text


class Timers(Part, tag="timers"):
    timers: dict[str, Timer] = {}

    def veiled(self) -> Self:
        shown = (each for each in self.timers.values() if not (each.secret or each.waits))
        bare = (Timer(name=each.name, rounds="", left=each.left, of=each.of, over=each.over) for each in shown)
        return self.but(timers={each.name: each for each in bare})


def _keep(step: Step, timer: Timer) -> None:
    step.put(Timers(timers={**step.state.part(Timers).timers, timer.name: timer}))


def _check(layout: Layout, line: str) -> None:
    """For a line whose names must all be known already."""
    check_line(layout, line)
    parse(line, Context(layout.system, layout.state, layout.shelf))


@RULES.reads(TimerKeys)
def _read(layout: Layout, keys: TimerKeys) -> None:
    for at, block in enumerate(keys.timers):
        for place, arrival in enumerate(block.brings):
            with layout.at("timers", at, "brings", place):
                _check(layout, f"add {arrival}")
        check_lines(layout, block.do, "timers", at, "do")
        if block.fails and FAIL not in layout.system.commands:
            layout.problem(("timers", at, "fails"), f"{layout.system.title} has no trials to fail. Take this out.")
    if timers := by_name(layout, "timers", keys.timers):
        layout.put(Timers(timers={name: block.grown(Timer) for name, block in timers.items()}))


def _start(step: Step, timer: Timer, typed: str = "") -> None:
    total, rolled = step.total(f"{TABLE}:timers", timer.rounds, typed)
    left = max(1, total + (timer.left if timer.waits else 0))
    dice = f" ({timer.rounds}: {faces(rolled)})" if rolled else ""
    kind = "Secret timer" if timer.secret else "Timer"
    step.say(timer.told(f"{kind} {timer.name}: {count(left, 'round')}{dice}."))
    _keep(step, timer.but(left=left, of=left, waits=False, over=False))


def _count_down(step: Step, timer: Timer, left: int) -> None:
    _keep(step, timer.but(left=max(0, left), of=max(timer.of, left), over=left <= 0))
    if left > 0:
        step.say(timer.told(f"{timer.name}: {count(left, 'round')} left."), "dice")
        return
    step.say(timer.told(f"Time is up: {timer.name}."))
    if timer.text:
        step.say(timer.text, "note")
    step.later(partial(run_lines, lines=timer.lines))
    step.emit(Happened(what="timer-ends", subject=timer.name))


def shift(step: Step, name: str, rounds: int) -> None:
    """Gives a timer more rounds, or fewer. One that has run out stays so."""
    timer = step.state.part(Timers).timers[name]
    if timer.over:
        return
    words = f"{timer.name} {'gains' if rounds > 0 else 'loses'} {count(abs(rounds), 'round')}."
    step.say(gm_only(words) if timer.waits else timer.told(words))
    if timer.waits:
        _keep(step, timer.but(left=timer.left + rounds))
    else:
        _count_down(step, timer, timer.left + rounds)


@RULES.on(SceneOpened)
def _open(step: Step, _: SceneOpened) -> None:
    for timer in step.state.part(Timers).timers.values():
        if not timer.waits:
            _start(step, timer)


@RULES.on(RoundEnded, given=Timers)
def _at_round_end(step: Step, _: RoundEnded) -> None:
    tick(step)


def tick(step: Step) -> None:
    for timer in step.state.part(Timers).timers.values():
        if timer.running:
            _count_down(step, timer, timer.left - 1)


def _standing(timer: Timer) -> str:
    return "over" if timer.over else "waiting" if timer.waits else f"{timer.left} left"


def _settings(context: Context) -> Iterable[str]:
    timer = context.state.part(Timers).timers.get(context.args["name"])
    if timer is None:
        return ("1d4", "1d6", "2", "3", "4", "5", "6")
    return ("+1", "-1", "0", "stop", "open" if timer.secret else "secret") if timer.running else ("start",)


def _threats(context: Context) -> Iterable[str]:
    fail = context.system.commands.get(FAIL)
    trials = fail.params[0].candidates(context) if fail else []
    foes = (name for name, who in context.state.roster.items() if not who.hero)
    return (
        *(f"{FAIL} {quoted(name)}" for name, _ in trials),
        *(f"reveal {who.ref}" for who in context.state.present() if who.hidden),
        *(f"add {quoted(name)}" for name in foes),
    )


class _Faces(Param):
    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        numbers = [word.text for word in takewhile(lambda word: word.text.isdigit(), words)]
        if not numbers:
            raise Refusal(
                "bad-face", f'"{words[0].text}" has no place here. Give the faces rolled, or open, or secret.'
            )
        return " ".join(numbers), len(numbers)


class _Sight(Pick):
    """Pick lists ask only for a new timer."""

    def known(self, context: Context) -> list[tuple[str, Any]]:
        return [("open", "open"), ("secret", "secret")]

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        new = context.args["name"] not in context.state.part(Timers).timers
        return [("secret", "players do not see it"), ("open", "")] * new


@RULES.command(
    "timer",
    OldOrNew(
        "name",
        label="pick one, or type a new name",
        offers=lambda c: [(name, _standing(each)) for name, each in c.state.part(Timers).timers.items()],
        until=r"[+-]?[0-9].*|d[0-9]+|start|stop|open|secret",
    ),
    OneWord("rounds", offers=_settings),
    _Faces("faces", optional=True),
    _Sight("sight", optional=True, ask=True, unsaid="That is all", label="who sees it, and then what it brings"),
    Text(
        "command",
        after="then",
        optional=True,
        ask=True,
        unsaid="Nothing",
        label="what it brings, as a command",
        offers=_threats,
    ),
    key="T",
    group="Scene",
    aside=True,
)
def timer(step: Step, name: str, rounds: str, faces: str = "", sight: str = "", command: str = "") -> None:
    """Set a countdown: `timer Patrol 1d4 secret then add guard 2`, or with a real die, `timer Patrol 1d4 3`. For one
    that exists, ROUNDS may be +N, -N, 0, start, stop, open or secret."""
    old, word = step.state.part(Timers).timers.get(name), rounds
    made = old or Timer(name=name, rounds=rounds)
    if faces and not has_dice(made.rounds if word == "start" else word):
        raise Refusal("no-dice-owed", f'No dice are rolled here, so leave out "{faces}".')
    if sight:
        _keep(step, made := made.but(secret=sight == "secret"))
    if command:
        layout = Layout(step.system, step.shelf)
        layout.state = step.state
        _check(layout, command)
        step.state = layout.state
        _keep(step, made := made.but(do=(*made.do, command)))
    if word == "0" and old and not old.over:
        _count_down(step, made.but(waits=False), 0)
    elif word[0] not in "+-" and word not in ("start", "stop", "open", "secret"):
        _start(step, made.but(rounds=_rounds(word), waits=False), faces)
    elif old is None:
        raise Refusal("unknown-name", f'There is no timer "{name}" yet. Give it rounds: `timer {quoted(name)} 3`.')
    elif word in ("open", "secret"):
        _keep(step, made := made.but(secret=word == "secret"))
        step.say(made.told(f"Timer {name} is {word}: {_standing(made)}."), "ruling")
    elif word == "start":
        if made.running:
            raise Refusal("no-change", f"{name} is already running. `timer {quoted(name)} 3` sets it afresh.")
        _start(step, made, faces)
    elif made.over:
        raise Refusal("no-change", f"{name} is over. `timer {quoted(name)} 3` sets it afresh.")
    elif word == "stop":
        _keep(step, made.but(over=True, secret=made.secret or made.waits, waits=False))
        step.say(gm_only(f"Timer {name} is stopped.") if made.waits else made.told(f"Timer {name} is stopped."))
    else:
        shift(step, name, step.figure(word) if has_dice(word) else Change.read(word).number)


@RULES.pane
def _pane(state: State) -> Pane | None:
    rows = [
        row(
            Cell(text=each.name, tone="dim" if each.waits else "warn" if each.left == 1 else "plain"),
            each.rounds if each.waits else Gauge(label="", value=each.left, maximum=each.of),
            Cell(text="waiting" if each.waits else "secret" if each.secret else "", tone="dim"),
        )
        for each in sorted(state.part(Timers).timers.values(), key=lambda each: (each.waits, each.secret, each.left))
        if not each.over
    ]
    return Pane(title="Timers", rows=tuple(rows)) if rows else None


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    timers = state.part(Timers).timers.items()
    return {"timers": {name: {"left": None if each.waits else each.left, "done": each.over} for name, each in timers}}
