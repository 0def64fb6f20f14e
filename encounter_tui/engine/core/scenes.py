"""Opening a scene, and going on to the next."""

from collections.abc import Callable

from encounter_tui.engine import stock, turns
from encounter_tui.engine.board import standing
from encounter_tui.engine.events import SceneEnded, SceneOpened
from encounter_tui.engine.layout import Prologue, lay_out
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Text
from encounter_tui.engine.refusal import Refusal
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter

RULES = Chapter()


def open_scene(step: Step) -> None:
    """Starts round 1 of the scene that `step.state` holds."""
    step.say(step.state.title, "scene")
    prologue = step.state.part(Prologue)
    for text in prologue.intro:
        step.say(text, "note")
    for text in prologue.secrets:
        step.say(text, "secret")
    step.emit(SceneOpened())
    step.catch_up()
    turns.start_round(step)


def close_scene(step: Step) -> State:
    """Records who stands, lets the rules end the scene, and returns how it ended."""
    for line in standing(step.state):
        step.say(line, "standing")
    step.emit(SceneEnded())
    step.catch_up()
    return step.state


def carry_over(step: Step, old: State, new: State, comes: Callable[[Combatant], bool]) -> None:
    """Makes `new` the scene, with those of `old` who come along. Each takes a namesake's place."""
    state = new.but(scene=old.scene + 1, seed=old.seed, actions=old.actions)
    namesakes = {fold(who.name): who for who in state.present()}
    start = next((who.zone for who in state.present() if who.hero), None)
    ids, coming = {}, []
    for who in filter(comes, old.present()):
        if (place := namesakes.get(fold(who.name))) is None or type(place) is not type(who):
            state, (place,) = stock.joined(state, who.but(stock=who.name, zone=start))
        ids[who.id] = place.id
        coming.append(who.but(id=place.id, name=place.name, zone=place.zone, reach=(), reactions=0))
    step.state = state.but(combatants={**state.combatants, **{who.id: who.carried(ids) for who in coming}})
    step.system.carry(step, old)


@RULES.command(
    "scene",
    Text(
        "encounter",
        optional=True,
        ask=True,
        label="a bundled name or a file",
        offers=lambda c: c.shelf.scenes(),
    ),
    label="Next scene",
    group="Turns",
    settles=True,
    files=True,
)
def scene(step: Step, encounter: str = "") -> None:
    """End this scene and open another, or an empty one, carrying the heroes and pools."""
    if encounter:
        new = step.shelf.scene(encounter.strip("\"'"))
    else:
        new = lay_out(step.system, {"title": f"Scene {step.state.scene + 1}"}, step.shelf)
        new = new.but(options=step.state.options, roster=step.state.roster)
    if new.system != step.state.system:
        raise Refusal("other-game", f"{new.title} is for another game, so the heroes cannot go there. Start it anew.")
    carry_over(step, close_scene(step), new, lambda who: who.hero)
    open_scene(step)
