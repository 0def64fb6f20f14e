"""A character's sheet to fill in."""

from encounter_tui.engine.conform import conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.views.paper import GEAR, PURSE, Listing, Paper, Table, blanks, single
from encounter_tui.engine.views.queries import Listed
from encounter_tui.systems.gurps.characters import DEFAULTS, TRAITS, Character, CharacterBlock

_DERIVED = {"hp": "HP", "will": "Will", "per": "Per"}
_LEVELS = 5


def paper(table: Table, shelf: Shelf) -> Paper:
    block = conformed(table, CharacterBlock)
    who = block.build(shelf)
    # A figure that only repeats what would be worked out must follow the attributes.
    repeated = [key for key in (*_DERIVED, "speed") if block.but(**{key: None}).build(shelf) == who]
    attributes = tuple(single(key.upper(), key, figure=key, high=1000, usual=29) for key in ("st", "dx", "iq", "ht"))
    derived = (
        *(single(label, key, figure=key, high=1000, usual=29, aside=True) for key, label in _DERIVED.items()),
        single("Basic Speed", "speed", figure="speed", high=1000, usual=99, fraction=True, aside=True),
    )
    body = (
        single("DR", "dr", usual=19),
        single("Size Modifier", "sm", low=-30, high=30, aside=True, about="- lowers it below 0."),
    )
    skills = tuple(Listed(name=name) for name in DEFAULTS)
    traits = tuple(
        Listed(name=name.removesuffix(" 1"), about=about, ranks=_LEVELS * name.endswith(" 1"))
        for name, about in TRAITS.items()
    )
    listings = (
        Listing("Skills", "skills", skills, own="skills", rated=True, about="Any name and its level: Broadsword 14"),
        Listing("Traits", "traits", traits, own="traits", about="Any other is a note."),
        GEAR,
    )
    return Paper(
        stock.without(table, *repeated), (attributes, derived, body), (PURSE,), listings, _figures, lacks=_lacks
    )


def _lacks(who: Character) -> str:
    missing = [key.upper() for key in ("st", "dx", "iq", "ht") if getattr(who, key) is None]
    return blanks(
        missing, "play asks for a score when a roll needs it", "injury is only announced" * (who.max_hp is None)
    )


def _figures(who: Character) -> dict[str, str]:
    numbers = {key: getattr(who, key) for key in ("st", "dx", "iq", "ht", "will", "per", "speed")} | {"hp": who.max_hp}
    return {key: f"{number:g}" for key, number in numbers.items() if number is not None}
