"""The odds of an open test, in words: as it stands, with one more die, and against a reaction."""

from fractions import Fraction

from encounter_tui.engine.state import State
from encounter_tui.engine.text import percent
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import chances
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.figures.things import Thing


def _harm(state: State, blow: Blow | None) -> tuple[str, Fraction | None]:
    if blow is None:
        return "", None
    manner = hit_of(state, blow).manner
    if isinstance(state.combatants[blow.target], Thing):
        name = "Break"
    else:
        name = "Blind" if manner.blinding else "Dazed" if manner.non_lethal else "Harm"
    return name, prospects.to_harm(state, blow)


def lines(frame: Standing, state: State) -> tuple[str, ...]:
    if frame.judged:
        name, harm = _harm(state, frame.blow if frame.blow and not frame.blow.rolled else None)
        return () if harm is None else (f"{name} {percent(harm)}.",)
    if frame.unread(state):
        return ()
    name, harm = _harm(state, frame.but(winner=0).owed(state))
    effort, rest = frame.efforts[0], frame.efforts[1:]

    def figures(*efforts: Effort) -> list[str]:
        win = frame.chance(state, efforts)
        return [] if win is None else [percent(win), *([] if harm is None else [percent(win * harm)])]

    if not (now := figures(effort, *rest)):
        return () if harm is None else (f"{name} on a hit {percent(harm)}.",)
    verb = "Hit" if name else "Win" if rest else "Pass"
    parts = [", ".join(f"{word} {figure}" for word, figure in zip((verb, name), now, strict=False))]
    others = []
    if effort.room > 0 and not effort.leader.given:
        others.append(("+1d20", figures(effort.with_bonus("", 1), *rest)))
    if rest and rest[0].room > 0 and not rest[0].leader.given:
        others.append(("+1d20 against", figures(effort, rest[0].with_bonus("", 1))))
    if not rest and (reaction := frame.reaction(state)):
        others.append((reaction[0], figures(effort, reaction[1])))
    parts += [f"{label}: {', '.join(shown)}" for label, shown in others if shown]
    return (".  ".join(parts) + ".",)


def for_players(frame: Standing, state: State) -> tuple[str, ...]:
    """A hero's own chance to pass. Harm and struggles are left out, since they would give a foe's figures away."""
    effort = frame.efforts[0] if frame.efforts and not frame.begun else None
    if effort is None or not all((who := state.combatants[hand.who]).hero and not who.removed for hand in effort.hands):
        return ()
    tries = [("Pass", effort), *([("+1d20:", effort.with_bonus("", 1))] if effort.room > 0 else [])]
    shown = [
        f"{label} {percent(chance)}." for label, each in tries if (chance := chances.to_win(state, (each,))) is not None
    ]
    return ("  ".join(shown),) if shown else ()
