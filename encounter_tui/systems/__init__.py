"""The games. A new one is a folder here whose package has a `SYSTEM`, and its name below."""

from importlib import import_module

from encounter_tui.engine.names import exactly
from encounter_tui.engine.system import System

NAMES = ("conan", "basic", "crom", "gurps")
ALSO_CALLED = {
    "conan": "(modiphius|2d20|robertehowards)?conan.*|(modiphius)?2d20",
    "basic": "(basic)?brp.*|basic(roleplay.*)?",
    "crom": "crom",
    "gurps": "gurps.*",
}
"""What a file may call each: a pattern for its letters and digits, in lower case."""


def load(name: str) -> System:
    """Imports a game only when it is played."""
    system: System = import_module(f"{__name__}.{exactly(name, NAMES, 'system')}").SYSTEM
    return system
