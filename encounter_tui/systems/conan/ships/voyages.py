"""Which ships go on to the next scene, and who is aboard them there."""

from encounter_tui.engine.edges.events import SceneOpened
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures import facts
from encounter_tui.procedures.campaigns import Campaign
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.files.ship_blocks import Waters

RULES = Chapter()


def _at_sea(old: State, new: State) -> bool:
    if (said := new.part(Waters).at_sea) is not None:
        return said
    # An empty scene keeps the roster of the one before, and has no ship of its own.
    return new.roster is not old.roster and any(isinstance(who, Ship) for who in new.roster.values())


def _sent_for(old: State, new: State) -> set[str]:
    """The names of those whom a campaign's scene asks to `carry`."""
    campaign = new.part(Campaign)
    scene = campaign.scenes[campaign.at] if campaign.scenes else None
    carried = scene.carry if scene and scene.title == new.title else ()
    return {who.name for each in carried for who in facts.members(old, each.who)}


def carry(step: Step, old: State) -> None:
    """The heroes' ship waits, away, through any scene that is not at sea. They are aboard again at the next that is."""
    at_sea, sent_for = _at_sea(old, step.state), _sent_for(old, step.state)
    before = {fold(ship.name) for ship in old.present() if isinstance(ship, Ship) and ship.hero}
    rejoined = []
    for ship in step.state.present():
        if isinstance(ship, Ship) and fold(ship.name) in before:
            comes = not ship.sunk and (at_sea or ship.name in sent_for)
            if comes and ship.moored:
                rejoined.append(step.update(ship, moored=False, away=False))
            elif not comes:
                step.update(ship, moored=True, away=True)
    for who in step.state.present():
        if isinstance(who, Person):
            berth = _berth(step.state, who, rejoined)
            step.update(who, aboard=berth and berth.id, zone=berth.zone if berth else who.zone)


def _berth(state: State, who: Person, rejoined: list[Ship]) -> Ship | None:
    """A station comes first, then what the scene's file says, then the ship that they came on, then their side's."""
    ships = decks.afloat(state)
    listed = state.roster.get(who.stock)
    named = fold(listed.aboard or "") if isinstance(listed, Person) else ""
    ashore = listed is not None and listed.zone is not None
    found = (
        *(ship for ship in ships if who.id in ship.voices()),
        *(ship for ship in ships if named and named in (fold(ship.name), fold(ship.stock))),
        *(ship for ship in ships if ship.id == who.aboard and not (ashore and ship.zone != who.zone)),
        *(ship for ship in (rejoined if listed else ships) if who.hero and ship.hero and ship.zone == who.zone),
    )
    return found[0] if found else None


@RULES.on(SceneOpened)
def _left_behind(step: Step, _: SceneOpened) -> None:
    for ship in step.state.present():
        if isinstance(ship, Ship) and ship.moored and not ship.sunk:
            step.say(f"{ship} waits, since this scene is not at sea. `back {ship.ref}` brings it along.", "secret")
