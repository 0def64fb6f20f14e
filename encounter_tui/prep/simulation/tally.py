"""The sum of many fights, in a space that does not grow with their number."""

from collections import Counter
from math import sqrt
from statistics import NormalDist

from encounter_tui.engine.preparing.tactics import Outcome, Tactics
from encounter_tui.engine.state import Combatant, State

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_MOST_SKIPPED = 20


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which stays honest at 0 and at 100%."""
    if not trials:
        return 0.0, 1.0
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return (middle - half if successes else 0.0), (middle + half if successes < trials else 1.0)


class Tally:
    def __init__(self, tactics: Tactics, scene: State, seed: int, wanted: int) -> None:
        self.tactics = tactics
        self.scene = scene
        self.seed = seed
        self.wanted = wanted
        self.fights = 0
        self.winners = Counter[str]()
        self.rounds = Counter[int]()
        self.measures = {measure: Counter[int]() for measure in tactics.measures}
        self.falls = Counter[str]()
        self.hits = Counter[str]()
        self.attacks: dict[str, Counter[str]] = {}
        self.skipped: set[str] = set()
        self.used: set[tuple[str, str]] = set()

    def add(self, outcome: Outcome) -> None:
        self.winners[outcome.winner] += 1
        self.rounds[outcome.rounds] += 1
        for measure, fights in self.measures.items():
            fights[outcome.measures[measure.key]] += 1
        self.falls.update(outcome.fallen)
        self.hits.update(outcome.hits)
        self.used.update(outcome.used)
        for id, made in outcome.attacks.items():
            if id not in self.attacks:
                self.attacks[id] = Counter()
            self.attacks[id].update(made)
        if len(self.skipped) < _MOST_SKIPPED:
            self.skipped.update(outcome.skipped)
        self.fights += 1

    def share(self, number: int) -> float:
        return number / self.fights if self.fights else 0.0

    @property
    def chance(self) -> float:
        """That the heroes win. A draw is no win."""
        return self.share(self.winners["heroes"])

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.winners["heroes"], self.fights)

    def mean(self, histogram: Counter[int]) -> float:
        return self.share(sum(value * fights for value, fights in histogram.items()))

    def cast(self) -> list[Combatant]:
        """Those on either side who are standing at the start, or away; heroes first."""
        people = (who for who in self.scene.present() if self.tactics.takes_part(who) and not who.out)
        return sorted((who for who in people if who.side != "neutral"), key=lambda who: not who.hero)

    def attacks_by(self, who: Combatant) -> int:
        return sum(self.attacks.get(who.id, {}).values())

    def unused(self) -> list[str]:
        if not self.fights:
            return []
        return [*self.tactics.unused(self.scene, self.attacks, self.used), *sorted(self.skipped)]
