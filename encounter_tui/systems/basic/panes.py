"""The Reactions pane, and the spells that are at work."""

from collections.abc import Iterator

from encounter_tui.engine.showing import folding
from encounter_tui.engine.showing.board import remembered, tone_of
from encounter_tui.engine.state import State
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count
from encounter_tui.engine.views.pieces import Cell, Pane, Row, row
from encounter_tui.systems.basic.combat.defences import FALL, Defence, dodge_of, parries_of
from encounter_tui.systems.basic.combat.turn import Bout
from encounter_tui.systems.basic.figures.characters import Character, everyone, percent
from encounter_tui.systems.basic.figures.effects import Areas
from encounter_tui.systems.basic.figures.skills import shown
from encounter_tui.systems.basic.magic.judging import Postponed

RULES = Chapter()


def by_dex(state: State) -> list[Character]:
    """The quickest first. Those whose DEX nobody has given come last."""
    return sorted(everyone(state), key=lambda who: 1 if (dex := who.score("dex")) is None else -dex)


def _best(who: Character, defences: list[Defence]) -> str:
    totals = [each.chance(who).total for each in defences]
    if not totals or who.bonds:
        return who.private("-")
    return who.private(percent(max((total for total in totals if total is not None), default=None)))


@remembered
def _reactions_row(who: Character, attacked: bool) -> Row:
    return row(
        Cell(text=who.name, tone=tone_of(who)),
        Cell(text=str(-FALL * who.reactions), tone="warn" if who.reactions else "dim"),
        _best(who, parries_of(who)),
        _best(who, [dodge_of(who)]),
        who=who.id,
        current=attacked,
    )


@RULES.pane
def reactions(state: State) -> Pane:
    exchange = state.part(Bout).exchange or ("",)
    rows = tuple(_reactions_row(who, who.id == exchange[0]) for who in by_dex(state) if who.able)
    return folding.reactions(state, ("", "next", "parry", "dodge"), rows, "no penalty")


def _at_work(state: State) -> Iterator[Row]:
    areas = state.part(Areas).areas
    for name, area in areas.items():
        caster = state.combatants[area.influence.caster or ""]
        left = count(area.rounds, "round") if area.rounds else ""
        if not caster.removed:
            yield row(name, f"{area.points} m", left)
    for who in (who for who in everyone(state) if who.conditions):
        for influence, _ in who.under():
            condition = who.condition(influence.effect.name)
            if condition and influence.source not in areas and (condition.rounds or influence.days):
                left = count(condition.rounds, "round") if condition.rounds else count(influence.days or 0, "day")
                yield row(shown(condition.name), Cell(text=who.name, tone=tone_of(who)), left, who=who.id)
    for work in state.part(Postponed).works:
        yield row(work.spell.name, state.combatants[work.target].name, f"in {work.spell.delay}")


@RULES.pane
def spells(state: State) -> Pane | None:
    rows = tuple(_at_work(state))
    return Pane(title="Spells", rows=rows) if rows else None
