"""Making up a chase, and one key for all that the GM makes up around a fight."""

import re
from collections.abc import Iterable
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.names import match_name
from encounter_tui.engine.params import Context, Text, Who
from encounter_tui.engine.state import Combatant, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures.naming import OldOrNew, check_new
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.scenes import pursuit, tasks, working
from encounter_tui.systems.conan.scenes.pursuit import PRESETS, ChaseBlock

RULES = Chapter()
MAKERS = ("trial-new", "chase-new", "clue-new", "timer", "table-new")


def _menu(context: Context) -> Iterable[Choice]:
    return (Choice(label=name.removesuffix("-new").title(), line=name, asks=True) for name in MAKERS)


@RULES.command("make-up", key="E", label="New trial or chase", group="Scene", menu=_menu, looks=True)
def make_up(step: Step) -> None:
    """List how to make up a trial, a chase, a clue, a timer or a table."""
    for name in MAKERS:
        step.say(step.system.commands[name].usage)


def _terms(text: str) -> dict[str, Any]:
    """A preset; or a rating and the pursuers' difficulty; or a length, `dark` and `unknown`."""
    terms: dict[str, Any] = {}
    for word in re.sub(r"(?i)(known|forest) (?=[sr])", r"\1-", text.replace('"', "")).casefold().split():
        if word[0].isdigit():
            terms["length" if word.isdigit() else "rating"] = word
        elif re.fullmatch("d[0-9]+", word):
            terms["pursuit"] = word
        elif word in ("dark", "unknown"):
            terms[word] = word == "dark" or "quarry"
        else:
            terms["preset"] = match_name(word, PRESETS, "preset")
    return terms


@RULES.command(
    "chase-new",
    OldOrNew("name", until=r"[0-9].*|dark|daylight|(un)?known(-streets)?|forest-road"),
    Text(
        "terms",
        label="pick a preset, or type 10-D2 D2, or 10 dark unknown",
        offers=lambda _: [(name, f"{each.about}: {each.rating}, D{each.pursuit}") for name, each in PRESETS.items()],
    ),
    Who("quarry", after="of", among=budget.people),
    Who(
        "pursuer",
        after="by",
        among=lambda c: sorted(budget.people(c), key=lambda who: who.hero == c.args["quarry"].hero),
    ),
    Text("skills", after="with", optional=True),
    Text("pursuit_skills", after="against", optional=True),
    label="Make up a chase",
    group="Scene",
    aside=True,
)
def chase_new(
    step: Step, name: str, terms: str, quarry: Combatant, pursuer: Combatant, skills: str = "", pursuit_skills: str = ""
) -> None:
    """Make up a chase: `chase-new Rooftops known-streets of Amra by Guard`. In place of a preset, give `10-D2 D2`, or
    a length with `dark` and `unknown`."""
    check_new(name, tasks.every(step.state))
    if quarry.id == pursuer.id:
        raise Refusal("bad-target", f"{quarry} cannot be both quarry and pursuer.")
    given = {"skills": working.read_skills(skills), "pursuit_skills": working.read_skills(pursuit_skills)}
    block = conformed({"name": name, **_terms(terms), **given}, ChaseBlock)
    made = pursuit.made(block, as_kind(quarry, Person).id, as_kind(pursuer, Person).id).but(begun=True)
    made.keep(step)
    step.say(
        f"A chase: {name}. {quarry} flees at {made.needed}-D{made.difficulty} {working.either(made.skills)}, "
        f"and {pursuer} follows at D{made.pursuit} {working.either(made.pursuit_skills)}."
    )
