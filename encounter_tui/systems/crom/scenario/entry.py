"""Where the heroes come into a scene: at one place, at one of their choosing, or at random."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Refers
from encounter_tui.engine.edges.events import SceneOpened
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.params import Context, Where
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.crom.rounds.deck import under_way

RULES = Chapter()


class EntryBlock(Record):
    zones: Annotated[tuple[Annotated[str, Refers("zone")], ...], Meta(min_length=1)]
    """The zones to come in by. The heroes take the first, unless `enter` chooses another before the first turn."""
    random: bool = False
    """One of the zones is drawn at random, and nobody chooses."""


class EntryKeys(Record):
    entry: EntryBlock | None = None
    """Where heroes with no `zone` of their own come in."""


class Entry(Part, tag="crom.entry"):
    zones: tuple[str, ...] = ()
    random: bool = False
    at: str | None = None
    """The one in which the heroes now start."""

    def veiled(self) -> Self:
        return self


@RULES.reads(EntryKeys)
def _read(layout: Layout, keys: EntryKeys) -> None:
    if keys.entry is None:
        return
    with layout.at("entry", "zones"):
        zones = tuple(dict.fromkeys(map(layout.zone, keys.entry.zones)))
        layout.put(Entry(zones=zones, random=keys.entry.random, at=zones[0]))
        unplaced = (who for _, block, made in layout.blocks if not block.zone for who in made if who.hero)
        placed = {who.id: layout.state.combatants[who.id].but(zone=zones[0]) for who in unplaced}
        layout.state = layout.state.but(combatants={**layout.state.combatants, **placed})


def _come_in(step: Step, zone: str, how: str = "") -> None:
    """They are there from the start, so nothing that waits for someone to enter is set off."""
    entry = step.state.part(Entry)
    for who in step.state.able():
        if who.hero and who.zone == entry.at:
            step.update(who, zone=zone)
    step.put(entry.but(at=zone))
    step.say(f"The heroes enter at {zone}{how}.")


@RULES.on(SceneOpened)
def _open(step: Step, _: SceneOpened) -> None:
    entry = step.state.part(Entry)
    if len(entry.zones) < 2:
        return
    if entry.random:
        drawn = entry.zones[step.roll("entry", 1, len(entry.zones))[0] - 1]
        _come_in(step, drawn, f", drawn at random from {len(entry.zones)} edges")
    else:
        step.say(f"The heroes enter at {entry.at}, unless they choose {listed(entry.zones[1:], 'or')}.")


def _no_choice(state: State) -> str | None:
    entry = state.part(Entry)
    if len(entry.zones) < 2 or entry.random:
        return "This scene gives the heroes no choice of where to enter."
    return "The heroes choose where to enter before the scene's first turn." if under_way(state) else None


def _edges(context: Context) -> Iterable[tuple[str, str]]:
    entry, zones = context.state.part(Entry), context.state.zones
    return ((name, f"beside {listed(zones[name].adjacent)}") for name in entry.zones if name != entry.at)


@RULES.command("enter", Where("zone", offers=_edges), label="Enter at", group="Turns", when=_no_choice, players=True)
def enter(step: Step, zone: str) -> None:
    """Before the scene's first turn, choose the edge at which the heroes come in."""
    entry = step.state.part(Entry)
    if zone == entry.at:
        raise Refusal("no-change", f"The heroes already enter at {zone}.")
    if zone not in entry.zones:
        step.refuse("no-way", f"The heroes can enter at {listed(entry.zones, 'or')}, and not at {zone}.")
    step.vouched = True
    _come_in(step, zone)


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    if not _no_choice(state):
        yield Choice(label="Another edge", line="enter", key="e", asks=True)
