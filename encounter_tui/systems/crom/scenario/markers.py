"""Face-down markers, and what lies under them."""

from collections.abc import Iterable
from functools import partial
from string import ascii_uppercase
from typing import Annotated, Any, Self

from msgspec import Meta

from encounter_tui.engine import zones
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Refers
from encounter_tui.engine.core.cast import bring_in
from encounter_tui.engine.core.no_gm.chair import Trove
from encounter_tui.engine.edges.events import SceneOpened
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import fold, quoted
from encounter_tui.engine.params import Context, Pick
from encounter_tui.engine.specs import Label
from encounter_tui.engine.state import State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.pieces import Pane, row
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import triggers
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.actions import items
from encounter_tui.systems.crom.dice.tasks import Task, check_beside, only_if, simple
from encounter_tui.systems.crom.dice.throws import ACTION, BURN, DICE, actor
from encounter_tui.systems.crom.figures.fighters import Fighter, acting
from encounter_tui.systems.crom.figures.gear import Held, Item, looked_up
from encounter_tui.systems.crom.terrain import ground

RULES = Chapter()
MOST_MARKERS = len(ascii_uppercase)


class MarkerBlock(Record):
    name: Label | None = None
    """What the find is called, if not by its item's or figure's name. A marker with no item or figure is an
    objective."""
    zone: Annotated[str, Refers("zone")] | None = None
    """Where it lies."""
    item: Annotated[Label, Refers("items")] | None = None
    """The item or the trap that is found."""
    figure: Annotated[Label, Refers("combatants")] | None = None
    """Who is found, in the finder's zone. Give a name in the library, or in this file with `count = 0`."""
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many of the figure are found together."""
    last: bool = False
    """It is held back, to be found under the last marker taken."""
    heroes_only: bool = False
    """Only a hero can find it."""
    face_up: bool = False
    """Everyone can see what it is, and it is never shuffled."""
    do: tuple[str, ...] = ()
    """Commands to run when it is found, in which {who} is the finder."""


class MarkerKeys(Record):
    markers: tuple[MarkerBlock, ...] = ()
    """Up to 26 markers, lettered in this order. The GM sees what each one is, and players see only where it lies."""


class Find(Record):
    name: str = ""
    item: Item | None = None
    figure: str | None = None
    count: int = 1
    last: bool = False
    heroes_only: bool = False
    do: tuple[str, ...] = ()

    def __str__(self) -> str:
        return (self.name or "face down") + f" ×{self.count}" * (self.count > 1)


class Marker(Record):
    label: str
    zone: str | None
    find: Find
    face_up: bool = False


class Markers(Trove, tag="crom.markers"):
    lying: tuple[Marker, ...] = ()

    def veiled(self) -> Self:
        return self.but(lying=tuple(each.but(find=Find(name=each.find.name * each.face_up)) for each in self.lying))

    def face_down(self) -> list[Marker]:
        return [marker for marker in self.lying if not marker.face_up]

    def unturned(self) -> int:
        return len(self.face_down())

    def named(self, label: str) -> Marker | None:
        return next((marker for marker in self.lying if marker.label == label), None)

    def swapped(self, one: Marker, other: Marker) -> Self:
        finds = {one.label: other.find, other.label: one.find}
        return self.but(lying=tuple(each.but(find=finds.get(each.label, each.find)) for each in self.lying))


@RULES.reads(MarkerKeys)
def _read(layout: Layout, keys: MarkerKeys) -> None:
    if len(keys.markers) > MOST_MARKERS:
        layout.problem(("markers", MOST_MARKERS), f"A scene may have up to {MOST_MARKERS} markers.")
    down = []
    for at, (letter, block) in enumerate(zip(ascii_uppercase, keys.markers, strict=False)):
        zone, item, figure = next(iter(layout.state.zones), None), None, None
        with layout.at("markers", at, "zone"):
            zone = layout.zone(block.zone) if block.zone else zone
        with layout.at("markers", at, "item"):
            item = looked_up(block.item, "items", Item, layout.shelf) if block.item else None
        with layout.at("markers", at, "figure"):
            figure = triggers.stocked(layout, block.figure) if block.figure else None
        if not (block.name or block.item or block.figure):
            layout.problem(("markers", at), "This marker hides nothing. Give it an item, a figure or a name.")
        triggers.check_lines(layout, block.do, "markers", at, "do")
        name = block.name or figure or (item.name if item else "")
        find = Find(name=name, item=item, figure=figure, count=block.count, last=block.last, do=block.do)
        find = find.but(heroes_only=block.heroes_only)
        down.append(Marker(label=f"Marker {letter}", zone=zone, find=find, face_up=block.face_up))
    layout.put(Markers(lying=tuple(down)))


@RULES.on(SceneOpened)
def _shuffle(step: Step, _: SceneOpened) -> None:
    markers = step.state.part(Markers)
    if house.SHUFFLE_MARKERS.of(step.state):
        for at in range(1, len(markers.face_down())):
            down = markers.face_down()
            markers = markers.swapped(down[at], down[step.roll("markers", 1, at + 1)[0] - 1])
        step.put(markers)


def _turn_up(step: Step, label: str, named: str) -> Find | None:
    """Takes a marker off the table. What is held back moves under another."""
    markers = step.state.part(Markers)
    if (marker := markers.named(label)) is None:
        return None
    others = [each for each in markers.face_down() if each is not marker and not marker.face_up]
    if named and marker.find.name != named:
        others = [each for each in others if each.find.name == named]
    else:
        others = [each for each in others if marker.find.last and not named and not each.find.last]
    other = others[step.roll("markers", 1, len(others))[0] - 1] if others else marker
    markers = markers.swapped(marker, other)
    step.put(markers.but(lying=tuple(each for each in markers.lying if each.label != label)))
    return other.find


class Taking(Task, tag="crom.taking"):
    named: str = ""
    """What a real marker turned out to be."""

    def succeed(self, step: Step, who: Fighter) -> None:
        if (marker := step.state.part(Markers).named(self.subject)) and ground.on_table(step.state):
            # Whoever has it in hand has reached its place.
            zones.enter(step, who, marker.zone)
            who = step.fresh(who)
        if (find := _turn_up(step, self.subject, self.named)) is None:
            return
        step.say(f"{who} finds: {find}.")
        if find.item:
            items.gain(step, who, Held(item=find.item))
        if find.figure:
            figure = as_kind(step.state.roster[find.figure], Fighter)
            figure = figure.but(zone=who.zone, hidden=False)
            if figure.wanders:
                figure = figure.but(hunts=who.side, side="neutral" if who.side == "foes" else "foes")
            bring_in(step, figure, find.count)
        step.later(partial(triggers.run_lines, lines=find.do, blanks=triggers.blanks_of(who)))
        step.emit(triggers.Deed(what="marker-taken", who=step.fresh(who), subject=find.name))


class Lettered(Pick):
    """A marker, which its letter alone names."""

    def known(self, context: Context) -> list[tuple[str, Any]]:
        return [(marker.label, marker.label) for marker in context.state.part(Markers).lying]

    def read(self, words: Any, context: Context, *, last: bool) -> tuple[Any, int]:
        lettered = context.state.part(Markers).named(f"Marker {fold(words[0].text).upper()}")
        return (lettered.label, 1) if lettered else super().read(words, context, last=last)


def _at_hand(context: Context) -> Iterable[tuple[str, str]]:
    down, who = context.state.part(Markers).lying, acting(context.state)
    here = [marker for marker in down if who and ground.is_at(context.state, who, marker.zone)]
    return ((marker.label, marker.zone or "") for marker in here or down)


def _menu(context: Context) -> Iterable[Choice]:
    """Whole lines, so that the usual way is not asked what the marker is."""
    return (Choice(label=label, line=f"take {quoted(label)}", detail=zone) for label, zone in _at_hand(context))


def _finds(context: Context) -> Iterable[str]:
    """One that is face up can only be what it shows, and no other can be that."""
    markers = context.state.part(Markers)
    taken = markers.named(context.args["marker"])
    return sorted({each.find.name for each in ([taken] if taken and taken.face_up else markers.face_down())} - {""})


@RULES.command(
    "take",
    Lettered("marker", offers=_at_hand),
    DICE,
    BURN,
    Pick("find", after="as", optional=True, ask=True, unsaid="", label="what it turns out to be", offers=_finds),
    key="p",
    menu=_menu,
    label="Take a marker",
    when=only_if(lambda state: state.part(Markers).lying, "No marker is left."),
    like=ACTION,
)
def take(step: Step, marker: str, dice: int | None = None, burn: int = 0, find: str = "") -> None:
    """Turn up a marker in the same zone: a Simple action. With real markers, `as` says what this one is."""
    who, lying = actor(step), step.state.part(Markers).named(marker)
    if lying is None:
        raise Refusal("unknown-name", f"{marker} has been taken.")
    check_beside(step, who, marker, lying.zone)
    down = step.state.part(Markers).face_down()
    under = next((each.find for each in (lying, *down) if each.find.name == find), lying.find)
    held_back = under.last and not find and len(down) > 1
    if under.heroes_only and not (who.hero or held_back):
        step.refuse("bad-target", f"Only a hero can take {marker}.")
    simple(step, who, partial(Taking, named=find), f"take {marker}", marker, dice, burn)


@RULES.offer
def _real_marker(state: State) -> Iterable[Choice]:
    down, who = state.part(Markers).face_down(), acting(state)
    here = [marker for marker in down if who and ground.is_at(state, who, marker.zone)]
    if who and who.available("special") and here and len({marker.find.name for marker in down}) > 1:
        # Those in one place are alike until they are turned.
        each = [
            Choice(label=marker.label, line=f"take {quoted(marker.label)}", detail=marker.zone or "", asks=True)
            for marker in (here if len({marker.zone for marker in here}) > 1 else here[:1])
        ]
        options = tuple(each) if each[1:] else ()
        yield Choice(label="Real marker", line=each[0].line, key="I", asks=True, id="take-as", options=options)


@RULES.pane
def _pane(state: State) -> Pane | None:
    down, who = state.part(Markers).lying, acting(state)
    at_hand = next((each for each in down if who and each.zone == who.zone), None)
    rows = (
        row(each.label[-1], each.zone or "", f"{each.find}{' (last)' * each.find.last}", current=each is at_hand)
        for each in down
    )
    return Pane(title="Markers", rows=tuple(rows)) if down else None


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    down = state.part(Markers).lying
    lying = {each.label: {"zone": each.zone, "find": each.find.name or None} for each in down}
    return {"markers": len(down), "lying": lying}
