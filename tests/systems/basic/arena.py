"""A small cast whose figures make the sums easy."""

from tests.playing import Game

HEAD = 'title = "Arena"\nsystem = "basic"\n'


def block(name, side="foes", *, more="", **scores):
    """Every characteristic is 10 unless given, so HP and MP are 10 and Dodge is 20%."""
    every = dict.fromkeys(("str", "con", "siz", "dex", "app", "int", "pow"), 10)
    pairs = ", ".join(f"{key} = {value}" for key, value in {**every, **scores}.items())
    return f'[[combatants]]\nname = "{name}"\nside = "{side}"\ncharacteristics = {{ {pairs} }}\n{more}\n'


def arena(*blocks, start="next"):
    game = Game(HEAD + "".join(blocks))
    game(start)
    return game


def fighter(name, side="foes", *, weapon="long sword", skill=60, more="", **scores):
    """30 HP, and 60% with the weapon, a shield and Dodge."""
    gear = (
        f'hp = 30\nweapons = ["{weapon}"]\nskills = {{ "{weapon}" = {skill}, shield = 60, dodge = 60, climb = 50 }}\n'
    )
    return block(name, side, more=gear + more, **scores)


def duel(ann="", bor="", **bors):
    """Ann's turn, against Bor."""
    return arena(fighter("Ann", "heroes", dex=15, more=ann), fighter("Bor", more=bor, **bors))
