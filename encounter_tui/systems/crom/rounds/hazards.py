"""The cards that are nobody's: poison, fire and scenery."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, Self

from encounter_tui.engine import conditions
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Refers
from encounter_tui.engine.edges.events import Afflicted
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Context, Pick, one_of
from encounter_tui.engine.specs import Count, DiceCount, Label
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, listed
from encounter_tui.engine.views.pieces import Pane, row
from encounter_tui.procedures import triggers
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.dice.tasks import Task, check_beside, nearest_first, only_if, simple
from encounter_tui.systems.crom.dice.throws import ACTION, BURN, DICE, actor
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import BURNING, POISONED, Fighter, standing
from encounter_tui.systems.crom.terrain import ground

RULES = Chapter()
AFFLICTIONS = {"Poison": (POISONED, house.POISON_HITS), "Fire": (BURNING, house.FIRE_HITS)}


class Scenery(Record):
    name: Label
    """The name on its card."""
    text: str = ""
    """Words that are told each time it acts."""
    zones: tuple[Annotated[str, Refers("zone")], ...] = ()
    """Everyone in these zones takes its hits and its condition."""
    hits: DiceCount = 0
    """The hits that it deals each time it acts."""
    condition: Label | None = None
    """The condition that it gives each time it acts."""
    fire: bool = False
    """Its hits count as fire, and `douse` puts it out zone by zone."""
    spreads: bool = False
    """Each time it acts, it takes in one more zone at random."""
    delay: Count = 0
    """How many times its card is drawn before it first acts."""
    once: bool = False
    """It acts only once."""
    active: bool = True
    """If this is false, its card stays out of the deck until `scenery NAME on`."""
    do: tuple[str, ...] = ()
    """Commands to run each time it acts."""


class SceneryKeys(Record):
    scenery: tuple[Scenery, ...] = ()
    """Hazards, each of which has a card in the deck and acts when that is drawn."""


class Hazards(Part, tag="crom.hazards"):
    scenery: tuple[Scenery, ...] = ()
    drawn: tuple[str, ...] = ()
    """Cards that have come up this round, or that join the next."""

    def veiled(self) -> Self:
        shown = (Scenery(name=each.name, zones=each.zones, fire=each.fire) for each in self.scenery if each.active)
        return self.but(scenery=tuple(shown))

    def named(self, name: str) -> Scenery | None:
        return next((each for each in self.scenery if each.name == name), None)


@RULES.reads(SceneryKeys)
def _read(layout: Layout, keys: SceneryKeys) -> None:
    pieces = []
    taken = {*map(fold, AFFLICTIONS), *(fold(who.name) for who in layout.state.present())}
    for at, piece in enumerate(keys.scenery):
        if fold(piece.name) in taken:
            layout.problem(("scenery", at, "name"), f'There is already a card "{piece.name}". Choose another name.')
        taken.add(fold(piece.name))
        triggers.check_lines(layout, piece.do, "scenery", at, "do")
        with layout.at("scenery", at, "zones"):
            pieces.append(piece.but(zones=tuple(map(layout.zone, piece.zones))))
    layout.put(Hazards(scenery=tuple(pieces)))


def _victims(state: State, card: str) -> list[Fighter]:
    return [who for who in standing(state) if who.condition(AFFLICTIONS[card][0])]


def cards(state: State) -> list[str]:
    """Those in play, drawn or not."""
    scenery = (each.name for each in state.part(Hazards).scenery if each.active)
    return [*(card for card in AFFLICTIONS if _victims(state, card)), *scenery]


def undrawn(state: State) -> list[str]:
    return [card for card in cards(state) if card not in state.part(Hazards).drawn]


def _set_aside(step: Step, card: str) -> None:
    hazards = step.state.part(Hazards)
    step.put(hazards.but(drawn=tuple(dict.fromkeys((*hazards.drawn, card)))))


def _revise(step: Step, piece: Scenery) -> None:
    hazards = step.state.part(Hazards)
    step.put(hazards.but(scenery=tuple(piece if old.name == piece.name else old for old in hazards.scenery)))


def play(step: Step, card: str) -> None:
    _set_aside(step, card)
    step.say(f"The {card} card is drawn.", "action")
    if piece := step.state.part(Hazards).named(card):
        _act(step, piece)
        return
    condition, dealt = AFFLICTIONS[card]
    for who in _victims(step.state, card):
        hits.hit(step, who, dealt.number(step.state), hits.SOURCE_OF[condition])


def _act(step: Step, piece: Scenery) -> None:
    if piece.delay:
        _revise(step, piece.but(delay=piece.delay - 1))
        step.say(f"{piece.name} will act in {count(piece.delay, 'round')}.", "secret")
        return
    if piece.text:
        step.say(piece.text, "note")
    for who in [who for who in standing(step.state) if who.zone in piece.zones]:
        if hits.hit(step, who, piece.hits, "fire" if piece.fire else "traps") and piece.condition:
            hits.afflict(step, who, piece.condition)
    near = (there for here in piece.zones for there in step.state.zones[here].adjacent if there not in piece.zones)
    if piece.spreads and (open_to := list(dict.fromkeys(near))):
        piece = piece.but(zones=(*piece.zones, open_to[step.roll(f"scenery:{piece.name}", 1, len(open_to))[0] - 1]))
        step.say(f"{piece.name} spreads to {piece.zones[-1]}.")
    _revise(step, piece.but(active=not piece.once))
    step.later(partial(triggers.run_lines, lines=piece.do))


@RULES.on(Afflicted)
def _new_card(step: Step, event: Afflicted) -> None:
    """Like any newcomer's, it joins next round."""
    for card, (condition, _) in AFFLICTIONS.items():
        if event.condition == condition and step.state.acted and len(_victims(step.state, card)) == 1:
            _set_aside(step, card)


