"""A fight with a caster on each side. Ilvane's Sorcery is 14/3: 1 to 3 score two, 4 to 14 one, and 15 to 20 nothing."""

from tests.playing import Game

BOLT = '{ name = "Bolt", difficulty = 1, cost = 2, damage = 3 }'


def barrow(spells=BOLT, *, top="", ilvane="", wight="", more=""):
    return f"""
title = "The Barrow"
doom = 6
{top}
zones = [{{ name = "Door", adjacent = ["Hall"] }}, {{ name = "Hall", adjacent = ["Tomb"] }}, {{ name = "Tomb" }}]

[[combatants]]
name = "Ilvane"
side = "heroes"
zone = "Door"
vigor = 10
resolve = 12
courage = 3
skills = {{ sorcery = "14/3", discipline = "12/2", melee = "10/1" }}
spells = [{spells}]
{ilvane}

[[combatants]]
name = "Bran"
side = "heroes"
zone = "Door"
vigor = 12
resolve = 8
skills = {{ melee = "12/2", discipline = "10/1", sorcery = "8/0" }}
attacks = [{{ name = "Axe", reach = 2, damage = 3 }}]

[[combatants]]
name = "Wight"
tier = "nemesis"
zone = "Door"
vigor = 20
resolve = 15
armor = 1
courage = 2
skills = {{ melee = "12/2", ranged-weapons = "12/2", discipline = "10/1", athletics = "10/1", sorcery = "12/2" }}
attacks = [{{ name = "Claws", reach = 2, damage = 3 }}, {{ name = "Dart", range = "close", damage = 3 }}]
{wight}

[[combatants]]
name = "Rat"
zone = "Tomb"
vigor = 6
resolve = 6
{more}
"""


def begun(*given, **parts):
    """In Ilvane's turn."""
    game = Game(barrow(*given, **parts))
    game("turn ilvane")
    return game


def spell(keys, name="Hex"):
    return f'{{ name = "{name}", difficulty = 1, cost = 1, {keys} }}'


def complications(game):
    return game.table.state.frame.efforts[0].complications


def lying(game):
    return [(each["name"], each["on"]) for each in game["spells"]]


def next_round(game):
    """Ends every turn that is left, so that the next round has begun and nobody has acted."""
    number = game["round"]
    for name in ("ilvane", "bran", "wight", "rat"):
        state = game.table.state
        who = next(each for each in state.present() if each.name.lower() == name)
        if game["round"] == number and who.able and who.id not in state.acted and who.id != state.turn:
            game(f"force turn {name}")
    game("end")
    assert game["round"] == number + 1


def sheet(game, name):
    who = next(each for each in game.table.state.present() if each.name == name)
    return {section.title: dict(section.lines) for section in game.table.sheet(who.id)}
