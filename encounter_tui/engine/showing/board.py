"""The panes, the map and the sheets, as one seat sees them."""

from collections.abc import Callable
from math import ceil
from typing import Any, ParamSpec, TypeVar

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conditions import lasting
from encounter_tui.engine.secrets import veiled, worded
from encounter_tui.engine.showing import setting
from encounter_tui.engine.showing.folding import ACTED, grouped
from encounter_tui.engine.state import EARNINGS, Combatant, State
from encounter_tui.engine.system import System
from encounter_tui.engine.text import gm_only, listed, possessive
from encounter_tui.engine.views.pieces import Board, Cell, Gauge, MapZone, Pane, Row, Section, Token, Tone, row

P = ParamSpec("P")
T = TypeVar("T")
ROUGH_STEPS = 4
_SIDES: dict[str, Tone] = {"heroes": "hero", "foes": "foe", "neutral": "plain"}


def remembered(view: Callable[P, T]) -> Callable[P, T]:
    """For a view whose first argument is a combatant: in a crowd, it is made again only for those who have changed."""
    last: dict[str, tuple[object, T]] = {}

    def recall(*given: Any) -> T:
        if (known := last.get(given[0].id)) is None or known[0] != given:
            known = last[given[0].id] = given, view(*given)  # type: ignore[call-arg]
        return known[1]

    return recall  # type: ignore[return-value]


def board(system: System, whole: State, *, gm: bool) -> Board:
    state = whole if gm else veiled(whole)
    panes = [pane for chapter in system.chapters for view in chapter.panes if (pane := view(state))]
    fight = setting.is_fight(whole, panes, gm=gm)
    beaten = _beaten(system, state)
    status = _status(system, state, gm=gm) if fight else ("No fight is on.",)
    made = Board(
        title=state.title,
        round=state.round,
        turn=state.acting.name if state.acting else None,
        meters=tuple(meter for chapter in system.chapters for view in chapter.meters for meter in view(state)),
        panes=(_initiative(system, state, fight), *(pane for pane in panes if fight or not pane.aside)),
        zones=_map(system, state),
        status=(*status, *((f"No {beaten} are left standing.",) if beaten else ())),
        decided=bool(beaten),
        scene=state.scene,
        fight=fight,
        goal=setting.goal(whole, gm=gm),
        notes=None if fight else setting.notes(whole, gm=gm),
    )
    made = worded(made if gm else _roughened(made, state), gm=gm)
    return made.but(panes=(grouped(made.panes[0], state), *made.panes[1:]))


def sheet(state: State, id: str, *, gm: bool) -> tuple[Section, ...]:
    """Everything about one combatant. The first section is titled with their name."""
    state = state if gm else veiled(state)
    who = state.combatants.get(id)
    if who is None or who.removed:
        raise Refusal("unknown-name", "That combatant is not in the scene.")
    facts = (
        ("Side", who.side),
        ("Zone", who.zone or ""),
        ("Aboard", carrier.name if (carrier := state.carrier_of(who)) else ""),
        ("In Reach of", listed(other for id in who.reach if (other := state.combatants[id]).able)),
        ("State", ", ".join(filter(None, (*_standing(who), *who.badges())))),
        *((str(condition), lasting(state, condition) or "until cleared") for condition in who.conditions),
    )
    sections = [Section(title=who.name, lines=tuple(fact for fact in facts if fact[1]))]
    if gm or who.hero:
        extras = (
            ("Dice", "rolled at the table" if who.rolls == "table" else ""),
            ("Morale", "" if who.morale is None else str(who.morale)),
            ("Tags", ", ".join(who.tags)),
            *(("", note) for note in who.notes),
        )
        earned = ", ".join(f"{getattr(who, key)} {word}" for key, word in EARNINGS.items() if getattr(who, key))
        owned = (("Earned", earned), ("Gear", ", ".join(who.gear)))
        sections += [
            *who.sheet(state),
            Section(title="Belongings", lines=tuple(line for line in owned if line[1])),
            Section(title="Notes", lines=tuple(line for line in extras if line[1])),
        ]
    return worded(tuple(section for section in sections if section.lines), gm=gm)


def standing(state: State) -> list[str]:
    """The rows of the table of who stands, with secrets marked and cells split by tabs."""
    rows = []
    for who in state.present():
        known = (gauge for gauge in who.gauges() if gauge.value is not None)
        figures = ", ".join(f"{gauge.label} {gauge.value}/{gauge.maximum}" for gauge in known)
        marks = (
            who.fate() if who.out else "away" if who.away else "standing",
            *who.badges(),
            *(str(each) for each in who.conditions if not each.secret),
        )
        said = ", ".join(filter(None, marks)) + "".join(gm_only(f", {each}") for each in who.conditions if each.secret)
        rows.append("\t".join((str(who), who.side, who.private(figures), said)))
    return rows


def tone_of(who: Combatant) -> Tone:
    return _SIDES[who.side] if who.able else "dim"


def _standing(who: Combatant) -> tuple[str, ...]:
    fate = who.fate() if who.out else ""
    return fate, "away" * who.away, "hidden" * who.hidden, who.alias and f"as {who.alias}"


def _initiative(system: System, state: State, fight: bool) -> Pane:
    acted = set(state.acted)
    everyone = turns.order(system, state) if fight else sorted(state.present(), key=lambda who: not who.hero)
    tallies = [_tallies(who, system) for who in everyone]
    labels = tuple(sorted({tally.label for each in tallies for tally in each}))
    rows = (
        _initiative_row(who, who.id == state.turn, who.id in acted, system.rank(state, who) * fight, own, labels)
        for who, own in zip(everyone, tallies, strict=True)
    )
    return Pane(title="Initiative" if fight else "People", rows=tuple(rows))