@RULES.command(
    "scenery",
    Pick("name", noun="scenery", offers=lambda context: [each.name for each in context.state.part(Hazards).scenery]),
    Pick("setting", offers=one_of("on", "off")),
    group="Rulings",
    aside=True,
    when=lambda state: None if state.part(Hazards).scenery else "This scene has no scenery.",
)
def scenery(step: Step, name: str, setting: str) -> None:
    """Put a piece of scenery's card into the deck from next round, or take it out."""
    piece = step.state.part(Hazards).named(name)
    if piece is None or piece.active == (setting == "on"):
        raise Refusal("no-change", f"{name} is already {setting}.")
    _revise(step, piece.but(active=setting == "on"))
    if step.state.acted:
        _set_aside(step, name)
    step.say(f"The {name} card {'joins' if setting == 'on' else 'leaves'} the deck.", "ruling")


class Dousing(Task, tag="crom.dousing"):
    zone: str | None = None

    def succeed(self, step: Step, who: Fighter) -> None:
        if self.zone is None:
            conditions.lift(step, step.state.combatants[self.subject], BURNING)
        elif piece := step.state.part(Hazards).named(self.subject):
            left = tuple(zone for zone in piece.zones if zone != self.zone)
            _revise(step, piece.but(zones=left, active=bool(left)))
            step.say(f"{piece.name} is put out{f' in {self.zone}' if left else ''}.")


def _blazes(state: State) -> list[Scenery]:
    return [each for each in state.part(Hazards).scenery if each.fire and each.active and each.zones]


class Alight(Pick):
    def known(self, context: Context) -> list[tuple[str, Any]]:
        alight: list[Fighter | Scenery] = [*_victims(context.state, "Fire"), *_blazes(context.state)]
        return [(each.name, each) for each in alight]


def _alight(context: Context) -> Iterable[str]:
    state = context.state
    yield from (who.name for who in nearest_first(state, _victims(state, "Fire")))
    yield from (blaze.name for blaze in _blazes(state))


@RULES.command(
    "douse",
    Alight("fire", offers=_alight),
    DICE,
    BURN,
    key="z",
    when=only_if(lambda state: _victims(state, "Fire") or _blazes(state), "Nothing is on fire."),
    like=ACTION,
)
def douse(step: Step, fire: Fighter | Scenery, dice: int | None = None, burn: int = 0) -> None:
    """Put out someone who is burning, or a blaze in this zone or the next: a Simple action."""
    who = actor(step)
    if isinstance(fire, Fighter):
        check_beside(step, who, fire, fire.zone)
        simple(step, who, Dousing, f"put out the fire on {fire}", fire.id, dice, burn)
        return
    zone = min(fire.zones, key=lambda zone: (zone != who.zone, not ground.beside(step.state, who, zone)))
    if not ground.beside(step.state, who, zone):
        check_beside(step, who, fire.name, zone)
    simple(step, who, partial(Dousing, zone=zone), f"put out {fire.name} in {zone}", fire.name, dice, burn)


@RULES.pane
def _pane(state: State) -> Pane | None:
    hazards, rows = state.part(Hazards), []
    for card in cards(state):
        piece = hazards.named(card)
        about = listed(piece.zones if piece else _victims(state, card), most=4)
        delay = f" (in {count(piece.delay, 'round')})" if piece and piece.delay else ""
        rows.append(row("✓" if card in hazards.drawn else " ", card, about + delay))
    return Pane(title="Cards", rows=tuple(rows)) if rows else None


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    return {"cards": {card: {"drawn": card in state.part(Hazards).drawn} for card in cards(state)}}
