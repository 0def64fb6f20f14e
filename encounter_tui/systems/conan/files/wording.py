"""The words of a printed stat block, for all that read one: a guessed file, pasted text and Foundry's actors."""

from encounter_tui.engine.names import fold
from encounter_tui.systems.conan.sheet.qualities import QUALITIES, RATED
from encounter_tui.systems.conan.sheet.weapons import SIZES

KINDS = {"m": "melee", "r": "ranged", "t": "threaten"}
RANGES = {"c": "close", "m": "medium", "l": "long"}
KIND = "|".join((*KINDS, *KINDS.values()))
RANGE = "|".join((*RANGES, *RANGES.values()))
"""As `KIND`, a pattern for the letter or the word."""
QUALITIES_AND_SIZES = {fold(name): name for name in (*QUALITIES, *SIZES)} | {"onehanded": "1H", "twohanded": "2H"}
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def quality(name: str, rating: int) -> str:
    """As a file writes it. One that needs a rating and was given none has 1."""
    return f"{name} {rating or 1}" if name in RATED else name


def amount(word: str) -> int:
    """A Doom cost, in figures or in words. An X is 1."""
    return int(word) if word.isdecimal() else NUMBERS.get(word.casefold(), 1)
