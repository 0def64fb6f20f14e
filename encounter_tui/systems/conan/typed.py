"""Reads `roll 3 14 + 9 vs 2s` into the sides of a test. What is left out, the app rolls or waits for."""

import re

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.rolls import Called, Hand, Side, dice_owed

Sides = tuple[Side, ...]
_CALLED = re.compile(r"([0-9]{1,2}) ?s(?:[ ,]*([0-9]{1,2}) ?c)?", re.IGNORECASE)
APP = "?"


def unknown(state: State, hand: Hand) -> Refusal:
    mend = "`rating 12/2` gives it" + ("." if hand.given else ", or call out the result, like `roll 2s`.")
    return Refusal("unknown-stat", f"{titled(hand.skill)} is not known for {hand.name(state)}. {mend}")


def rated(state: State, side: Side) -> Side:
    """The side with any skill that has been given since its dice fell."""
    if not any(hand.unrated for hand in side.hands):
        return side
    hands = [hand.but(rating=hand.skill_in(state)) if hand.unrated else hand for hand in side.hands]
    return side.with_hands(hands)


def mine(step: Step, hand: Hand) -> bool:
    return step.seat.speaks_for(step.state, step.state.combatants[hand.who])


def _give(step: Step, hand: Hand, text: str, side: Side | None = None) -> Hand:
    """`side` is given for its leader, who rolls the bonus dice too."""
    who = step.state.combatants[hand.who]
    step.on_behalf(who)
    if hand.given:
        raise Refusal("already-rolled", f"{hand.name(step.state)} has rolled. `undo` takes the dice back.")
    if text != APP and (called := _CALLED.fullmatch(text)):
        return hand.but(called=Called(successes=int(called[1]), complications=int(called[2] or 0)))
    why = "" if text == APP else dice_owed(side) if side else "one for each helper"
    faces = step.faces(who, side.dice if side else hand.dice, 20, text, why)
    return hand.but(faces=faces, rating=hand.skill_in(step.state))


def _left_out(step: Step, hand: Hand, side: Side | None = None) -> Hand:
    """The app rolls dice that nobody mentions, unless they are rolled at the table or their skill is unknown."""
    who = step.state.combatants[hand.who]
    if hand.given or who.rolls != "app" or not mine(step, hand) or (rating := hand.skill_in(step.state)) is None:
        return hand
    step.on_behalf(who)
    return hand.but(faces=step.roll(who, side.dice if side else hand.dice, 20), rating=rating)


def rolled_unasked(step: Step, side: Side) -> Side:
    helpers = side.helpers and tuple([_left_out(step, hand) for hand in side.helpers])
    return side.but(leader=_left_out(step, side.leader, side), helpers=helpers)


def _helpers(step: Step, side: Side, groups: list[str]) -> tuple[Hand, ...]:
    """Helpers' dice come as one group, or as a group for each."""
    owing = [at for at, hand in enumerate(side.helpers) if not hand.given and mine(step, hand)]
    if groups == [APP]:
        groups = groups * len(owing)
    elif len(groups) != len(owing):
        words, groups = " ".join(groups).replace(",", " ").split(), []
        if len(words) != (owed := sum(side.helpers[at].dice for at in owing)):
            each = ", ".join(f"{side.helpers[at].name(step.state)} {side.helpers[at].dice}" for at in owing)
            whose = side.leader.name(step.state)
            raise Refusal(
                "dice-count", f"The helpers of {whose} roll {owed} ({each or 'there are none'}), not {len(words)}."
            )
        for at in owing:
            groups.append(" ".join(words[: side.helpers[at].dice]))
            del words[: side.helpers[at].dice]
    given = dict(zip(owing, groups, strict=True))
    return tuple(_give(step, hand, given[at] or APP) if at in given else hand for at, hand in enumerate(side.helpers))


def _whole(step: Step, side: Side, text: str) -> Side:
    """One side's share of the line."""
    if text == APP:
        hands = [
            hand if hand.given or not mine(step, hand) else _give(step, hand, APP, None if at else side)
            for at, hand in enumerate(side.hands)
        ]
        return side.with_hands(hands)
    first, *groups = (group.strip() for group in text.split("+"))
    helping = any(not hand.given and mine(step, hand) for hand in side.helpers)
    if first and not groups and helping and (side.leader.given or not mine(step, side.leader)):
        first, groups = "", [first]
    if first:
        side = side.but(leader=_give(step, side.leader, first, side))
    if groups:
        side = side.but(helpers=_helpers(step, side, groups))
    elif first and side.leader.called:
        # A called result is the whole side's.
        side = side.but(
            helpers=tuple(hand.but(faces=(), called=None) if mine(step, hand) else hand for hand in side.helpers)
        )
    return rolled_unasked(step, side)


def _for(step: Step, sides: Sides, text: str, who: Combatant) -> Sides:
    for at, side in enumerate(sides):
        owing = [place for place, hand in enumerate(side.hands) if hand.who == who.id and not hand.given]
        if not owing:
            continue
        if owing[0] == 0 and ("+" in text or (len(owing) > 1 and (text == APP or _CALLED.fullmatch(text)))):
            side = _whole(step, side, text)
        else:
            hands = list(side.hands)
            hands[owing[0]] = _give(step, hands[owing[0]], text, None if owing[0] else side)
            side = side.with_hands(hands)
        return (*sides[:at], side, *sides[at + 1 :])
    raise Refusal("no-dice-owed", f"{who} owes no dice in this test.")


def filled(step: Step, sides: Sides, typed: str, who: Combatant | None) -> Sides:
    """The sides with the dice that this line gives."""
    typed = typed.strip()
    if who:
        return _for(step, sides, typed or APP, who)
    texts = [text.strip() for text in re.split(r"(?i)\bvs\b\.?", typed)] if typed else [APP] * len(sides)
    if len(texts) > len(sides):
        raise Refusal("dice-count", "Nobody opposes this test, so leave out `vs`. A reaction comes before the roll.")
    if len(texts) < len(sides):
        first = any(not hand.given and mine(step, hand) for hand in sides[0].hands)
        texts = [texts[0], ""] if first else ["", texts[0]]
    after = tuple([_whole(step, side, text) for side, text in zip(sides, texts, strict=True)])
    if after == sides:
        raise Refusal("not-yours", "The dice still owed are someone else's.")
    return after
