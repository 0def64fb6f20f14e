"""The scenes around a fight that use Conan's tests."""

from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.scenes import (
    board,
    chases,
    clues,
    findings,
    making_up,
    parley,
    pursuit,
    searching,
    tasks,
    trials,
)

# Offers come in this order, and `tasks` checks what `pursuit` and `trials` have read.
SCENES: tuple[Chapter, ...] = tuple(
    module.RULES for module in (chases, trials, pursuit, tasks, clues, findings, searching, board, parley, making_up)
)
