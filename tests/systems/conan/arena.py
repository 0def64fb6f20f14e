"""A small fight whose figures make the sums easy. Every skill is 10/2, so a 1 is two successes, a 5 one, a 15 none."""

import tomli_w

from encounter_tui.systems.conan.sheet.skills import SKILLS
from tests.playing import Game

SWORD = {"name": "Sword", "reach": 2, "damage": 4}
BOW = {"name": "Bow", "range": "medium", "damage": 4}
ZONES = ("Gate", "Yard", "Hall", "Roof")


def person(name, side, **changes):
    block = {"name": name, "side": side, "vigor": 20, "resolve": 20, "skills": dict.fromkeys(SKILLS, "10/2")}
    block = {**block, "attacks": [SWORD, BOW], **({"tier": "nemesis"} if side == "foes" else {}), **changes}
    return {key: value for key, value in block.items() if value is not None}


def arena_text(*, hero=None, ally=None, foe=None, other=None, zones=None, **keys):
    """Hero and Ally against Foe and Other, all at the Gate of a line of four zones."""
    line = [
        {"name": name, "adjacent": list(ZONES[at + 1 : at + 2]), **(zones or {}).get(name, {})}
        for at, name in enumerate(ZONES)
    ]
    cast = (("Hero", "heroes", hero), ("Ally", "heroes", ally), ("Foe", "foes", foe), ("Other", "foes", other))
    people = [person(name, side, **(changes or {})) for name, side, changes in cast]
    return tomli_w.dumps({"title": "Arena", "momentum": 0, "doom": 10, **keys, "zones": line, "combatants": people})


def arena(**changes):
    return Game(arena_text(**changes))


def armed(*qualities, weapon=SWORD, **changes):
    """Hero has hit Foe, with no Momentum, using a 4 cd weapon with these qualities."""
    hero = {"attacks": [{**weapon, "qualities": list(qualities)}], **changes.pop("hero", {})}
    game = arena(hero=hero, **changes)
    game("turn hero; attack foe; roll 1s")
    return game


def difficulty(game, side=0):
    return int(game.question.lines[side].split(" at D")[1].split(":")[0].split()[0])


def d20s(game, side=0):
    return int(game.question.lines[side].split("d20")[0].split()[-1])


def lost(game, who, stress="vigor"):
    return game[f"{who}.max_{stress}"] - game[f"{who}.{stress}"]
