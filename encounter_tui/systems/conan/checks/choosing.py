"""The abilities that are worth a key just now. Any other that fits can still be typed, or picked from the list."""

from collections.abc import Iterator

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import SeededDice
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.names import fold
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import DEAF
from encounter_tui.engine.text import faces
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import offering, paying
from encounter_tui.systems.conan.checks.offering import BEFORE_THE_ROLL, Use
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.damage import previews
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import terms_of
from encounter_tui.systems.conan.figures.people import Fighter
from encounter_tui.systems.conan.sheet import describing
from encounter_tui.systems.conan.sheet.modifiers import AGAINST_A_BLOW, ON_A_BLOW, ON_A_TEST, Modifier

KEYS = "TGJKOQR"
_SEEN_IN_A_PREVIEW = {"damage", "qualities", "ignores", "harm", "armor", "courage", "soak", "harm_at", "immune"}
_SHORT = 16
"""A detail up to this long is always shown."""


def _betters(state: State, effort: Effort, changed: Effort) -> bool:
    before, after = terms_of(state, effort), terms_of(state, changed)
    if changed.leader.skill != effort.leader.skill:
        old, new = effort.leader.skill_in(state), changed.leader.skill_in(state)
        if not (old and new) or new.tn > old.tn or new.focus > old.focus:
            return True
    more = total(after.dice) > total(before.dice) or (after.per_point > before.per_point and before.room > 1)
    return more or total(after.difficulty) < total(before.difficulty)


def _worth_it_before(state: State, frame: Standing, use: Use) -> bool:
    row, effort = use.row, frame.efforts[use.at]
    if effort.leader.given:
        return False
    if row.given & (ON_A_TEST | ON_A_BLOW) - BEFORE_THE_ROLL - {"at_least"} or row.text or row.do:
        return True
    if use.place == "attacked":
        return _betters(state, effort.but(opposed=(*effort.opposed, row)), effort)
    return _betters(state, effort, effort.with_row(row))


def _changes_the_blow(state: State, frame: Standing, use: Use) -> bool:
    row = use.row
    if not row.given & _SEEN_IN_A_PREVIEW or row.given & (ON_A_BLOW | AGAINST_A_BLOW) - _SEEN_IN_A_PREVIEW or row.do:
        return True
    changed = frame.with_row(0, row) if use.place == "effort" else frame.with_ward(row)
    assert frame.blow and changed.blow
    return previews.preview(state, frame.blow)[1:] != previews.preview(state, changed.blow)[1:]


def worth_a_key(state: State, frame: Standing, use: Use) -> bool:
    """Each is offered at the last stage at which it can be taken, when most is known, and only if it does anything."""
    row, blow = use.row, frame.blow
    if use.place in ("opening", "turn"):
        return True
    if offering.used_up(frame, use) or offering.untimely(frame, use):
        return False
    if row.reroll:
        return bool(offering.failed_faces(frame, use)) or (use.served.hero and _is_called(frame, use))
    if use.place in ("defence", "helping"):
        return True
    if row.given & BEFORE_THE_ROLL:
        return _worth_it_before(state, frame, use)
    if row.damage_dice:
        return blow is not None
    if row.given & (ON_A_BLOW | AGAINST_A_BLOW) or use.place == "hit":
        if not (blow and blow.rolled):
            return False
        if row.reroll_damage:
            return blow.faces is None or bool(blow.blanks)
        return _changes_the_blow(state, frame, use)
    return _worth_it_to_a_test(frame, use)


def _is_called(frame: Standing, use: Use) -> bool:
    return offering.called_hand(frame, use) is not None


def _worth_it_to_a_test(frame: Standing, use: Use) -> bool:
    if not frame.judged:
        # What is free is best counted in the odds; what costs can wait for the dice.
        return use.free or not use.row.given & {"successes", "momentum", "do"}
    effort = frame.efforts[use.at]
    if use.row.successes:
        return effort.leader.faces is not None and (effort.leader.successes() > 0 or effort.fortune > 0)
    return use.place == "attacked" or effort.passed


