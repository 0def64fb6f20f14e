"""The Pools pane, and the GM's rulings on a pool."""

from collections.abc import Mapping

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.names import match_name
from encounter_tui.engine.params import Change
from encounter_tui.engine.showing.board import tone_of
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.pieces import Cell, Pane, row
from encounter_tui.systems.crom.dice.throws import Throw
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import CAPTIVE, Fighter, standing
from encounter_tui.systems.crom.figures.splits import LOST_FIRST, MOST_DICE, Split

RULES = Chapter()
_SHARES = ("movement", "combat", "special", "loose")


def free_line(who: Fighter) -> str:
    """What is left to spend, items included."""
    if who.free.loose and not who.free.but(loose=0).total and who.available("any") == who.free.loose:
        return f"{who.free.loose} loose dice"
    figures = (f"{who.available(use) - who.free.loose} {use}" for use in ("movement", "combat", "special"))
    guard = who.available("defence") - who.available("combat")
    return ", ".join(
        (*figures, *[f"{who.free.loose} loose"] * bool(who.free.loose), *[f"{guard} defence"] * bool(guard))
    )


@RULES.pane
def _pane(state: State) -> Pane | None:
    """Everyone who splits, and of the minions those who are acting or have used dice."""
    frame = state.frame
    asked = frame.stakes[frame.asked or 0].who if isinstance(frame, Throw) else state.turn
    rows = []
    # With no GM nobody may read a foe's row, and the transcript needs the room.
    for who in (who for who in standing(state) if who.hero or not no_gm(state)):
        if who.style == "split" or who.id in (state.turn, asked) or who.busy or who.burnt or who.magic:
            free = Cell(text=who.private(f"{who.free} free", "?"), tone="plain" if who.chosen or state.acted else "dim")
            gone = ((who.used, "used"), (who.burnt, "burnt"), (who.magic, "in magic"))
            rest = Cell(text=who.private(", ".join(f"{number} {word}" for number, word in gone if number)), tone="dim")
            name = Cell(text=who.name, tone=tone_of(who))
            rows.append(row(name, free, rest, who=who.id, current=who.id == asked))
    return Pane(title="Pools", rows=tuple(rows)) if rows else None


def stats(who: Fighter) -> Mapping[str, object]:
    return {
        "dice": who.pool if who.sized else None,
        "max-dice": who.most if who.sized else None,
        **{share: getattr(who.free, share) for share in _SHARES},
        "burnt": who.burnt,
        "magic": who.magic,
        "shield": who.shield,
        "initiative": who.initiative,
        "hits": who.hits,
        "daunts": who.daunts,
        "regenerates": who.regenerates,
        "feeds": who.feeds,
    }


def set_stat(step: Step, who: Fighter, typed: str, text: str) -> None:
    field = match_name(typed, stats(who), "stat")
    now = stats(who)[field]
    most = who.most if field == "dice" else None
    value = Change.read(text).capped(now if isinstance(now, int) else None, most)
    least = 1 if field in ("max-dice", "hits") else 0
    if not least <= value <= (MOST_DICE if field != "initiative" else 6 * MOST_DICE):
        raise Refusal("out-of-range", f"{who}'s {field} must be from {least} to {MOST_DICE}, not {value}.")
    if field == "dice":
        _set_pool(step, who, value)
    elif field == "max-dice":
        full = max(1, value - (who.most - who.full))
        hits.resized(step, who, full=full, sized=True, split=who.split if who.style == "fixed" else Split())
    elif field in _SHARES:
        _set_share(step, who, field, value)
    elif field in ("burnt", "magic", "hits"):
        hits.resized(step, who, **{field: value})
    else:
        step.update(who, **{field: value})
    who = step.fresh(who)
    if who.pool and who.out and field in ("dice", "burnt", "magic") and not who.condition(CAPTIVE):
        turns.set_out(step, who, False)
    elif not who.out:
        hits.check_fall(step, who)


def _set_pool(step: Step, who: Fighter, value: int) -> None:
    """Lost dice come back first, then burnt and locked ones; beyond that the pool itself grows."""
    full = who.full + value - who.most if value > who.most or (value and not who.sized) else who.full
    room = full + who.most - who.full - value
    magic = min(who.magic, room)
    burnt = min(who.burnt, room - magic)
    lost = room - magic - burnt
    hits.resized(step, who, full=full, sized=True, magic=magic, burnt=burnt, lost=lost and lost + who.toughness)


def _set_share(step: Step, who: Fighter, share: str, value: int) -> None:
    """Used dice are freed first, and then other shares give way."""
    if value > who.pool:
        raise Refusal("dice-short", f"{who} has only {who.pool} dice. `set {who.ref} dice {value}` gives more.")
    free = who.free.but(**{share: value})
    step.update(who, free=free.less(free.total - who.pool, (each for each in LOST_FIRST if each != share)))
