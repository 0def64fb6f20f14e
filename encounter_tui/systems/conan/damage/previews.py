"""What landing a blow would say, put so that it can be read before Enter is pressed."""

from collections.abc import Iterable

from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import DEAF
from encounter_tui.engine.text import gm_only
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.landing import land
from encounter_tui.systems.conan.figures.people import Fighter


def abridged(state: State, blow: Blow) -> list[str]:
    """The sentences that `preview` puts more briefly, as it does if the blow has several victims."""
    scratch = Step(DEAF, state, SeededDice())
    return [text for _, text in scratch.entries] if land(scratch, blow) else []


def preview(state: State, blow: Blow) -> tuple[str, ...]:
    """The damage, and then a line for each victim. The soak of all but the first is left to the transcript."""
    scratch = Step(DEAF, state, SeededDice())
    further = land(scratch, blow)
    starts = [*(at for _, at in further), len(scratch.entries)]
    damage, *own = (text for _, text in scratch.entries[: starts[0]])
    if not further:
        return damage, " ".join(own)
    lines = [_line(state.get(blow.target, Fighter), own)]
    for (who, start), end in zip(further, starts[1:], strict=True):
        # A part opens by saying that they are struck.
        lines.append(_line(who, (text for kind, text in scratch.entries[start + 1 : end] if kind != "dice")))
    return damage, *lines


def _line(who: Fighter, sentences: Iterable[str]) -> str:
    """`Guard takes 5. Guard is Prone.` as `Guard takes 5, Prone.`"""
    told: list[str] = []
    for text in sentences:
        if told and told[-1].startswith(str(who)) and text.startswith(lead := f"{who} is "):
            told[-1] = f"{told[-1].removesuffix('.')}, {text.removeprefix(lead)}"
        else:
            told.append(text)
    return gm_only(" ".join(told)) if who.hidden else " ".join(told)
