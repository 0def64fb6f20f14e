"""An action that has been interrupted is checked again, by the rules that let it be declared (house)."""

from collections.abc import Callable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import DEAF

REASONS = {
    "bad-target": "the target is out of the fight",
    "out-of-reach": "the target is out of reach",
    "out-of-range": "it is now out of range",
    "dropped": "the weapon is no longer in hand",
    "grappled": "the Grappled can neither move nor attack",
    "prone": "the Prone have no Guard to regain",
    "trial-over": "it is over already",
    "no-change": "there is no more need",
}
"""By the code of the refusal. They name nobody, since anyone may be hidden."""
OTHERWISE = "it can no longer be done"


class _Objecting(Step):
    """Notes every refusal and goes on, as under `force`."""

    codes: tuple[str, ...] = ()

    def refuse(self, code: str, message: str) -> None:
        self.codes += (code,)


def objections(state: State, check: Callable[[Step], object]) -> tuple[str, ...]:
    """The codes with which `check` would refuse."""
    scratch = _Objecting(DEAF, state, SeededDice(), unread=True)
    try:
        check(scratch)
    except Refusal as refusal:
        scratch.codes += (refusal.code,)
    return scratch.codes
