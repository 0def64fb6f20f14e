"""A stat block's spells: names to look up, tables written out, and those that lie on it from an earlier scene."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Conformer, Problems, conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import exactly, fold
from encounter_tui.engine.specs import Label
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.modifiers import Rows
from encounter_tui.systems.conan.sheet.spells import Lasting, Spell

RULES = Chapter()
COLLECTION = "spells"
RULES.collections[COLLECTION] = Spell


class LastingBlock(Record):
    """A spell that outlasts its scene."""

    name: Label
    """The spell's name."""
    lasts: Literal["day", "until ended"] = "until ended"
    """How long it has left to last."""
    grants: Rows = ()
    """What it gives its bearer, in the keys of an ability."""
    text: str = ""
    """What the GM should be reminded of."""
    conditions: tuple[str, ...] = ()
    """The bearer's conditions that end with it."""

    def lay_on(self, who: Person) -> Person:
        lasting = Lasting(name=self.name, lasts=self.lasts, text=self.text, conditions=self.conditions)
        return who.bespelled(lasting, self.grants)


def outlasting(who: Person) -> tuple[LastingBlock, ...]:
    grants = {ability.name: ability.parts for ability in who.abilities}
    return tuple(
        LastingBlock(
            name=each.name,
            lasts="day" if each.lasts == "day" else "until ended",
            grants=grants.get(each.ability, ()),
            text=each.text,
            conditions=each.conditions,
        )
        for each in who.under
        if each.lasts in ("day", "until ended")
    )


def named(name: str, shelf: Shelf) -> Spell:
    try:
        name = exactly(name, shelf.entries(COLLECTION), "spell")
    except Refusal as refusal:
        mend = 'One of your own is written out, like { name = "...", difficulty = 1, cost = 1 }.'
        raise Refusal(refusal.code, f"{refusal.message} {mend}") from None
    try:
        spell = conformed(stock.without(stock.drawn_on({"from": name}, COLLECTION, shelf), "from"), Spell)
        spell.check_whole()
    except Problems as problems:
        raise Refusal("bad-value", f'In the spell "{name}": {problems.message}') from None
    return spell


def resolved(given: str | Spell, shelf: Shelf) -> Spell:
    if isinstance(given, str) or given.bare:
        return named(given if isinstance(given, str) else given.name, shelf)
    if given.source:
        blank = Spell()
        own = {key: value for key, value in msgspec.structs.asdict(given).items() if value != getattr(blank, key)}
        given = named(own.pop("source"), shelf).but(**own)
        given.check_whole()
    return given


def built(listed: Iterable[str | Spell], shelf: Shelf) -> tuple[Spell, ...]:
    """Or Problems, each at its place in the list."""
    conformer, found = Conformer(), dict[str, Spell]()
    for at, given in enumerate(listed):
        with conformer.at(COLLECTION, at):
            spell = resolved(given, shelf)
            if fold(spell.name) in found:
                raise Refusal("name-taken", f"{spell.name} is listed twice. Keep one, or rename the other.")
            found[fold(spell.name)] = spell
    if conformer.problems:
        raise Problems(conformer.problems)
    return tuple(found.values())
