"""Conan 2d20, on land and at sea."""

from encounter_tui.engine.core import CORE
from encounter_tui.procedures import SHARED
from encounter_tui.systems.conan import (
    actions,
    afflictions,
    attacks,
    blows,
    bonus,
    budget,
    damage,
    doom,
    fortune,
    harm,
    healing,
    movement,
    pools,
    reactions,
    rolls,
    skill_tests,
    spends,
    surprise,
    tactics,
    terrain,
)
from encounter_tui.systems.conan.scenes import SCENES
from encounter_tui.systems.conan.ships import blocks as ship_blocks
from encounter_tui.systems.conan.ships import marines, sailing, stations
from encounter_tui.systems.conan.system import Conan

_ON_LAND = (attacks, movement, skill_tests, spends, fortune, actions, healing, doom, surprise, afflictions, reactions)
_BENEATH = (bonus, damage, pools, budget, terrain, rolls, blows, harm)
_AT_SEA = (ship_blocks, marines, sailing, stations)

SYSTEM = Conan(*CORE, *(module.RULES for module in (*_ON_LAND, *_BENEATH, *_AT_SEA, tactics)), *SHARED, *SCENES)
