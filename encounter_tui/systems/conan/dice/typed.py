"""Reads `roll 3 14 + 9 vs 2s` into the sides of a test. What is left out, the app rolls or waits for."""

import re

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.owing import none_owed
from encounter_tui.engine.dice.typed import APP, Callout, groups_of, sides_of, words_of
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.dice.rolls import Called, Effort, Hand
from encounter_tui.systems.conan.dice.telling import dice_owed
from encounter_tui.systems.conan.dice.terms import dice_of
from encounter_tui.systems.conan.figures.things import Ship

Efforts = tuple[Effort, ...]
_CALLED = Callout(r"([0-9]{1,2}) ?s(?:[ ,]*([0-9]{1,2}) ?c)?")
_DOTTED_VS = re.compile(r"\bvs\.", re.IGNORECASE)


def unknown(state: State, hand: Hand) -> Refusal:
    mend = "`rating 12/2` gives it" + ("." if hand.given else ", or call out the result, like `roll 2s`.")
    return Refusal("unknown-stat", f"{titled(hand.skill)} is not known for {hand.name(state)}. {mend}")


def rated(state: State, effort: Effort) -> Effort:
    """The side with any skill that has been given since its dice fell."""
    if not any(hand.unrated for hand in effort.hands):
        return effort
    hands = [hand.but(rating=hand.skill_in(state)) if hand.unrated else hand for hand in effort.hands]
    return effort.with_hands(hands)


def owner(state: State, hand: Hand) -> str:
    """The id of whoever answers for these dice. Those of a hero's station are the hero's."""
    who = state.combatants[hand.who]
    station = who.station(hand.part) if isinstance(who, Ship) else None
    return station.leader if station and station.leader else hand.who


def mine(step: Step, hand: Hand) -> bool:
    """In a ship's own turn, a station with no hero is for its captains. Any of the crew may react."""
    if step.seat.gm:
        return True
    who = step.state.combatants[owner(step.state, hand)]
    if isinstance(who, Ship) and who.id == step.state.turn:
        return bool(who.captains() & step.seat.heroes(step.state))
    return step.seat.speaks_for(step.state, who)


def claim(step: Step, hand: Hand) -> None:
    """Refuses a player whose dice these are not."""
    step.on_behalf(step.state.combatants[owner(step.state, hand)])
    if not mine(step, hand):
        raise Refusal("not-yours", f"{hand.part} is not your hero's station.")


def read_call(text: str) -> Called | None:
    found = _CALLED.read(text)
    return Called(successes=found[0], complications=found[1]) if found else None


def _give(step: Step, hand: Hand, text: str, effort: Effort | None = None) -> Hand:
    """`side` is given for its leader, who rolls the bonus dice too."""
    who = step.state.combatants[hand.who]
    claim(step, hand)
    if hand.given:
        raise Refusal("already-rolled", f"{hand.name(step.state)} has rolled. `undo` takes the dice back.")
    if text != APP and (called := read_call(text)):
        return hand.but(called=called)
    why = "" if text == APP else dice_owed(step.state, effort) if effort else "one for each helper"
    faces = step.faces(who, dice_of(step.state, effort) if effort else hand.dice, 20, text, why)
    return hand.but(faces=faces, rating=hand.skill_in(step.state), typed=text != APP)


def _left_out(step: Step, hand: Hand, effort: Effort | None = None) -> Hand:
    """The app rolls dice that nobody mentions, unless they are rolled at the table or their skill is unknown."""
    state = step.state
    who = state.combatants[hand.who]
    if hand.given or who.rolls != "app" or not (rating := hand.skill_in(state)):
        return hand
    if not step.seat.gm:
        if not mine(step, hand):
            return hand
        step.on_behalf(who)
    return hand.but(faces=step.roll(who.id, dice_of(state, effort) if effort else hand.dice, 20), rating=rating)


def rolled_unasked(step: Step, effort: Effort) -> Effort:
    helpers: tuple[Hand, ...] = ()
    for hand in effort.helpers:
        helpers += (_left_out(step, hand),)
    return effort.but(leader=_left_out(step, effort.leader, effort), helpers=helpers)


