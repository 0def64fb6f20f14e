"""The same odds by icepool, straight from the rules."""

import icepool


def d20(tn, focus):
    return icepool.d20.map(lambda face: 2 if face <= focus else int(face <= tn))


def momentum(dice, tn, focus, difficulty, helpers=0, automatic=0):
    """-1 for a failure."""
    helped = helpers @ d20(tn, focus) if helpers else icepool.Die([0])
    total = icepool.map(lambda own, more: own + more if own else 0, dice @ d20(tn, focus) + automatic, helped)
    return total.map(lambda successes: max(-1, successes - difficulty))


def wins(mine, theirs, takes_ties):
    return icepool.map(lambda a, b: a >= 0 and (a > b or (a == b and takes_ties)), mine, theirs).probability(True)


def harms(dice, *, armor=((0, 20),), cover=0, vicious=0, piercing=0, improvised=False, enough=5):
    effect = icepool.Vector((int(not improvised), 1))
    cd = icepool.Die([icepool.Vector((1, 0)), icepool.Vector((2, 0)), *[icepool.Vector((0, 0))] * 2, effect, effect])
    soak = icepool.Die([value for value, faces in armor for _ in range(faces)])
    soak += cover @ icepool.Die([1, 2, 0, 0, 1, 1]) if cover else 0

    def harmed(rolled, soaked):
        damage, effects = rolled
        return damage + vicious * effects - max(0, soaked - piercing * effects) >= enough

    return icepool.map(harmed, dice @ cd, soak).probability(True)
