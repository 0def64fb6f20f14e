"""The GM's chair. While it is empty the app stands in, as `table/no_gm/standing_in.py` says."""

from collections.abc import Iterable, Mapping
from typing import Self

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Context, Pick
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter, System
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.questions import Choice

RULES = Chapter()
CHAIR, GO_ON, REST_UP = "chair", "go-on", "rest-up"
_KEY = "["


class Chair(Part, tag="chair"):
    empty: bool = False
    borrowed: bool = False
    """A player has taken it, and may give it back."""

    def veiled(self) -> Self:
        return self

    def carried(self, ids: Mapping[str, str]) -> Self:
        return self


class Trove(Part):
    """A part that holds things for players to turn up, such as markers. Undoing a find is told."""

    def unturned(self) -> int:
        raise NotImplementedError


def no_gm(state: State) -> bool:
    return state.part(Chair).empty


def needs_no_gm(state: State) -> str | None:
    """For a command's `when`."""
    return None if no_gm(state) else "That is for a game with no GM."


def vacate(step: Step) -> None:
    step.put(Chair(empty=True))
    step.say("There is no GM. The app plays the foes and keeps their secrets.", "ruling")


def _ways(context: Context) -> Iterable[tuple[str, str]]:
    if no_gm(context.state):
        yield "take", "shows every secret, allows any ruling, and goes in the transcript"
    else:
        yield "leave", "the app plays the foes, and you see only what players may"


@RULES.command(
    CHAIR,
    Pick("how", offers=_ways, label="Esc leaves it as it is"),
    key=_KEY,
    label="The GM's chair",
    group="Rulings",
    host=True,
    aside=True,
)
def chair(step: Step, how: str) -> None:
    """`chair leave` has the app stand in for the GM. `chair take` makes you the GM again, and shows the secrets."""
    step.vouched = True
    if how == "leave":
        vacate(step)
    else:
        step.put(Chair(borrowed=True))
        step.say(f"{step.seat.name or 'The player'} takes the GM's chair, and sees the secrets.", "ruling")


@RULES.command(GO_ON, group="Turns", when=needs_no_gm, players=True, answers=True)
def go_on(step: Step) -> None:
    """With no GM, say that the heroes have nothing to do just now, so that the app goes on."""
    if not step.state.stack and (who := step.state.acting) and who.hero:
        raise Refusal("not-now", f"It is {who}'s turn. `next` ends it.")
    step.vouched = True


@RULES.command(REST_UP, group="Turns", when=needs_no_gm, players=True, answers=True)
def rest_up(step: Step) -> None:
    """With no GM, have the heroes rest round after round, until there is nothing to gain or something happens."""
    state = step.state
    tactics = step.system.tactics() if isinstance(step.system, System) else None
    if state.stack or state.foes_turn or not (tactics and tactics.rest_gives(state)):
        raise Refusal("not-now", "The heroes have nothing to gain by resting just now.")
    if others := [who for who in state.able() if who.hero and not step.seat.speaks_for(state, who)]:
        raise Refusal("not-yours", f"Another seat plays {listed(others)}, so rest a turn at a time.")
    step.vouched = True
    step.say("The heroes rest.", "action")


@RULES.offer
def _give_back(state: State) -> Iterable[Choice]:
    if state.part(Chair).borrowed:
        yield Choice(label="Give the chair back", line=f"{CHAIR} leave", key=_KEY)
