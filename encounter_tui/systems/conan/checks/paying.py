"""Paying for an ability or an attack, and counting one that may be used only so often."""

from collections.abc import Callable

from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import count
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.figures import budget, decks, pools
from encounter_tui.systems.conan.figures.people import BODY, MIND, Person, Words
from encounter_tui.systems.conan.sheet import costs
from encounter_tui.systems.conan.sheet.costs import Uses
from encounter_tui.systems.conan.sheet.modifiers import Modifier


def pay_momentum(step: Step, who: Combatant, cost: int, what: str) -> str:
    """Pays from the open test's Momentum if it is this one's, and then from the pool."""
    frame, own = step.state.frame, 0
    if isinstance(frame, Standing):
        frame, own = frame.drawing(who, cost)
        step.revise(frame)
    if cost <= own:
        return f"{own} Momentum from the test" if own else "free"
    pooled = pools.pay_pool(step, who, cost - own, what)
    return f"{own} Momentum from the test, {pooled}" if own else pooled


def pay_stress(step: Step, who: Person, words: Words, cost: int, what: str) -> str:
    """No soak stops it, it causes no Harm, and one who has too little cannot pay (house)."""
    track = step.fresh(who).track(words)
    if track.stress is None:
        return f"{cost} off {words.stress}"
    if track.stress < cost:
        has = who.private(track.stress, "too little")
        step.refuse("stress-short", f"{what} costs {cost} {words.stress}, and {who} has {has}.")
    left = max(0, track.stress - cost)
    step.update(who, **{words.track: track.but(stress=left)})
    return who.private(f"{words.stress} {track.stress} → {left}", words.stress)


def _pay_loads(step: Step, who: Person, cost: int, what: str) -> str:
    loads = step.fresh(who).loads
    if loads is not None:
        if loads < cost:
            step.refuse(
                "no-loads", f"{what} takes {count(cost, 'Load')}, and {who} has {who.private(loads, 'too few')}."
            )
        step.update(who, loads=max(0, loads - cost))
    return count(cost, "Load")


def _pay_action(step: Step, who: Person, kind: str, what: str) -> str:
    # A hero at a station has a Minor action in the ship's turn; their Standard is the station's (house).
    if who.aboard and who.aboard == step.state.turn and decks.post_of(step.state, who):
        if kind == "standard" or step.fresh(who).spent.minor:
            step.refuse("no-action", f"{what} takes a {kind.title()} action, and {who} has none to spare at a station.")
    elif who.id != step.state.turn:
        step.refuse("no-action", f"{what} takes a {kind.title()} action, and it is not {who}'s turn.")
    (budget.minor if kind == "minor" else budget.standard)(step, step.fresh(who))
    return f"a {kind.title()} action"


_PAYERS: dict[str, Callable[[Step, Person, int, str], str]] = {
    "momentum": pay_momentum,
    "doom": pools.pay_doom,
    "fortune": lambda step, who, cost, _: pools.pay_fortune(step, who, cost),
    "resolve": lambda step, who, cost, what: pay_stress(step, who, MIND, cost, what),
    "vigor": lambda step, who, cost, what: pay_stress(step, who, BODY, cost, what),
    "loads": _pay_loads,
    "minor": lambda step, who, _, what: _pay_action(step, who, "minor", what),
    "standard": lambda step, who, _, what: _pay_action(step, who, "standard", what),
}


def pay(step: Step, who: Person, what: str, cost: tuple[str, ...], uses: Uses | None = None) -> str:
    """Returns what was paid, in words."""
    if uses:
        used = step.fresh(who).used
        if what in used:
            step.refuse("used-up", f"{who} may use {what} once a {uses}, and has.")
        step.update(who, used={**used, what: uses})
    return ", ".join(_PAYERS[kind](step, who, number, what) for kind, number in costs.prices(cost) if number)


def is_volley(row: Modifier) -> bool:
    """An ability that spends Loads for d20s stands in place of the usual Volley."""
    return row.dice > 0 and "loads" in dict(costs.prices(row.cost))
