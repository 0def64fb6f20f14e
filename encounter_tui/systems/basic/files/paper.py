"""A character's sheet to fill in."""

from encounter_tui.engine.conform import conformed
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.files import stock
from encounter_tui.engine.views.paper import (
    GEAR,
    PURSE,
    Listing,
    Paper,
    Row,
    Table,
    blanks,
    note_on,
    own_in_library,
    single,
)
from encounter_tui.engine.views.queries import Listed
from encounter_tui.systems.basic.figures.characters import Character
from encounter_tui.systems.basic.figures.skills import CHARACTERISTICS, DODGE, SKILLS
from encounter_tui.systems.basic.files import library
from encounter_tui.systems.basic.files.blocks import CharacterBlock


def paper(table: Table, shelf: Shelf) -> Paper:
    def named(collection: str) -> tuple[Listed, ...]:
        kind, names = library.COLLECTIONS[collection], sorted(shelf.entries(collection), key=str.casefold)
        return tuple(Listed(name=name, about=library.about(shelf, kind, name)) for name in names)

    block = conformed(table, CharacterBlock)
    who = block.build(shelf)
    # A figure that only repeats what would be worked out must follow the characteristics.
    repeated = [key for key in ("hp", "mp") if block.but(**{key: None}).build(shelf) == who]
    scores = tuple(single(name.upper(), "characteristics", name, usual=29) for name in CHARACTERISTICS)
    derived = (
        single("Hit points", "hp", figure="hp", low=1, usual=99, aside=True),
        single("Magic points", "mp", figure="mp", usual=99, aside=True),
        Row(label="Dodge", figure=DODGE),
        Row(label="Protection", figure="protection"),
    )
    skills = tuple(Listed(name=name) for name in dict.fromkeys((*library.weapon_skills(shelf), *SKILLS)))
    listings = (
        Listing("Weapons", "weapons", named("weapons"), about="The first is the one in hand."),
        Listing("Skills", "skills", skills, own="skills", rated=True, about="A name and a percentage: dodge 45"),
        Listing("Armor", "armor", named("armors"), own="armor", read=_points, single=True, about="Or its points."),
        Listing("Shield", "shield", named("shields"), single=True),
        Listing("Spells", "spells", named("spells"), about=own_in_library("basic", "spells")),
        GEAR,
    )
    return Paper(stock.without(table, *repeated), (scores, derived, PURSE), (), listings, _figures, lacks=_lacks)


def _lacks(who: Character) -> str:
    missing = [name.upper() for name in CHARACTERISTICS if who.score(name) is None]
    return blanks(missing, "play asks for a score when it is needed", "damage is only announced" * (who.max_hp is None))


def _points(text: str) -> int | str:
    return int(text) if text.isascii() and text.isdecimal() else text


def _figures(who: Character) -> dict[str, str]:
    numbers = {"hp": who.max_hp, "mp": who.max_mp, "protection": who.armor.protection}
    figures = {key: str(number) for key, number in numbers.items() if number is not None}
    if (dodge := who.skill(DODGE)) is not None:
        figures[DODGE] = f"{dodge}%"
    for weapon in who.weapons:
        chance = who.skill(weapon.skill_name)
        figures[note_on("weapons", weapon.name)] = f"{weapon.damage or ''}{'' if chance is None else f' at {chance}%'}"
    return figures
