"""A test in words, for the dialogue, `why` and the transcript."""

from encounter_tui.engine.dice.sums import Reasons, itemised
from encounter_tui.engine.state import State
from encounter_tui.engine.text import count, faces, listed, titled
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import FORTUNE, RULED, Terms, difficulty_of, terms_of
from encounter_tui.systems.conan.sheet.describing import effects
from encounter_tui.systems.conan.sheet.modifiers import merged, shares

_UNITEMISED = {"successes", "momentum", "bought_dice", "instead", "both_stresses", "reaction_cost"}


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
    named = (
        state.combatants[effort.who].private(f"{row.name}: {effects(row)}.")
        for effort in efforts
        for row in merged(terms_of(state, effort).rows)
        if row.given & _UNITEMISED
    )
    spells = (_complicating(effort, terms) for effort in efforts if (terms := terms_of(state, effort)).blanks)
    return (
        *lines,
        *named,
        *spells,
        "A test passes with successes equal to its difficulty, and each one more is 1 Momentum.",
    )


def _complicating(effort: Effort, terms: Terms) -> str:
    rating = effort.leader.rating
    lowest = 21 - terms.span - bool(rating and rating.untrained)
    causes = (
        "each of the caster's dice that scores nothing",
        f"each of {lowest} or more" + " (one wider without Focus)" * effort.unfocused,
        "each success short" * terms.assured,
    )
    return f"A spell has a Complication for {listed(filter(None, causes))}."


def told(state: State, effort: Effort) -> str:
    """A scored side, as the transcript has it."""
    who, leader = state.combatants[effort.who], effort.leader
    groups = [faces(hand.faces or ()) if not hand.called else f"{hand.called.successes}s" for hand in effort.hands]
    terms = terms_of(state, effort)
    added = terms.automatic + (terms.on_scoring if terms.scores(leader.successes()) else ())
    unrolled = (f" + {name} {number}" for name, number in added if name not in (FORTUNE, RULED))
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
        f"{short} short" if (short := terms.short(effort.successes)) else "",
        count(effort.complications, "Complication") if effort.complications else "",
    )
    return f"{heading(state, effort)}{why}{rolled}: {', '.join(filter(None, parts))}{_thanks(effort, terms)}."


def ability_dice(effort: Effort, terms: Terms) -> Reasons:
    return tuple(share for share in terms.dice[1 + len(effort.bonus) :] if share[0] != RULED)


def _thanks(effort: Effort, terms: Terms) -> str:
    """The abilities that the difficulty and the faces do not name already."""
    momentum = shares(merged(terms.rows), "momentum") if effort.passed else ()
    named = [
        *(row.name for row in terms.rows if row.both_stresses and effort.passed),
        *(f"{name} {number:+}d20" for name, number in ability_dice(effort, terms)),
        *(f"{name} {number:+} Momentum" for name, number in momentum),
    ]
    return f" ({', '.join(named)})" if named else ""


def counted(effort: Effort, terms: Terms) -> list[str]:
    """What applies to a roll that is yet to be made, beyond its difficulty and its dice."""
    idle = terms.room <= 0 or effort.leader.given
    keys = {"successes", "momentum", "both_stresses", *(() if idle else ("bought_dice",))}
    found = [f"{row.name} ({effects(row, keys)})" for row in merged(terms.rows) if row.given & keys]
    return [*["No Focus"] * effort.unfocused, *["For consequences"] * effort.assured, *found]
