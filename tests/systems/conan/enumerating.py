"""Exact chances found the slow way: every fall of the dice is typed into the real commands, and the results counted.

Faces of equal effect are played once and weighted. Nothing here uses the code that works out the odds.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

from encounter_tui import systems
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.play import perform

CONAN = systems.load("conan")
COMBAT_DIE = ((1,), (2,), (3, 4), (5, 6))
COVER_OF = {1: 1, 2: 2, 3: 0, 4: 0, 5: 1, 6: 1}
MOST_DICE = 12
IN_PLACE_OF_HARM = {"dazed", "blind"}


def wins(state):
    """The chance that the first side passes the open test, or wins the struggle. Some dice may be in already."""
    if state.frame.judged:
        return Fraction(state.frame.won)
    # A hand's faces are sorted into classes once, and not again in each branch.
    return _wins(state, {})


def harms(state):
    """The chance that the hit whose damage is owed causes Harm to its target or fells a member.

    Dazed or Blind in place of Harm counts, as it does in the odds, so the target should have neither already.
    """
    target = state.frame.blow.target
    before = _toll(state, target)
    dice = _dice_owed(state, "damage {}")
    sample = _played(state, f"damage {_typed((1,) * dice)}")
    locations, covers = _locations(sample), _covers(sample)
    chance = Fraction()
    for faces, rolled in _falls(COMBAT_DIE, dice):
        damaged = _played(state, f"damage {_typed(faces)}")
        for location, placed in locations:
            located = _played(damaged, location)
            for cover, covered in covers:
                if _toll(_played(_played(located, cover), "done"), target) != before:
                    chance += rolled * placed * covered
    return chance


def _wins(state, known):
    frame = state.frame
    if frame.judged:
        return Fraction(frame.won)
    seat, hand = next((seat, hand) for seat, hand in _hands(state).items() if not hand.given)
    line = f"roll {{}} for {state.combatants[hand.who].ref}"
    if seat not in known:
        dice = _dice_owed(state, line)
        scores = _classes(range(1, 21), lambda face: _score(state, line, seat, (face,) * dice))
        known[seat] = list(_falls(scores, dice))
    return sum(chance * _wins(_played(state, line.format(_typed(faces))), known) for faces, chance in known[seat])


def _hands(state):
    return {(hand.who, hand.part): hand for effort in state.frame.efforts for hand in effort.hands}


def _score(state, line, seat, faces):
    return _hands(_played(state, line.format(_typed(faces))))[seat].successes()


def _locations(state):
    """Locations are alike if `why` gives the same sums for them."""
    if state.frame.blow.location is None:
        return [(None, 1)]

    def sums(face):
        after = _played(state, f"location {face}")
        return after.frame.why(after)

    return [(f"location {faces[-1]}", Fraction(len(faces), 20)) for faces in _classes(range(1, 21), sums)]


def _covers(state):
    """One roll of Cover or Morale for each total."""
    if not (dice := len(state.frame.blow.cover)):
        return [(None, 1)]
    lines, chances = {}, Counter()
    for faces, chance in _falls(COMBAT_DIE, dice):
        total = sum(COVER_OF[face] for face in faces)
        lines[total] = f"cover {_typed(faces)}"
        chances[total] += chance
    return [(line, chances[total]) for total, line in lines.items()]


def _toll(state, id):
    who = state.combatants[id]
    numbers = who.numbers()
    counts = [numbers.get(name) for name in ("wounds", "trauma", "members", "breaks_taken")]
    return counts, who.out, {condition.name for condition in who.conditions} & IN_PLACE_OF_HARM


def _classes(faces, effect):
    found = defaultdict(list)
    for face in faces:
        found[effect(face)].append(face)
    return list(found.values())


def _falls(classes, dice):
    """Each handful of these classes, as faces, with its chance. Dice of one class take turns at its two ends."""
    sides = sum(map(len, classes))
    for handful in combinations_with_replacement(range(len(classes)), dice):
        orders = factorial(dice) // prod(map(factorial, Counter(handful).values()))
        faces = tuple(classes[each][-(at % 2)] for at, each in enumerate(handful))
        yield faces, Fraction(orders * prod(len(classes[each]) for each in handful), sides**dice)


def _dice_owed(state, line):
    """As many as the command accepts."""
    for dice in range(1, MOST_DICE + 1):
        try:
            _played(state, line.format(_typed((1,) * dice)))
        except Refusal as refusal:
            if refusal.code != "dice-count":
                raise
        else:
            return dice
    rolls = perform(CONAN, state, line.format("?")).rolls
    assert not any(roll.roller in state.combatants for roll in rolls), "These dice cannot be typed."
    return 0


def _typed(faces):
    return " ".join(map(str, faces)) or "?"


def _played(state, line):
    return perform(CONAN, state, line, trial=True).state if line else state