def _helpers(step: Step, effort: Effort, groups: list[str]) -> tuple[Hand, ...]:
    """Helpers' dice come as one group, or as a group for each."""
    owing = [at for at, hand in enumerate(effort.helpers) if not hand.given and mine(step, hand)]
    if groups == [APP]:
        groups = groups * len(owing)
    elif len(groups) != len(owing):
        words, groups = words_of(" ".join(groups)), []
        if len(words) != (owed := sum(effort.helpers[at].dice for at in owing)):
            each = ", ".join(f"{effort.helpers[at].name(step.state)} {effort.helpers[at].dice}" for at in owing)
            whose = effort.leader.name(step.state)
            raise Refusal(
                "dice-count", f"The helpers of {whose} roll {owed} ({each or 'there are none'}), not {len(words)}."
            )
        for at in owing:
            groups.append(" ".join(words[: effort.helpers[at].dice]))
            del words[: effort.helpers[at].dice]
    given = dict(zip(owing, groups, strict=True))
    return tuple(_give(step, hand, given[at] or APP) if at in given else hand for at, hand in enumerate(effort.helpers))


def _counted_in(step: Step, effort: Effort, hand: Hand) -> bool:
    """A called result is the whole side's, but for dice that the caller cannot have seen, which the app is to roll:
    those of a hero's supporters at a station, and those of anyone who helps one who rolls at the table."""
    state = step.state
    if not mine(step, hand):
        return False
    helper, leader = state.combatants[hand.who], state.combatants[effort.leader.who]
    unseen = helper.id != leader.id and (helper.id == effort.who or leader.rolls == "table")
    return not (unseen and helper.rolls == "app" and hand.skill_in(state))


def _whole(step: Step, effort: Effort, text: str) -> Effort:
    """One side's share of the line."""
    if text == APP:
        hands = [
            hand if hand.given or not mine(step, hand) else _give(step, hand, APP, None if at else effort)
            for at, hand in enumerate(effort.hands)
        ]
        return effort.with_hands(hands)
    first, *groups = groups_of(text)
    helping = any(not hand.given and mine(step, hand) for hand in effort.helpers)
    if first and not groups and helping and (effort.leader.given or not mine(step, effort.leader)):
        first, groups = "", [first]
    if first:
        effort = effort.but(leader=_give(step, effort.leader, first, effort))
    if groups:
        effort = effort.but(helpers=_helpers(step, effort, groups))
    elif first and effort.leader.called:
        helpers = (
            hand.but(faces=(), called=None) if _counted_in(step, effort, hand) else hand for hand in effort.helpers
        )
        effort = effort.but(helpers=tuple(helpers))
    return rolled_unasked(step, effort)


def _for(step: Step, efforts: Efforts, text: str, who: Combatant) -> Efforts:
    for at, effort in enumerate(efforts):
        owing = [place for place, hand in enumerate(effort.hands) if hand.who == who.id and not hand.given]
        if not owing:
            continue
        if owing[0] == 0 and ("+" in text or (len(owing) > 1 and (text == APP or _CALLED.read(text)))):
            effort = _whole(step, effort, text)
        else:
            hands = list(effort.hands)
            hands[owing[0]] = _give(step, hands[owing[0]], text, None if owing[0] else effort)
            effort = effort.with_hands(hands)
        return (*efforts[:at], effort, *efforts[at + 1 :])
    raise none_owed(who, "in this test")


def filled(step: Step, efforts: Efforts, typed: str, who: Combatant | None) -> Efforts:
    """The sides with the dice that this line gives."""
    typed = typed.strip()
    if who:
        return _for(step, efforts, typed or APP, who)
    texts = sides_of(_DOTTED_VS.sub("vs ", typed)) if typed else [APP] * len(efforts)
    if len(texts) == 3 and not texts[0]:
        # The dialogue put `vs` first, and both sides were typed after it.
        del texts[0]
    if len(texts) > len(efforts) > 1:
        raise Refusal("dice-count", "A struggle has two sides, so give one `vs`: `roll 15 16 vs 1 2`.")
    if len(texts) > len(efforts):
        raise Refusal("dice-count", "Nobody opposes this test, so leave out `vs`. A reaction comes before the roll.")
    if len(texts) < len(efforts):
        first = any(not hand.given and mine(step, hand) for hand in efforts[0].hands)
        texts = [texts[0], ""] if first else ["", texts[0]]
    after = tuple([_whole(step, effort, text) for effort, text in zip(efforts, texts, strict=True)])
    if after == efforts:
        raise Refusal("not-yours", "The dice still owed are someone else's.")
    return after
