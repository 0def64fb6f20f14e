"""The games. A new one is a folder here whose package has a `SYSTEM`, and its name below."""

from importlib import import_module

from encounter_tui.engine.names import exactly
from encounter_tui.engine.system import System

NAMES = ("conan", "basic", "crom", "gurps")
ALSO_CALLED = {
    "conan": "2d20 conan_2d20 2d20_conan modiphius_conan modiphius_2d20",
    "basic": "brp basic_roleplaying basic_brp",
    "gurps": "gurps_4 gurps_4e gurps_4th gurps_4th_edition gurps_lite",
}
"""What else a file may call each."""


def load(name: str) -> System:
    """Imports a game only when it is played."""
    system: System = import_module(f"{__name__}.{exactly(name, NAMES, 'system')}").SYSTEM
    return system
