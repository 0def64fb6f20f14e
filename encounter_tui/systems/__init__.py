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
_ANSWERS = {
    "conan": "ability-N avoid-knockdown avoid-stun bonus-damage buy-doom buy-doom-opposing buy-fortune "
    "buy-fortune-opposing buy-momentum buy-momentum-opposing complication-opposing create-obstacle penetration "
    "reroll-chosen rescue-N sacrifice-shield spell-spend-N swept-away swift-action",
    "basic": "parry-shield",
    "crom": "burn-item take-as",
    "gurps": "sneak-foes sneak-heroes",
}
"""The choices whose keys are rebound under a name that is no command's. N stands for a number."""


def load(name: str) -> System:
    """Imports a game only when it is played."""
    system: System = import_module(f"{__name__}.{exactly(name, NAMES, 'system')}").SYSTEM
    return system


def answers(name: str) -> list[str]:
    return [*_ANSWERS.get(name, "").split(), "morale-fights", "morale-flees", "morale-surrenders"]
