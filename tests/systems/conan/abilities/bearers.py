"""The arena, with abilities. Every skill is 10/2, the Sword and the Bow have 4 cd, and Doom is 10."""

import tomllib

import tomli_w

from encounter_tui.systems.conan.sheet.skills import SKILLS
from tests.playing import Game
from tests.systems.conan.abilities.marks import unranked
from tests.systems.conan.arena import BOW, arena, d20s, difficulty
from tests.systems.conan.test_ships import sea_text

CURSE = {"name": "Curse", "difficulty": 1, "cost": 1, "range": "medium", "resist": "discipline", "damage": 2}
HIT = "turn hero; attack foe; roll 1s"
SHOT = "turn hero; attack foe with bow; roll 2s"
"""At Close a Bow is D2, so this too leaves no Momentum."""
FOES_TURN = "force turn foe"
STRUCK = f"{FOES_TURN}; attack hero; roll 1s"
PARRIED = f"{FOES_TURN}; attack hero; defend; roll 15 15 vs 5 15; done"
MIRE = {"zones": {"Yard": {"hindrance": {"skill": "athletics", "difficulty": 1}}}}
BOG = {"Yard": {"hindrance": {"skill": "acrobatics", "difficulty": 3}}}
VOLLEY = {"attacks": [{**BOW, "qualities": ["Volley"]}], "loads": 3}
BALLISTA = {"ours": {"engines": [{"name": "Ballista", "range": "medium", "damage": 3}]}, "theirs": {"zone": "Ocean"}}
TOGETHER = "force turn other; move foe; force turn hero"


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


def expert_in(skill, name, **changes):
    return hero_with(name, hero={"skills": {**dict.fromkeys(SKILLS, "10/2"), skill: "16/5"}, **changes})


def take(game, name):
    """By its key."""
    (choice,) = offers(game)
    assert unranked(name) in choice.label
    game.table.submit(choice.line)


def check_idle(game, *skills):
    """It neither applies to tests of these nor is offered at them."""
    for skill in skills:
        game(f"test hero {skill} D3")
        assert (len(game.question.lines), d20s(game), difficulty(game), offered(game)) == (1, 2, 3, False), skill
        game("roll 5 15")
        assert not offered(game), skill
        game("cancel")