@remembered
def _tallies(who: Combatant, system: System) -> tuple[Gauge, ...]:
    return system.tallies(who)


@remembered
def _initiative_row(
    who: Combatant, current: bool, acted: bool, rank: str, tallies: tuple[Gauge, ...], labels: tuple[str, ...]
) -> Row:
    borne = (f"{each} (secret)" if each.secret else str(each) for each in who.conditions)
    words = _standing(who) if who.out else (*_standing(who), *who.badges(), *borne)
    gauges, counted = who.gauges(), {tally.label: tally for tally in tallies}
    return row(
        Cell(text="▶" if current else "✗" if who.out else ACTED if acted else " ", tone="strong" if current else "dim"),
        Cell(text=who.name, tone=tone_of(who)),
        Cell(text=rank, tone="dim"),
        *(gauges[at] if at < len(gauges) else "" for at in range(2)),
        *(counted.get(label, "") for label in labels),
        Cell(text=", ".join(filter(None, words)), tone="warn" if who.able else "dim"),
        who=who.id,
        current=current,
    )


@remembered
def _token(who: Combatant, current: bool) -> Token:
    return Token(
        who=who.id,
        name=who.name,
        tone=tone_of(who),
        side=_SIDES[who.side],
        out=who.out,
        current=current,
        hidden=who.hidden,
    )


def _engagements(state: State) -> dict[str, tuple[list[Combatant], list[Combatant]]]:
    """Two parties, each wholly in the other's Reach, by the id of the first. Someone may be in several."""
    close = [who for who in state.able() if who.reach]
    near = {who.id: [other for id in who.reach if (other := state.combatants[id]).able] for who in close}
    sides = list(_SIDES)
    facing: dict[frozenset[str], tuple[list[Combatant], list[Combatant]]] = {}
    for who in close:
        if others := [other for other in near[who.id] if sides.index(other.side) > sides.index(who.side)]:
            facing.setdefault(frozenset(other.id for other in others), ([], others))[0].append(who)
    found = {first[0].id: (first, second) for first, second in facing.values()}
    shown = {who.id for parties in found.values() for party in parties for who in party}
    # Reach between allies is drawn only for those who face no enemy.
    for who in close:
        if who.id not in shown and near[who.id]:
            found[who.id] = [who], near[who.id]
            shown.update(other.id for other in (who, *near[who.id]))
    return found


def _map(system: System, state: State) -> tuple[MapZone, ...]:
    groups: dict[str | None, list[tuple[Token, ...]]] = {}
    engagements = _engagements(state)
    engaged = {who.id for parties in engagements.values() for party in parties for who in party}
    deck, zoned = None, system.zoned(state)
    for who in sorted(state.present(), key=lambda who: who.carrier or ""):
        if parties := engagements.get(who.id):
            first, second = ([_token(each, each.id == state.turn) for each in party] for party in parties)
            group = (*first, second[0].but(facing=True), *second[1:])
        elif who.away or who.id in engaged:
            continue
        else:
            group = (_token(who, who.id == state.turn),)
        if (carrier := state.carrier_of(who)) and carrier.id != deck:
            deck, group = carrier.id, (group[0].but(deck=carrier.name), *group[1:])
        groups.setdefault(who.zone if zoned else None, []).append(group)
    if not zoned:
        return (MapZone(name="Here", adjacent=(), marks=(), groups=tuple(groups.get(None, ()))),)
    return tuple(
        MapZone(
            name=name,
            adjacent=zone.adjacent,
            marks=zone.marks(),
            groups=tuple(groups.get(name, ())),
            spans=system.spans(state, zone),
        )
        for name, zone in state.zones.items()
    )


def _beaten(system: System, state: State) -> str | None:
    fallen = {who.side for who in state.present()} - {who.side for who in state.able()}
    if fallen:
        # In BaSIC one who is felled by an equal still strikes back.
        acting = [state.acting] if state.acting and system.takes_turn(state, state.acting) else []
        fallen -= {who.side for who in (*acting, *turns.waiting(system, state))}
    return next((side for side in ("foes", "heroes") if side in fallen), None)


def _status(system: System, state: State, *, gm: bool) -> tuple[str, ...]:
    if who := state.acting:
        first, *rest = system.status(state, who) or ("",)
        return (f"{possessive(who)} turn" + (f": {first}" if worded(first, gm=gm) else "."), *rest)
    queue = turns.waiting(system, state)
    if not gm:  # someone hidden may be acting
        return (f"Still to act: {listed(queue, most=4)}." if queue else "The round is ending.",)
    return (f"Nobody's turn. Waiting: {listed(queue, most=4)}." if queue else "Nobody is waiting to act.",)


def _roughened(made: Board, state: State) -> Board:
    """Players see about how hurt a foe is, and no figure."""

    def rough(gauge: Gauge | None) -> Gauge | None:
        if gauge is None or gauge.value is None or not gauge.maximum:
            return None
        return gauge.but(value=ceil(ROUGH_STEPS * gauge.value / gauge.maximum), maximum=ROUGH_STEPS, rough=True)

    def veil(line: Row) -> Row:
        if line.who is None or state.combatants[line.who].hero:
            return line
        return line.but(cells=tuple(cell.but(gauge=rough(cell.gauge)) for cell in line.cells))

    def veil_all(pane: Pane) -> Pane:
        folds = tuple(fold.but(rows=tuple(map(veil, fold.rows))) for fold in pane.folds)
        return pane.but(rows=tuple(map(veil, pane.rows)), folds=folds)

    return made.but(panes=tuple(map(veil_all, made.panes)))
