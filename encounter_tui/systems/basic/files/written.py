"""A character as they now stand, as the stat block that would build them."""

from encounter_tui.engine.specs import mirrored
from encounter_tui.systems.basic.figures.characters import Character, hit_points
from encounter_tui.systems.basic.figures.gear import PLAIN_WEAPON, Armor, Weapon
from encounter_tui.systems.basic.files.blocks import CharacterBlock, Now, WeaponBlock


def block_of(who: Character) -> CharacterBlock:
    """Gear and spells are written out whole, since they may have come from a file that is not the library's."""
    plain_armor = who.armor == Armor(protection=who.armor.protection)
    return mirrored(
        who,
        CharacterBlock,
        hp=None if who.max_hp == hit_points(who.characteristics) else who.max_hp,
        mp=None if who.max_mp == who.characteristics.get("pow") else who.max_mp,
        weapons=tuple(_weapon(each) for each in who.weapons if who.weapons != (PLAIN_WEAPON,) or not who.hero),
        armor=who.armor.protection if plain_armor else who.armor,
        now=Now(
            hp=None if who.hp == who.max_hp else who.hp, mp=None if who.mp == who.max_mp else who.mp, dead=who.dead
        ),
    )


def _weapon(weapon: Weapon) -> WeaponBlock:
    return mirrored(
        weapon,
        WeaponBlock,
        skill=None if weapon.skill_name == weapon.name.casefold() else weapon.skill_name,
        missile=weapon.missile or None,
        parries=None if weapon.parries else False,
    )
