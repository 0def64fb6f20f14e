"""Opening a scene, and going on to the next."""

from collections.abc import Iterable, Sequence

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conditions import MadeUp
from encounter_tui.engine.dice.typed import APP_ONLY
from encounter_tui.engine.edges.events import SceneEnded, SceneOpened
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import Prologue, lay_out
from encounter_tui.engine.names import fold
from encounter_tui.engine.showing.board import standing
from encounter_tui.engine.state import Combatant, Part, State
from encounter_tui.engine.step import Step


class Foreword(Part, tag="foreword"):
    """What a campaign has to say before its first scene."""

    title: str = ""
    prologue: Prologue = Prologue()


def _announce(step: Step, title: str, prologue: Prologue) -> None:
    step.say(title, "scene")
    for text in prologue.intro:
        step.say(text, "note")
    for text in prologue.secrets:
        step.say(text, "secret")


def open_scene(step: Step) -> None:
    """Starts round 1 of the scene that `step.state` holds."""
    if (foreword := step.state.part(Foreword)).title:
        _announce(step, foreword.title, foreword.prologue)
    _announce(step, step.state.title, step.state.part(Prologue))
    step.emit(SceneOpened())
    step.catch_up()
    turns.start_round(step)


def close_scene(step: Step) -> State:
    """Records who stands, lets the rules end the scene, and returns how it ended."""
    for line in standing(step.state):
        step.say(line, "standing")
    step.emit(SceneEnded())
    step.catch_up()
    if step.state.stack:
        # A question that the ending raised, such as a morale check, has no scene left to be asked in.
        step.change(stack=(), ledgers=())
    return step.state


def survives(who: Combatant) -> bool:
    """Whether this one goes on to the next scene unasked."""
    return who.hero and not (who.out and who.fate() == "dead")


def known_as(who: Combatant) -> set[str]:
    """A renamed hero is still the one whom the files name."""
    return {fold(who.name), fold(who.name if who.number else who.stock)}


def hero_names(state: State) -> set[str]:
    """Of all the scene's heroes, the dead and the removed included."""
    return {name for who in state.combatants.values() if who.hero for name in known_as(who)}


def other_party(old: State, new: State) -> list[Combatant]:
    """The new scene's heroes for whom the old one's could stand in. A numbered ally or a captive is none."""
    ours = survivors(old)
    names, kinds = {name for who in ours for name in known_as(who)}, set(map(type, ours))
    heroes = (who for who in new.able() if who.hero and type(who) in kinds)
    return [who for who in heroes if not (who.number or who.conditions or fold(who.name) in names)]


def carry_over(
    step: Step,
    old: State,
    new: State,
    coming: Sequence[Combatant],
    gone: Iterable[str] = (),
    replaced: Sequence[Combatant] = (),
) -> None:
    """Makes `new` the scene. Each who is coming takes a namesake's place, or else goes to their own `zone` there.

    A hero of the new file who has died or left, here or among those long `gone`, stays so. Those who are `replaced`
    give their places, such as a ship's stations, to heroes who have none.
    """
    state = new.but(scene=old.scene + 1, seed=old.seed, actions=old.actions)
    state = stock.keeping(state.with_part(old.part(stock.Own)), new.part(stock.Own).tables)
    if old.options.get(APP_ONLY):  # it is the table's rule, and not the scene's
        state = state.but(options={**state.options, APP_ONLY: True})
    if (made_up := old.part(MadeUp)).names:
        state = state.with_part(made_up)
    places = {fold(who.name): who for who in state.present()}
    start = next((who.zone for who in state.present() if who.hero), None)
    ids, arrived = {}, []
    for who in coming:
        # Guard 2 of one scene is not Guard 2 of the next.
        names = sorted(known_as(who), key=lambda name: name != fold(who.name)) if who.hero or not who.number else ()
        place = next((places.pop(name) for name in names if type(places.get(name)) is type(who)), None)
        if place is None and who.hero:
            vacant = (name for name, each in places.items() if each in replaced and type(each) is type(who))
            place = next(map(places.pop, vacant), None)
        if place is None:
            taken = stock.name_taken(state, who.name) or any(each.stock == who.stock for each in new.present())
            base = who.stock if taken and who.number else who.name
            state, (place,) = stock.joined(state, who.but(stock=base, zone=who.zone or start))
            who = who.but(name=place.name, number=place.number if taken else who.number)
        ids[who.id] = place.id
        arrived.append(who.but(id=place.id, zone=who.zone or place.zone, reach=(), reactions=0))
    lost = {*gone, *hero_names(old), *(fold(who.name) for who in replaced)}
    absent = {who.id: who.but(removed=True) for name, who in places.items() if who.hero and name in lost}
    carried = {who.id: who.carried(ids) for who in arrived}
    step.state = state.but(combatants={**state.combatants, **absent, **carried})
    for part in old.parts.values():
        if kept := part.carried(ids):
            step.put(kept)
    step.system.carry(step, old)


def survivors(state: State) -> list[Combatant]:
    return [who.but(zone=None) for who in state.present() if survives(who)]


def scene_named(step: Step, encounter: str) -> State:
    """An encounter of this game, laid out; with no name, an empty one."""
    if not encounter:
        new = lay_out(step.system, {"title": f"Scene {step.state.scene + 1}"}, step.shelf)
        return new.but(options=step.state.options, roster=step.state.roster)
    new = step.shelf.scene(encounter.strip("\"'"))
    if new.system != step.state.system:
        raise Refusal("other-game", f"{new.title} is for another game, so the heroes cannot go there. Start it anew.")
    return new
