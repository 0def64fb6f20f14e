"""What a simulated attack costs beside `d20.roll("2d20")`, how soon a forecast has a figure, and whether memory grows.

    python -m tests.benchmarks.simulation [--speed | --forecast]

An attack is one from a whole fight, played again from the state before it, with abilities, powers and spells taken out.
"All in" is those fights over their number of attacks. Each figure is the least processor time of several tries.
docs/speed.md gives the figures.
"""

import resource
import subprocess
import sys
from contextlib import closing
from itertools import islice
from time import process_time

import d20

from encounter_tui.engine.dice.faces import StreamDice
from encounter_tui.prep.simulation import Simulation
from encounter_tui.store import encounters
from encounter_tui.systems.conan import SYSTEM
from encounter_tui.systems.conan.actions.attacks import Attack
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.ships.marines import Broadside
from encounter_tui.systems.conan.tactics import deeds
from encounter_tui.systems.conan.tactics.fight import Fight, staged
from encounter_tui.ui.builder.forecast import FIGHTS

ENCOUNTERS = ("first-fight", "skirmish", "drowned-shrine", "sea-fight", "witch-of-the-quarry")
FORECAST = (*ENCOUNTERS, "grapples-at-dawn", "night-chase", "door-of-runes", "empty-village")
FORECAST += tuple(f"ash-road/{name}" for name in ("ferry", "toll-tower", "kiln"))
MOST_SECONDS, SHARPER = 1, 100
ATTACKS, ROLLS, REPEATS = 200, 2000, 15
MOST_TIMES, MOST_GROWTH = 15, 1.05
FEW, MANY = 300, 6000
_PEAK = """
import re, sys
from encounter_tui.prep.simulation import Simulation
from encounter_tui.store import encounters
Simulation(encounters.load(encounters.find("sea-fight")), int(sys.argv[1])).run(int(sys.argv[2]))
# Not getrusage, whose peak a process inherits from the one that started it.
print(re.search("VmHWM:[^0-9]*([0-9]+)", open("/proc/self/status").read())[1])
"""


def before_attacks(scene):
    """The state before each attack of some whole fights, and how many fights that took."""
    states, act, fights = [], deeds.act, 0

    def noting(step):
        before = step.state
        acted = act(step)
        if isinstance(step.state.frame, Attack | Broadside):
            states.append(before)
        return acted

    deeds.act = noting
    try:
        while len(states) < ATTACKS:
            Fight(SYSTEM, staged(scene), StreamDice(f"0/{fights}")).play()
            fights += 1
    finally:
        deeds.act = act
    return states, fights


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


def plain(scene):
    """With no abilities, powers or spells, so that the figure is of the rules alone."""
    people = {
        id: who.but(abilities=(), powers=(), spells=()) for id, who in scene.combatants.items() if type(who) is Person
    }
    return scene.but(combatants={**scene.combatants, **people})


def whole_fight(scene):
    """Seconds for a fight as it is bundled."""
    return min(seconds(lambda: Simulation(scene, 10, 1).run(1)) for _ in range(3)) / 10


def costs(scene):
    """Seconds for a roll, an attack, and a whole fight over its attacks. The three take turns, and the best counts."""
    states, fights = before_attacks(scene)

    def rolls():
        for _ in range(ROLLS):
            d20.roll("2d20")

    def attacks():
        fight = Fight(SYSTEM, scene, StreamDice(0))
        for state in states:
            fight.step.state = state
            deeds.act(fight.step)
            fight.settle()

    timings = [
        (seconds(rolls), seconds(attacks), seconds(lambda: Simulation(scene, fights).run(1))) for _ in range(REPEATS)
    ]
    roll, attack, whole = map(min, zip(*timings, strict=True))
    return roll / ROLLS, attack / len(states), whole / len(states), whole / fights


def peak(fights, processes):
    return int(subprocess.check_output([sys.executable, "-c", _PEAK, str(fights), str(processes)]))


def forecast(scene, fights):
    """The processor time of all processes until a forecast has so many fights, and the width of its interval then."""

    def spent():
        workers = resource.getrusage(resource.RUSAGE_CHILDREN)
        return process_time() + workers.ru_utime + workers.ru_stime

    start, simulation = spent(), Simulation(scene, FIGHTS)
    with closing(simulation.outcomes(gentle=True)) as outcomes:
        for outcome in islice(outcomes, fights):
            simulation.tally.add(outcome)
    low, high = simulation.tally.interval
    return spent() - start, high - low


def forecasts():
    """Says whether each had its first figure in time."""
    met = True
    print(f"{'':20}{'first figure':>14}{'width':>7}{f'{SHARPER} fights':>12}{'width':>7}")
    for name in FORECAST:
        scene = encounters.load(encounters.find(name))
        (first, rough), (later, sharp) = min(forecast(scene, 1) for _ in range(3)), forecast(scene, SHARPER)
        met &= first <= MOST_SECONDS and sharp < rough
        print(f"{name:20}{first:12.2f} s{rough:7.0%}{later:10.2f} s{sharp:7.0%}")
    return met


def main():
    met = "--speed" in sys.argv or forecasts()
    if "--forecast" in sys.argv:
        sys.exit(0 if met else f"Missed: a first figure within {MOST_SECONDS} s.")
    print(f"{'':20}{'roll':>9}{'attack':>9}{'times':>7}{'all in':>9}{'times':>7}{'fight':>9}{'bundled':>9}")
    for name in ENCOUNTERS:
        scene = encounters.load(encounters.find(name))
        roll, attack, whole, fight = costs(plain(scene))
        met &= attack <= MOST_TIMES * roll
        print(
            f"{name:20}{roll * 1e6:6.1f} µs{attack * 1e6:6.0f} µs{attack / roll:7.1f}"
            f"{whole * 1e6:6.0f} µs{whole / roll:7.1f}{fight * 1e3:6.1f} ms{whole_fight(scene) * 1e3:6.1f} ms"
        )
    for processes in () if "--speed" in sys.argv else (1, 2):
        few, many = peak(FEW, processes), peak(MANY, processes)
        met &= many <= MOST_GROWTH * few
        print(f"Peak on {processes} of the cores: {few} KB for {FEW} fights, {many} KB for {MANY}: {many / few:.2f}")
    aims = f"a first figure within {MOST_SECONDS} s, an attack at most {MOST_TIMES} rolls"
    sys.exit(0 if met else f"Missed: {aims}, and memory within {MOST_GROWTH} times.")


if __name__ == "__main__":
    main()
