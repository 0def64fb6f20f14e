"""The arena, with abilities. Every skill is 10/2, the Sword and the Bow have 4 cd, and Doom is 10."""

import tomllib

import tomli_w

from tests.playing import Game
from tests.systems.conan.arena import arena
from tests.systems.conan.test_ships import sea_text

CURSE = {"name": "Curse", "difficulty": 1, "cost": 1, "range": "medium", "resist": "discipline", "damage": 2}
HIT = "turn hero; attack foe; roll 1s"
SHOT = "turn hero; attack foe with bow; roll 2s"
"""At Close a Bow is D2, so this too leaves no Momentum."""
FOES_TURN = "force turn foe"
STRUCK = f"{FOES_TURN}; attack hero; roll 1s"
PARRIED = f"{FOES_TURN}; attack hero; defend; roll 15 15 vs 5 15; done"


def having(*abilities, **changes):
    return {"abilities": list(abilities), **changes}


def hero_with(*abilities, hero=None, **changes):
    return arena(hero=having(*abilities, **(hero or {})), **changes)


def knack(hero=None, scene=None, **keys):
    """Hero has one ability, the Knack. A final underscore lets a key be one of Python's words."""
    ability = {"name": "Knack", **{key.removesuffix("_"): value for key, value in keys.items()}}
    return hero_with(ability, hero=hero, **(scene or {}))


def at_sea(role, *abilities, **changes):
    """Hero leads a station of the Gull, whose turn it is."""
    tables = tomllib.loads(sea_text(**changes))
    tables["combatants"][0]["abilities"] = list(abilities)
    for station in tables["ships"][0]["stations"]:
        station |= {"leader": "Hero"} if station["role"] == role else {}
    game = Game(tomli_w.dumps(tables))
    game("turn gull")
    return game


def offers(game):
    """The abilities that this seat has a key for."""
    choices = game.question.choices if game.question else game.table.guide().offers()
    return [choice for choice in choices if choice.line.startswith("ability ")]


def offered(game, name=""):
    return any(name in choice.label for choice in offers(game))


def shown(game):
    return " ".join(game.question.lines)


def damage_dice(game):
    return int(shown(game).split("Damage: ")[1].split()[0])


def odds(game):
    return " ".join(game.table.guide().odds())
