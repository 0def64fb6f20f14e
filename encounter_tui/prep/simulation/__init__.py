"""Playing a fight many times over by its game's tactics, to learn how it is likely to go."""

from encounter_tui.prep.simulation.running import Background, Simulation, covers
from encounter_tui.prep.simulation.tally import Tally
from encounter_tui.prep.simulation.wording import figures, headline, report

__all__ = ["Background", "Simulation", "Tally", "covers", "figures", "headline", "report"]
