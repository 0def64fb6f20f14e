"""The odds of an open test, in words: as it stands, with one more die, and against a reaction."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from encounter_tui.engine.state import State
from encounter_tui.engine.text import percent
from encounter_tui.systems.conan import chances, qualities
from encounter_tui.systems.conan.blows import Blow
from encounter_tui.systems.conan.rolls import Side
from encounter_tui.systems.conan.things import Thing

if TYPE_CHECKING:
    from encounter_tui.systems.conan.contest import Contest


def _harm(state: State, blow: Blow | None) -> tuple[str, Fraction | None]:
    if blow is None:
        return "", None
    manner = qualities.manner_of(state, blow)
    if isinstance(state.combatants[blow.target], Thing):
        name = "Break"
    else:
        name = "Blind" if manner.blinding else "Dazed" if manner.non_lethal else "Harm"
    return name, chances.to_harm(state, blow)


def lines(frame: Contest, state: State) -> tuple[str, ...]:
    if frame.judged:
        name, harm = _harm(state, frame.blow if frame.blow and not frame.blow.rolled else None)
        return () if harm is None else (f"{name} {percent(harm)}.",)
    if frame.unread(state):
        return ()
    name, harm = _harm(state, frame.but(winner=0).owed(state))
    side, rest = frame.sides[0], frame.sides[1:]

    def figures(*sides: Side) -> list[str]:
        win = frame.chance(state, sides)
        return [] if win is None else [percent(win), *([] if harm is None else [percent(win * harm)])]

    if not (now := figures(side, *rest)):
        return () if harm is None else (f"{name} on a hit {percent(harm)}.",)
    verb = "Hit" if name else "Win" if rest else "Pass"
    parts = [", ".join(f"{word} {figure}" for word, figure in zip((verb, name), now, strict=False))]
    others = []
    if side.room > 0 and not side.leader.given:
        others.append(("+1d20", figures(side.with_bonus("", 1), *rest)))
    if rest and rest[0].room > 0 and not rest[0].leader.given:
        others.append(("+1d20 against", figures(side, rest[0].with_bonus("", 1))))
    if not rest and (reaction := frame.reaction(state)):
        others.append((reaction[0], figures(side, reaction[1])))
    parts += [f"{label}: {', '.join(shown)}" for label, shown in others if shown]
    return (".  ".join(parts) + ".",)


def for_players(frame: Contest, state: State) -> tuple[str, ...]:
    """A hero's own chance to pass. Harm and struggles are left out, since they would give a foe's figures away."""
    side = frame.sides[0] if frame.sides and not frame.begun else None
    if side is None or not all((who := state.combatants[hand.who]).hero and not who.removed for hand in side.hands):
        return ()
    tries = [("Pass", side), *([("+1d20:", side.with_bonus("", 1))] if side.room > 0 else [])]
    shown = [
        f"{label} {percent(chance)}." for label, each in tries if (chance := chances.to_win(state, (each,))) is not None
    ]
    return ("  ".join(shown),) if shown else ()
