"""Small scenes for the tests of CROM."""

from tests.playing import Game


def toml_of(*combatants, rest="", top=""):
    rows = ",\n".join(f"{{ {each} }}" for each in combatants)
    return f'title = "Test"\nsystem = "crom"\n{top}\ncombatants = [\n{rows}\n]\n{rest}'


def scene(*combatants, rest="", top="", seed=1):
    return Game(toml_of(*combatants, rest=rest, top=top), seed=seed)


HERO = 'name = "Conan", side = "heroes", dice = 12, split = "3/6/3"'
FRIEND = 'name = "Sonja", side = "heroes", dice = 10, split = "3/5/2"'
VILLAIN = 'name = "Dealer", dice = 10, split = "3/7/0"'
GUARDS = 'name = "Guard", count = 2, dice = "2/2/0"'
WIZARD = 'from = "Mako", split = "0/1/10"'


def free(game, name):
    """Movement, combat and special dice that are still to be used."""
    return tuple(game[f"{name}.free"][share] for share in ("movement", "combat", "special"))
