"""Playing with miniatures: the table holds the ground, and the GM rules on reach and sight.

The zones stay as places, so that a scene can still wait for someone to reach one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import SceneOpened
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Pick, one_of
from encounter_tui.engine.secrets import seen_by
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.pieces import Pane, row
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures.facts import read_fact
from encounter_tui.procedures.triggers import Triggers
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.figures.fighters import CAPTIVE, WAITING, acting
from encounter_tui.systems.crom.rounds.deck import under_way
from encounter_tui.systems.crom.rounds.hazards import Hazards
from encounter_tui.systems.crom.scenario.entry import Entry
from encounter_tui.systems.crom.scenario.markers import Markers
from encounter_tui.systems.crom.scenario.summoning import Summoning
from encounter_tui.systems.crom.terrain import ground

RULES = Chapter()
_IN_PLAY = "The scene is played with miniatures. A move gives inches, and the GM rules on reach and sight."


def carry(step: Step, old: State) -> None:
    """A table that has its miniatures out keeps them for the next scene."""
    if house.MINIATURES.of(old):
        _set(step, on=True)


def _set(step: Step, *, on: bool) -> None:
    step.change(options={**step.state.options, house.MINIATURES.name: on})


@RULES.command("miniatures", Pick("setting", offers=one_of("on", "off")), group="Rulings", aside=True)
def miniatures(step: Step, setting: str) -> None:
    """Play on a real table, with no zones: a move gives inches, and the GM rules on reach and sight."""
    if house.MINIATURES.of(step.state) == (on := setting == "on"):
        raise Refusal("no-change", f"Miniatures are already {setting}.")
    _set(step, on=on)
    step.say(_IN_PLAY if on else "The scene is played by zones.", "ruling")


@RULES.on(SceneOpened)
def _open(step: Step, _: SceneOpened) -> None:
    if house.MINIATURES.of(step.state):
        step.say(_IN_PLAY, "ruling")


def _counted(names: Iterable[str]) -> list[str]:
    return [name + f" ×{number}" * (number > 1) for name, number in Counter(names).items()]


def _figure(who: Combatant) -> str:
    held = (name for name in (CAPTIVE, WAITING) if who.condition(name))
    remarks = ", ".join((*held, *["hidden"] * who.hidden))
    return (who.stock if who.number else who.name) + f" ({remarks})" * bool(remarks)


def _there(state: State, zone: str | None) -> list[str]:
    """The figures, markers and scenery in one place."""
    people = (who for who in state.present() if who.zone == zone and not who.away and not (who.out and not who.hero))
    markers = (each for each in state.part(Markers).lying if each.zone == zone)
    return [
        *_counted(map(_figure, people)),
        *(each.label + f" ({each.find})" * each.face_up for each in markers),
        *(each.name for each in state.part(Hazards).scenery if each.active and zone in each.zones),
    ]


def _ground(state: State, name: str) -> str:
    """Each distance is given once, from a place that is already laid out."""
    zone, names, edges = ground.ground(state, name), list(state.zones), state.part(Entry).zones
    earlier = (other for other in zone.adjacent if names.index(other) < names.index(name))
    words = (
        *(f'{ground.inches_between(state, other, name)}" from {other}' for other in earlier),
        *zone.marks(),
        *["walled in"] * zone.enclosed,
        *["an edge"] * (name in edges and len(edges) > 1),
    )
    return name + f" ({', '.join(words)})" * bool(words)


def _to_come(state: State) -> list[str]:
    """The figures under markers, the summoned, and whatever else the file holds back."""
    finds = [each.find for each in state.part(Markers).lying]
    found = [find.figure for find in finds if find.figure for _ in range(find.count)]
    rite = state.part(Summoning).rite
    known = {*found, *(who.stock for who in state.combatants.values())}
    others = [name for name in state.roster if name not in known or (rite and name == rite.creature)]
    return _counted((*found, *others))


def to_lay_out(state: State) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is the GM's alone. A player's state holds nothing for such a line."""
    if not state.zones:
        yield f"On the table: {', '.join(_there(state, None))}", False
    for name, zone in state.zones.items():
        there = ", ".join(_there(state, name))
        yield _ground(state, name) + f": {there}" * bool(there), False
        yield from ((f"{name}: {text}", True) for text in zone.notes)
    if to_come := _to_come(state):
        yield f"Keep out of sight: {', '.join(to_come)}", True


@RULES.command("lay-out", label="What to lay out", group="Turns", players=True, looks=True)
def lay_out(step: Step) -> None:
    """List the scene's ground, figures and markers, to be laid out on a real table."""
    for line, _ in to_lay_out(seen_by(step.seat, step.state)):
        step.say(line)


def places(state: State) -> list[str]:
    """Those in which it matters who is there: for a trigger, for scenery or for a garrison."""
    part = state.part(Triggers)
    waiting = (each for at, each in enumerate(part.triggers) if at not in part.fired)
    named = [
        *(zone for each in waiting for zone in (each.zone, *(read_fact(fact).zone for fact in each.facts))),
        *(zone for each in state.part(Hazards).scenery if each.active for zone in each.zones),
        *(who.zone for who in state.able() if who.condition(WAITING)),
    ]
    folded = {fold(name) for name in named if name}
    return [name for name in state.zones if fold(name) in folded]


@RULES.pane
def _pane(state: State) -> Pane | None:
    if not house.MINIATURES.of(state):
        return None
    if not under_way(state):
        lines = to_lay_out(state)
        return Pane(title="Lay out", rows=tuple(row(line, tone="secret" if own else "plain") for line, own in lines))
    rows = (
        row(name, listed(_counted(_figure(who) for who in state.able() if who.zone == name)) or "nobody")
        for name in places(state)
    )
    return Pane(title="Places", rows=shown) if (shown := tuple(rows)) else None


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    on = house.MINIATURES.of(state)
    if state.zones and not under_way(state):
        yield Choice(label="Zones" if on else "Miniatures", line=f"miniatures {'off' if on else 'on'}", key="m")
    if on and not under_way(state):
        yield Choice(label="Lay out", line="lay-out", key="l")
    if on and (who := acting(state)) and places(state):
        yield Choice(label="Reaches a place", line=f"place {who.ref}", key="P", asks=True)
