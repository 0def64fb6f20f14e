"""The odds of an open test, in words: as it stands, with one more die, and against a reaction."""

from fractions import Fraction

from encounter_tui.engine.state import State
from encounter_tui.engine.text import listed, percent
from encounter_tui.systems.conan.checks import offering
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice import chances
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import terms_of
from encounter_tui.systems.conan.figures.things import Thing
from encounter_tui.systems.conan.sheet.modifiers import AGAINST_A_BLOW, ON_A_BLOW, ON_A_TEST
from encounter_tui.systems.conan.sheet.qualities import FEARSOME, SPREAD

_TELLING = (ON_A_TEST | ON_A_BLOW | AGAINST_A_BLOW) - {"reaction_cost", "avoid_cost", "spend_costs", "both_stresses"}
_MOST_NAMED = 2


def _harm(state: State, blow: Blow | None) -> tuple[str, Fraction | None]:
    if blow is None:
        return "", None
    manner = hit_of(state, blow).manner
    if isinstance(state.combatants[blow.target], Thing):
        name = "Break"
    else:
        name = "Blind" if manner.blinding else "Dazed" if manner.non_lethal else "Harm"
    return name, prospects.to_harm(state, blow)


def _for_a_point(state: State, effort: Effort) -> int:
    """The d20s that one more Momentum or Doom would buy."""
    terms = terms_of(state, effort)
    return 0 if effort.leader.given else max(0, min(terms.per_point, terms.room))


def _left_out(frame: Standing, state: State, keys: frozenset[str] = _TELLING) -> str:
    """The abilities that could change these odds, but have yet to be taken; and a blow's further hits."""
    keys -= ON_A_TEST if frame.judged else frozenset()
    uses = [use for use in offering.uses(state) if use.place not in ("opening", "turn")]
    # A player's odds are of the test alone, and their view may lack what the blow is made of.
    blow = None if not keys & ON_A_BLOW else frame.blow if frame.judged else frame.but(winner=0).blow_owed(state)
    if blow and not frame.judged:
        uses += [use for use in offering.uses(state.but(stack=(frame.but(blow=blow),))) if use.place == "hit"]
    names = dict.fromkeys(use.ability.name for use in uses if use.row.given & keys and not offering.used_up(frame, use))
    if blow:
        further = [name for name in (SPREAD, FEARSOME) if name in hit_of(state, blow).edge.ratings]
        names |= dict.fromkeys([*further, *["its mental damage"] * blow.fire])
    return f"  Not counting {listed(names, 'or', most=_MOST_NAMED)}." if names else ""


def _complicating(state: State, effort: Effort) -> list[str]:
    """Only for a spell, where they are likely."""
    chance = chances.to_complicate(state, effort) if terms_of(state, effort).blanks else None
    return [] if chance is None else [f"Complication {percent(chance)}"]


def _felling(state: State, blow: Blow | None) -> str:
    mean = prospects.mean_felled(state, blow) if blow else None
    return "" if mean is None else f"  A hit fells {float(mean):.1f} on average."


def lines(frame: Standing, state: State) -> tuple[str, ...]:
    if frame.judged:
        name, harm = _harm(state, frame.blow if frame.blow and not frame.blow.rolled else None)
        return (
            () if harm is None else (f"{name} {percent(harm)}.{_felling(state, frame.blow)}{_left_out(frame, state)}",)
        )
    if frame.unread(state):
        return ()
    blow = frame.but(winner=0).blow_owed(state)
    name, harm = _harm(state, blow)
    effort, rest = frame.efforts[0], frame.efforts[1:]

    def figures(*efforts: Effort) -> list[str]:
        win = frame.chance(state, efforts)
        return [] if win is None else [percent(win), *([] if harm is None else [percent(win * harm)])]

    if not (now := figures(effort, *rest)):
        return () if harm is None else (f"{name} on a hit {percent(harm)}.{_left_out(frame, state)}",)
    verb = "Hit" if name else "Win" if rest else "Pass"
    parts = [", ".join(f"{word} {figure}" for word, figure in zip((verb, name), now, strict=False))]
    others = []
    if dice := _for_a_point(state, effort):
        others.append((f"+{dice}d20", figures(effort.buying(1), *rest)))
    if rest and (dice := _for_a_point(state, rest[0])):
        others.append((f"+{dice}d20 against", figures(effort, rest[0].buying(1))))
    if not rest and (reaction := frame.reaction(state)):
        others.append((reaction[0], figures(effort, reaction[1])))
    parts += [f"{label}: {', '.join(shown)}" for label, shown in others if shown]
    parts += _complicating(state, effort)
    return (".  ".join(parts) + "." + _felling(state, blow) + _left_out(frame, state),)


def for_players(frame: Standing, state: State) -> tuple[str, ...]:
    """A hero's own chance to pass. Harm and struggles are left out, since they would give a foe's figures away."""
    effort = frame.efforts[0] if frame.efforts and not frame.begun else None
    if effort is None or not all((who := state.combatants[hand.who]).hero and not who.removed for hand in effort.hands):
        return ()
    dice = _for_a_point(state, effort)
    tries = [("Pass", effort), *([(f"+{dice}d20:", effort.buying(1))] if dice else [])]
    shown = [
        f"{label} {percent(chance)}." for label, each in tries if (chance := chances.to_win(state, (each,))) is not None
    ]
    shown += [f"{each}." for each in _complicating(state, effort)]
    return ("  ".join(shown) + _left_out(frame, state, ON_A_TEST),) if shown else ()
