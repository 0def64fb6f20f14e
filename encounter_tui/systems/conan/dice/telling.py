"""A test in words, for the dialogue, `why` and the transcript."""

from encounter_tui.engine.dice.sums import itemised
from encounter_tui.engine.state import State
from encounter_tui.engine.text import count, faces, titled
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import FORTUNE, RULED, difficulty_of, terms_of


def dice_owed(state: State, effort: Effort) -> str:
    """The leader's dice, itemised."""
    fortune = f"; {effort.fortune} from Fortune, not rolled" if effort.fortune else ""
    return itemised(terms_of(state, effort).dice) + fortune


def heading(state: State, effort: Effort) -> str:
    """`Amra: Melee 14/3 at D2`."""
    rating = effort.leader.skill_in(state)
    figures = state.combatants[effort.who].private(f" {rating}") if rating else ""
    name = effort.leader.part if effort.leader.part and effort.who == state.turn else effort.leader.name(state)
    return f"{name}: {titled(effort.leader.skill)}{figures} at D{difficulty_of(state, effort)}"


def explained(state: State, efforts: tuple[Effort, ...]) -> tuple[str, ...]:
    lines = (
        f"{heading(state, effort)}: {itemised(terms_of(state, effort).difficulty)}. d20s: {dice_owed(state, effort)}."
        for effort in efforts
    )
    return (*lines, "A test passes with successes equal to its difficulty, and each one more is 1 Momentum.")


def told(state: State, effort: Effort) -> str:
    """A scored side, as the transcript has it."""
    who, leader = state.combatants[effort.who], effort.leader
    groups = [faces(hand.faces or ()) if not hand.called else f"{hand.called.successes}s" for hand in effort.hands]
    terms = terms_of(state, effort)
    unrolled = (f" + {name} {number}" for name, number in terms.automatic if name not in (FORTUNE, RULED))
    groups = [
        groups[0] + " + Fortune" * effort.fortune + "".join(unrolled),
        *filter(None, groups[1:]),
    ]
    rolled = ", called" if leader.called and len(groups) == 1 else who.private(f", rolls {' + '.join(groups)}")
    why = f" ({itemised(effort.reasons)})" if len(effort.reasons) > 1 else ""
    helped = sum(hand.successes() for hand in effort.helpers)
    void = helped and effort.successes < terms.helpers_need
    parts = (
        count(effort.successes, "success", "successes") + (" (too few for the helpers' to count)" if void else ""),
        "fails" if not effort.passed else f"{effort.momentum} Momentum" if effort.momentum else "passes",
        count(effort.complications, "Complication") if effort.complications else "",
    )
    return f"{heading(state, effort)}{why}{rolled}: {', '.join(filter(None, parts))}."
