"""Calling for a group's test, and changing who takes it."""

from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import gm_only, listed, titled
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures import bearing, openings
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.groups.parties import Party
from encounter_tui.systems.conan.groups.stakes import Stakes, read_stakes
from encounter_tui.systems.conan.groups.testing import GroupTest, afflict


def _title(label: str, people: list[Person], skill: str, difficulty: int, stakes: Stakes) -> str:
    title = f"{titled(skill)} at D{difficulty} for {label}" + (f", or {stakes}" if str(stakes) else "")
    return gm_only(title) if all(who.hidden for who in people) else title


def _check_ends(step: Step, stakes: Stakes) -> None:
    """A condition's end is read now, and not after everyone has rolled."""
    for name, terms in stakes.conditions:
        if terms.casefold() == "off":
            raise Refusal("bad-ending", "A failed test gives a condition, and lifts none.")
        for who in step.state.present()[:1]:
            scratch = Step(step.system, step.state, StreamDice(0))
            if refusal := scratch.attempt(partial(afflict, who=who, name=name, terms=terms)):
                raise refusal


def call(step: Step, party: Party, skill: str, difficulty: int, failure: str) -> None:
    stakes = read_stakes(failure)
    _check_ends(step, stakes)
    while (frame := step.state.frame) and frame.rolled:
        step.finish()
    people = [who for id in party.ids if (who := step.state.get(id, Person)).able]
    if not people:
        raise Refusal("no-change", f"Nobody is standing to take a test for {party.label}.")
    proofs = {who.id: bearing.immunity(step.state, who, "fear") for who in people if stakes.kind == "fear"}
    fearless = {id: proof for id, proof in proofs.items() if proof}
    title = _title(party.label, people, skill, difficulty, stakes)
    step.say(f"{title}." if not all(who.hidden for who in people) else gm_only(f"{title}."), "action")
    for id, proof in fearless.items():
        step.say(f"{step.state.combatants[id]} is immune to Fear ({proof}).")
    if efforts := tuple(rolls.effort_of(who, skill, difficulty) for who in people if who.id not in fearless):
        openings.lapse(step)
        step.open(GroupTest(title=title, efforts=efforts, skill=skill, difficulty=difficulty, stakes=stakes))


def recall(step: Step, party: Party) -> None:
    frame = step.top(GroupTest, "No group's test is open. `test heroes SKILL` calls for one.")
    if frame.judged:
        raise Refusal("too-late", "Everyone has rolled. `undo` takes the last dice back.")
    if not party.ids:
        raise Refusal("no-change", "That leaves nobody to test. `cancel` calls it off.")
    had = {effort.who: effort for effort in frame.efforts}
    for id, effort in had.items():
        if id not in party.ids and (effort.bonus or effort.fortune or effort.taken):
            step.refuse("already-spent", f"{step.state.combatants[id]} has paid for this test. `undo` that first.")
    people = [step.state.get(id, Person) for id in party.ids]
    efforts = tuple(had.get(who.id) or rolls.effort_of(who, frame.skill, frame.difficulty) for who in people)
    if efforts != frame.efforts:
        seen = [who for who in people if not who.hidden]
        label = gm_only(party.label, listed(seen, most=3)) if len(seen) < len(people) else party.label
        title = _title(label, people, frame.skill, frame.difficulty, frame.stakes)
        step.say(f"The test is now for {listed(seen) or 'others'}.", "ruling")
        frame.but(title=title, efforts=efforts).take_stock(step)
