"""The measuring stick, for miniatures without drawn zones."""

import re
from fractions import Fraction
from typing import Annotated, Self

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.params import Text, one_of
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.pieces import Cell, Pane, row
from encounter_tui.procedures.naming import OneWord

RULES = Chapter()
OUTDOORS = RULES.option("outdoors", False, "The scene is out of doors, where distances are longer.")
MARKS = RULES.option(
    "stick",
    "range",
    "Close, Medium and Long end at 1/3, 1 and 5/3 of the measuring stick for range, or at 1/2, 1 and 2 for move.",
    values=("range", "move"),
)
SHARES = {
    "range": (Fraction(1, 3), Fraction(1), Fraction(5, 3)),
    "move": (Fraction(1, 2), Fraction(1), Fraction(2)),
}
RANGES = (("Close", "a Free move"), ("Medium", "a Minor move"), ("Long", "a Sprint"))
INDOORS_INCHES, OUTDOORS_INCHES = 4.5, 9.0


class StickKeys(Record):
    stick_length: Annotated[float, Meta(ge=0.1, le=1000)] | None = None
    """The measuring stick's length in inches, whatever the option `outdoors` says. It shows the stick from the
    start."""


class Stick(Part, tag="stick"):
    out: bool = False
    length: float | None = None

    def veiled(self) -> Self:
        return self


@RULES.reads(StickKeys)
def _read(layout: Layout, keys: StickKeys) -> None:
    if keys.stick_length:
        layout.put(Stick(out=True, length=keys.stick_length))


def _length(state: State) -> Fraction:
    return Fraction(str(state.part(Stick).length or (OUTDOORS_INCHES if OUTDOORS.of(state) else INDOORS_INCHES)))


def _marks(state: State) -> list[Fraction]:
    return [_length(state) * share for share in SHARES[str(MARKS.of(state))]]


def _inches(length: Fraction) -> str:
    return f"{round(float(length), 2):g} in"


def _distance(text: str) -> Fraction:
    found = re.fullmatch(r'([0-9]{0,4}[.,]?[0-9]{1,3}) ?(?:"|in|inch|inches)?', text, re.IGNORECASE)
    if not found:
        raise Refusal("not-a-number", f'"{text}" is no distance. Write it in inches, like 6 or 4.5.')
    return Fraction(found[1].replace(",", "."))


@RULES.command(
    "measure", Text("inches", label="a distance in inches"), key="J", group="Scene", aside=True, players=True
)
def measure(step: Step, inches: str) -> None:
    """Name the range of a distance on the table, and the action that covers it."""
    step.vouched = True
    distance, marks = _distance(inches), _marks(step.state)
    found = next((pair for pair, mark in zip(RANGES, marks, strict=True) if distance <= mark), None)
    name, action = found or ("Extreme", "no single action moves that far")
    step.put(step.state.part(Stick).but(out=True))
    step.say(f"{_inches(distance)} is {name} range: {action}.")


@RULES.command(
    "stick",
    OneWord("length", offers=one_of("indoors", "outdoors", "off"), label="pick one, or type inches"),
    label="Measuring stick",
    group="Scene",
    aside=True,
)
def stick(step: Step, length: str) -> None:
    """Take out the measuring stick for indoors, outdoors or any length in inches; `off` puts it away."""
    if length == "off":
        step.put(step.state.part(Stick).but(out=False))
        step.say("The measuring stick is put away.", "ruling")
        return
    inches = {"indoors": INDOORS_INCHES, "outdoors": OUTDOORS_INCHES}.get(length) or float(_distance(length))
    if not inches:
        raise Refusal("out-of-range", "A stick must be longer than 0.")
    step.put(Stick(out=True, length=inches))
    step.say(f"The measuring stick is {_inches(_length(step.state))} long.", "ruling")


@RULES.pane
def _pane(state: State) -> Pane | None:
    if not state.part(Stick).out:
        return None
    marks = zip(RANGES, _marks(state), strict=True)
    rows = (row(name, _inches(mark), Cell(text=action[2:], tone="dim")) for (name, action), mark in marks)
    return Pane(title="Stick", rows=tuple(rows))
