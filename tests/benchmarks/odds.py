"""Times the exact odds of a full struggle with damage beside icepool: python -m tests.benchmarks.odds"""

from statistics import median
from time import process_time

from encounter_tui.engine.dice.ways import pool
from encounter_tui.systems.conan.damage import prospects
from encounter_tui.systems.conan.dice import chances
from tests.systems.conan import yardstick
from tests.systems.conan.arena import SWORD, arena

RUNS, REPEATS = 15, 10


def main():
    weapon = {**SWORD, "damage": 7, "qualities": ["Vicious 1", "Piercing 1"]}
    foe = {"armor": {"head": 1, "torso": 3, "arms": 2}}
    game = arena(hero={"attacks": [weapon]}, foe=foe, zones={"Gate": {"cover": 2}})
    game("turn hero; attack foe; defend; assist ally melee; buy 3 doom; buy 2 doom for foe")
    state = game.table.state
    blow = state.frame.but(winner=0).owed(state)

    def ours():
        for cached in (pool, chances.d20, chances._margins, prospects._falls):
            cached.cache_clear()
        return chances.to_win(state, state.frame.efforts) * prospects.to_harm(state, blow)

    def icepools():
        win = yardstick.wins(yardstick.momentum(5, 10, 2, 1, helpers=1), yardstick.momentum(4, 10, 2, 1), True)
        return win * yardstick.harms(7, armor=((1, 2), (3, 6), (2, 6), (0, 6)), cover=2, vicious=1, piercing=1)

    def seconds(work):
        start = process_time()
        for _ in range(REPEATS):
            work()
        return process_time() - start

    assert ours() == icepools()
    print(f"{median(seconds(icepools) / seconds(ours) for _ in range(RUNS)):.1f} times faster than icepool")


if __name__ == "__main__":
    main()
