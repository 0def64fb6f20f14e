"""What follows from leaving a scene now, in sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator

from encounter_tui.engine.commands import Vocabulary
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.text import listed
from encounter_tui.procedures import facts
from encounter_tui.procedures.triggers import Triggers


def fallen(state: State) -> Iterator[str]:
    heroes = [who for who in state.present() if who.hero]
    if heroes and not any(who.able for who in heroes):
        yield "No hero is standing."
    yield from (f"{who} is {who.fate()}." for who in heroes if who.out)


def pursuit(followers: Iterable[Combatant]) -> Iterator[str]:
    if kinds := Counter(who.stock if who.number and not who.alias else who.known_as for who in followers):
        yield f"{listed(name + f' ×{number}' * (number > 1) for name, number in kinds.items())} will follow."


def closing(system: Vocabulary, state: State, *, gm: bool) -> Iterator[str]:
    """The files' commands for the end of the scene: those that would be missed, and then those that would run.

    Players read only what befalls all the heroes.
    """
    part, running = state.part(Triggers), []
    for at, trigger in enumerate(part.triggers):
        # Narration would only crowd out the rest.
        lines = [line.removeprefix("each ") for line in trigger.do if not line.startswith(("note ", "secret "))]
        lines = [line for line in lines if gm or line.startswith("heroes ")]
        if trigger.when != "scene-end" or at in part.fired or trigger.round not in (None, state.round) or not lines:
            continue
        if unmet := [fact for fact in trigger.facts if not facts.all_hold(system, state, [fact])]:
            yield f"Missed unless {listed(unmet)}: {', '.join(lines)}."
        else:
            running += lines
    if running:
        yield f"Then: {', '.join(running)}."
