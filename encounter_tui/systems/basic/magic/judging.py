"""The GM's answers while a spell is being cast: what is evil, who is inside, and whether time has passed."""

from collections.abc import Iterator, Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Param, Pick, Who, Word, one_of
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.basic.figures.characters import character
from encounter_tui.systems.basic.magic.casting import Casting, begin
from encounter_tui.systems.basic.magic.work import Work

RULES = Chapter()


class Postponed(Part, tag="basic-postponed"):
    works: tuple[Work, ...] = ()


def _at(step: Step, stage: str, otherwise: str) -> Casting:
    casting = step.top(Casting, otherwise)
    if casting.stage != stage:
        raise Refusal("not-now", otherwise)
    return casting


@RULES.command("evil", Pick("answer", offers=one_of("yes", "no")), group="Magic", answers=True)
def evil(step: Step, answer: str) -> None:
    """Say whether a spell's target is evil. The answer is kept; `set WHO evil` changes it."""
    casting = _at(step, "evil", "No spell is asking that now. `set WHO evil true` marks someone.")
    casting.judge(step, evil=answer == "yes")


class People(Param):
    """Any number of combatants."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        rest, ids = [Word(word.text.strip(","), word.raw.rstrip(",")) for word in words if word.text.strip(",")], []
        while rest:
            who, taken = Who("who").read(rest, context, last=False)
            ids.append(who.id)
            del rest[:taken]
        return tuple(dict.fromkeys(ids)), len(words)


@RULES.command("inside", People("people", optional=True), group="Magic", answers=True)
def inside(step: Step, people: tuple[str, ...] = ()) -> None:
    """Name everyone whom the spell now being cast takes in, or nobody."""
    casting = _at(step, "inside", "No spell is asking that now. `area` changes who is in one that has been cast.")
    casting.go_on(step, casting.work.but(chosen=people).then())


@RULES.command("postpone", group="Magic", answers=True)
def postpone(step: Step) -> None:
    """Play on while a slow spell takes its time. `complete` then finishes it."""
    work = _at(step, "delay", "No slow spell is being cast.").work
    step.put(Postponed(works=(*step.state.part(Postponed).works, work.then())))
    step.say(f"{character(step.state, work.caster)}'s {work.spell} will take {work.spell.delay}.")
    step.close()


def _slow(state: State) -> dict[str, Work]:
    return {f"{work.spell} on {state.combatants[work.target].name}": work for work in state.part(Postponed).works}


@RULES.command(
    "complete",
    Pick("spell", optional=True, offers=lambda context: _slow(context.state)),
    label="Complete a slow spell",
    group="Magic",
    when=lambda state: None if _slow(state) else "No slow spell is under way.",
    settles=True,
)
def complete(step: Step, spell: str | None = None) -> None:
    """Say that a slow spell's time has passed: the oldest one's, unless another is named."""
    works = list(step.state.part(Postponed).works)
    work = _slow(step.state)[spell] if spell else works[0]
    works.remove(work)
    step.put(Postponed(works=tuple(works)))
    step.say(f"{character(step.state, work.caster)}'s {work.spell} is complete.", "action")
    begin(step, work)


@RULES.offer
def _time_passes(state: State) -> Iterator[Choice]:
    for name in _slow(state):
        yield Choice(label=f"Complete {name}", line=f"complete {quoted(name)}", key="f")


def carry_postponed(step: Step, old: State) -> None:
    """A slow spell goes on into the next scene, if both its people do."""
    now = {who.name: who.id for who in step.state.present() if who.hero}
    ids = {who.id: now[who.name] for who in old.present() if who.hero and who.name in now}
    going = (work for work in old.part(Postponed).works if work.caster in ids and work.target in ids)
    if works := tuple(work.but(caster=ids[work.caster], target=ids[work.target]) for work in going):
        step.put(Postponed(works=works))