def _rerolls(frame: Standing, use: Use) -> tuple[tuple[int, ...], bool]:
    """The faces that it would reroll, and whether their new ones are to be typed."""
    if use.row.reroll:
        hands, failed = frame.efforts[use.at].hands, offering.failed_faces(frame, use)
        return tuple(face for _, face in failed), _is_called(frame, use) or any(hands[at].typed for at, _ in failed)
    if use.row.reroll_damage and (blow := frame.blow):
        return blow.blanks[: use.row.reroll_damage], blow.typed or blow.called is not None
    return (), False


def needs_target(row: Modifier, use: Use) -> bool:
    aimed = row.then or row.against or any("{target}" in line for line in row.do) or (use.ability.attack and row.with_)
    return use.place == "turn" and bool(aimed)


def choice(state: State, use: Use) -> Choice:
    frame, row = state.frame, use.row
    rerolled, typed = _rerolls(frame, use) if isinstance(frame, Standing) and use.place != "defence" else ((), False)
    does = f"reroll the {faces(rerolled)}" if rerolled else describing.effects(row.but(do=())) or row.text
    price, when = describing.terms(row.but(if_="", uses=None)), f"if {row.if_}" if row.if_ else ""
    label = use.name if _leads(state, use.bearer) else f"{use.bearer}: {use.name}"
    # A narrow screen drops a long detail, so the price then moves to the label.
    detail = ", ".join(filter(None, (price, when, does)))
    if len(detail) > _SHORT and price:
        label, detail = f"{label}, {price}", ", ".join(filter(None, (when, does)))
    line = " ".join(filter(None, (use.stem, faces(rerolled) if typed else "", "for", use.bearer.ref)))
    return Choice(label=label, line=line, detail=detail, asks=typed or needs_target(row, use))


def _leads(state: State, who: Fighter) -> bool:
    frame = state.frame
    return who.id == (frame.efforts[0].leader.who if isinstance(frame, Standing) and frame.efforts else state.turn)


def worthwhile(state: State) -> list[Use]:
    frame = state.frame
    found: dict[tuple[str, str, str, int], Use] = {}
    for use in offering.uses(state):
        if not isinstance(frame, Standing) or worth_a_key(state, frame, use):
            # Two unnamed parts, of which only one may be taken, would share a line.
            found.setdefault((use.key, use.label, use.place, use.at), use)
    return list(found.values())


def _affordable(state: State, use: Use) -> bool:
    """Found by paying on a scratch step."""
    scratch, row, who = Step(DEAF, state, SeededDice()), use.row, use.bearer
    try:
        if use.ability.attack and use.place == "turn" and row.with_:
            for weapon in (each for each in who.attacks if fold(each.name) == fold(row.with_[0])):
                paying.pay(scratch, who, weapon.name, (*weapon.cost, "standard"), weapon.uses)
        elif not use.free:
            paying.pay(scratch, who, use.ability.name, row.cost, row.uses)
    except Refusal:
        return False
    return True


def choices(state: State) -> Iterator[Choice]:
    """Those beyond the last key are in an open action's list of more; between actions, `ability` lists them."""
    frame, offered, free = state.frame, worthwhile(state), list(range(len(KEYS)))
    # One that has been taken keeps its key idle, so that a second press pays for nothing else.
    taken = frame.used if isinstance(frame, Standing) else ()
    holding = [use for use in offering.uses(state) if use.key in taken or use in offered] if taken else offered
    # Heroes' come first, since a key that a player misses would betray a foe's.
    for use in sorted(holding, key=lambda use: not use.bearer.hero):
        made = choice(state, use) if use in offered else None
        # A whole line is tried before it is shown. One that asks for more cannot be.
        if made and made.asks and not _affordable(state, use):
            continue
        home = _home(use)
        at = min(free, key=lambda each: (each - home) % len(KEYS), default=None)
        if at is not None:
            free.remove(at)
        if made and (at is not None or state.stack):
            yield made if at is None else made.but(key=KEYS[at], id=f"ability-{at + 1}")


def _home(use: Use) -> int:
    """The key that it has whenever that is free, by its place on its bearer's sheet."""
    offered = [
        (each.name, at) for each in use.bearer.every_ability for at, row in enumerate(each.rows) if not row.automatic
    ]
    mine = (use.ability.name, use.part)
    return offered.index(mine) if mine in offered else 0
