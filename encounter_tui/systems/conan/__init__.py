"""Conan 2d20, on land and at sea."""

from encounter_tui.engine.base.orders import REACTIONS
from encounter_tui.engine.core import CORE, autoplay
from encounter_tui.procedures import SHARED, orders
from encounter_tui.systems.conan.abilities import command, granting, moments
from encounter_tui.systems.conan.actions import (
    afflictions,
    attacking,
    exploit,
    guard,
    healing,
    minor_actions,
    movement,
    reactions,
    ready,
    skill_tests,
    spotting,
    surprise,
)
from encounter_tui.systems.conan.damage import harm, hits
from encounter_tui.systems.conan.dice import terms
from encounter_tui.systems.conan.figures import budget, pools, terrain
from encounter_tui.systems.conan.files import ability_lists, spell_lists, weapon_lists
from encounter_tui.systems.conan.files import ship_blocks as ship_blocks
from encounter_tui.systems.conan.scenes import SCENES
from encounter_tui.systems.conan.ships import aboard, crew, marines, sailing, stations, voyages
from encounter_tui.systems.conan.sorcery import casting, commands, lasting
from encounter_tui.systems.conan.spending import adjusting, after_damage, bonus, doom, ending, fortune, spend
from encounter_tui.systems.conan.system import Conan

_ACTIONS = (attacking, movement, skill_tests, spend, fortune, exploit, ready, minor_actions, healing)
_BENEATH = (bonus, adjusting, after_damage, pools, budget, terrain, terms, hits, harm, weapon_lists)
_AROUND_THEM = (command, granting, moments, doom, surprise, afflictions, reactions, spotting, guard)
_SORCERY = (commands, casting, lasting, spell_lists)
_AT_SEA = (ability_lists, ship_blocks, marines, sailing, stations, crew, aboard, voyages)

SYSTEM = Conan(
    *CORE,
    *(module.RULES for module in (*_ACTIONS, *_AROUND_THEM, *_BENEATH, *_SORCERY, *_AT_SEA, autoplay, ending)),
    orders.chapter(orders.Limit("while it costs at most {} Doom", (1, 2, 0), REACTIONS)),
    *SHARED,
    *SCENES,
)
