"""What an ability does beyond changing dice: stress back, Fatigue, Doom, and the GM's own commands."""

from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.seats import GM
from encounter_tui.engine.play import run_line
from encounter_tui.engine.state import Combatant, Part
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import for_gm
from encounter_tui.procedures.triggers import Borrowed
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.figures import pools
from encounter_tui.systems.conan.figures.people import BODY, MIND, Person
from encounter_tui.systems.conan.sheet.modifiers import DEEDS, Modifier

DEEPEST = 2
"""How often one bearer's ability may be among its own causes."""


class Causes(Part, tag="conan.causes"):
    """The abilities whose commands are running, outermost first. It is empty between steps."""

    names: tuple[str, ...] = ()


def has_deeds(row: Modifier) -> bool:
    return bool(row.given & DEEDS - {"then"})


def run(step: Step, name: str, lines: tuple[str, ...], who: Combatant, other: Combatant | None) -> None:
    """Runs commands with the GM's authority, since the GM wrote them. One about nobody is passed over."""
    causes, cause = step.state.part(Causes), f"{who.id}/{name}"
    if causes.names.count(cause) >= DEEPEST:
        mend = f"Give it a cost or uses, or `revoke {who.ref} {name}`"
        raise Refusal("endless", f"{name} sets itself off for ever. {mend}.")
    seat, step.seat = step.seat, GM
    shelf, step.shelf = step.shelf, step.state.part(Borrowed).over(step.shelf)
    step.put(Causes(names=(*causes.names, cause)))
    try:
        for line in lines:
            if other or "{target}" not in line:
                run_line(step, line.replace("{self}", who.ref).replace("{target}", other.ref if other else ""))
    finally:
        step.seat, step.shelf = seat, shelf
    step.put(causes)


def carry_out(step: Step, row: Modifier, served: Combatant, other: Combatant | None) -> None:
    if isinstance(who := step.fresh(served), Person):
        for words, amount in ((BODY, row.recover_vigor), (MIND, row.recover_resolve)):
            if amount:
                harm.restore(step, who, words, amount)
        if row.fatigue:
            harm.wear(step, who, BODY, row.fatigue)
    if row.doom:
        step.say(f"{pools.move(step, 'doom', row.doom)}.", "dice")
    if row.do:
        run(step, row.name, row.do, served, other and step.fresh(other))


def _idle(row: Modifier, who: Combatant) -> bool:
    """It only gives stress back, and none is lost."""
    if not isinstance(who, Person) or row.text or row.given & DEEDS - {"recover_vigor", "recover_resolve"}:
        return False
    return not (row.recover_vigor and who.body.missing != 0) and not (row.recover_resolve and who.mind.missing != 0)


def set_off(step: Step, row: Modifier, served: Combatant, other: Combatant | None) -> None:
    """Carries it out once the present rule has finished. A command that the rules refuse does not undo the rest."""
    causes = step.state.part(Causes)

    def work(later: Step) -> None:
        if _idle(row, later.fresh(served)):
            return
        later.put(causes)
        later.say(f"{served}: {row.name}.", "action")
        if refusal := later.attempt(partial(carry_out, row=row, served=served, other=other)):
            if refusal.code == "endless":
                raise refusal
            later.say(f"{row.name} does nothing: {for_gm(refusal.message)}", "secret")
        later.put(Causes())

    step.later(work)
