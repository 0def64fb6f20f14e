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
    exploit,
    fortune,
    harm,
    healing,
    movement,
    pools,
    reactions,
    ready,
    rolls,
    skill_tests,
    spends,
    spotting,
    surprise,
    tactics,
    terrain,
)
from encounter_tui.systems.conan.scenes import SCENES
from encounter_tui.systems.conan.ships import blocks as ship_blocks
from encounter_tui.systems.conan.ships import crew, marines, sailing, stations
from encounter_tui.systems.conan.system import Conan

_ACTIONS = (attacks, movement, skill_tests, spends, fortune, exploit, ready, actions, healing)
_AROUND_THEM = (doom, surprise, afflictions, reactions, spotting)
_BENEATH = (bonus, damage, pools, budget, terrain, rolls, blows, harm)
_AT_SEA = (ship_blocks, marines, sailing, stations, crew)

SYSTEM = Conan(
    *CORE, *(module.RULES for module in (*_ACTIONS, *_AROUND_THEM, *_BENEATH, *_AT_SEA, tactics)), *SHARED, *SCENES
)
