"""With no GM, the players take a campaign on to its next scene, and to its end."""

from encounter_tui.engine.commands import Vocabulary
from encounter_tui.engine.core.no_gm.chair import needs_no_gm
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import campaigns
from encounter_tui.procedures.campaigns import Campaign, Conclusion

RULES = Chapter()
PRESS_ON = "press-on"


def _possible(state: State) -> str | None:
    campaign = state.part(Campaign)
    return needs_no_gm(state) or (None if campaign.title and not campaign.over else "No campaign is under way.")


@RULES.command(PRESS_ON, group="Turns", when=_possible, players=True, settles=True, answers=True)
def press_on(step: Step) -> None:
    """With no GM, go on to the campaign's next scene, or end it after its last."""
    step.vouched = True
    campaigns.scene(step)


def over(state: State) -> bool:
    """Whether there is nothing left to fight for, so that the app starts no turn unasked."""
    conclusion, standing = state.part(Conclusion), {who.side for who in state.able()}
    ended = conclusion.closed or bool(conclusion.ending)
    return ended or "heroes" not in standing or (conclusion.reached and "foes" not in standing)


def way_on(system: Vocabulary, state: State) -> Choice | None:
    """The offer to leave, which first says what follows. It takes the whole state, and tells no secret."""
    if _possible(state):
        return None
    conclusion = state.part(Conclusion)
    label, follows = campaigns.prospect(system, state, gm=False)
    warning = "" if conclusion.reached else "The scene's goal is not reached. "
    leave = Choice(label=label, line=PRESS_ON, detail=warning + follows)
    if conclusion.ending:
        title = f"The heroes have {conclusion.ending}: end"
    else:
        title = "The scene is decided: go on" if conclusion.reached else "Leave the scene"
    return Choice(label=title, line=PRESS_ON, key=campaigns.KEY, id="scene", options=(leave,))
