"""A stat block's attacks: names to look up, and tables written out."""

from collections.abc import Iterator
from contextlib import suppress

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Problems, conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold, name_of, slip
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.sheet.weapons import AttackBlock

RULES = Chapter()
COLLECTION = "weapons"
RULES.collections[COLLECTION] = AttackBlock
_SHORT = 5
"""Up to this length one name is often a letter away from another, as Spike is from Pike."""


def resolved(given: str | AttackBlock, shelf: Shelf) -> AttackBlock:
    """A name that the library lacks is a weapon whose damage is called at the table."""
    if not isinstance(given, str):
        return given
    entries = shelf.entries(COLLECTION)
    name = next((name for name in entries if fold(name) == fold(given)), None)
    if name is None:
        if len(given) > _SHORT and (near := slip(given, entries)) and abs(len(near) - len(given)) < 2:
            mend = f'Did you mean "{near}"? One of your own is written out, like {{ name = "{given}", damage = 4 }}.'
            raise Refusal("unknown-name", f'There is no weapon "{given}". {mend}')
        return AttackBlock(name=name_of(given))
    try:
        return conformed(stock.entry({"from": name}, COLLECTION, AttackBlock, shelf), AttackBlock)
    except Problems as problems:
        raise Refusal("bad-value", f'In the weapon "{name}": {problems.message}') from None


def described(shelf: Shelf) -> Iterator[tuple[str, str]]:
    """The library's, each with its figures before any bonus. A faulty one says what is wrong when it is picked."""
    for name in sorted(shelf.entries(COLLECTION), key=str.casefold):
        about = "This entry has a mistake."
        with suppress(Refusal):
            about = resolved(name, shelf).build().describe()
        yield name, about
